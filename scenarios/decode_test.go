package scenarios_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/kumiko/kumiko/scenarios"
)

const someJobs = "workload: {jobs: {count: 5}}\n"

func checkText(text string) error {
	s, err := scenarios.Parse("s.yaml", []byte(text))
	if err != nil {
		return err
	}
	return scenarios.Check(s, scenarios.Options{})
}

func mustParse(t *testing.T, text string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Parse("s.yaml", []byte(text))
	require.NoError(t, err)
	return s
}

func jsonOf(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}

func aliasBomb() string {
	text := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	return text
}

var badScenarios = map[string]string{
	"":                        "s.yaml: a scenario must be a mapping of keys to values, not nothing",
	"seed: 1\n":               "s.yaml: workload: a scenario needs at least one workload",
	"Machine: {}\n":           `s.yaml:1:1: unknown key "Machine"; did you mean "machine"?`,
	"machine:\n  pes: 1.5\n":  `s.yaml:2:8: machine.pes must be a whole number, not "1.5"`,
	"machine:\n  pes: [1]\n":  "s.yaml:2:8: machine.pes must be a whole number, not a list",
	"machine: 3\n":            `s.yaml:1:10: machine must be a mapping of keys to values, not "3"`,
	"seed:\u00a01\n":          "line 1 has a no-break space",
	"machine:\n\tpes: 2\n":    "s.yaml:2:1: the line is indented with a tab",
	"seed: -1\n":              "s.yaml:1:7: seed cannot be -1: it is out of range",
	"seed: 1e30\n":            "s.yaml:1:7: seed cannot be 1e30: it is out of range",
	"long: yes\n":             `s.yaml:1:7: long must be true or false, not "yes"`,
	"seed: 1\nseed: 2\n":      `s.yaml:2:1: `,
	"seed: 1\n---\nseed: 2\n": "s.yaml:3:",
	someJobs + "---\n# checks\n---\nexpect: [cycles < 0]": "s.yaml:5:1: a second document starts here",
	someJobs + "machine:\n  size: 4\t4":                   `s.yaml:3:9: machine.size.0 must be a whole number, not "4\t4"`,
	"seed: *a\n":                                          "s.yaml:1:7: unknown anchor 'a'",
	"machine: {size: [1, 2\n":                             "s.yaml:1:",
	"machine:\n\tpes: 1\n":                                "s.yaml:2:",
	"workload: {jobs: {load: .nan}}":                      `workload.0.jobs.load must be a number, not ".nan"`,
	"workload: {jobs: {load: '0,5'}}":                     `workload.0.jobs.load must be a number, not "0,5"`,
	"workload: [{name: a}]":                               "s.yaml:1:13: workload.0: a workload needs one of the keys",
	"workload: {jobs: 5, args: [1]}":                      "workload.0.args: this key does not go with jobs",
	someJobs + "format: 2":                                "s.yaml:2:9: format: must be at most 1, not 2",
	someJobs + "window: {from: 5, to: 5}":                 "s.yaml:2:23: window.to: must be later",
	someJobs + "machine:\n  size: [4, 0]":                 "s.yaml:3:13: machine.size.1: must be at least 1, not 0",
	someJobs + "expect: [cycles >]":                       "s.yaml:2:10: expect.0: unexpected token",
	someJobs + "expect: [cycle > 0]":                      `s.yaml:2:10: expect.0: unknown field "cycle"; did you mean "cycles"?`,
	someJobs + "expect: [cycles.x > 0]":                   `cycles is a single value, and has no field "x"`,
	someJobs + "variants: {cycles: {}}":                   "a variant cannot have the name of a result field",
	someJobs + "variants:\n v: {sed: 1}":                  `s.yaml:3:6: unknown key "sed"; did you mean "seed"?`,
	someJobs + "golden: {fields: [outpt]}":                "golden: the name of the file is missing",
	"a: &a " + strings.Repeat("x", 64_000) + "\nb: [" + strings.Repeat("*a,", 300) + "]": "s.yaml:2:4: this holds more than",

	strings.Repeat("a: 1\n", 6000): "s.yaml:5001:1: a mapping has more than 5000 keys",
	aliasBomb():                    "s.yaml:6:5: this holds more than 200000 values",
	strings.Repeat("[", 10000):     "s.yaml:1:65: values are nested more than 64 deep",
	strings.Repeat("- ", 10000):    "values are nested more than 64 deep",

	"workload: [{name: a, jobs: 5}, {name: a, jobs: 5}]":          `workload.1.name: two workloads are named "a"`,
	someJobs + "variants: {relay: {}}\nexpect: [rely.cycles > 0]": `unknown variant "rely"; did you mean "relay"?`,
	someJobs + "variants:\n v: {machine.pes: 0}":                  "s.yaml:3:6: machine.pes: must be at least 1",
	someJobs + "paper: {figures: {messages.raed: 1}}":             `unknown field "raed"`,
	someJobs + "golden: {file: g, fields: [outpt]}":               `golden.fields.0: unknown field "outpt"`,
}

func TestBadScenariosAreRefusedWithTheirPlace(t *testing.T) {
	for text, want := range badScenarios {
		assert.ErrorContains(t, checkText(text), want, "%.80s", text)
	}
}

