package vm

import (
	"math"

	"github.com/kumiko/kumiko/internal/kl1/heap"
)

const noGoal = -1

// pe is a processing element between its steps.
type pe struct {
	clock int64
	index int
	// ahead and behind are its neighbours in a peQueue.
	ahead, behind *pe
	// foster is the foster parent that it has switched to, or nil for the initial one.
	foster *fosterParent

	// The rest is the goal that it is working on, unless predicate is noGoal.
	predicate int32
	caller    caller
	meta      word
	bookmark  word
	sliceEnd  int64
	// The arguments are in fewArgs if they fit, and otherwise in manyArgs.
	arity    int
	fewArgs  heap.Block
	manyArgs []word
}

// args gives the arguments of its goal, in place.
func (p *pe) args() []word {
	if p.arity > heap.BlockWords {
		return p.manyArgs
	}
	return p.fewArgs[:p.arity]
}

func (p *pe) setArgs(args []word) {
	p.arity = len(args)
	if p.arity > heap.BlockWords {
		p.manyArgs = append(p.manyArgs[:0], args...)
		return
	}
	copy(p.fewArgs[:], args)
}

func (p *pe) before(q *pe) bool { return p.clock < q.clock || p.clock == q.clock && p.index < q.index }

// peQueue is a linked list of PEs. front and back are not real PEs: they come before and after any other.
type peQueue struct{ front, back pe }

func (q *peQueue) init() {
	q.front = pe{clock: math.MinInt64, behind: &q.back}
	q.back = pe{clock: Never, ahead: &q.front}
}

func (q *peQueue) empty() bool { return q.front.behind == &q.back }

// first gives back if the queue is empty.
func (q *peQueue) first() *pe { return q.front.behind }

func (q *peQueue) dropFirst() {
	second := q.front.behind.behind
	q.front.behind, second.ahead = second, &q.front
}

func (q *peQueue) push(p *pe) { p.linkBehind(q.back.ahead) }

// insert keeps the queue in order of clocks. It searches from the back, where a PE that has just worked mostly belongs.
func (q *peQueue) insert(p *pe) {
	ahead := q.back.ahead
	for p.before(ahead) {
		ahead = ahead.ahead
	}
	p.linkBehind(ahead)
}

func (p *pe) linkBehind(ahead *pe) {
	behind := ahead.behind
	p.ahead, p.behind, ahead.behind, behind.ahead = ahead, behind, p, p
}
