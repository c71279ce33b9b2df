package optimize_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/kl1msg/optimize"
	"github.com/kumiko/kumiko/scenarios"
	"github.com/kumiko/kumiko/scenarios/policytest"
)

const readers = "testdata/readers.yaml"

// expectBesideNone runs an input with some policies, and with the variant none.
func expectBesideNone(t *testing.T, input, args, policies, expect string) {
	t.Helper()
	s, err := scenarios.Load(input,
		scenarios.Setting{Key: "workload.0.args", Value: args}, scenarios.Setting{Key: "protocol.optimize", Value: policies})
	require.NoError(t, err)
	s = s.Alone()
	require.NoError(t, s.Set("variants", "{none: {protocol.optimize: none}}"))
	s.Expect = []string{expect, "output == none.output"}
	r, err := scenarios.Run(t.Context(), s, scenarios.Options{})
	require.NoError(t, err)
	assert.Empty(t, scenarios.Faults(s, r), "%s %s with %s", input, args, policies)
}

// On each of these a policy that is not in all loses time.
func TestAllKeepsUpWhereOthersLose(t *testing.T) {
	for _, c := range []struct{ input, args, loser, expect string }{
		{readers, "[use=peek]", "deep", "cycles < 0.9 * none.cycles"},
		{readers, "[use=reply]", "push", "cycles < 1.001 * none.cycles"},
		{"patterns/exchange", "[fanout=1]", "[ripen, push]", "cycles < none.cycles"},
		{"patterns/workers", "[tasks=20, work=0]", "linger", "cycles == none.cycles"},
	} {
		expectBesideNone(t, c.input, c.args, c.loser, "cycles > 1.005 * none.cycles")
		expectBesideNone(t, c.input, c.args, "all", c.expect)
	}
}

func TestFitLeavesLargeArgumentsOutOfThrows(t *testing.T) {
	expectBesideNone(t, readers, "[use=relay]", "fit", "bytes.total == none.bytes.total")
	expectBesideNone(t, readers, "[use=deal]", "fit", "bytes.throw_goal < 1.1 * none.bytes.throw_goal")
	// One run's cycles vary by a tenth with the order of events.
	expectBesideNone(t, readers, "[use=deal]", "fit", "significant(cycles < 1.03 * none.cycles, 20)")
}

// Users' golden files hold the counts of these seven together.
func TestTheSevenKeepTheirCounts(t *testing.T) {
	const seven = "[share, deep, ripen, push, keep, carry, linger]"
	expectBesideNone(t, "patterns/exchange", "[]", seven, "cycles == 163929 && messages.total == 493")
	expectBesideNone(t, "patterns/workers", "[shape=vector]", seven, "cycles == 201824 && messages.total == 298")
	expectBesideNone(t, "patterns/shared", "[shape=list]", seven, "cycles == 111416 && messages.total == 84")
}

func TestFitPassesTheKitAtItsLimits(t *testing.T) {
	for i, settings := range []map[string]int64{
		nil, {"least": 0, "most": 0, "flat": 0}, {"least": 1, "most": 1e9, "flat": 1e9, "burst": 0}, {"least": 1e9, "most": 1},
	} {
		policytest.Kit{Policy: optimize.Fit(), Settings: settings, First: uint64(4 * i), Seeds: 4, Orders: 12}.Test(t)
	}
}
