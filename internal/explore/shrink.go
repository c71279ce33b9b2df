package explore

import (
	"context"
	"slices"
)

// What shrinking may spend, in steps. They are counted, and not timed, so that the result is repeatable.
const (
	replayBudget   = 500_000
	shortestBudget = 250_000
	// researchRuns is for looking for the failure anew in a smaller model.
	researchRuns = 100
)

// A shrinker makes a counterexample smaller while it fails in the same way.
type shrinker struct {
	ctx      context.Context
	activity activity
	workers  int
	best     *Trace
	spent    int64
	// shortest says that no shorter order of the best model fails so.
	shortest bool
}

func (k *shrinker) shrink() {
	k.dropPartsAndSteps()
	for k.findShortest() && k.dropParts() {
		k.shortest = false
	}
}

// dropPartsAndSteps tries the parts first. A cluster takes its lines in turn, so the steps of
// lines that a failure does not need cannot be left out, and trying would use up the budget.
func (k *shrinker) dropPartsAndSteps() {
	if !k.dropParts() {
		k.dropSteps()
	}
}

func (k *shrinker) goesOn() bool { return k.spent < replayBudget && k.ctx.Err() == nil }

// cost is that of a run of so many steps. Making its clusters counts too.
func (k *shrinker) cost(steps int) int64 { return int64(steps + 8*len(k.best.Model.Clusters())) }

// same reports whether f counts as the failure that is being shrunk. A smaller script
// can be wrong in a new way, so a fault of its own must also keep its words.
// A failure in a step must stay in one: the last checks could repeat it with steps that are not counted.
func (k *shrinker) same(f *Failure) bool {
	want := k.best.Failure
	_, changes := k.best.Model.(Shrinkable)
	return f != nil && f.Kind == want.Kind && (want.atRest || !f.atRest) && (!changes || f.Kind != Program || f.Text == want.Text)
}

// size is what shrinking lowers. A run that never ends is as large as the part that has to be chosen.
func size(t *Trace) int {
	if t.Failure.Kind == Endless {
		return t.Chosen
	}
	return t.Length()
}

// try replays the steps, and keeps them if they fail in the same way within that size.
func (k *shrinker) try(model Model, names []string, most int) bool {
	steps := most
	if k.best.Failure.Kind == Endless {
		steps += model.Patience()
	}
	t := replay(k.ctx, model, names, steps)
	k.activity.played.Add(1)
	k.spent += k.cost(t.Length() + len(names))
	return k.keep(t, most)
}

func (k *shrinker) keep(t *Trace, most int) bool {
	if !k.same(t.Failure) || size(t) > most {
		return false
	}
	t.Skipped, k.best = nil, t
	return true
}

// listed is the number of steps that can be left out one by one.
func (k *shrinker) listed() int {
	if k.best.Omitted > 0 {
		return k.best.Chosen
	}
	return size(k.best)
}

func (k *shrinker) names() []string { return k.best.Names()[:k.listed()] }

// dropSteps leaves out stretches of steps: first all, then halves, and at last single ones.
func (k *shrinker) dropSteps() {
	for width := k.listed(); width > 0; width /= 2 {
		for end := k.listed(); end > 0 && k.goesOn(); end = min(end-width, k.listed()) {
			k.try(k.best.Model, slices.Delete(k.names(), max(end-width, 0), end), size(k.best)-1)
		}
	}
}

// dropParts moves to smaller models for as long as one fails, and reports whether any did.
func (k *shrinker) dropParts() (dropped bool) {
	// Any part may change what a check finds. And if a script waits for ever by its own fault, then so does
	// one that has lost the line which binds the value, but for another reason.
	if f := k.best.Failure; f.Kind == Check || f.Kind == Program && f.atRest {
		return false
	}
	for k.dropPart() {
		dropped = true
	}
	if dropped {
		k.dropSteps()
	}
	return dropped
}

func (k *shrinker) dropPart() bool {
	model, ok := k.best.Model.(Shrinkable)
	if !ok {
		return false
	}
	for smaller := range model.Smaller() {
		if !k.goesOn() {
			return false
		}
		if k.try(smaller, k.names(), size(k.best)) {
			return true
		}
	}
	if size(k.best) == 0 || k.best.Failure.Kind == Endless {
		return false
	}
	for smaller := range model.Smaller() {
		if !k.goesOn() {
			return false
		}
		s := k.search(smaller, Options{Runs: researchRuns}, size(k.best))
		k.spent += s.runs() * k.cost(size(k.best))
		if s.failing != nil && k.keep(s.counterexample(), size(k.best)) {
			return true
		}
	}
	return false
}

func (k *shrinker) search(model Model, o Options, most int) *search {
	o.Workers = k.workers
	s := newSearch(k.ctx, model, o, &k.activity)
	s.most, s.accept = most, k.same
	s.run()
	return s
}

// findShortest searches all states that fewer steps lead to, and reports whether one of them failed.
func (k *shrinker) findShortest() (found bool) {
	for left := int64(shortestBudget); k.best.Failure.Kind != Endless; found = true {
		most := size(k.best) - 1
		if most <= 0 {
			k.shortest = true
			break
		}
		if most >= horizon || left < k.cost(most) {
			break
		}
		s := k.search(k.best.Model, Options{Reduction: EveryState, Runs: left / k.cost(most)}, most)
		left -= s.runs() * k.cost(most)
		if s.failing == nil || !k.keep(s.counterexample(), most) {
			_, divisible := k.best.Model.(Divisible) // its smaller steps are not searched
			k.shortest = s.gap == NoGap && !divisible
			break
		}
	}
	return found
}
