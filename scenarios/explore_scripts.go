package scenarios

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kumiko/kumiko/internal/enumerate"
	"github.com/kumiko/kumiko/internal/explore"
	"github.com/kumiko/kumiko/internal/workload/script"
	"github.com/kumiko/kumiko/scenarios/result"
)

// scriptStall is far above the milliseconds that one order of these scripts takes.
const scriptStall = 20 * time.Second

// ExploreScripts explores every script of at most that size on three clusters, under the default scenario with the settings.
// docs/explore.md defines the size. It stops at the first script that fails, and otherwise only when ctx ends.
func ExploreScripts(ctx context.Context, size int, options Options, settings ...Setting) (*Exploration, error) {
	if size < 0 || size > enumerate.MaxSize {
		return nil, fmt.Errorf("the size of the scripts must be from 0 to %d, not %d", enumerate.MaxSize, size)
	}
	planOf := func(text []byte) (*plan, error) {
		s, err := ScriptScenario("script.txt", text)
		if err != nil {
			return nil, err
		}
		if err := s.Apply(settings...); err != nil {
			return nil, err
		}
		if s.Explore != nil || s.Replay != nil || len(s.Variants) > 0 || len(s.Workload) != 1 || s.Workload[0].Script == nil {
			return nil, errors.New("all scripts are explored in full and under one protocol, so workload, explore, replay and variants cannot be set")
		}
		return newPlan(s, options)
	}
	// Every script has the same clusters, so the plan of one gives the protocol of all.
	p, err := planOf(slices.Collect(enumerate.Scripts(0))[0])
	if err != nil {
		return nil, err
	}
	model, err := p.model()
	if err != nil {
		return nil, err
	}
	o := explore.Options{Workers: options.Threads(), Seed: p.Seed, Stall: scriptStall, Progress: options.searchProgress()}
	r, err := enumerate.Search(ctx, enumerate.Scripts(size), model.(*script.Model).Protocol(), o)
	if err != nil {
		return nil, err
	}
	whole := &explore.Report{Counts: r.Counts}
	if stop := r.Stop; stop != nil {
		whole.Gap, whole.Counterexample, whole.Shortest = stop.Gap, stop.Counterexample, stop.Shortest
		p, err = planOf(r.Last)
		if err != nil {
			return nil, err
		}
	}
	e := p.explorationOf(whole)
	e.noteHostLimit(ctx, whole.Gap)
	e.Scripts = &result.Scripts{Size: size, Covered: r.Scripts}
	return e, nil
}
