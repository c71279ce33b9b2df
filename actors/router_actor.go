package actors

import (
	"github.com/asynkron/protoactor-go/actor"

	"github.com/kumiko/kumiko/actors/engine"
	"github.com/kumiko/kumiko/router"
)

// A routerActor is one router.
type routerActor struct {
	engine.Mailbox
	block  *blockState
	router router.Router
	// peers holds the process of the actor at the far end of each port, and then this one's.
	peers []*actor.ActorProcess
}

// File implements engine.Actor.
func (a *routerActor) File(message any) (wake int64) {
	if m, ok := message.(*router.Flits); ok {
		return a.router.AcceptFlits(m)
	}
	return a.router.AcceptCredits(message.(*router.Credits))
}

// Receive implements actor.Actor.
func (a *routerActor) Receive(context actor.Context) {
	if turn, ok := context.Message().(*engine.Turn); ok {
		turn.Wake = a.router.Step(turn.Now, &a.block.workspace, a)
	}
}

// SendFlits implements router.Sender.
func (a *routerActor) SendFlits(port int) {
	holdIfEarly(&a.block.flits, a.Now(), a.block.workspace.Flits.At)
	a.peers[port].SendUserMessage(nil, &a.block.flits)
}

// SendCredits implements router.Sender.
func (a *routerActor) SendCredits(port int) {
	holdIfEarly(&a.block.credits, a.Now(), a.block.workspace.Credits.At)
	a.peers[port].SendUserMessage(nil, &a.block.credits)
}

// holdIfEarly is for a message whose plan starts in cycle at. If that is too far
// ahead for the receiver to note, the mailbox holds the message until shortly before.
func holdIfEarly(envelope *engine.Envelope, now, at int64) {
	if at-now > router.MaxLead {
		envelope.Due = at - router.MinLead
	}
}
