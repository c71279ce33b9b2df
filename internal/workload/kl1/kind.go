// Package kl1 is the kind of workload that runs a KL1 program.
package kl1

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/vm"
	"github.com/kumiko/kumiko/internal/workload/protocol"
	"github.com/kumiko/kumiko/scenarios/workload"
)

// Factory names the kind. Its settings stand beside its key, and not under it.
func Factory() workload.Factory {
	return workload.Factory{
		Name: "kl1", Takes: []string{"args", "stdin", "files", "at", "shape"},
		New: func() workload.Kind { return new(Program) },
	}
}

// A Program holds the keys kl1, args, stdin and files of a workload.
type Program struct {
	Sources []string
	Args    Args
	Stdin   string
	Files   []string
}

// Config holds what is the same for all programs of a run.
type Config struct {
	// VM has the scenario's keys for the KL1 machine. Each program adds its own to a copy.
	VM vm.Config
	// Compiled may be shared with other runs.
	Compiled *Compiled
	// Stdout and Stderr get what the programs print while they run. Either may be nil.
	Stdout, Stderr io.Writer
	// Spy gets a line for each step of the predicates that VM.Watch names.
	Spy io.Writer
}

// Configure must be called before the run's programs are planned.
func Configure(run *workload.Run, c Config) {
	shared, _ := workload.Shared[Config](run)
	*shared = c
}

// programs is what the programs of a run share.
type programs struct {
	compiled map[string]*vm.Code
	printed  printed
	work     workSpread
}

// Plan implements workload.Kind.
func (p *Program) Plan(env *workload.Env) (workload.Work, error) {
	demand, err := env.Demand()
	if err != nil {
		return workload.Work{}, err
	}
	sources, names, err := p.readSources(env)
	if err != nil {
		return workload.Work{}, err
	}
	common, unset := workload.Shared[Config](env.Run)
	if unset {
		return workload.Work{}, errors.New("kl1.Configure has not been called for this run")
	}
	cfg, err := p.vmConfig(env, common.VM)
	if err != nil {
		return workload.Work{}, err
	}
	all, first := workload.Shared[programs](env.Run)
	cfg.Protocol.Clusters, cfg.Show = demand.Request().Cells(), all.printed.add
	placement := protocol.NewPlacement(env.Run)
	cfg.Protocol.Distance = placement.Distance
	code, err := all.compile(common.Compiled, p.Sources, sources, cfg)
	if err != nil {
		return workload.Work{}, err
	}
	task := &reporter{name: env.Name, pes: cfg.PEs, window: env.Run.Window, names: names, types: cfg.Protocol.TypeNames(), allWork: &all.work}
	cfg.Watch.Log = func(s vm.Spied) { task.logSpied(common.Spy, env.Name, s) }
	task.Task = NewTask(demand, code.For(cfg))
	task.placement = placement
	work := protocol.Work(env, task, task.collect)
	if first {
		all.printed.output.live, all.printed.errors.live = common.Stdout, common.Stderr
		work.AfterEpoch, work.Summarize = all.printed.merge, all.printed.summarize
	}
	return work, nil
}

// readSources reads each source once. Errors name a file by its path, and results by
// the name that the scenario gives it, so names leads from the one to the other.
func (p *Program) readSources(env *workload.Env) (sources []compile.Source, names map[string]string, err error) {
	names = map[string]string{}
	for _, name := range p.Sources {
		f, err := env.Read("", name)
		if err != nil {
			return nil, nil, err
		}
		if _, twice := names[f.Path]; !twice {
			sources = append(sources, compile.Source{Name: f.Path, Text: f.Data})
			names[f.Path] = f.Name
		}
	}
	if len(sources) == 0 {
		return nil, nil, env.Errorf("", "a program needs at least one source file")
	}
	return sources, names, nil
}

// vmConfig adds the run's settings and the program's inputs to cfg.
func (p *Program) vmConfig(env *workload.Env, cfg vm.Config) (_ vm.Config, err error) {
	cfg.Protocol, cfg.Audit, cfg.Args = env.Run.Protocol, env.Run.Audit, p.Args
	cfg.MeasureFrom, cfg.MeasureTo = env.Run.Window.From, cmp.Or(env.Run.Window.To, vm.Never)
	if p.Stdin != "" {
		f, err := env.Workload.Read("stdin", p.Stdin)
		if err != nil {
			return cfg, err
		}
		cfg.Stdin, cfg.StdinMayWait = func() ([]byte, error) { return f.Data, nil }, false
	}
	cfg.Files, err = readFiles(env.Workload, p.Files)
	return cfg, err
}

// compile gives the tasks that run the same sources the same code. It spares each further task the hashing of its sources.
func (all *programs) compile(from *Compiled, names []string, sources []compile.Source, cfg vm.Config) (*vm.Code, error) {
	key := fmt.Sprintf("%q %t", names, cfg.Protocol.Clusters == 1)
	if code := all.compiled[key]; code != nil {
		return code, nil
	}
	if all.compiled == nil {
		all.compiled = map[string]*vm.Code{}
	}
	code, err := from.code(sources, cfg)
	all.compiled[key] = code
	return code, err
}
