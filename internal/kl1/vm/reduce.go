package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/kl1msg"
)

// interpreter reduces goals. Its state is that of the goal in the registers, and lasts for one step of the scheduler.
type interpreter struct {
	base
	x    *registers
	file *registerFile
	// budget is the resource that goals may use before their foster parent needs attention.
	// charged is what it was when the foster parent was last charged.
	budget, charged int64
	// meta is the running goal's meta word, and current its foster parent.
	meta    word
	current *fosterParent
	// commits is current.commits, which every reduction adds to.
	commits []int64
	// level is the queue of the goal's priority.
	level *level
	// entries holds each predicate's code once its module is known to be here.
	entries []*instr
	// watched says that there is an explainer or a balancer. They have work to do in every step but a reduction.
	watched bool

	// awaited holds the variables that the guards tried so far have met.
	awaited []word
	// missing is the variable that a builtin or a body's arithmetic has met, and fault why it could not go on.
	missing word
	fault   fault
	// running is the instruction of the builtin or deep guard that is running, and args its arguments.
	running *instr
	args    []word
	walks
	epochEnd   int64
	unfinished unfinishedObjects

	placer     placer
	balancer   *balancer
	fosters    *fosterTable
	goals      *goalStore
	ending     *endState
	exceptions *exceptions
	shoens     *shoenTable
	io         *inputOutput
	memory     *collector
	watcher    *watcher
}

// reduce runs the interpreter on a PE's goal. When it ends, the turn may have passed to another PE.
func (it *interpreter) reduce(p *pe, fp *fosterParent) {
	if it.x == nil {
		it.takeRegisters()
	}
	it.meta, it.current, it.commits = p.meta, fp, fp.commits
	it.pes.urgency = it.fosters.urgencyOf(p.meta)
	it.level = it.goals.ready.at(it.pes.urgency)
	it.bookmark, p.bookmark = p.bookmark, 0
	it.budget = fp.Slack()
	it.charged = it.budget
	if it.ending.halted || it.bookmark != 0 {
		it.pes.stopBy(0)
	}
	it.interpret(it.takeUp(p))
	it.bookmark, it.long = 0, nil
	fp.Consume(it.charged - it.budget)
	if it.budget < 0 || fp.Goals == 0 {
		fp.Settle(kl1msg.Runtime)
		it.pes.noteProgress()
	}
}

// takeUp loads a PE's goal into the registers, and gives its code.
func (it *interpreter) takeUp(p *pe) *instr {
	s := it.pes
	s.sliceEnd, s.caller = p.sliceEnd, p.caller
	if it.level.woken.len()+it.goals.replies.len() > 0 {
		s.stopAtSliceEnd()
	}
	it.firstRegisters().Set(&p.fewArgs, p.arity)
	if p.arity > heap.BlockWords {
		copy(it.x[:], p.manyArgs)
	}
	return it.entries[p.predicate]
}

func (it *interpreter) firstRegisters() *heap.Block { return (*heap.Block)(it.x[:]) }

// spent reports whether the foster parent or the heap needs attention.
func (it *interpreter) spent() bool {
	h := it.heap
	return it.budget < 0 || h.Words >= h.Full || h.Top > h.Soft
}

// mustPass reports whether the running PE may not simply begin another reduction.
func (it *interpreter) mustPass() bool { return it.pes.clock >= it.pes.limit || it.spent() }

// foster gives the running goal's foster parent, with its resource up to date, and has it settled after this clause.
func (it *interpreter) foster() *kl1msg.Foster {
	it.current.Consume(it.charged - it.budget)
	it.budget, it.charged = -1, -1
	return it.current.Foster
}
