package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/internal/kl1/syntax"
)

// retry gives where to go on from arithmetic that is not the common case.
// That is the same instruction, if its operands only had to be dereferenced.
func (it *interpreter) retry(in *instr) *instr {
	x, h := it.x, it.heap
	if (x[in.A]|x[in.B])&tagMask == 0 {
		return it.calculate(in)
	}
	w := h.Deref(x[in.A])
	x[in.A] = w
	if heap.Is(w, heap.TagInt) {
		w = h.Deref(x[in.B])
		x[in.B] = w
	}
	switch {
	case heap.Is(w, heap.TagInt):
		return in
	case !heap.Is(w, heap.TagRef):
		it.fault = illegalInput
	case in.InBody:
		it.fault = it.waitFor(w)
	default:
		it.note(w)
	}
	return &it.prog.Code[in.Jump] // Target may skip a test that only integers are sure to pass.
}

// calculate does any operation on two integers, and gives where to go on.
func (it *interpreter) calculate(in *instr) *instr {
	n, f := operate(in.Op, heap.IntOf(it.x[in.A]), heap.IntOf(it.x[in.B]))
	if f == ok && (n < syntax.MinInt || n > syntax.MaxInt) {
		f = overflow
	}
	switch {
	case f == ok:
		it.x[in.C] = heap.Int(n)
		return in.Next
	case f != overflow || in.InBody:
		it.fault = f
		return in.Target
	}
	// Trying the next clause would hide the overflow.
	it.fault, it.awaited = guardOverflow, it.awaited[:0]
	_, giveUp := endOfPredicate(in)
	return giveUp
}

// operate works on integers that fit a word. The result need not.
func operate(op compile.Op, a, b int64) (int64, fault) {
	switch op {
	case compile.Add:
		return a + b, ok
	case compile.Subtract:
		return a - b, ok
	case compile.Multiply:
		if a != 0 && a*b/a != b {
			return 0, overflow
		}
		return a * b, ok
	case compile.And:
		return a & b, ok
	case compile.Or:
		return a | b, ok
	case compile.Xor:
		return a ^ b, ok
	case compile.Divide, compile.Modulo:
		return divide(op, a, b)
	}
	switch {
	case b < 0:
		return 0, illegalInput
	case op == compile.ShiftRight:
		return a >> b, ok
	case a<<b>>b != a:
		return 0, overflow
	}
	return a << b, ok
}

func divide(op compile.Op, a, b int64) (int64, fault) {
	switch {
	case b == 0:
		return 0, zeroDivision
	case op == compile.Divide:
		return a / b, ok
	}
	return a % b, ok
}
