package scenarios

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/kumiko/kumiko/actors"
	"github.com/kumiko/kumiko/internal/status"
	"github.com/kumiko/kumiko/scenarios/result"
)

// Run runs a scenario and its variants, and evaluates its expectations. The error
// is for bad input, or is a [TraceError]. Cancelling ctx gives what was measured
// so far, with the status "interrupted".
func Run(ctx context.Context, s *Scenario, options Options) (*result.Result, error) {
	checks, err := s.checks()
	if err != nil {
		return nil, err
	}
	runs, err := s.withVariants()
	if err != nil {
		return nil, err
	}
	results, err := RunAll(ctx, runs, options)
	if results == nil {
		return nil, err
	}
	r := results[0]
	if len(s.Variants) > 0 {
		r.Variants = map[string]*result.Result{}
	}
	for i, v := range s.Variants {
		r.Variants[v.Key] = results[i+1]
	}
	if ctx.Err() == nil {
		return r, cmp.Or(evaluate(ctx, checks, runs, results, options), err)
	}
	return r, err
}

// Check reports the first fault that would keep [Run] from starting.
func Check(s *Scenario, options Options) error {
	if _, err := s.checks(); err != nil {
		return err
	}
	runs, err := s.withVariants()
	for i := 0; err == nil && i < len(runs); i++ {
		_, err = newPlan(runs[i], options)
	}
	return err
}

// Resolve gives a scenario with every default filled in, as its result would hold it.
func Resolve(s *Scenario, options Options) (json.RawMessage, error) {
	p, err := newPlan(s, options)
	if err != nil {
		return nil, err
	}
	return compactJSON(p.Scenario), nil
}

// CountNodes gives the number of nodes of a scenario's machine.
func CountNodes(s *Scenario, options Options) (int, error) {
	p, err := newPlan(s, options)
	if err != nil {
		return 0, err
	}
	return p.config.Topology.Nodes(), nil
}

// maxCompared is the most variants of a scenario, and the most runs in a comparison.
const maxCompared = 256

// withVariants lists s and then its variants.
func (s *Scenario) withVariants() ([]*Scenario, error) {
	if len(s.Variants) > maxCompared {
		return nil, s.errorf("variants", "there are more than %d, which is the limit; use a sweep", maxCompared)
	}
	runs := []*Scenario{s}
	for i := range s.Variants {
		v, err := s.Variant(i)
		if err != nil {
			return nil, err
		}
		runs = append(runs, v)
	}
	return runs, nil
}

// RunAll checks the scenarios and then runs them side by side, without their
// variants or expectations. The results are in the same order.
func RunAll(ctx context.Context, all []*Scenario, options Options) ([]*result.Result, error) {
	// A plan can be slow to make, and large. So the check keeps those that will run at once, and no more.
	plans := make([]*plan, len(all))
	if len(all) > 1 {
		err := options.each(len(all), func(i int, o Options) error {
			p, err := awaitPlan(ctx, all[i], o.forRun(i))
			if i < options.Threads() {
				plans[i] = p
			}
			return err
		}, nil)
		if err != nil && ctx.Err() == nil {
			return nil, err
		}
	}
	results := make([]*result.Result, len(all))
	var unwritten error
	err := options.each(len(all), func(i int, o Options) (err error) {
		if p := plans[i]; p != nil {
			plans[i] = nil
			results[i], err = runPlanned(ctx, p, o.forRun(i))
		} else {
			results[i], err = runOne(ctx, all[i], o.forRun(i))
		}
		if _, ok := errors.AsType[*TraceError](err); ok {
			unwritten = err
			return nil
		}
		return err
	}, options.Progress)
	if err != nil {
		return nil, err
	}
	return results, unwritten
}

// forRun gives the trace to the first run alone.
func (o Options) forRun(i int) Options {
	if i > 0 {
		o.Trace = nil
	}
	return o
}

// Threads is the number of host threads to use.
func (o Options) Threads() int {
	if o.Workers > 0 {
		return o.Workers
	}
	return runtime.GOMAXPROCS(0)
}

// each shares the host's threads among n jobs, and returns the error of the first that has one.
func (o Options) each(n int, job func(i int, o Options) error, progress func(Progress)) error {
	if n == 1 {
		return job(0, o)
	}
	var group errgroup.Group
	var mutex sync.Mutex
	group.SetLimit(o.Threads())
	o.Progress = nil
	if o.Workers > 0 || n > o.Threads()/2 {
		o.Workers = max(1, o.Threads()/max(n, 1))
	}
	done, errs := 0, make([]error, n)
	finished := func(count int) {
		mutex.Lock()
		defer mutex.Unlock()
		done += count
		if progress != nil {
			progress(Progress{Done: done, Total: n})
		}
	}
	finished(0)
	for i := range n {
		group.Go(func() error {
			errs[i] = job(i, o)
			finished(1)
			return nil
		})
	}
	_ = group.Wait() // the errors are in errs, in a fixed order
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func runOne(ctx context.Context, s *Scenario, options Options) (*result.Result, error) {
	p, err := awaitPlan(ctx, s, options)
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	return runPlanned(ctx, p, options)
}

// runPlanned needs no plan if ctx has ended.
func runPlanned(ctx context.Context, p *plan, options Options) (*result.Result, error) {
	if ctx.Err() == nil {
		if r, err := p.run(ctx); !errors.Is(err, actors.ErrNotBegun) {
			return r, err
		}
	}
	r := &result.Result{Format: result.Format, Model: result.Model, Status: result.Interrupted, Problem: actors.ErrNotBegun.Error()}
	blameHostLimit(ctx, r)
	return r, writeEmptyTrace(options.Trace)
}

func (p *plan) run(ctx context.Context) (*result.Result, error) {
	if p.replayed != nil {
		return p.replay(ctx), nil
	}
	p.config.Progress = p.afterEpoch
	outcome, pictures, err := p.runMachine(ctx)
	if outcome == nil {
		return nil, err
	}
	r := &result.Result{
		Format: result.Format, Model: result.Model, Scenario: compactJSON(p.Scenario),
		Status: status.Of(outcome.Ending), Problem: outcome.Problem, Cycles: outcome.Cycles, Pictures: pictures,
	}
	if outcome.Ending == actors.Limited {
		r.Problem = fmt.Sprintf("%s (limits.cycles)", r.Problem)
	}
	for _, task := range outcome.Tasks {
		if task.End == actors.Never {
			r.Unfinished++
		}
	}
	for _, collect := range p.collectors {
		collect(outcome, r)
	}
	blameHostLimit(ctx, r)
	return r, err
}

func (p *plan) afterEpoch(at actors.Progress) {
	for _, w := range p.work {
		if w.AfterEpoch != nil {
			w.AfterEpoch()
		}
	}
	if p.options.Progress != nil {
		p.options.Progress(Progress{Total: 1, Cycle: at.Cycle})
	}
}

// A HostLimit is a bound on the host's time or memory. A run whose context is
// cancelled with one as its cause has the status "limit", not "interrupted".
type HostLimit string

func (l HostLimit) Error() string { return string(l) }

func blameHostLimit(ctx context.Context, r *result.Result) {
	if limit, ok := errors.AsType[HostLimit](context.Cause(ctx)); ok && r.Status == result.Interrupted {
		r.Status, r.Problem = result.Limit, limit.Error()
	}
}
