package engine_test

import (
	"fmt"

	"github.com/asynkron/protoactor-go/actor"

	"github.com/kumiko/kumiko/actors/engine"
)

// A ball is the message. It says in which cycle it arrives.
type ball struct {
	arrives int64
	hits    int
}

// A player returns each ball, which then flies for 10 cycles.
type player struct {
	engine.Mailbox
	opponent *actor.PID
	incoming ball
}

func (p *player) File(message any) (wake int64) {
	p.incoming = message.(ball)
	return p.incoming.arrives
}

func (p *player) Receive(context actor.Context) {
	if turn, ok := context.Message().(*engine.Turn); ok {
		next := ball{turn.Now + 10, p.incoming.hits + 1}
		fmt.Printf("cycle %d: %s makes hit %d\n", turn.Now, context.Self().Id, next.hits)
		context.Send(p.opponent, p.Envelope(0, next))
	}
}

func Example() {
	// No ball has an effect in less than 10 cycles, so that can be the window.
	e := engine.New(engine.Options{Blocks: 2, Window: 10})
	defer e.Close()
	ping, pong := new(player), new(player)
	pong.opponent = e.Spawn(0, "ping", ping, engine.Never)
	ping.opponent = e.Spawn(1, "pong", pong, engine.Never)

	e.Post(pong.opponent, 0, ball{arrives: 5})
	e.PlayUntil(30)
	fmt.Println("the next turn is in cycle", e.Next())

	// Output:
	// cycle 5: ping makes hit 1
	// cycle 15: pong makes hit 2
	// cycle 25: ping makes hit 3
	// the next turn is in cycle 35
}
