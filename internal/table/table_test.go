package table

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func read(text string) (rows [][3]int64, err error) {
	columns := []Column{{Name: "from"}, {Name: "to"}, {Name: "latency", Optional: true}}
	err = Read("t.csv", []byte(text), columns, func(r *Row) error {
		row := [3]int64{r.Int(0, 0, 9), r.Int(1, 0, 9), 1}
		if r.Has(2) {
			row[2] = int64(r.Float(2))
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		"from,to,latency\n0,1,5\n1,2,1\n",
		"\ufeffFrom;TO;Latency (cycles)\r\n0;1;5\r\n;;\r\n\r\n1;2;\r\n",
		"My ring, version 2\n\nnote\tlatency\tto\tfrom\n\t5\t1\t0\nslow\t1\t2.0\t1",
		"# from to latency\n0  1  5 \n# a comment\n1 2\n",
		"from,to,latency\r0e0,1.000000e+00,5\r1,2,1\r",
		"label,from,to,latency\n#1,0,1,5\n#2,1,2\n",
		"#;from;to;latency\n#a b;0;1;5\n# old;3;4;5\n#slow; see above\n#;1;2;1\n",
		"id from to latency\n#id from to latency\n#1 0 1 5\n#these are slow\nb 1 2 1\n",
		"id\tfrom\tto\tlatency\n#1\t0\t1\t5\n#\t1\t2\t1\n",
		"from,to,latency,note\n0,1,5,#1\n#3,4,5\n1,2,1,#2\n",
		"# no header\n0, \"1\", 5\n1, 2\n",
		"\xff\xfe0\x00,\x001\x00,\x005\x00\n\x001\x00,\x002\x00",
	} {
		rows, err := read(text)
		require.NoError(t, err, text)
		require.Equal(t, [][3]int64{{0, 1, 5}, {1, 2, 1}}, rows, text)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "t.csv:1: there is no header with the columns from, to",
		"to,source\n1,2\n":             "t.csv:1: there is no header",
		"from,to,delay\n1,2,3\n":       `t.csv:1: the column "delay" is unknown; if it is the latency`,
		"title\nfrom,to\n\n1,x\n":      `t.csv:4: to must be a whole number from 0 to 9, in plain digits, not "x"`,
		"from,to\n1,2.000\n":           "t.csv:2: to must be",
		"from,to\n#REF!,2\n":           "t.csv:2: from must be",
		"id,from,to,latency\n#1,2,x\n": "t.csv:2: to must be",
		"from,to\n1\n":                 "t.csv:2: to must be",
		"from,to,latency\n1,2,3,5\n":   "t.csv:2: the row has 4 cells",
		"from,to,latency\n1,2,NaN\n":   "t.csv:2: latency must be a number",
		"from,to\n1,2\n\"1,2\n":        "t.csv:3: ",
	} {
		_, err := read(text)
		require.ErrorContains(t, err, want)
	}
}

func TestAHugeLineIsNoHeader(t *testing.T) {
	_, err := read("title\nfrom,to" + strings.Repeat(",x", longestHeader) + "\n0,1\n")
	require.ErrorContains(t, err, "t.csv:2: this is no header, as the line is longer than the limit of 1 MiB")
}

func TestNumbersAsSpreadsheetsWriteThem(t *testing.T) {
	// A 0 stands for a refusal.
	for row, want := range map[string][2]float64{
		"1.00E+03;0,08": {1000, 0.08}, "1,00E+03;0,125": {1000, 0.125}, "12,0;1234,500": {12, 1234.5},
		"1.23E+07;1,250": {}, "1,000;1.234,5": {}, "1,5;1,2,3": {},
	} {
		var got [2]float64
		err := Read("t.csv", []byte("a;b\n"+row), []Column{{Name: "a"}, {Name: "b"}}, func(r *Row) error {
			got = [2]float64{float64(r.Int(0, 0, 1e9)), r.Float(1)}
			return nil
		})
		require.Equal(t, want, got, row)
		require.Equal(t, want[0] == 0, err != nil, row)
	}
}

func TestNamesMayStartWithAHash(t *testing.T) {
	var edges []string
	text := "from,to,length\n#1,#2,5\n# #2,#3,5\n#2,a,1\n#b,c,1\n"
	err := Read("t.csv", []byte(text), []Column{{Name: "from"}, {Name: "to"}, {Name: "length"}}, func(r *Row) error {
		edges = append(edges, r.Text(0)+" "+r.Text(1))
		return nil
	})
	require.NoError(t, err)
	require.Equal(t, []string{"#1 #2", "#2 a", "#b c"}, edges)
}

func FuzzRead(f *testing.F) {
	f.Add("title\nfrom;to;latency\n0;1;\"2\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(text); err != nil {
			require.Regexp(t, `^t\.csv:`, err.Error())
		}
	})
}
