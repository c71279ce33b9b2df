package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
)

// The interpreter goes from goal to goal, and from PE to PE, by pop and pass. Each does what step would do, in the common case only.

// leave is the instruction that gives control back to the scheduler.
var leave = &instr{Op: compile.Leave}

// pop loads the first goal in the queue and gives its code, if it is like the one that has just run. Otherwise it gives nil.
func (it *interpreter) pop(byOtherPE bool) *instr {
	l, h := it.level, it.heap
	if !l.canPeek() || it.goals.replies.len() > 0 {
		return nil
	}
	goal := l.peek()
	at := heap.Address(goal)
	header := h.Mem[at]
	predicate, called := it.prog.goalNames.split(header)
	entry := it.entries[predicate]
	if h.Mem[at+1] != it.meta || entry == nil {
		return nil
	}
	l.drop()
	s, arity := it.pes, arityIn(header)
	s.caller, s.sliceEnd = called, s.clock+it.costs.Slice
	it.firstRegisters().Set(h.BlockAt(at+compile.GoalWords), arity)
	if arity > heap.BlockWords || it.explainer != nil {
		return it.finishPopping(goal, byOtherPE)
	}
	return entry
}

// finishPopping does what few goals need.
func (it *interpreter) finishPopping(goal word, byOtherPE bool) *instr {
	r := it.open(goal)
	copy(it.x[:], r.args)
	if it.explainer != nil {
		it.explainer.popped(goal, it.payer(it.prog.Predicates[r.predicate].Place), byOtherPE)
	}
	return it.entries[r.predicate]
}

// pass leaves the goal in the registers, if any, with its PE. It gives the code of the next goal that a PE
// would reduce, which it loads, or else leave. On the way it takes the steps of PEs that have no goal.
func (it *interpreter) pass(predicate int32, arity int) *instr {
	s := it.pes
	p := s.stepping
	p.predicate, p.arity, p.caller, p.sliceEnd = predicate, arity, s.caller, s.sliceEnd
	p.fewArgs.Set(it.firstRegisters(), arity)
	if arity > heap.BlockWords {
		p.setArgs(it.x[:arity])
	}
	s.noteProgress()
	if min(s.clock, s.nextStep()) >= s.until || it.spent() || it.current.Goals == 0 || it.goals.replies.len() > 0 {
		return leave
	}
	s.endStep()
	q := s.busy.first()
	if q.predicate == noGoal || it.watched {
		return it.passOn(p)
	}
	if !it.mayResume(q) {
		return it.leaveBetweenSteps()
	}
	return it.takeUp(s.beginStep())
}

// passOn is the rest of pass if the next PE has no goal, or if the cluster is watched.
func (it *interpreter) passOn(p *pe) *instr {
	s := it.pes
	if it.watched && (s.busy.first() == p || s.busy.first().foster != it.current) {
		return it.leaveBetweenSteps()
	}
	for q := s.busy.first(); q.clock < s.until; q = s.busy.first() {
		switch l := it.level; {
		case q.predicate != noGoal:
			if !it.mayResume(q) {
				return it.leaveBetweenSteps()
			}
			return it.notePassed(p, it.takeUp(s.beginStep()))
		case l.canPeek() && q.foster == it.current:
			entry := it.pop(true)
			if entry == nil {
				return it.leaveBetweenSteps()
			}
			s.beginStep()
			q.meta, s.sliceEnd = it.meta, s.clock+it.costs.Slice
			if l.woken.len() > 0 {
				s.stopAtSliceEnd()
			}
			return it.notePassed(p, entry)
		case l.canPeek():
			if it.heap.Mem[heap.Address(l.peek())+1] != it.meta {
				return it.leaveBetweenSteps()
			}
			s.beginStep()
			it.goals.give(q, l)
			it.goals.switchTo(q, it.current)
			s.endStep()
		case it.watched || len(it.goals.ready.levels) > 1 && it.goals.ready.len() > 0:
			return it.leaveBetweenSteps()
		case q.foster != nil:
			s.beginStep()
			it.goals.switchTo(q, nil)
			s.endStep()
		default:
			s.beginStep()
			s.goIdle()
		}
	}
	return it.leaveBetweenSteps()
}

func (it *interpreter) notePassed(from *pe, entry *instr) *instr {
	if it.explainer != nil {
		it.explainer.passed(from)
	}
	return entry
}

// mayResume reports whether the next step of a PE that has a goal is to reduce it, and that goal is like the one that has just run.
func (it *interpreter) mayResume(q *pe) bool {
	return q.foster == it.current && q.meta == it.meta && q.bookmark == 0 && it.entries[q.predicate] != nil &&
		(q.clock < q.sliceEnd || it.level.woken.len() == 0)
}

// leaveBetweenSteps is for when the last step has ended, and no other has begun. So no PE could pay for more work.
// Whatever leaves work for the end of a step must call stopBy(0), which makes pass leave before it ends the step.
func (it *interpreter) leaveBetweenSteps() *instr {
	it.pes.stepping = nil
	return leave
}
