package vm

import (
	"math/bits"

	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
)

type instr = compile.Instr

const (
	tagMask = heap.TagMask
	shift   = heap.Shift
)

// interpret reduces the goal in the registers, and those that follow it, until
// the scheduler is needed.
//
// Only the common case of each instruction is here, so that the loop stays small.
// A case that does not continue the loop goes on to the next instruction.
func (it *interpreter) interpret(in *instr) {
	x, h := it.x, it.heap
	_ = x[0] // so that the loop need not check for nil
	for {
		switch in.Op {
		case compile.Wait:
			if x[in.A]&tagMask == heap.TagRef {
				in = it.look(in)
				continue
			}
			if it.mayBeEarly() {
				in = it.waitForMaker(in)
				continue
			}
		case compile.IsTag:
			switch x[in.A] & tagMask {
			case in.K:
				in = in.Next
			case heap.TagRef:
				in = it.look(in)
			default:
				in = in.Target
			}
			continue
		case compile.IsConst:
			switch w := x[in.A]; {
			case w == in.K:
				in = in.Next
			case w&tagMask == heap.TagRef:
				in = it.look(in)
			default:
				in = in.Target
			}
			continue
		case compile.GetList:
			w := x[in.A]
			if w&tagMask == heap.TagRef {
				w = h.Deref(w)
				x[in.A] = w
			}
			if w&tagMask != heap.TagList {
				in = it.miss(in, w)
				continue
			}
			tail, head := h.Mem[w>>shift+1], h.Mem[w>>shift]
			x[in.B], x[in.C] = head, tail
			if w&heap.Black != 0 {
				x[in.B], x[in.C] = heap.Blacken(head), heap.Blacken(tail)
			}
		case compile.GetStruct:
			w := x[in.A]
			if w&tagMask == heap.TagRef {
				w = h.Deref(w)
				x[in.A] = w
			}
			if w&heap.TagStruct != heap.TagStruct || h.Mem[w>>shift] != in.K {
				in = it.miss(in, w)
				continue
			}
			if w&heap.Black == 0 && in.D <= heap.BlockWords {
				(*heap.Block)(x[in.B:]).Set(h.BlockAt(heap.Address(w)+1), int(in.D))
				break
			}
			to := in.B
			for _, slot := range h.Mem[w>>shift+1:][:in.D] {
				x[to] = heap.Through(w, slot)
				to++
			}
		case compile.Switch:
			in = it.choice(in)
			continue
		case compile.Equal:
			if w := x[in.A]; (w != x[in.B] || heap.IsPointer(w)) && !it.equal(in, w, x[in.B]) {
				in = in.Target
				continue
			}
		case compile.GetElement:
			if slot := h.PlainSlot(x[in.A], x[in.B]); slot != nil && !it.mayBeEarly() {
				x[in.C] = heap.Through(x[in.A], *slot)
				break
			}
			fallthrough
		case compile.Test:
			in = it.test(in)
			continue
		case compile.Otherwise:
			if len(it.awaited) > 0 {
				in = in.Target
				continue
			}

		case compile.Less:
			switch a, b := x[in.A], x[in.B]; {
			case (a|b)&tagMask != 0:
				in = it.retry(in)
			case int64(a) < int64(b):
				in = in.Next
			default:
				in = in.Target
			}
			continue
		case compile.AtMost:
			switch a, b := x[in.A], x[in.B]; {
			case (a|b)&tagMask != 0:
				in = it.retry(in)
			case int64(a) <= int64(b):
				in = in.Next
			default:
				in = in.Target
			}
			continue
		case compile.Same:
			switch a, b := x[in.A], x[in.B]; {
			case (a|b)&tagMask != 0:
				in = it.retry(in)
			case a == b:
				in = in.Next
			default:
				in = in.Target
			}
			continue
		case compile.Differ:
			switch a, b := x[in.A], x[in.B]; {
			case (a|b)&tagMask != 0:
				in = it.retry(in)
			case a != b:
				in = in.Next
			default:
				in = in.Target
			}
			continue
		case compile.Add:
			a, b := x[in.A], x[in.B]
			if (a|b)&tagMask != 0 || int64((a+b^a)&(a+b^b)) < 0 {
				in = it.retry(in)
				continue
			}
			x[in.C] = a + b
		case compile.Subtract:
			a, b := x[in.A], x[in.B]
			if (a|b)&tagMask != 0 || int64((a^b)&(a-b^a)) < 0 {
				in = it.retry(in)
				continue
			}
			x[in.C] = a - b
		case compile.Multiply:
			a, b := x[in.A], x[in.B]
			high, low := bits.Mul64(uint64(a), uint64(b>>shift))
			if (a|b)&tagMask != 0 || high|low>>63|uint64(a|b)>>63 != 0 {
				in = it.retry(in)
				continue
			}
			x[in.C] = word(low)
		case compile.Divide:
			a, b := x[in.A], x[in.B]
			if (a|b)&^smallIntegers != 0 || b == 0 {
				in = it.retry(in)
				continue
			}
			x[in.C] = word(uint32(a>>shift)/uint32(b>>shift)) << shift
		case compile.Modulo:
			a, b := x[in.A], x[in.B]
			if (a|b)&^smallIntegers != 0 || b == 0 {
				in = it.retry(in)
				continue
			}
			x[in.C] = word(uint32(a>>shift)%uint32(b>>shift)) << shift
		case compile.And:
			a, b := x[in.A], x[in.B]
			if (a|b)&tagMask != 0 {
				in = it.retry(in)
				continue
			}
			x[in.C] = a & b
		case compile.Or, compile.Xor, compile.ShiftLeft, compile.ShiftRight:
			in = it.retry(in)
			continue

		case compile.Prefetch:
			it.prefetch(it.payer(in.Place))
		case compile.Blacken:
			x[in.A] = heap.Blacken(x[in.A])
		case compile.BlackenSlot:
			if w, i := x[in.A], int(heap.IntOf(x[in.B]))-int(in.C); h.HasElements(w) {
				h.SetSlot(w, i, heap.Blacken(h.Slot(w, i)))
			}
		case compile.Discard:
			if w := x[in.A]; w&(heap.TagRef|heap.Black) == heap.TagRef {
				h.Discard(w, it.payer(in.Place))
			}
		case compile.Move:
			x[in.A] = x[in.B]
			x[in.C] = x[in.D]
		case compile.Load:
			x[in.A] = in.K
		case compile.NewVar:
			at := h.Top
			h.Mem[at], h.Top = heap.TagUnbound, at+1
			x[in.A] = word(at)<<shift | in.K
		case compile.NewList:
			at := h.Top
			cell := h.BlockAt(at)
			cell[0], cell[1], h.Top = x[in.A], x[in.B], at+2
			x[in.C] = heap.Pointer(at, heap.TagList)
		case compile.NewStruct:
			at := h.Top
			words := h.BlockAt(at)
			words[0], h.Top = in.K, at+1+int(in.D)
			gatherFirst(words[1:], x, in)
			it.gatherRest(h.Mem, at+1, in)
			x[in.C] = heap.Pointer(at, word(in.B))
		case compile.Unify:
			a, b := x[in.A], x[in.B]
			switch {
			case a&tagMask != heap.TagRef || b&tagMask == heap.TagRef:
				it.unify(a, b, in.Place)
			case h.Mem[a>>shift] == heap.TagUnbound:
				h.Mem[a>>shift] = heap.Through(a, b)
			default:
				it.bind(a, b, in.Place)
			}
		case compile.UnifyList:
			at := h.Top
			cell := h.BlockAt(at)
			h.Top = at + 2
			if in.K != 0 {
				cell[2], h.Top = heap.TagUnbound, at+3
				x[in.C] = word(at+2)<<shift | in.K
			}
			cell[0], cell[1] = x[in.B], x[in.C]
			switch a, list := x[in.A], heap.Pointer(at, heap.TagList); {
			case a&tagMask != heap.TagRef:
				it.unify(a, list, in.Place)
			case h.Mem[a>>shift] == heap.TagUnbound:
				h.Mem[a>>shift] = list | a&heap.Black
			default:
				it.bind(a, list, in.Place)
			}
		case compile.Spawn:
			at := h.Top
			words := h.BlockAt(at)
			words[0], words[1], h.Top = in.K, it.meta, at+compile.GoalWords+int(in.D)
			gatherFirst(words[compile.GoalWords:], x, in)
			it.gatherRest(h.Mem, at+compile.GoalWords, in)
			it.current.Goals++
			it.level.stack = append(it.level.stack, heap.Pointer(at, heap.TagObject))
			it.pes.wakeOne()
		case compile.Sleep:
			it.putOff(in)
			in = in.Target
			continue
		case compile.Call:
			it.call(in)
		case compile.Charge:
			it.chargeTo(in.Place)
		case compile.ChargeGoal:
			it.chargeGoal(in.Place)
		case compile.Enter:
			if in.Place != it.explainer.entered {
				it.explainer.enter(in.Place, it.payer(in.Place))
			}
		case compile.Pushed:
			it.explainer.queued(it.level.stack[len(it.level.stack)-1])
		case compile.Tell:
			it.tell(in)

		case compile.Execute:
			x[in.A] = x[in.B]
			x[in.C] = x[in.D]
			it.commit(in)
			if it.mustPass() {
				in = it.pass(in.Aux, int(in.Arity))
			} else {
				in = in.Target
			}
			continue
		case compile.ExecuteFar:
			x[in.A] = x[in.B]
			x[in.C] = x[in.D]
			it.commit(in)
			if entry := it.entries[in.Aux]; it.mustPass() || entry == nil {
				in = it.pass(in.Aux, int(in.Arity))
			} else {
				in = entry
			}
			continue
		case compile.Proceed, compile.GiveUp:
			if in.Op == compile.Proceed {
				it.commit(in)
				it.current.Goals--
			} else {
				it.giveUp(in)
			}
			in = nil
			if !it.mustPass() {
				in = it.pop(false)
			}
			if in == nil {
				in = it.pass(noGoal, 0)
			}
			continue
		case compile.Leave:
			return
		}
		in = in.Next
	}
}

// smallIntegers holds the bits of the integers that the host divides fastest.
const smallIntegers = (1<<32 - 1) << shift

// commit pays for a clause.
func (it *interpreter) commit(in *instr) {
	it.commits[in.Place]++
	it.pes.clock += int64(in.Cycles)
	it.budget -= int64(in.K)
	it.heap.Words += int64(in.Words)
	it.awaited = it.awaited[:0]
}
