package sweep

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kumiko/kumiko/scenarios/result"
)

// A journal is a folder of files, one for each process that has added to it, so
// that shards can share a folder or be copied into one. A file is named after
// the format and the build, and has a line for each point: key, checksum, record.
type journal struct {
	dir string
	// own is the file that this process appends to.
	own   *os.File
	added bool
}

const (
	journalPrefix = "v1-"
	journalSuffix = ".journal"
	longestLine   = 64 << 20
)

// openJournal gives nil, a journal that keeps nothing, if dir is empty.
func openJournal(dir string, forWriting bool, build string) (*journal, error) {
	if dir == "" {
		return nil, nil
	}
	j := &journal{dir: dir}
	if !forWriting {
		return j, nil
	}
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		name := journalPrefix + build + "-" + strings.ToLower(rand.Text()[:12]) + journalSuffix
		j.own, err = os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	return j, j.describe(err)
}

func (j *journal) describe(err error) error {
	if err != nil {
		return fmt.Errorf("cannot use the journal in %s: %w", j.dir, err)
	}
	return nil
}

// keyOf names a point in the files of a build.
func keyOf(build, identity string) string {
	sum := sha256.Sum256([]byte(build + " " + identity))
	return hex.EncodeToString(sum[:16])
}

// A buildRecords is what one build has written to a journal.
type buildRecords struct {
	model int
	// stored counts the points of any sweep. records holds those of this one, by identity.
	stored  int
	records map[string]*Record
	// wanted gives the identity for each key of this sweep.
	wanted map[string]string
	// wantedOfFirstModel adds the keys that count only for a record of model 1.
	wantedOfFirstModel map[string]string
}

// read gives, by build, what the journal and the folders in it have for the points.
func (j *journal) read(ctx context.Context, points []point) (map[string]*buildRecords, error) {
	builds := map[string]*buildRecords{}
	if j == nil {
		return builds, nil
	}
	folder := os.DirFS(j.dir)
	return builds, j.describe(fs.WalkDir(folder, ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || !strings.HasPrefix(d.Name(), journalPrefix) || !strings.HasSuffix(path, journalSuffix) {
			return err
		}
		f, err := folder.Open(path)
		if errors.Is(err, fs.ErrNotExist) { // another sweep has just removed its empty file
			return nil
		} else if err != nil {
			return err
		}
		defer f.Close()
		build, _, _ := strings.Cut(strings.TrimPrefix(d.Name(), journalPrefix), "-")
		if builds[build] == nil {
			builds[build] = newBuildRecords(build, points)
		}
		lines := bufio.NewScanner(f)
		lines.Buffer(nil, longestLine)
		lines.Split(splitLines)
		for ctx.Err() == nil && lines.Scan() {
			builds[build].readLine(lines.Bytes())
		}
		return errors.Join(lines.Err(), ctx.Err())
	}))
}

func newBuildRecords(build string, points []point) *buildRecords {
	b := &buildRecords{records: map[string]*Record{}, wanted: map[string]string{}, wantedOfFirstModel: map[string]string{}}
	for _, p := range points {
		b.wanted[keyOf(build, p.identity)] = p.identity
		if p.firstModelIdentity != "" {
			b.wantedOfFirstModel[keyOf(build, p.firstModelIdentity)] = p.identity
		}
	}
	return b
}

// splitLines cuts a line that is too long for a record into pieces, which then count as damaged lines.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	return bufio.ScanLines(data, atEOF || len(data) >= longestLine)
}

// readLine ignores a line that was cut short or damaged, so its point is run again.
func (b *buildRecords) readLine(line []byte) {
	key, rest, _ := bytes.Cut(line, []byte(" "))
	sum, body, _ := bytes.Cut(rest, []byte(" "))
	if string(sum) != checksum(body) {
		return
	}
	b.stored++
	identity, wanted := b.wanted[string(key)]
	r := &Record{Model: result.FirstModel}
	if !wanted && b.model > result.FirstModel || json.Unmarshal(body, r) != nil {
		return
	}
	b.model = r.Model
	if !wanted && r.Model == result.FirstModel {
		identity, wanted = b.wantedOfFirstModel[string(key)]
	}
	if wanted {
		b.records[identity] = r
	}
}

func checksum(body []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(body)) }

func (j *journal) add(key string, r *Record) error {
	if j == nil || r.Transient {
		return nil
	}
	body, err := json.Marshal(r)
	if err == nil && len(body) < longestLine/2 {
		j.added = true
		_, err = fmt.Fprintf(j.own, "%s %s %s\n", key, checksum(body), body)
	}
	return j.describe(err)
}

func (j *journal) close() error {
	if j == nil || j.own == nil {
		return nil
	}
	err := j.own.Close()
	if !j.added {
		err = os.Remove(j.own.Name())
	}
	return j.describe(err)
}
