package explore

import "context"

// briefReplayBudget is the part of replayBudget that a brief search may spend.
const briefReplayBudget = replayBudget / 5

// Brief is a search for a budget of o.Runs that is too small for [Search] to reach its random orders.
// A quarter of the runs is systematic. If those do not cover the model, the rest are random. It ignores o.Time.
// A failure is shrunk, but no search is made for the shortest order, which would cost more than all the rest.
func Brief(ctx context.Context, model Model, o Options) *Report {
	s := newSearch(ctx, model, o, new(activity))
	s.Runs = max(o.Runs/4, 1)
	s.run()
	s.Runs = o.Runs
	for s.gap != NoGap && s.goesOn() {
		s.planSamples(s.room())
		s.playBatch()
	}
	r := s.report()
	if s.failing == nil {
		return r
	}
	k := &shrinker{ctx: ctx, best: s.counterexample(), workers: o.Workers, spent: replayBudget - briefReplayBudget}
	if repeated := k.best.Failure != s.failure; repeated {
		k.dropPartsAndSteps()
	}
	r.Counterexample = k.best
	return r
}

// Printing gives a program that fails in any order in which it does not print that output.
func Printing(program Divisible, output string) Divisible { return printing{program, output} }

type printing struct {
	Divisible
	output string
}

func (p printing) Start(net Network) World { return printingWorld{p.Divisible.Start(net), p.output} }

func (p printing) EndingWithin(steps int) Model {
	return Printing(p.Divisible.EndingWithin(steps).(Divisible), p.output)
}

type printingWorld struct {
	World
	output string
}

func (w printingWorld) End() (string, *Failure) {
	output, f := w.World.End()
	if f == nil && output != w.output {
		f = Failf(WrongValue, "the program prints %.200q, and not %.200q", output, w.output)
	}
	return output, f
}
