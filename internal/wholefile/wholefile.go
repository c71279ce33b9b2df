// Package wholefile writes files that appear whole or not at all.
package wholefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Check reports whether Write could make the file, and refuses one that is among the inputs.
func Check(path string, inputs ...string) error {
	info, err := os.Stat(path)
	if err == nil {
		for _, input := range inputs {
			if other, err := os.Stat(input); err == nil && os.SameFile(info, other) && info.Mode().IsRegular() {
				return fmt.Errorf("cannot write %s: it is an input", path)
			}
		}
		if info.IsDir() {
			return fmt.Errorf("cannot write %s: it is a folder", path)
		} else if !info.Mode().IsRegular() {
			return nil
		}
	}
	f, err := createTemp(resolve(path))
	if err == nil {
		err = errors.Join(f.Close(), removeTemp(f))
	}
	return describe(path, err)
}

// Write makes path hold what fill writes. On any error the old file stays as
// it was. A device or a pipe is written directly.
func Write(path string, fill func(io.Writer) error) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err == nil {
			err = errors.Join(fillBuffered(f, fill), f.Close())
		}
		return describe(path, err)
	}
	target := resolve(path)
	f, err := createTemp(target)
	if err != nil {
		return describe(path, err)
	}
	defer func() { _ = removeTemp(f) }() // it is gone if it has been renamed
	if info != nil {
		_ = f.Chmod(info.Mode()) // not every file system has modes
	}
	err = errors.Join(fillBuffered(f, fill), f.Sync(), f.Close())
	if err == nil {
		err = os.Rename(f.Name(), target)
	}
	return describe(path, err)
}

func fillBuffered(f *os.File, fill func(io.Writer) error) error {
	w := bufio.NewWriterSize(f, 1<<16)
	if err := fill(w); err != nil {
		return err
	}
	return w.Flush()
}

// resolve follows symbolic links, so that a link is not replaced by a file.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func describe(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