func TestSpellingsOfOneScenario(t *testing.T) {
	clean := "seed: 1000\nmachine:\n  size: [4, 4]\nworkload:\n  - name: '007'\n    jobs: {count: 5}\nexpect:\n  - cycles > 0\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	want := jsonOf(t, mustParse(t, clean))
	for name, text := range map[string]string{
		"crlf and mark": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"utf-16":        utf16,
		"framed":        "%YAML 1.2\n---\n# a comment\n" + clean + "\n...\n",
		"short forms":   "seed: 1e3\nmachine: {size: [&n 4, *n]}\nworkload: {name: 007, jobs: 5}\nexpect: cycles > 0\nnetwork:\n",
		"merged":        "<<: {seed: 3, expect: cycles > 0}\nseed: 1_000\nmachine: {size: [4, 4]}\nworkload: {name: 007, jobs: 5}",
		"json":          want,
	} {
		path := filepath.Join(t.TempDir(), "s.yaml")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		s, err := scenarios.Load(path)
		require.NoError(t, err, name)
		assert.JSONEq(t, want, jsonOf(t, s), name)
	}
}

func TestALargeFileIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.yaml")
	require.NoError(t, os.WriteFile(path, make([]byte, 1<<20+1), 0o600))
	_, err := scenarios.Load(path)
	assert.ErrorContains(t, err, "larger than the limit of 1 MiB")
}

func TestSetReachesWorkloads(t *testing.T) {
	const two = "workload: [{name: first, jobs: 5}, {jobs: 6}]"
	for _, c := range []struct {
		text, key string
		index     int
	}{
		{two, "workload.first.jobs.count", 0},
		{two, "workload.first.count", 0},
		{two, "workload.1.jobs.count", 1},
		{two, "workload.jobs.jobs.count", 1},
		{two, "workload.jobs.count", 1},
		{"workload: {name: only, jobs: 5}", "workload.jobs.count", 0},
		{"workload: {name: only, jobs: 5}", "workload.count", 0},
	} {
		s := mustParse(t, c.text)
		want := s.Clone()
		want.Workload[c.index].Jobs.Count = 99
		require.NotEqual(t, jsonOf(t, want), jsonOf(t, s), "a clone shares nothing")
		require.NoError(t, s.Set(c.key, "99"), c.key)
		assert.Equal(t, jsonOf(t, want), jsonOf(t, s), c.key)
	}
	assert.EqualError(t, mustParse(t, two).Set("workload.frist.count", "1"), `workload.frist.count=1: unknown workload "frist"; did you mean "first"?`)
}

func TestSetMergesMappingsAndReplacesLists(t *testing.T) {
	s := mustParse(t, "machine: {size: [2, 3, 4], pes: 2}\nnetwork: {vcs: 4}")
	require.NoError(t, s.Set("machine", "{size: [5, 6]}"))
	require.NoError(t, s.Set("machine.size.1", "7"))
	require.NoError(t, s.Set("network.vcs", "null"))
	assert.Equal(t, []int{5, 7}, s.Machine.Size)
	assert.Equal(t, 2, s.Machine.PEs)
	assert.Equal(t, scenarios.New().Network.VCs, s.Network.VCs)
	assert.ErrorContains(t, s.Set("machine.size.2", "1"), "has no item")
	assert.ErrorContains(t, s.Set("seed.x", "1"), "is a single value")
}

func TestAxes(t *testing.T) {
	for text, want := range map[string][]string{
		"k=a, b":               {"a", "b"},
		"k=[4,4],{a: 1, b: 2}": {"[4,4]", "{a: 1, b: 2}"},
		`k="a,\",b",it's,'c,'`: {`"a,\",b"`, "it's", "'c,'"},
		"k=-1..1,7":            {"-1", "0", "1", "7"},
		"k=0.1..0.3:0.1":       {"0.1", "0.2", "0.3"},
		"k=1..9:x2":            {"1", "2", "4", "8"},
		"k=1e3..2e3:1e3":       {"1000", "2000"},
		"k=../a.swf":           {"../a.swf"},
	} {
		axis, err := scenarios.ParseAxis(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, axis.Values, text)
	}
	for _, text := range []string{"k", "k=", "=1", "k=1,,2", "k=3..1", "k=0.1..0.5", "k=1..5:0", "k=0..8:x2", "k=1..8:x1", "k=1..1e9"} {
		_, err := scenarios.ParseAxis(text)
		assert.Error(t, err, text)
	}
}

func FuzzScenario(f *testing.F) {
	for text := range badScenarios {
		f.Add(text[:min(len(text), 300)], "workload.jobs.count=1..3")
	}
	f.Add("workload: {mine: {count: 5}}", "workload.count=3")
	f.Fuzz(func(t *testing.T, text, setting string) {
		s, err := scenarios.Parse("s.yaml", []byte(text))
		if err != nil {
			return
		}
		if axis, err := scenarios.ParseAxis(setting); err == nil {
			_ = s.Set(axis.Key, axis.Values[0])
		}
		for i := range s.Variants {
			_, _ = s.Variant(i)
		}
		for _, line := range s.Expect {
			_, _ = scenarios.NewFormula(line)
		}
		if _, err := json.Marshal(s); err != nil {
			require.ErrorContains(t, err, "known only to its plug-in")
		}
	})
}
