package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
)

// look dereferences the register of a test that has found a Ref. It gives the test again, unless that is a variable.
func (it *interpreter) look(in *instr) *instr {
	w := it.heap.Deref(it.x[in.A])
	it.x[in.A] = w
	if heap.Is(w, heap.TagRef) {
		return it.waitAt(in, w)
	}
	return in
}

// miss gives where to go when a test has found w, which is dereferenced, and not what it wanted.
func (it *interpreter) miss(in *instr, w word) *instr {
	if heap.Is(w, heap.TagRef) {
		return it.waitAt(in, w)
	}
	return in.Target
}

// waitAt notes the variable that a test has met. It skips the tests that follow if they would only meet it too.
func (it *interpreter) waitAt(in *instr, variable word) *instr {
	next := in.Target
	for next.Op <= compile.Switch && next.A == in.A {
		next = next.Target
	}
	it.note(variable)
	return next
}

// choice gives the instruction to which a Switch leads.
func (it *interpreter) choice(in *instr) *instr {
	key := it.heap.Deref(it.x[in.A])
	it.x[in.A] = key
	switch key & tagMask {
	case heap.TagRef:
		return it.waitAt(in, key)
	case heap.TagList:
		key = heap.TagList
	case heap.TagStruct, heap.TagObject:
		key = it.heap.HeaderOf(key)
	}
	if target := it.prog.Switches[in.Aux].Target(key); target != 0 {
		return &it.prog.Code[target]
	}
	return in.Target
}

func (it *interpreter) equal(in *instr, a, b word) bool {
	it.running = in
	equal, missing := it.heap.EqualPairs(&it.beginWalk(a, b).todo)
	it.endWalk()
	if missing != 0 {
		it.note(missing)
	}
	return equal
}

func (it *interpreter) payForSteps() {
	it.pes.clock += it.costs.Compare * it.heap.Steps
	it.heap.Steps = 0
}
