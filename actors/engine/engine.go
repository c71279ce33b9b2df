package engine

import (
	"fmt"
	"iter"
	"log/slog"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"github.com/asynkron/protoactor-go/actor"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"
)

// Never is the wake-up cycle of an actor that only waits for a message.
const Never = math.MaxInt64

// Options configures an Engine.
type Options struct {
	// Blocks is the number of blocks. It is at least 1.
	Blocks int
	// Window is the least time that a message takes to have an effect. It is at least 1.
	Window int64
	// Lookahead, if not 0, takes the place of Window, and is at least 2. It says that a message from the first block
	// to another takes that long to have an effect. Messages to the first block may have an effect at once,
	// and the other blocks send none to each other.
	Lookahead int64
	// Threads, if not 0, limits the goroutines that play the blocks.
	Threads int
	// BatchPeriod, if not 0, says that the turns in its multiples are long, and so worth playing in parallel however few.
	BatchPeriod int64
	// Shuffle, for tests, plays the actors of a cycle in random order, and
	// the blocks of every window in parallel however little work they have.
	Shuffle bool
	// Prefetch, if set, is told of a few actors just before their turns.
	// It may read their memory to bring it into the cache.
	Prefetch func(block int, now int64, actors []Actor)
	// Logger, if set, gets Proto.Actor's warnings.
	Logger *zap.Logger
}

// An Engine is an actor system with a clock. Only Interrupt may be called during PlayUntil.
type Engine struct {
	system *actor.ActorSystem
	props  *actor.Props
	// spawning is the actor that props is to produce. One Props for all saves memory in a large machine.
	spawning          Actor
	blocks            []*block
	window, lookahead int64
	stop              atomic.Bool
	// workers is nil if there is only one block.
	workers *workerPool
}

// New returns an engine at cycle 0. It must be closed.
func New(o Options) *Engine {
	e := &Engine{window: o.Window, lookahead: o.Lookahead}
	if o.Logger == nil {
		o.Logger = zap.NewNop()
	}
	// Proto.Actor announces every system that it starts, which is no news.
	logger := slog.New(zapslog.NewHandler(o.Logger.WithOptions(zap.IncreaseLevel(max(zap.WarnLevel, o.Logger.Level()))).Core()))
	e.system = actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger { return logger }))
	e.props = actor.PropsFromProducer(func() actor.Actor { return e.spawning },
		actor.WithMailbox(func() actor.Mailbox { return e.spawning.mailbox() }))
	for i := range o.Blocks {
		b := &block{index: i, queued: Never, stop: &e.stop, prefetch: o.Prefetch}
		b.wheel.init()
		b.envelope.from, b.turnEnvelope.Message = b, &b.turn
		b.outbox = [2][][]heldMessage{make([][]heldMessage, o.Blocks), make([][]heldMessage, o.Blocks)}
		if o.Shuffle {
			b.shuffle = rand.New(rand.NewPCG(rand.Uint64(), 0))
		}
		e.blocks = append(e.blocks, b)
	}
	if len(e.blocks) > 1 {
		e.workers = newWorkerPool(e.blocks, o)
	}
	return e
}

// Close ends the engine's goroutines.
func (e *Engine) Close() {
	if e.workers != nil {
		e.workers.close()
	}
	e.system.Shutdown()
}

// Spawn starts an actor in a block, with its first turn in cycle wake. Its name must be new.
func (e *Engine) Spawn(block int, name string, a Actor, wake int64) *actor.PID {
	b := e.blocks[block]
	m := a.mailbox()
	m.owner, m.block = a, b
	m.wake, m.distantWake = Never, Never
	e.spawning = a
	pid, err := e.system.Root.SpawnNamed(e.props, name)
	if err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
	process, _ := e.system.ProcessRegistry.Get(pid)
	m.process = process.(*actor.ActorProcess)
	b.schedule(m, wake)
	return pid
}

// Post sends a message from outside the actors, to be filed in cycle due, which must not be over.
func (e *Engine) Post(to *actor.PID, due int64, message any) {
	e.system.Root.Send(to, &Envelope{Due: due, message: message, from: e.blocks[0]})
}

// Next returns a cycle before which no actor has a turn, or Never if none has any.
func (e *Engine) Next() int64 { return earliest(e.blocks) }

func earliest(blocks []*block) int64 {
	next := int64(Never)
	for _, b := range blocks {
		next = min(next, b.next())
	}
	return next
}

// PlayUntil plays every cycle before end. It returns the first cycle that is
// not over, which is end unless the engine was interrupted.
func (e *Engine) PlayUntil(end int64) int64 {
	if e.lookahead > 0 {
		e.workers.playPhases(end, e.lookahead)
		return e.blocks[0].now
	}
	for at := e.Next(); e.workers != nil && at < end && !e.stop.Load(); at = e.Next() {
		e.workers.playWindows(at, end, e.window)
	}
	reached := end
	for _, b := range e.blocks {
		b.playUntil(end)
		reached = min(reached, b.now)
	}
	return reached
}

// Interrupt makes PlayUntil return after the present cycle, for good.
func (e *Engine) Interrupt() { e.stop.Store(true) }

// Turns counts the turns given so far. It measures the host's work, and
// unlike the actors' behaviour it depends on the blocks.
func (e *Engine) Turns() (turns int64) {
	for _, b := range e.blocks {
		turns += b.turns
	}
	return turns
}

// Held yields the messages that are waiting for their due cycle, with their receivers.
func (e *Engine) Held() iter.Seq2[Actor, any] {
	return func(yield func(Actor, any) bool) {
		for _, b := range e.blocks {
			for h := range b.held.all() {
				if !yield(h.to.owner, h.message) {
					return
				}
			}
		}
	}
}

// A Failure is a panic in an actor. The actor gets no further turn.
type Failure struct {
	Actor  string
	Cycle  int64
	Reason string
	Stack  []byte
}

func (f *Failure) Error() string {
	return fmt.Sprintf("%s panicked in cycle %d: %s", f.Actor, f.Cycle, f.Reason)
}

// Failure returns the earliest failure, by cycle and then by actor, or nil.
func (e *Engine) Failure() (first *Failure) {
	for _, b := range e.blocks {
		first = earlier(first, b.failure)
	}
	return first
}

func earlier(a, b *Failure) *Failure {
	if a == nil || b != nil && (b.Cycle < a.Cycle || b.Cycle == a.Cycle && b.Actor < a.Actor) {
		return b
	}
	return a
}
