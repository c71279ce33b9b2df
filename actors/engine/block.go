package engine

import (
	"math/rand/v2"
	"runtime/debug"
	"sync/atomic"

	"github.com/asynkron/protoactor-go/actor"

	"github.com/kumiko/kumiko/internal/panics"
)

// A block is a set of actors that one goroutine plays at a time.
type block struct {
	// turn is what each actor gets in turn, in turnEnvelope.
	turn         Turn
	turnEnvelope actor.MessageEnvelope
	// now is the first cycle that is not over.
	now int64
	// parallel is set while other goroutines may be playing other blocks.
	parallel bool
	// The wheel holds the turns of the near future, and distant the others. An
	// entry of distant is out of date if its actor's wake has changed since.
	wheel   wheel
	distant Queue[*Mailbox]
	// queued is the first cycle of distant and held.
	queued int64
	// playing is the actor that has its turn, or had the latest.
	playing  *Mailbox
	prefetch func(block int, now int64, actors []Actor)
	// upcoming is scratch memory for prefetch.
	upcoming []Actor
	// turns counts the turns given.
	turns int64
	// held has the messages to this block's actors that wait for their due cycle.
	held calendar[heldMessage]
	// outbox has the messages to other blocks, by the window's parity and the block.
	// In one window a block fills one half, while the others empty the other half.
	outbox   [2][][]heldMessage
	parity   int
	envelope Envelope
	index    int
	shuffle  *rand.Rand
	stop     *atomic.Bool
	failure  *Failure
	_        cacheLine
	// claimed is the latest parallel window for which a worker has taken the block.
	claimed atomic.Int64
	_       cacheLine
}

// cacheLine keeps apart what different processors write.
type cacheLine [128]byte

// schedule moves an actor's next turn to cycle wake.
func (b *block) schedule(m *Mailbox, wake int64) {
	if m.failed {
		return
	}
	if m.from != nil {
		b.wheel.remove(m)
	}
	m.wake = wake
	if wake-b.now < reach {
		b.wheel.add(m)
	} else if wake != Never && wake != m.distantWake {
		m.distantWake = wake
		b.distant.Add(wake, m)
		b.queued = min(b.queued, wake)
	}
}

// hold keeps a message from this block that cannot be filed at once.
func (b *block) hold(to *Mailbox, e *Envelope) {
	h := heldMessage{to, e.Due, e.message, e.copies}
	e.Due = 0
	if h.copies != nil {
		h.message = h.copies.clone(h.message)
	}
	if b.parallel && to.block != b {
		box := &b.outbox[b.parity][to.block.index]
		*box = append(*box, h)
	} else {
		to.block.keep(h)
	}
}

// keep holds a message for one of the block's actors until its due cycle.
func (b *block) keep(h heldMessage) {
	b.held.add(b.now, h.due, h)
	b.queued = min(b.queued, h.due)
}

// collect takes the block's messages from the others' outboxes.
func (b *block) collect(blocks []*block, parity int) {
	for _, sender := range blocks {
		box := &sender.outbox[parity][b.index]
		for i := range *box {
			if h := &(*box)[i]; h.due != 0 {
				b.keep(*h)
			} else {
				h.deliver()
			}
		}
		if len(*box) > 0 { // a needless write would take the cache line from the sender
			*box = (*box)[:0]
		}
	}
}

// next returns the first cycle in which the block may have work.
func (b *block) next() int64 {
	return min(b.wheel.next(b.now, Never), b.queued)
}

// playUntil plays every cycle before end.
func (b *block) playUntil(end int64) {
	b.turn.End = end
	for finished := b.playUntilPanic(end, false); !finished; {
		finished = b.playUntilPanic(end, true)
	}
}

// playUntilPanic first gives the rest of the present cycle's turns, if it is to resume after a panic.
func (b *block) playUntilPanic(end int64, resume bool) (finished bool) {
	defer func() {
		if !finished {
			b.fail(recover())
		}
	}()
	if resume {
		b.giveTurns()
	}
	for {
		at := min(b.wheel.next(b.now, end), b.queued)
		if at >= end {
			b.now = end
			return true
		}
		if b.stop.Load() {
			return true
		}
		b.now, b.turn.Now = at, at
		if at == b.queued {
			b.takeQueued()
		}
		if b.shuffle != nil {
			b.shuffleTurns()
		}
		b.giveTurns()
	}
}

// takeQueued moves the present cycle's distant turns to the wheel, and files the messages that are due in it.
func (b *block) takeQueued() {
	for b.distant.Next() == b.now {
		if m := b.distant.Take(); m.wake == b.now && m.from == nil {
			b.wheel.add(m)
		}
	}
	for b.held.next() == b.now {
		h := b.held.take()
		h.deliver()
	}
	b.queued = min(b.distant.Next(), b.held.next())
}

func (b *block) shuffleTurns() {
	var due []*Mailbox
	for m := b.wheel.first(b.now); m != &b.wheel.end; m = m.next {
		due = append(due, m)
	}
	for _, i := range b.shuffle.Perm(len(due)) {
		b.wheel.remove(due[i])
		b.wheel.add(due[i])
	}
}

// prefetchGroup is how many actors are prefetched together.
const prefetchGroup = 32

// giveTurns plays the actors that are due, and ends the cycle.
func (b *block) giveTurns() {
	for k := 0; b.wheel.first(b.now) != &b.wheel.end; k++ {
		m := b.wheel.first(b.now)
		if b.prefetch != nil && k%prefetchGroup == 0 {
			b.prefetchFrom(m)
		}
		m.unlink()
		b.playing, m.wake, b.turn.Wake = m, Never, Never
		b.turns++
		m.context.Receive(&b.turnEnvelope)
		if b.turn.Wake <= b.now {
			panic("the actor asked for a turn in the past")
		}
		m.setWake(b.turn.Wake)
	}
	b.wheel.markEmpty(b.now)
	b.now++
}

func (b *block) prefetchFrom(m *Mailbox) {
	b.upcoming = b.upcoming[:0]
	for ; m != &b.wheel.end && len(b.upcoming) < prefetchGroup; m = m.next {
		b.upcoming = append(b.upcoming, m.owner)
	}
	b.prefetch(b.index, b.now, b.upcoming)
}

// fail records the panic of the actor that has its turn. A supervisor would
// restart it, but a router that has lost its state would falsify the results. So
// it gets no further turn. The others go on, so that the state at the end of
// PlayUntil does not depend on how the actors were spread over blocks.
func (b *block) fail(reason any) {
	m := b.playing
	m.setWake(Never)
	m.failed = true
	b.failure = earlier(b.failure, &Failure{m.context.Self().Id, b.now, panics.Describe(reason), debug.Stack()})
}
