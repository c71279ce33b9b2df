package expect

import (
	"bytes"
	"cmp"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/scenarios/result"
)

func goldenOf(t *testing.T, r *result.Result, fields ...string) *Golden {
	t.Helper()
	c, err := compileSpec(Spec{GoldenFields: fields})
	require.NoError(t, err)
	g, err := c.Golden(r)
	require.NoError(t, err)
	return g
}

func TestAGoldenFileNamesEachChange(t *testing.T) {
	r := testResult()
	r.Output, r.Cycles = "one\ntwo\n", 1<<60
	var file bytes.Buffer
	require.NoError(t, goldenOf(t, r, "output", "messages", "cycles").Write(&file))
	assert.NotContains(t, file.String(), "unify", "a value of 0 is left out")
	stored, err := ParseGolden("g.json", file.Bytes())
	require.NoError(t, err)
	assert.Empty(t, GoldenChanges(stored, goldenOf(t, r, "output", "messages", "cycles"), false))

	r.Output, r.Messages.Read, r.Messages.Unify = "one\nthree\n", 0, 3
	r.Cycles++
	r.Variants["slow"].Cycles++
	assert.Equal(t, []string{
		"cycles was 1152921504606846976, and is 1152921504606846977",
		"messages.read was 3, and is 0",
		"messages.unify was 0, and is 3",
		`output, line 2, was "two\n", and is "three\n"`,
		"slow.cycles was 250, and is 251",
	}, GoldenChanges(stored, goldenOf(t, r, "output", "messages", "cycles"), false))
}

func TestCyclesAreStoredByDefaultOnlyWithoutOutputOrMessages(t *testing.T) {
	assert.NotContains(t, goldenOf(t, testResult()).Fields, "cycles")
	assert.Contains(t, goldenOf(t, &result.Result{Cycles: 5}).Fields, "cycles")
}

func TestAnOlderModelIsNamedOnlyBesideAChange(t *testing.T) {
	stored, err := ParseGolden("g.json", []byte(`{"format": 1, "fields": {"cycles": 5}}`))
	require.NoError(t, err)
	assert.Empty(t, GoldenChanges(stored, goldenOf(t, &result.Result{Cycles: 5}, "cycles"), false))
	changes := GoldenChanges(stored, goldenOf(t, &result.Result{Cycles: 6}, "cycles"), false)
	require.Len(t, changes, 2)
	assert.Contains(t, changes[1], "this file is of model 1")
}

func TestAFileOfTheFirstModelNeedNotHoldLaterFields(t *testing.T) {
	r := &result.Result{Network: result.Network{Packets: 2, Workloads: map[string]result.WorkloadTraffic{"a": {Packets: 2}}}}
	stored, err := ParseGolden("g.json", []byte(`{"format": 1, "fields": {"network.packets": 2}}`))
	require.NoError(t, err)
	assert.Empty(t, GoldenChanges(stored, goldenOf(t, r, "network"), false))
	stored.Model = result.Model
	assert.Contains(t, GoldenChanges(stored, goldenOf(t, r, "network"), false), "network.workloads.a.packets was 0, and is 2")
}

func TestOtherFilesAreNotGolden(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\n,}": "g.json:3: this is not a golden file", `{"format": 2, "fields": {}}`: "of format 1", `{"format": 1}`: "of format 1",
	} {
		_, err := ParseGolden("g.json", []byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestTheDefaultGoldenFileHoldsAPluginsFigures(t *testing.T) {
	r := testResult()
	r.SetMeasure("ring", "time", 12)
	assert.JSONEq(t, "12", string(goldenOf(t, r).Fields["workloads.ring.time"]))
}

func programWith(file string, line int) *result.Result {
	lines := []result.Line{{File: file, Line: line, Messages: map[string]int64{"total": 4}}}
	task := result.Task{Name: "a"}
	task.Predicates, task.Goals = []result.Predicate{{Name: file, Messages: 4, Lines: lines}}, []result.Goal{{File: "a.kl1", Line: line}}
	return &result.Result{Status: result.OK, Problem: fmt.Sprintf("task a: stuck\n  my file.ghc:%d: on cluster 0: p(X)", line), Tasks: []result.Task{task}}
}

func TestALineNumberIsComparedOnlyIfItIsChosenByName(t *testing.T) {
	before, after := programWith("a.kl1", 3), programWith("a.kl1", 14)
	assert.Empty(t, GoldenChanges(goldenOf(t, before, "tasks", "problem"), goldenOf(t, after, "tasks", "problem"), false))
	assert.Equal(t, []string{"tasks.a.goals.0.line was 3, and is 14"},
		GoldenChanges(goldenOf(t, before, "tasks.a.goals.0.line"), goldenOf(t, after, "tasks.a.goals.0.line"), false))
}

func TestAFileOfTheFirstModelMayChargeTheLibrary(t *testing.T) {
	changes := func(file string, updating bool) []string {
		stored := goldenOf(t, programWith(file, 7), "tasks")
		stored.Model = result.FirstModel
		return GoldenChanges(stored, goldenOf(t, programWith("a.kl1", 7), "tasks"), updating)
	}
	assert.Empty(t, changes("library/merger.kl1", false))
	assert.NotEmpty(t, changes("library/merger.kl1", true), "or the predicates would never be compared again")
	assert.NotEmpty(t, changes("b.kl1", false))
}

func TestAFileOfTheFirstModelListsOtherGoals(t *testing.T) {
	changes := func(status result.Status, problem, goal string) []string {
		r := programWith("a.kl1", 7)
		r.Tasks[0].Status = status
		now := goldenOf(t, r, "tasks", "problem")
		r.Problem, r.Tasks[0].Goals[0].Goal = cmp.Or(problem, r.Problem), goal
		stored := goldenOf(t, r, "tasks", "problem")
		stored.Model = result.FirstModel
		delete(stored.Fields, "tasks.0.goals.0.victim")
		return GoldenChanges(stored, now, false)
	}
	assert.Empty(t, changes(result.Failed, "", ""))
	assert.NotEmpty(t, changes(result.Failed, "", "q"))
	assert.Empty(t, changes(result.Deadlock, "task a: stuck\n  a.kl1:2: on cluster 1: q", "q"))
	assert.Empty(t, changes(result.Limit, "task a: stuck", ""))
	assert.NotEmpty(t, changes(result.Deadlock, "task a: more stuck", ""))
}

func FuzzGolden(f *testing.F) {
	f.Add(`{"format": 1, "fields": {"output": "one\n2", "problem": "a\n  library/x.kl1:3: b", "tasks.0.goals.0.line": 3, "cycles": 1e400}}`)
	f.Add(`{"format": 1, "model": 2, "fields": {"messages.read": [null]},
		"sources": {"": {"causes": [{"predicate": "main:p/1", "file": "a.kl1", "line": 2, "messages": 5}], "sharing": []}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		stored, err := ParseGolden("g.json", []byte(text))
		if err != nil {
			require.Regexp(t, `^g\.json(:\d+)?: `, err.Error())
		}
		if stored == nil {
			return
		}
		r := testResult()
		r.Output = "one\ntwo\n"
		now := goldenOf(t, r)
		now.Sources = map[string]Sources{"": {Causes: []SourceCount{{"main:p/1", "a.kl1", 3, 7}}}}
		GoldenChanges(stored, now, false)
		GoldenChanges(stored, now, true)
		require.Empty(t, GoldenChanges(stored, stored, false))
	})
}
