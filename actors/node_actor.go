package actors

import (
	"math/rand/v2"

	"github.com/asynkron/protoactor-go/actor"

	"github.com/kumiko/kumiko/actors/engine"
	"github.com/kumiko/kumiko/router"
)

// A nodeActor is a cluster: its network interface, and the guests that it hosts.
// node_packets.go has the first part, and node_guests.go the second, unless a clusterActor takes it over.
type nodeActor struct {
	engine.Mailbox
	context actor.Context
	block   *blockState
	source  router.Source
	sink    router.Sink
	// takeAt is when the node next takes packets from the sink, which it may put off to a multiple of takePeriod.
	takeAt, takePeriod int64
	// guestsWake is the first cycle in which a guest or an agent needs attention.
	guestsWake int64
	// outgoing holds the packets to be sent, by the cycle of their creation.
	outgoing engine.Queue[*router.Packet]
	// replies holds those of reactive traffic, which go first.
	replies engine.Queue[*router.Packet]
	// lastLoad is when the source was last given a packet.
	lastLoad int64
	// splitting is being sent in pieces, with unsentFlits to go.
	splitting   *longPacket
	unsentFlits int32

	node      int32
	config    *Config
	router    *actor.ActorProcess
	allocator *actor.PID
	// cluster is nil unless guests are played ahead of the network.
	cluster *actor.PID
	coins   rand.PCG
	streams []stream
	// agents is nil without reactive traffic.
	agents *agents
	// missingFlits counts what has yet to arrive of each long packet that has begun to.
	missingFlits map[*longPacket]int32
	// guests is in order of task. starting holds those that start in the present cycle.
	guests   []*guestPort
	starting []startGuest
}

// File implements engine.Actor.
func (a *nodeActor) File(message any) (wake int64) {
	switch m := message.(type) {
	case *router.Flits:
		a.sink.AcceptFlits(m)
		a.planTake()
	case *router.Credits:
		a.source.AcceptCredits(m)
	case *router.Packet:
		a.queue(m)
	case startGuest:
		a.starting, a.guestsWake = append(a.starting, m), a.Now()
	case notice:
		a.agents.notices, a.guestsWake = append(a.agents.notices, m), a.Now()
	case wakeGuest:
		a.guestOf(m.task).wake, a.guestsWake = a.Now(), a.Now()
	case barrierOpens:
		a.passBarrier(m.task)
	case evictGuest:
		a.guestOf(m.task).evicted, a.guestsWake = true, a.Now()
	}
	return a.nextTurn()
}

func (a *nodeActor) nextTurn() int64 {
	return min(a.guestsWake, a.takeAt, a.source.Wake(), a.loadAt())
}

// planTake sets takeAt. A guest with a lookahead works only in the multiples of it, so its packets can wait
// for that turn and need none of their own. They do not wait past the epoch, after which they are counted.
func (a *nodeActor) planTake() {
	at := a.sink.Wake()
	if a.takePeriod > 1 && at < a.block.epochEnd {
		at = min((at+a.takePeriod-1)/a.takePeriod*a.takePeriod, a.block.epochEnd-1)
	}
	a.takeAt = at
}

// Receive implements actor.Actor.
func (a *nodeActor) Receive(context actor.Context) {
	switch m := context.Message().(type) {
	case *engine.Turn:
		a.play(m.Now)
		m.Wake = a.nextTurn()
	case *actor.Started:
		a.context = context
	}
}

func (a *nodeActor) play(now int64) {
	if len(a.starting) > 0 {
		a.startGuests(now)
	}
	if a.takeAt == now || a.guestsWake == now {
		for a.sink.Wake() <= now {
			a.arrive(a.sink.Take())
		}
		a.planTake()
	}
	if a.guestsWake == now {
		if a.agents != nil {
			a.passNotices(now)
		}
		a.advanceGuests(now)
		if a.cluster != nil {
			a.handOver(now)
		}
	}
	load := a.loadAt() <= now
	if load {
		a.source.Load(a.nextPacket(now))
	}
	if (load || a.source.Wake() == now) && a.source.Step(now, &a.block.workspace.Flits) {
		holdIfEarly(&a.block.flits, now, a.block.workspace.Flits.At)
		a.router.SendUserMessage(nil, &a.block.flits)
	}
}
