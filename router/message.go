package router

import "math"

// Never is the next step of something that only waits for a message.
const Never = math.MaxInt64

// horizon is how many cycles from its start a plan can have gaps.
const horizon = 32

// A message's lead is the time from its delivery to its cycle At. Messages for
// one channel must be delivered in the order sent, and no later than cycle At.
const (
	// MinLead is the least lead of a message that is delivered as soon as it is sent.
	MinLead = 2
	// MaxLead is the most that a receiver can take. A message on a slow link must be held back.
	MaxLead = horizon - 2
)

// A Plan says in which cycles flits or credits move: in each of Length cycles
// from its start, except those whose bits are set in Gaps. With Length 4 and
// Gaps 0b0101, they move in the second and the fourth.
type Plan struct {
	Length int32
	Gaps   uint32
	// Count is how many more that makes than the sender had announced before.
	// It is 0 if the plan only moves them to other cycles, and negative if it takes some back.
	Count int32
}

// Flits is the message that goes down a link. It says when flits arrive in a
// virtual channel's buffer, and replaces whatever the sender had announced for
// that channel from cycle At on. One kind of network announces flits earlier than they arrive: see one_flit.go.
type Flits struct {
	// At is the cycle in which the plan starts.
	At int64
	// Head is set if the first flit is a packet's head, which then arrives in cycle At.
	Head *Packet
	// Channel is the receiver's number for the virtual channel: port × VCs + VC.
	// A network interface has only port 0.
	Channel int32
	Plan
}

// Credits is the message that goes back up a link. It says when credits for a
// virtual channel can be spent. Its fields mean the same as those of [Flits].
type Credits struct {
	At      int64
	Channel int32
	Plan
}

// A Sender sends a router's messages, which it finds in the [Workspace], to
// whatever is wired to a port.
type Sender interface {
	SendFlits(port int)
	// SendCredits may also get the port after the last, which means the router itself.
	SendCredits(port int)
}

// A Packet travels with its head flit. Only the holder of the head may touch it.
type Packet struct {
	next *Packet
	// ready is the first cycle in which the packet can act where its head is.
	// A stepping router moves it on to the cycle in which routing begins.
	ready int64
	// route leads out of the router where its head is.
	route route

	Source, Dest, Flits int32
	// Coin holds random bits for the routing function.
	Coin uint32
	// Hops counts the routers that the head has passed.
	Hops int32
	// Route, if set, gets the number of each of those routers.
	Route *[]int32
	// Share, if set, keeps the packet to some of the virtual channels.
	Share *Share
	// Owner and Payload are the sender's, and are carried untouched.
	Owner   int32
	Payload any
	// Created is set by the sender, and Injected when the head leaves the node.
	Created, Injected int64
	// state is the routing function's. nextState replaces it when the head has an output channel.
	state, nextState uint64
}
