// Package sweep runs every combination of some settings, on this host or on
// others, and keeps a journal from which an interrupted sweep goes on.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kumiko/kumiko/internal/confidence"
	"github.com/kumiko/kumiko/scenarios"
	"github.com/kumiko/kumiko/scenarios/result"
)

// A Sweep runs each combination of a grid with several seeds. Each such run is
// a point. A point that differs from its scenario only in the seed fails if it breaks an expectation.
// Options.JobRows fills in each point's Rows.
type Sweep struct {
	scenarios.Grid
	// Seeds is the number of seeds, counting up from the scenario's own. 0 means 1.
	// With more than one, each run is a [scenarios.Scenario.Repeat].
	Seeds int
	// Fields lists the formulas to measure. The default is every number of the result outside its lists.
	Fields []string
	// Journal is a folder that keeps the finished points, or "" for none.
	Journal string
	// Fresh runs points again although the journal has them, and Gather runs none at all.
	// Only Gather reads the points of another build, and only if no second build has any.
	Fresh, Gather bool
	Shard         Shard
	// Speedup sets the cycles of each combination against those of the first of its curve.
	Speedup bool
	// Connect, if set, gives the slots that run points in place of this host's
	// threads. It is called only if there is a point to run.
	Connect func(context.Context) ([]Slot, error)
}

// A Shard is part Index of a sweep, counted from 1, out of Count. The zero value is the whole sweep.
type Shard struct{ Index, Count int }

// ParseShard reads I/N.
func ParseShard(text string) (Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, err1 := strconv.Atoi(i)
	count, err2 := strconv.Atoi(n)
	if err1 != nil || err2 != nil || count < 1 || index < 0 || index > count {
		return Shard{}, fmt.Errorf("%q is not of the form I/N, with I from 1 to N or from 0 to N-1", text)
	}
	return Shard{index, count}, nil
}

// holds reports whether a point belongs to this shard. The shards take the points in turn.
// Index 0 is the same shard as Count, so users may count from 0 or from 1.
func (s Shard) holds(point int) bool { return s.Count == 0 || (point+1)%s.Count == s.Index%s.Count }

// A point is one run, which is rebuilt from the grid when its turn comes.
type point struct {
	combination, nthSeed int
	seed                 uint64
	identity             string
	// firstModelIdentity is what a journal of model 1 calls the point, if that may differ. Those runs had no jitter and no expectations.
	firstModelIdentity string
	// unchecked says that the scenario has expectations which do not apply here.
	unchecked bool
	noise     confidence.Noise
}

// A runner holds the state of one call of [Sweep.Run].
type runner struct {
	Sweep
	options scenarios.Options
	// formulas holds the wanted fields that are not among the measures of every record.
	formulas []string
	points   []point
	// written holds the scenario of each input before any setting.
	written map[*scenarios.Input]*scenarios.Scenario
	// records holds the finished points by identity. All are of one build, and so of one model.
	records map[string]*Record
	model   int
	// build is that of this program.
	build string
}

// Run checks every point, and then runs those that the journal lacks. A point
// that fails is a row like any other. If the sweep stops early, because ctx is
// cancelled or every slot is lost, it returns the finished points with the error.
func (s Sweep) Run(ctx context.Context, options scenarios.Options) (*result.Sweep, error) {
	s.Seeds = max(s.Seeds, 1)
	build, err := Build()
	if err != nil {
		return nil, err
	}
	r := &runner{Sweep: s, options: options, records: map[string]*Record{}, model: result.Model, build: build}
	if err := r.check(ctx); err != nil {
		return nil, err
	}
	journal, err := openJournal(s.Journal, !s.Gather, build)
	if err != nil {
		return nil, err
	}
	var notes []string
	if !s.Fresh {
		builds, err := journal.read(ctx, r.points)
		if err != nil {
			return nil, errors.Join(err, journal.close())
		}
		notes = r.reuse(builds)
	}
	var todo []point
	reused, queued := 0, map[string]bool{}
	for _, p := range r.points {
		if r.records[p.identity] != nil {
			reused++
		} else if !queued[p.identity] && !s.Gather {
			todo, queued[p.identity] = append(todo, p), true
		}
	}
	err = errors.Join(r.dispatch(ctx, todo, journal), journal.close())
	summary := r.summarize()
	summary.Reused, summary.JournalNotes = reused, notes
	return summary, err
}

