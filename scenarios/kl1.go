package scenarios

import (
	"cmp"
	"io"

	"github.com/kumiko/kumiko/internal/kl1/vm"
	"github.com/kumiko/kumiko/internal/workload/kl1"
)

// A Console shows what KL1 programs print while they run. It gets the same bytes
// as Result.Output and Result.Errors.
type Console struct {
	// Scenario is the one whose programs it shows. Those of its variants are left out.
	Scenario *Scenario
	// Stdout and Stderr may be nil. They are written between epochs, and the run waits for
	// them. It ignores their errors; a writer that wants it to stop cancels its context.
	Stdout, Stderr io.Writer
	// Spy names predicates, each as module:name/arity. Steps then gets a line whenever a goal of one is called, commits, suspends or fails.
	Spy   []string
	Steps io.Writer
}

// Files is the setting that gives those files to the program of a scenario's only workload.
func Files(paths ...string) Setting { return Setting{"workload.files", string(compactJSON(paths))} }

// kl1Config gathers the keys and options outside a workload that concern KL1 programs.
func (p *plan) kl1Config(costs costTable) (kl1.Config, error) {
	c := kl1.Config{Compiled: &p.files.compiled, VM: vm.Config{
		PEs: p.Machine.PEs, Clauses: costs.clauseCosts, Costs: costs.goalCosts,
		HeapWords: p.Machine.Heap, MemoryBytes: p.Limits.Memory, OutputBytes: p.Limits.Output,
		Nesting: cmp.Or(p.Limits.Nesting, vm.DefaultNesting),
		Stdin:   p.options.Stdin, StdinMayWait: p.options.Stdin != nil && p.options.StdinIsTerminal,
		Jitter: p.Protocol.Jitter, WakeJitter: p.Protocol.WakeJitter, Seed: p.Seed,
		Watch: vm.Watch{History: p.options.history, Profile: p.options.Profile, Explain: p.options.Explain},
	}}
	if p.runsKL1() { // else the run need not keep to one thread
		c.VM.Watch.Sharing, c.VM.Watch.Causes = p.options.Sharing, p.options.Trace != nil
	}
	console := p.options.Console
	if console == nil {
		return c, nil
	}
	c.Stdout, c.Stderr, c.Spy = console.Stdout, console.Stderr, cmp.Or(console.Steps, io.Discard)
	for _, text := range console.Spy {
		name, err := kl1.ParseName(text)
		if err != nil {
			return c, err
		}
		c.VM.Watch.Spy = append(c.VM.Watch.Spy, name)
	}
	return c, nil
}
