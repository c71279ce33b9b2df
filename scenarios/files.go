package scenarios

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kumiko/kumiko/internal/workload/kl1"
	"github.com/kumiko/kumiko/scenarios/bundled"
)

const maxFileBytes = 256 << 20

// A file is an input that a scenario names.
type file struct {
	// name is as the scenario spells it, and is the one for results. path is the one for errors.
	name, path string
	// data is shared between runs, and must not be changed. Text has lost its
	// byte-order mark, and is UTF-8 if that mark said UTF-16.
	data []byte
	sum  func() [sha256.Size]byte
}

func newFile(name, path string, data []byte) *file {
	return &file{name, path, data, sync.OnceValue(func() [sha256.Size]byte { return sha256.Sum256(data) })}
}

// files gives a scenario its inputs. Each is read once, so all the runs of a sweep see the same bytes.
type files struct {
	// locate turns a name into a path for open.
	locate func(name string) string
	open   func(path string) (fs.File, error)
	// fallback is the working directory, where that is another place.
	fallback *files
	bundled  bool

	mutex sync.Mutex
	known map[string]*file
	// compiled holds the code of those that are KL1 sources.
	compiled kl1.Compiled
}

func diskFiles(dir string) *files {
	f := &files{
		locate: func(name string) string {
			if filepath.IsAbs(name) {
				return name
			}
			return filepath.Join(dir, name)
		},
		open: func(path string) (fs.File, error) { return os.Open(path) },
	}
	if dir != "." {
		f.fallback = diskFiles(".")
	}
	return f
}

func bundledFiles(dir string) *files {
	return &files{
		locate: func(name string) string { return path.Join(dir, name) },
		open: func(path string) (fs.File, error) {
			if !fs.ValidPath(path) {
				return nil, fs.ErrNotExist
			}
			return bundled.Files.Open(path)
		},
		fallback: diskFiles("."), bundled: true,
	}
}

func (f *files) read(name string) (*file, error) { return f.readUpTo(name, maxFileBytes) }

func (f *files) readUpTo(name string, limit int64) (*file, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if known := f.known[name]; known != nil {
		return known, nil
	}
	path := f.locate(name)
	data, err := f.load(path, limit)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	if f.known == nil {
		f.known = map[string]*file{}
	}
	f.known[name] = newFile(name, path, data)
	return f.known[name], nil
}

func (f *files) load(path string, limit int64) ([]byte, error) {
	in, err := f.open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	tooLarge := fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	var data bytes.Buffer
	if info, err := in.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge
	} else if err == nil {
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	n, err := data.ReadFrom(transform.NewReader(io.LimitReader(in, limit+1), unicode.BOMOverride(transform.Nop)))
	if n > limit {
		return nil, tooLarge
	}
	return data.Bytes(), err
}