// check lists the points of this shard with their identities.
func (r *runner) check(ctx context.Context) error {
	size, err := r.Size(r.Seeds)
	if err != nil {
		return err
	}
	for i, text := range r.Fields {
		if slices.Contains(r.Fields[:i], text) {
			return fmt.Errorf("field %s is given twice", text)
		}
		if _, err := scenarios.NewFormula(text); err != nil {
			return fmt.Errorf("field %s: %w", text, err)
		}
		if !alwaysRecorded(text) {
			r.formulas = append(r.formulas, text)
		}
	}
	if r.Seeds > 1 && slices.ContainsFunc(r.Axes, func(a scenarios.Axis) bool { return a.Key == "seed" }) {
		return errors.New("either vary seed or give a number of seeds, not both")
	}
	for i := range size * r.Seeds {
		if r.Shard.holds(i) {
			r.points = append(r.points, point{combination: i / r.Seeds, nthSeed: i % r.Seeds})
		}
	}
	if err := r.checkSpeedup(); err != nil {
		return err
	}
	r.readWritten()
	group, live := errgroup.WithContext(ctx)
	group.SetLimit(r.options.Threads())
	errs := make([]error, len(r.points))
	for i := 0; i < len(r.points) && live.Err() == nil; i++ {
		group.Go(func() error {
			errs[i] = r.identify(ctx, &r.points[i])
			return errs[i]
		})
	}
	_ = group.Wait() // points start in order, so the first in errs is the first that is bad
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for i, err := range errs {
		if err != nil && len(r.Axes) > 0 && !r.namesValue(err, r.points[i]) {
			return fmt.Errorf("with %s: %w", r.Label(r.points[i].combination), err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// namesValue reports whether err already starts with one of the point's settings.
func (r *runner) namesValue(err error, p point) bool {
	_, values := r.At(p.combination)
	for _, v := range values {
		if strings.HasPrefix(err.Error(), v.String()) {
			return true
		}
	}
	return false
}

// job fills in Job.Packed only if pack is set, because packing takes as long as a check.
func (r *runner) job(ctx context.Context, p point, pack bool) (*Job, error) {
	s, _, err := r.scenario(p)
	if err != nil {
		return nil, err
	}
	return r.jobOf(ctx, s, pack)
}

func (r *runner) jobOf(ctx context.Context, s *scenarios.Scenario, pack bool) (job *Job, err error) {
	job = &Job{Formulas: r.formulas, Audit: r.options.Audit, Rows: r.options.JobRows, scenario: s}
	if pack {
		job.Packed, err = scenarios.PackWithExpect(ctx, s, r.options)
	}
	return job, err
}

// identify checks a point, and fills in the rest of it.
func (r *runner) identify(ctx context.Context, p *point) error {
	s, unchecked, err := r.scenario(*p)
	if err != nil {
		return err
	}
	job, err := r.jobOf(ctx, s, true)
	if err != nil {
		return err
	}
	p.seed, p.identity, p.unchecked = s.Seed, job.identity(), unchecked
	p.noise = s.Noise()
	jittered := r.repeats() && p.noise != confidence.Seeded
	if r.Journal == "" || len(s.Expect) == 0 && !jittered {
		return nil // a journal of model 1, if there is one, has the same identity for the point
	}
	plain, err := r.Scenario(p.combination)
	if err != nil {
		return err
	}
	plain.Seed = s.Seed
	job.Packed, err = scenarios.Pack(ctx, plain, r.options)
	if err == nil {
		p.firstModelIdentity = job.identity()
	}
	return err
}
