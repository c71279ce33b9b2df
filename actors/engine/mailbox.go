package engine

import "github.com/asynkron/protoactor-go/actor"

// An Actor is a Proto.Actor actor that lives in simulated time. It embeds a [Mailbox].
type Actor interface {
	actor.Actor
	// File notes what a message says, and returns the cycle of the actor's next
	// turn, which replaces the one that it had. It must not send or panic. It is
	// never called while the actor has its turn, unless the actor sends to itself
	// with no due cycle.
	File(message any) (wake int64)
	mailbox() *Mailbox
}

// A Turn is the message that lets an actor play a cycle.
type Turn struct {
	Now int64
	// End is the cycle up to which the block is being played. In a block that is
	// ahead of the first, every message that has an effect before it has been filed.
	End int64
	// Wake is for the actor to set: the cycle of its next turn. It starts as Never.
	Wake int64
}

// A Mailbox is the actor.Mailbox of an [Actor]. The actor embeds it, so that a
// message finds the mailbox and the actor's state close together in memory.
type Mailbox struct {
	process *actor.ActorProcess
	owner   Actor
	block   *block
	// wake is the cycle of the next turn.
	wake int64
	links
	context actorContext
	// distantWake is the latest turn that was put on the block's queue of distant ones.
	distantWake int64
	// failed is set once the actor has panicked.
	failed bool
}

// An actorContext is the library's side of an actor. Turns go to its Receive, and not to
// InvokeUserMessage, which only adds what no actor here uses: timeouts, metrics and middleware.
type actorContext interface {
	actor.MessageInvoker
	actor.ReceiverContext
}

func (m *Mailbox) mailbox() *Mailbox { return m }

// Process returns the library's process for the actor, which is what Context.Send finds by the PID.
// An actor that sends to the same few all the time can keep their processes, and call SendUserMessage.
func (m *Mailbox) Process() *actor.ActorProcess { return m.process }

// Now returns the cycle that the actor's block is playing, or will play next.
func (m *Mailbox) Now() int64 { return m.block.now }

// Wake returns the cycle of the actor's next turn. During a turn it is Never.
func (m *Mailbox) Wake() int64 { return m.wake }

// PrefetchMessage reads the memory that a message passes on its way to the actor, to
// bring it into the cache. The result means nothing, but the caller must use it.
func (m *Mailbox) PrefetchMessage() bool { return *m.process == actor.ActorProcess{} }

// PrefetchTurn does the same for a turn.
func (m *Mailbox) PrefetchTurn() bool { return m.context.Message() == nil && m.context.Actor() == nil }

// Envelope wraps a message that the actor is about to send and will not change, to be filed in cycle due.
func (m *Mailbox) Envelope(due int64, message any) *Envelope {
	e := &m.block.envelope
	e.Due, e.message = due, message
	return e
}

// PostUserMessage implements actor.Mailbox. It takes an *Envelope, on the
// sender's goroutine. It files the message at once, unless the message is due
// later or another goroutine may be playing the receiver.
func (m *Mailbox) PostUserMessage(message any) {
	if e := message.(*Envelope); e.Due == 0 && (e.from == m.block || !e.from.parallel) {
		m.setWake(m.owner.File(e.message))
	} else {
		e.from.hold(m, e)
	}
}

func (m *Mailbox) file(message any) { m.setWake(m.owner.File(message)) }

func (m *Mailbox) setWake(wake int64) {
	if wake != m.wake {
		m.block.schedule(m, wake)
	}
}

// PostSystemMessage implements actor.Mailbox. It acts at once, since system messages are outside simulated time.
func (m *Mailbox) PostSystemMessage(message any) { m.context.InvokeSystemMessage(message) }

// RegisterHandlers implements actor.Mailbox. The block gives the turns, so no dispatcher is needed.
func (m *Mailbox) RegisterHandlers(invoker actor.MessageInvoker, _ actor.Dispatcher) {
	m.context = invoker.(actorContext)
}

// Start implements actor.Mailbox.
func (m *Mailbox) Start() {}

// UserMessageCount implements actor.Mailbox. It is 0, because a message is filed or waits in the block.
func (m *Mailbox) UserMessageCount() int { return 0 }
