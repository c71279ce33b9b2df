package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/kl1msg"
)

// note adds a variable to those that the current goal waits for.
func (it *interpreter) note(variable word) {
	for i, w := range it.awaited {
		if w|heap.Black == variable|heap.Black {
			it.awaited[i] |= variable
			return
		}
	}
	it.awaited = append(it.awaited, variable)
}

// endOfPredicate gives the GiveUp that follows a test, and the first of the instructions for observers
// that come just before that. If there are none, both are the GiveUp.
func endOfPredicate(test *instr) (observers, giveUp *instr) {
	for giveUp = test; giveUp.Op != compile.GiveUp; giveUp = giveUp.Next {
		if giveUp.Op != compile.Tell && giveUp.Op != compile.Enter {
			observers = giveUp.Next
		}
	}
	return observers, giveUp
}

// giveUp deals with a goal that no clause takes.
func (it *interpreter) giveUp(in *instr) {
	if len(it.awaited) != 1 || len(it.long) > 0 {
		it.sleepOrFail(predicateOf(in))
		return
	}
	variable := it.awaited[0]
	it.awaited = it.awaited[:0]
	it.sleepOn(in, variable)
}

// putOff makes a goal of a body's expression that could not be evaluated. If
// that was not for want of a value, the goal will raise the exception.
func (it *interpreter) putOff(in *instr) {
	if it.fault != waiting {
		it.goals.spawn(it.meta, predicateOf(in), it.gather(in)...)
		return
	}
	it.current.Goals++
	it.sleepOn(in, it.missing)
}

// predicateOf gives the predicate of the goal of a GiveUp or a Sleep.
func predicateOf(in *instr) int32 { return int32(heap.NameOf(in.K)) }

// sleepOn puts the goal of a GiveUp or a Sleep to sleep on one variable. The heap's reserve has room for it.
func (it *interpreter) sleepOn(in *instr, variable word) {
	h := it.heap
	if !h.IsOrdinary(variable) || len(h.Woken) > 0 {
		it.sleep(predicateOf(in), it.gather(in), variable)
		return
	}
	at, size := h.Top, compile.GoalWords+int(in.D)
	h.Top, h.Words = at+size+heap.HookWords, h.Words+int64(size+heap.HookWords)
	words := h.BlockAt(at)
	words[0], words[1] = heap.Sleeping(in.K)|heap.Header(0, 0, int(it.pes.caller)), it.meta
	gatherFirst(words[compile.GoalWords:], it.x, in)
	it.gatherRest(h.Mem, at+compile.GoalWords, in)
	goal := heap.Pointer(at, heap.TagObject)
	h.HookAt(at+size, variable, goal)
	it.goals.noteSleeper(it.current, goal)
}

// sleepOrFail is giveUp for any case.
func (it *interpreter) sleepOrFail(predicate int32) {
	pred := &it.prog.Predicates[predicate]
	args := it.x[:pred.Arity]
	switch {
	case len(it.awaited) > 0:
		it.goals.sleep(&record{predicate, it.meta, args, it.newBookmark()}, it.awaited...)
		it.awaited = it.awaited[:0]
		return
	case it.fault == guardOverflow:
		it.fault = overflow
	case pred.Origin != compile.Expression:
		it.fault = reductionFailure
	}
	it.pes.clock += it.costs.Suspend
	it.exceptions.raiseFor(it.fault, record{predicate, it.meta, args, 0})
	it.fault = ok
	it.current.Goals--
}

// sleep puts a goal like the running one to sleep.
func (it *interpreter) sleep(predicate int32, args []word, variables ...word) {
	it.goals.sleep(&record{predicate, it.meta, args, 0}, variables...)
}

// prefetch reads the imports that preferred clauses wait for, or they might never get their turn.
func (it *interpreter) prefetch(cause kl1msg.Cause) {
	for _, w := range it.awaited {
		if it.heap.IsImport(w) {
			it.site.Demand(w, false, cause)
		}
	}
}
