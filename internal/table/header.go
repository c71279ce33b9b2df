package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// separators are tried in this order.
const separators = ",;\t "

// HasHeader reports whether a file has a header with all these columns. It reads only the start of the file.
func HasHeader(data []byte, columns ...Column) bool {
	return layoutOfStart(data, columns).header != nil
}

// OtherColumns returns the names in a file's header that Read would skip.
func OtherColumns(data []byte, columns []Column) []string {
	return layoutOfStart(data, columns).otherColumns()
}

func layoutOfStart(data []byte, columns []Column) *layout {
	const start = 1 << 16
	text, _ := plainText(data[:min(len(data), start)]) // Read reports a fault
	l, _ := findLayout(text, columns)
	return &l
}

func (l *layout) otherColumns() (names []string) {
	for place, name := range l.header {
		if name != "" && !slices.Contains(l.places, place) {
			names = append(names, name)
		}
	}
	return names
}

// headerCells splits a line that may be a header, which may be written as a comment.
func headerCells(line []byte, separator rune) []string {
	cells, _ := newReader(bytes.TrimLeft(line, "# "), separator).Read()
	return trim(cells)
}

var underscores = strings.NewReplacer(" ", "_", "-", "_")

// plainName turns "Depends on" into depends_on. It drops a unit, as in "latency (cycles)".
func plainName(cell string) string {
	name, _, _ := strings.Cut(cell, "(")
	return underscores.Replace(strings.ToLower(strings.TrimSpace(name)))
}

// Place returns the index of the column among the names of a header, or -1.
func (c Column) Place(header []string) int {
	for _, name := range append([]string{c.Name}, c.Synonyms...) {
		name = plainName(name)
		if place := slices.IndexFunc(header, func(cell string) bool { return plainName(cell) == name }); place >= 0 {
			return place
		}
	}
	return -1
}

// findColumns returns the place of each column in a header, or nil if cells are not one.
func findColumns(cells []string, columns []Column) (places []int) {
	for _, c := range columns {
		place := c.Place(cells)
		if place < 0 && !c.Optional {
			return nil
		}
		places = append(places, place)
	}
	return places
}

// A HeaderError says that a file has no header with the columns that it needs.
type HeaderError struct {
	file string
	// line comes nearest to a header, and lacks the missing ones of the needed columns.
	line            int
	needed, missing []string
}

func (e *HeaderError) Error() string {
	text := fmt.Sprintf("%s:%d: there is no header with the columns %s", e.file, e.line, strings.Join(e.needed, ", "))
	if len(e.missing) < len(e.needed) {
		text += ": this line lacks " + strings.Join(e.missing, " and ")
	}
	return text
}

func missingHeader(file string, data []byte, columns []Column) error {
	e := &HeaderError{file, 1, required(columns), required(columns)}
	for number := 1; number <= headerLines && len(data) > 0; number++ {
		line, rest, _ := bytes.Cut(data, []byte("\n"))
		if len(line) > longestHeader {
			return fmt.Errorf("%s:%d: this is no header, as the line is longer than the limit of %d MiB", file, number, longestHeader>>20)
		}
		for _, separator := range separators {
			cells := headerCells(line, separator)
			missing := required(slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return c.Place(cells) >= 0 }))
			if len(missing) < len(e.missing) {
				e.line, e.missing = number, missing
			}
		}
		data = rest
	}
	return e
}
