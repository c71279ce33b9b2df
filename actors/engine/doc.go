// Package engine runs Proto.Actor actors in simulated time.
//
// The engine gives each actor a [Mailbox], which takes the place of the library's
// queue and dispatcher. All else is the library's: actors are spawned from Props,
// and Context.Send reaches a mailbox through the actor's PID and process. A sender
// may also keep the process: see [Mailbox.Process].
//
// # Messages and turns
//
// A message travels in an [Envelope]. The mailbox delivers it by calling the
// actor's File, which notes what the message says and returns the cycle in which
// the actor must next act. In that cycle the actor's Receive gets a [Turn]. It
// acts on all that it has filed, and says when it wants its next turn. Nothing is
// spent on an actor or a cycle that has no turn.
//
// # Blocks and windows
//
// Actors are spawned into blocks, and one goroutine at a time plays a block.
// Time is cut into windows of [Options].Window cycles. The actors must see to it
// that no message has an effect sooner than that after it is sent. Within a window
// the blocks are then independent. They are played in parallel if that is quicker,
// and exchange messages when the window ends.
//
// Say that the window is 2 cycles, and covers cycles 10 and 11. A message that is
// sent in cycle 10 has no effect before cycle 12. Its receiver may be in a block
// that has already played cycle 11, or has not begun cycle 10. Either way the
// message is filed before cycle 12, and so has the same effect.
//
// If messages from the first block to the others are slow to have an effect, those can
// instead be played ahead of it, and meet it far less often: see [Options].Lookahead.
//
// Messages from one actor to another that have no Due cycle, or the same one, are
// filed in the order sent. The order of messages from different senders depends on the
// blocks, and an actor's behaviour must not depend on it.
package engine
