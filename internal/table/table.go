// Package table reads CSV files of numbers, as people and spreadsheets save them.
//
// Cells are separated by commas, semicolons, tabs or spaces. The header names
// the columns in any order and letter case, and may follow a title. A file
// without one has the columns in their standard order. Blank rows and
// comments, which start with #, are skipped. So are columns of other names,
// unless one might be a missing optional column.
package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// headerLines is how far down a file its header may be.
	headerLines = 50
	// longestHeader limits the bytes of the header, and of each line before it. Splitting a line takes 50 times as much memory.
	longestHeader = 1 << 20
)

// spreadsheetError matches a first cell that would otherwise make its row a comment.
var spreadsheetError = regexp.MustCompile(`(?m)^#(N/A|[A-Z/0]+[!?])`)

// A Column is a column that a file must have, unless it is optional.
type Column struct {
	Name string
	// Synonyms are tried in order if the header does not have Name.
	Synonyms []string
	Optional bool
}

// A Row is one line of a table. Its methods take an index into the columns
// given to Read. A cell that cannot be read gives 0, and ends Read with an error.
type Row struct {
	Line    int
	columns []Column
	// places gives each column's place among the cells, or -1.
	places []int
	cells  []string
	// decimalComma says that a comma in a number cannot be a separator of cells.
	decimalComma bool
	err          error
}

// Read calls visit for each row. Errors start with the file's name and line.
func Read(name string, data []byte, columns []Column, visit func(*Row) error) error {
	data, err := plainText(data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if bytes.Contains(data, []byte("#")) {
		data = spreadsheetError.ReplaceAll(data, []byte(`"$0"`))
	}
	l, ok := findLayout(data, columns)
	if !ok {
		return missingHeader(name, data, columns)
	}
	if unread, missing := l.misnamedColumn(columns); unread != "" {
		return fmt.Errorf("%s:%d: the column %.40q is unknown; if it is the %s, call it that", name, l.skipped, unread, missing)
	}
	reader := newReader(l.quoteHashLabels(), l.separator)
	row := Row{columns: columns, places: l.places, decimalComma: l.separator == ';' || l.separator == '\t'}
	for {
		row.cells, err = reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("%s:%d: %w", name, l.skipped+bad.StartLine, bad.Err)
		}
		line, _ := reader.FieldPos(0)
		row.Line = l.skipped + line
		row.cells = trim(row.cells)
		switch {
		case len(row.cells) == 0:
		case len(row.cells) > l.width:
			err = fmt.Errorf("the row has %d cells, but the table has %d columns", len(row.cells), l.width)
		default:
			err = visit(&row)
		}
		if row.err != nil {
			err = row.err
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, row.Line, err)
		}
	}
}

// plainText gives UTF-8 whose lines end in a line feed.
func plainText(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n")), err
}

func required(columns []Column) (names []string) {
	for _, c := range columns {
		if !c.Optional {
			names = append(names, c.Name)
		}
	}
	return names
}

func newReader(data []byte, separator rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(data))
	r.Comma, r.Comment, r.FieldsPerRecord, r.ReuseRecord = separator, '#', -1, true
	r.TrimLeadingSpace = separator != '\t'
	return r
}

// trim takes the spaces from each cell, and the empty cells from the end.
func trim(cells []string) []string {
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// A layout says how to read the body of a file, which starts after so many skipped lines.
type layout struct {
	body           []byte
	skipped, width int
	separator      rune
	places         []int
	header         []string
}

// misnamedColumn returns a column of the header that is not read, together with an optional
// column that is missing. The first may be a misspelling of the second.
func (l *layout) misnamedColumn(columns []Column) (unread, missing string) {
	if absent, others := slices.Index(l.places, -1), l.otherColumns(); absent >= 0 && others != nil {
		return others[0], columns[absent].Name
	}
	return "", ""
}

// findLayout looks for the header, or else for numbers in the first row.
func findLayout(data []byte, columns []Column) (layout, bool) {
	first := true
	for skipped := 0; skipped < headerLines && len(data) > 0; skipped++ {
		line, rest, _ := bytes.Cut(data, []byte("\n"))
		if len(line) > longestHeader {
			break
		}
		blank := true
		for _, separator := range separators {
			cells := headerCells(line, separator)
			if places := findColumns(cells, columns); places != nil {
				return layout{rest, skipped + 1, len(cells), separator, places, cells}, true
			}
			if len(cells) == 0 || line[0] == '#' {
				continue
			}
			blank = false
			if first && len(cells) >= len(required(columns)) && !slices.ContainsFunc(cells, isWord) {
				l := layout{data, skipped, len(columns), separator, nil, nil}
				for i := range columns {
					l.places = append(l.places, i)
				}
				return l, true
			}
		}
		data, first = rest, first && blank
	}
	return layout{}, false
}

func isWord(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err != nil
}

// Has reports whether the table has a column, and the row a value in it.
func (r *Row) Has(column int) bool { return r.Text(column) != "" }

// Text returns a cell, which is empty if the row has none.
func (r *Row) Text(column int) string {
	if place := r.places[column]; place >= 0 && place < len(r.cells) {
		return r.cells[place]
	}
	return ""
}

// thousands matches a number such as 1,250, whose comma may or may not be a decimal one.
var thousands = regexp.MustCompile(`^[+-]?[1-9]\d{0,2},\d{3}$`)

// number returns a cell with a point in place of a decimal comma.
func (r *Row) number(column int) string {
	text := r.Text(column)
	if !r.decimalComma || !strings.Contains(text, ",") || thousands.MatchString(text) {
		return text
	}
	return strings.Replace(text, ",", ".", 1)
}

// Float returns a cell that holds a finite number.
func (r *Row) Float(column int) float64 {
	value, err := strconv.ParseFloat(r.number(column), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		r.fail(column, "a number such as 1234.5")
		return 0
	}
	return value
}

// Int returns a cell that holds a whole number from low to high.
func (r *Row) Int(column int, low, high int64) int64 {
	text := r.number(column)
	// 12.0 is a whole number, but 12.000 may be twelve thousand.
	if whole, zeros, ok := strings.Cut(text, "."); ok && len(zeros) != 3 && strings.Trim(zeros, "0") == "" {
		text = whole
	}
	value, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		value, err = parseScientific(text)
	}
	if err != nil || value < low || value > high {
		r.fail(column, fmt.Sprintf("a whole number from %d to %d, in plain digits", low, high))
		return 0
	}
	return value
}

var scientific = regexp.MustCompile(`^\d(?:\.(\d+))?[eE]\+?(\d\d?)$`)

// parseScientific reads 1e6, 1.00E+03 or 1.50e+02, but not 1.23E+07, which a spreadsheet has probably rounded.
func parseScientific(text string) (int64, error) {
	if parts := scientific.FindStringSubmatch(text); parts != nil {
		exponent, _ := strconv.Atoi(parts[2])
		x, _ := strconv.ParseFloat(text, 64)
		if (strings.Trim(parts[1], "0") == "" || len(parts[1]) >= exponent) && x == math.Trunc(x) && x < 1<<53 {
			return int64(x), nil
		}
	}
	return 0, strconv.ErrSyntax
}

func (r *Row) fail(column int, want string) {
	if r.err == nil {
		r.err = fmt.Errorf("%s must be %s, not %.40q", r.columns[column].Name, want, r.Text(column))
	}
}
