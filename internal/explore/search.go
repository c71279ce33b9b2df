package explore

import (
	"context"
	"time"
)

// Options say how to search. The zero value searches on one goroutine until it is complete.
type Options struct {
	// Workers is the number of goroutines. It changes no report, unless Time ends the search.
	Workers int
	// Time bounds the search, and then the shrinking once more. Runs bounds the runs, which is repeatable. 0 is no bound.
	Time time.Duration
	Runs int64
	// Stall, unless 0, is how long the search or the shrinking may go on without any run ending. After that, a step is taken to hang.
	Stall time.Duration
	// Seed is for the random orders.
	Seed      uint64
	Reduction Reduction
	// Unshrunk leaves a counterexample as it was found.
	Unshrunk bool
	// Progress, if set, is called now and then, never twice at once.
	Progress func(Counts)
}

// Counts say how much has been searched.
type Counts struct {
	// Orders counts the runs of the systematic search that reached their end or a failure. No two are the same.
	Orders int64
	// Sampled counts the random orders, and Abandoned the runs that could only have repeated another order.
	Sampled, Abandoned int64
	// States counts the steps that were taken, apart from those that led back to a known point of the search.
	States int64
}

// A Gap is the reason why a search is not complete.
type Gap string

// The gaps.
const (
	NoGap        Gap = ""
	Failed       Gap = "it stops at the first failure"
	OutOfTime    Gap = "its time ran out"
	OutOfRuns    Gap = "it reached its limit of runs"
	Cancelled    Gap = "it was interrupted"
	TooLong      Gap = "a run has more than 1,000 steps, so its orders can only be sampled"
	RacingPrints Gap = "several clusters print at the same time, and the orders of their lines were only sampled"
	Interference Gap = "a step acted on all clusters at once, as when memory is short"
	FinerSteps   Gap = "a delivery in the middle of a stretch of work gave a new output, and such deliveries are only sampled"
	ManyOutputs  Gap = "there are too many outputs to tell whether a delivery in the middle of a stretch of work gives a new one"
	Unrepeatable Gap = "the same steps did not do the same twice; a plug-in may keep state outside its cluster, or range over a map"
	Hung         Gap = "a step did not return"
)

// A Report is what a search has found.
type Report struct {
	Counts
	// Gap is NoGap if every order was covered.
	Gap Gap
	// Outputs are distinct and sorted. MoreOutputs says that there were too many to keep.
	Outputs     []string
	MoreOutputs bool
	// Counterexample is nil unless an order has failed. Its model may be smaller than the one that was searched.
	Counterexample *Trace
	// Shortest says that no order of that model fails so in fewer steps.
	Shortest bool
}

// Complete reports whether every order was covered, and none failed.
func (r *Report) Complete() bool { return r.Gap == NoGap }

// MaxClusters bounds a model. A run keeps a vector clock for each cluster.
const MaxClusters = 1024

// The limits of a search.
const (
	// maxBatch runs are played side by side, and then merged in a fixed order. So the workers change nothing.
	maxBatch = 256
	// Once the systematic search has taken sampleAfter runs, one batch in so many is random. It seldom covers a program.
	sampleAfter, scriptsSampleEvery, programsSampleEvery = 500, 8, 2
	// lastSamples follow a search that has run out of branches, if it leaves something to chance.
	lastSamples = 1000
)

// Search tries the orders of a model until one fails, all are covered, or a bound is reached.
// When ctx ends, it gives what it has found so far.
func Search(ctx context.Context, model Model, o Options) *Report {
	bounded, cancel := withTime(ctx, o.Time)
	defer cancel()
	s := newSearch(bounded, model, o, new(activity))
	if !s.activity.returns(bounded, o.Stall, s.run) {
		return s.hung()
	}
	r := s.report()
	if r.Gap == Cancelled && ctx.Err() == nil {
		r.Gap = OutOfTime
	}
	if s.failing == nil {
		return r
	}
	r.Counterexample = s.counterexample()
	if repeated := r.Counterexample.Failure != s.failure; repeated && !o.Unshrunk {
		bounded, cancel := withTime(ctx, o.Time)
		defer cancel()
		k := &shrinker{ctx: bounded, best: r.Counterexample, workers: o.Workers}
		if k.activity.returns(bounded, o.Stall, k.shrink) {
			r.Counterexample, r.Shortest = k.best, k.shortest
		}
	}
	return r
}

func withTime(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	if d == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, d)
}
