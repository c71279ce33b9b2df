package vm_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/actors"
	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/vm"
	"github.com/kumiko/kumiko/internal/workload/kl1"
	"github.com/kumiko/kumiko/kl1msg"
	"github.com/kumiko/kumiko/mesh"
)

// ran is what a program did on the actor machine.
type ran struct {
	*vm.Outcome
	kl1msg.Counters
	output                    string
	start, cycles, reductions int64
}

func audited(clusters, pes int) vm.Config {
	cfg := vm.DefaultConfig(clusters)
	cfg.PEs, cfg.Audit = pes, true
	return cfg
}

func load(t testing.TB, source string, cfg vm.Config) *vm.Program {
	t.Helper()
	program, err := vm.Load([]compile.Source{{Name: "test.kl1", Text: []byte(source)}}, cfg)
	require.NoError(t, err, source)
	return program
}

// run runs the clauses of a module main.
func run(t testing.TB, clauses string, cfg vm.Config) ran {
	t.Helper()
	return runSource(t, ":- module main. "+clauses, cfg)
}

func runSource(t testing.TB, source string, cfg vm.Config) ran {
	t.Helper()
	if cfg.Audit {
		return runInEpochs(t, source, cfg, 1024)
	}
	return runInEpochs(t, source, cfg, 0)
}

func runInEpochs(t testing.TB, source string, cfg vm.Config, epoch int64) ran {
	t.Helper()
	width, height := mesh.Squarest(cfg.Protocol.Clusters)
	topology, err := mesh.NewMesh(width, height)
	require.NoError(t, err)
	task := kl1.NewTask(actors.Demand{Width: width, Height: height}, load(t, source, cfg))
	machine := actors.Config{Topology: topology, Tasks: []actors.Task{task}, Limit: 1 << 40, Epoch: epoch}
	if cfg.Watch.NeedsOneThread() {
		machine.Workers = 1
	}
	outcome, err := actors.Run(context.Background(), machine)
	require.NoError(t, err)
	require.Equal(t, actors.Done, outcome.Ending, "%s\n%s", outcome.Problem, source)

	r := ran{Outcome: task.Outcome(outcome.Tasks[0].Guests), start: outcome.Tasks[0].Start, cycles: outcome.Cycles}
	r.output = string(r.Output.Bytes)
	for _, c := range r.Clusters {
		r.reductions += c.Reductions
		r.Add(&c.Counters)
	}
	return r
}

// finish runs clauses that must end well.
func finish(t testing.TB, clauses string, cfg vm.Config) ran {
	t.Helper()
	r := run(t, clauses, cfg)
	require.Equal(t, vm.Finished, r.Ending, "%s %v", r.Problem, r.Goals)
	return r
}
