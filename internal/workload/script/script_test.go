package script_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/actors"
	"github.com/kumiko/kumiko/internal/workload/script"
	"github.com/kumiko/kumiko/kl1msg"
	"github.com/kumiko/kumiko/kl1msg/optimize"
	"github.com/kumiko/kumiko/mesh"
)

func play(t *testing.T, s *script.Script, policies ...kl1msg.PolicyFactory) *script.Task {
	protocol := kl1msg.Config{InitialWeight: 4, RSU: kl1msg.DefaultRSU, RTU: kl1msg.DefaultRTU, Costs: kl1msg.DefaultCosts()}
	for _, policy := range policies {
		protocol.Policies = append(protocol.Policies, kl1msg.PolicyChoice{Factory: policy})
	}
	n := len(s.Clusters)
	topology, err := mesh.NewMesh(n, 1)
	require.NoError(t, err)
	task := script.NewTask(actors.Demand{Width: n, Height: 1}, script.Setup{Script: s, Protocol: protocol, Audit: true})
	outcome, err := actors.Run(context.Background(), actors.Config{Topology: topology, Tasks: []actors.Task{task}})
	require.NoError(t, err)
	require.Equal(t, actors.Done, outcome.Ending, outcome.Problem)
	return task
}

// source makes a script of three clusters from lines that semicolons separate. The first is line 2.
func source(lines string) []byte {
	return []byte("clusters A B C\n" + strings.ReplaceAll(lines, ";", "\n"))
}

func TestAScriptPastedWithNoBreakSpacesIsTheSame(t *testing.T) {
	text := string(source("A : make X = f(1, [2]); A: share X as Y; hold read from B; A: export X to B; B: read X keeping; deliver; B: check imports=0"))
	transcript := func(text string) any {
		require.True(t, script.Resembles([]byte(text)))
		s, err := script.Parse("s.txt", []byte(text), paperTypes)
		require.NoError(t, err)
		return play(t, s).Transcript
	}
	assert.Equal(t, transcript(text), transcript(strings.ReplaceAll(text, " ", "\u00a0")))
}

func TestBadScriptsAreRefusedWithTheirLine(t *testing.T) {
	for lines, want := range map[string]string{
		"":                      "1: the script has no steps",
		"A: read X":             "2: A does not hold X",
		"A: var X Y; B: drop X": "3: B does not hold X",
		"A: var X Y; A: export X to B; A: read X": "4: A does not hold X, which line 3 used up",
		"A: var X Y; A: make T = f(X, X)":         "3: A does not hold X, which line 3 used up",
		"A: var X Y; A: make X = 1":               "3: A holds X already",
		"A: var X Y; A: export X to A":            "3: A cannot export to itself",
		"A: var X":                                "2: write var NAME NAME...",
		"A: var x y":                              "2: a name begins with a capital letter",
		"A: make X = [1":                          "2: ",
		"A: make X = 1. Y = 2":                    "2: write make NAME = TERM",
		"A: make 1 = 1":                           "2: write make NAME = TERM",
		"A: send X":                               `2: unknown operation "send"`,
		"D: collect":                              `2: there is no cluster "D"`,
		"A: check export=1":                       "2: write check FIGURE=NUMBER",
		"collect":                                 "2: expected CLUSTER: OPERATION",
		"hold reed":                               `2: "reed" is not a type of message`,
		"hold read from":                          "2: write hold [TYPE]",
		"> A -> B read":                           "2: a line with > follows the step",
		"A: collect; > A B read":                  "3: write a message as FROM -> TO TYPE",
		"A: collect; > A -> B read grey":          `3: "grey" is neither a weight`,
	} {
		_, err := script.Parse("s.txt", source(lines), paperTypes)
		assert.ErrorContains(t, err, "s.txt:"+want, lines)
	}
	_, err := script.Parse("s.txt", []byte("# a title\nA: collect"), paperTypes)
	assert.ErrorContains(t, err, "s.txt:2: a script begins by naming its clusters")
	_, err = script.Parse("s.txt", source(strings.Repeat("A: collect;", script.MaxSteps+1)), paperTypes)
	assert.ErrorContains(t, err, "at most 100000 steps")
}

func TestFaultsInARunNameTheirLine(t *testing.T) {
	const sent = "A: make X = [1]; A: export X to B; "
	for lines, want := range map[string]string{
		sent + "> nothing":                                       `3: "A -> B throw_goal with white 1" was not expected`,
		sent + "> A -> B throw_goal with black":                  `3: message 1 should be "A -> B throw_goal with black"`,
		sent + "> A -> B throw_goal; > B -> A read":              `3: "B -> A read" was not sent`,
		sent + "B: read X; > A -> B answer_value; > B -> A read": "4: message 1 should be",
		sent + "B: read X = [2]":                                 "4: B has read 1, which does not match the pattern",
		sent + "B: read X = {_}":                                 "4: B has read [1], which does not match the pattern",
		sent + "A: check exports=2":                              "4: A has exports=1, not 2",
		sent + "deliver":                                         "4: no such message is held",
		sent + "hold read; B: read X; B: drop X":                 "6: X is still being read",
		"hold; " + sent + "B: read X":                            "5: X has not reached B",
		"A: var X Y; A: export X to B; B: read X = 1":            "4: B waits for a value that has not come",
	} {
		s, err := script.Parse("s.txt", source(lines), paperTypes)
		require.NoError(t, err, lines)
		assert.ErrorContains(t, play(t, s).Fault, "s.txt:"+want, lines)
	}
}

func TestTheWayThatAScriptIsTypedDoesNotMatter(t *testing.T) {
	s, err := script.Parse("s.txt", []byte("Clusters: A, B\r\n\r\n\tA : MAKE X = \"#1\". # text\r\nA: Export X TO B\rB: read X=\"#1\"\r\n"+
		">In any order\r\n> A->B %Answer_Value\r\n> B -> A read White"), paperTypes)
	require.NoError(t, err)
	run := play(t, s)
	require.NoError(t, run.Fault)
	assert.Len(t, run.Transcript, 3)
}

// Whatever a script says, the machine does not panic, the run ends, and the audit holds.
func FuzzScript(f *testing.F) {
	for _, pattern := range []string{"../../../kl1msg/testdata/*.txt", "../../../scenarios/bundled/*/*.txt"} {
		files, err := filepath.Glob(pattern)
		require.NoError(f, err)
		for _, file := range files {
			text, err := os.ReadFile(file)
			require.NoError(f, err)
			f.Add(text)
		}
	}
	f.Add(source("A: var X Y Z; A: bind X = f(Y); B: var P Q R; B: bind P = f(Q); A: export Z to B; B: bind R = Z"))
	f.Fuzz(func(t *testing.T, text []byte) {
		s, err := script.Parse("s.txt", text, paperTypes)
		if err != nil {
			require.Regexp(t, `^s\.txt:\d+: `, err.Error())
			return
		}
		for _, run := range []*script.Task{play(t, s), play(t, s, kl1msg.Relayed()), play(t, s, optimize.BuiltIn()...)} {
			if run.Fault != nil {
				require.NotContains(t, run.Fault.Error(), "the audit failed")
			}
		}
	})
}

var paperTypes = new(kl1msg.Config).TypeNames()
