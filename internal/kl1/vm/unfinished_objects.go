package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/kl1msg"
)

// longWork is the most cycles that making an object may take without being noted. Ordinary steps are about that long.
const longWork = 4096

// objectFinished stands for the place of a unification that wakes the user of an object.
// That one uses no resource, since a program can print how much its shoen has used.
const objectFinished kl1msg.Cause = -1

// unfinishedObjects knows when the objects that take long to make are finished.
//
// A step is atomic, so other PEs see its results at once, though their clocks are behind. For example, PE 0 begins
// a vector in cycle 100 and pays for it until cycle 200,100. PE 1 finds the vector in cycle 300. If it could
// use it then, work that is serial would overlap. So a goal whose guard tests it sleeps until cycle 200,100.
//
// Only the time may change, and not what the program does. So that goal tries no later clause meanwhile.
// In a body the PE waits, since a program may rely on a builtin with bound inputs giving its results at once.
type unfinishedObjects struct {
	// finishedAt is nil until there is one. until is the latest cycle in it.
	finishedAt *cellTable[int64]
	until      int64
}

// noteWork is for the end of a builtin or of a message. The clock was at began before it, and the heap's top at top.
func (it *interpreter) noteWork(began int64, top int) {
	if it.pes.clock-began > longWork && len(it.pes.all) > 1 {
		it.noteUnfinished(top)
	}
}

func (it *interpreter) noteUnfinished(top int) {
	u, now := &it.unfinished, it.pes.clock
	if u.finishedAt == nil {
		u.finishedAt = newCellTable[int64](it.heap)
	}
	for object := range it.heap.ObjectsFrom(top) {
		u.finishedAt.set(object, &now)
		if it.explainer != nil {
			it.explainer.made(object)
		}
	}
	u.until = max(u.until, now)
}

// mayBeEarly reports whether any object is unfinished at the running PE's clock.
func (it *interpreter) mayBeEarly() bool { return it.pes.clock < it.unfinished.until }

// finishedAt gives the cycle in which a dereferenced term is finished, or 0. It is only for when mayBeEarly holds.
func (it *interpreter) finishedAt(w word) int64 {
	if !heap.IsPointer(w) {
		return 0
	}
	if at := it.unfinished.finishedAt.find(w); at != nil {
		return *at
	}
	return 0
}

// unfinishedInput gives the input of a builtin that is finished last, or 0 if all are finished already.
func (it *interpreter) unfinishedInput(in *instr) (object word) {
	latest := it.pes.clock
	for _, i := range it.prog.builtins[in.K].awaited {
		w := it.heap.Deref(it.x[it.operand(in, i)])
		if at := it.finishedAt(w); at > latest {
			object, latest = w, at
		}
	}
	return object
}

// idleUntilFinished keeps the running PE waiting for an object.
func (it *interpreter) idleUntilFinished(object word) {
	it.pes.idleFor(it.finishedAt(object) - it.pes.clock)
	if it.explainer != nil {
		it.explainer.waitedFor(object)
	}
}

// sleepUntilFinished ends the try of the running goal at a test, and gives the instruction that puts it to sleep.
func (it *interpreter) sleepUntilFinished(object word, in *instr) *instr {
	alarm := it.heap.NewVar()
	timer := it.goals.bindAt(it.finishedAt(object), it.meta, alarm, objectFinished)
	if it.explainer != nil {
		it.explainer.waitsFor(timer, object)
	}
	it.awaited = append(it.awaited[:0], alarm)
	observers, _ := endOfPredicate(in)
	return observers
}

// waitForMaker gives where to go on from a Wait whose register is bound.
func (it *interpreter) waitForMaker(in *instr) *instr {
	if w := it.x[in.A]; it.finishedAt(w) > it.pes.clock {
		return it.sleepUntilFinished(w, in)
	}
	return in.Next
}
