package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/kl1msg"
)

// unify does a = b for the running goal.
func (it *interpreter) unify(a, b word, cause kl1msg.Cause) {
	h := it.heap
	a, b = h.Deref(a), h.Deref(b)
	if heap.Is(a, heap.TagRef) && !heap.Is(b, heap.TagRef) && !h.IsImport(a) {
		h.Bind(a, heap.Through(a, b))
	} else {
		left, right, unified := h.Unify(it.current.Foster, a, b, it.payer(cause))
		it.payForSteps()
		if !unified {
			it.exceptions.mismatch(it.meta, left, right, cause)
		}
	}
	if len(h.Woken) > 0 {
		it.goals.wakeWaiters()
	}
}

// bind is unify for a Ref and a value. It is quick in the commonest case, in which one goal like the running one sleeps on the variable.
func (it *interpreter) bind(ref, value word, cause kl1msg.Cause) {
	h, woken := it.heap, &it.level.woken
	goal := h.SoleHook(ref)
	alike := heap.IsPointer(goal) && h.Asleep(goal) && h.Mem[heap.Address(goal)+1] == it.meta
	if !alike || it.explainer != nil || h.OnBind != nil || len(h.Woken) > 0 || woken.full() {
		it.unify(ref, value, cause)
		return
	}
	h.Rouse(goal)
	h.Mem[heap.Address(ref)] = heap.Through(ref, value)
	woken.pushInRoom(goal)
	it.pes.stopAtSliceEnd()
	it.pes.wakeOne()
}
