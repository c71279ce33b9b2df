package explore

import (
	"context"
	"sync"
	"sync/atomic"
)

// A job is one run: a branch of the tree, or else a random order.
type job struct {
	branch branch
	// sample numbers the random orders from 1.
	sample int

	played bool
	outcome
	found []branch
	gap   Gap
}

// A worker keeps its memory from one run to the next.
type worker struct {
	run     run
	descent descent
}

// A search plays batches of runs, and gathers what they find.
type search struct {
	Options
	ctx      context.Context
	activity *activity
	model    Model
	// most and accept are for shrinking: the longest run, and the failures that count.
	most   int
	accept func(*Failure) bool

	workers  []worker
	frontier frontier
	jobs     []job
	// length is the number of steps of the first run, and samples counts the random orders that have been planned.
	length, samples int

	// mutex guards what a report is made of, against a search that hangs.
	mutex   sync.Mutex
	counts  Counts
	gap     Gap
	outputs outputSet
	failing *job
	failure *Failure
}

func newSearch(ctx context.Context, model Model, o Options, a *activity) *search {
	return &search{Options: o, ctx: ctx, activity: a, model: model, workers: make([]worker, min(max(o.Workers, 1), maxBatch))}
}

func (s *search) runs() int64 { return s.counts.Orders + s.counts.Sampled + s.counts.Abandoned }

func (s *search) run() {
	s.jobs = append(s.jobs, job{})
	s.playBatch()
	// If even the first run is too long for the tree, the tree would only vary its beginning.
	onlySamples := s.gap == TooLong && s.most == 0
	if onlySamples {
		s.frontier = frontier{}
	}
	program, divisible := s.model.(Divisible)
	sampleEvery := scriptsSampleEvery
	if divisible && s.most == 0 && s.failing == nil {
		s.model, sampleEvery = program.EndingWithin(s.length), programsSampleEvery
	}
	for batch := 1; (s.frontier.size > 0 || onlySamples) && s.goesOn(); batch++ {
		if onlySamples || s.most == 0 && s.runs() > sampleAfter && batch%sampleEvery == 0 {
			s.planSamples(s.room())
		} else {
			for range min(s.room(), s.frontier.size) {
				s.jobs = append(s.jobs, job{branch: s.frontier.pop()})
			}
		}
		s.playBatch()
		if onlySamples && s.Time == 0 && s.Runs == 0 && s.samples >= lastSamples {
			return
		}
	}
	if s.most == 0 && (divisible || s.gap != NoGap) && s.frontier.size == 0 && s.runs() > 1 {
		for until := s.samples + lastSamples; s.samples < until && s.goesOn(); {
			s.planSamples(min(s.room(), until-s.samples))
			s.playBatch()
		}
	}
}

// goesOn is asked when there is more to do.
func (s *search) goesOn() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case s.failing != nil || s.gap == Unrepeatable:
		return false
	case s.ctx.Err() != nil:
		s.stopFor(Cancelled)
		return false
	case s.Runs > 0 && s.runs() >= s.Runs:
		s.stopFor(OutOfRuns)
		return false
	}
	return true
}

// stopFor keeps a reason that more time would not remove.
func (s *search) stopFor(gap Gap) {
	if s.gap == NoGap {
		s.gap = gap
	}
}

// room is the size of the next batch. Small ones come first, so that an early failure is found early.
func (s *search) room() int {
	room := min(s.runs(), maxBatch)
	if s.Runs > 0 {
		room = min(room, s.Runs-s.runs())
	}
	return int(room)
}

func (s *search) planSamples(n int) {
	for range n {
		s.samples++
		s.jobs = append(s.jobs, job{sample: s.samples})
	}
}

func (s *search) choices(j *job, d *descent) func(*run) {
	if j.sample > 0 {
		return func(r *run) { sample(r, s.Seed, j.sample, s.length) }
	}
	d.reduction, d.most = s.Reduction, s.most
	return func(r *run) { d.follow(r, j.branch) }
}

// playBatch plays the jobs, up to the first that fails.
func (s *search) playBatch() {
	var next atomic.Int64
	work := func(w *worker) {
		for i := next.Add(1) - 1; i < int64(len(s.jobs)) && s.ctx.Err() == nil; i = next.Add(1) - 1 {
			j := &s.jobs[i]
			w.descent.found, w.descent.gap = nil, NoGap
			w.run.play(s.ctx, s.model, nil, s.choices(j, &w.descent))
			s.activity.played.Add(1)
			j.outcome, j.found, j.gap = w.run.outcome, w.descent.found, w.descent.gap
			j.played = !w.run.cancelled || j.failure != nil
			if j.failure != nil && s.counted(j.failure) {
				next.Store(int64(len(s.jobs)))
			}
		}
	}
	var group sync.WaitGroup
	for i := 1; i < min(len(s.workers), len(s.jobs)); i++ {
		group.Go(func() { work(&s.workers[i]) })
	}
	work(&s.workers[0])
	group.Wait()

	s.mutex.Lock()
	for i := 0; i < len(s.jobs) && s.failing == nil; i++ {
		s.merge(&s.jobs[i])
	}
	s.mutex.Unlock()
	s.jobs = s.jobs[:0]
	if s.Progress != nil {
		s.activity.reporting.Store(true)
		s.Progress(s.counts)
		s.activity.reporting.Store(false)
	}
}

func (s *search) counted(f *Failure) bool { return s.accept == nil || s.accept(f) }

func (s *search) merge(j *job) {
	s.counts.States += int64(j.fresh)
	if !j.played {
		s.stopFor(Cancelled)
		return
	}
	if s.runs() == 0 {
		s.length = j.taken
	}
	switch {
	case j.sample > 0:
		s.counts.Sampled++
	case j.ended || j.failure != nil:
		s.counts.Orders++
	default:
		s.counts.Abandoned++
	}
	if j.gap != NoGap && s.gap != Unrepeatable {
		s.gap = j.gap
	}
	if j.failure != nil && s.counted(j.failure) {
		s.failing, s.failure, s.gap = &job{branch: j.branch, sample: j.sample}, j.failure, Failed
	}
	if j.ended && j.failure == nil {
		s.outputs.add(j.output, j.sample == 0)
	}
	for _, b := range j.found {
		s.frontier.push(b)
	}
}

func (s *search) report() *Report {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, program := s.model.(Divisible)
	s.stopFor(s.outputs.gap(program))
	return &Report{Counts: s.counts, Gap: s.gap, Outputs: s.outputs.sorted(), MoreOutputs: s.outputs.dropped}
}

// counterexample plays the failing job again, to write its steps down. If it does not fail again, the trace has the first failure.
func (s *search) counterexample() *Trace {
	t := narrate(context.WithoutCancel(s.ctx), s.model, s.choices(s.failing, new(descent)))
	if t.Failure == nil {
		t.Failure, t.Problem = s.failure, s.failure.Text+"; but "+string(Unrepeatable)
	}
	return t
}
