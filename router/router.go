package router

import "math/bits"

// An input is a virtual channel's buffer and the state of the packet at its front.
type input struct {
	flits supply
	// wake is when the input next needs attention.
	wake int64
	// The plan is to send a flit in each cycle before until but the gaps,
	// which count from the router's latest step.
	until int64
	// The packets whose heads are here form a circular list. last is its end, so last.next is the first.
	last *Packet
	// out is the output channel that the front packet holds, or the last one held.
	out *output
	// from is the port that the input belongs to.
	from *port
	// next is the next on the router's active list.
	next *input
	gaps uint32
	// left counts the front packet's flits that are neither sent nor planned.
	left int32
	// accept is the VC allocator's pointer.
	accept int16
	// index and port are the router's numbers for the input and for its port.
	index, port int16
	vc          uint8
	flags       flags
}

type flags uint8

const (
	// listed inputs are on the router's active list.
	listed flags = 1 << iota
	// blocked means that the first head has found no output channel.
	blocked
	// headWaits means that the front packet holds a channel and its head is still here.
	headWaits
	// pointersBehind means that the switch allocator's pointers have yet to move for the plan's wins: see catchUp.
	pointersBehind
	// assumesCredits means that the plan spends credits that have not been announced: see planAlone.
	assumesCredits
	// routingBegun and holdsSwitch are the stepping router's: the first head has
	// entered the pipeline, and the front packet keeps the switch for the next tick.
	routingBegun
	holdsSwitch
)

func (in *input) first() *Packet { return in.last.next }

// planned counts the flits that are to be sent from now, the router's latest step, on.
func (in *input) planned(now int64) int32 {
	if in.until <= now {
		return 0
	}
	return int32(in.until-now) - int32(bits.OnesCount32(in.gaps))
}

// An output is the sending end of a virtual channel.
type output struct {
	credits supply
	// freeAt is Never while a packet whose tail is not yet planned holds the channel.
	freeAt int64
	// owner is the input that holds the channel, or held it last.
	owner *input
	// to is the port that the channel belongs to.
	to *port
	// grant is the VC allocator's pointer.
	grant int16
	// index and port are the router's numbers for the channel and for its port.
	index, port int16
	vc          uint8
}

const none = -1

type port struct {
	// sent counts the flits sent or planned.
	sent int64
	// flitDelay and creditDelay are the cycles from a win of the switch until the peer can use the flit or its credit.
	flitDelay, creditDelay int32
	// peer is the peer's number for the port's first channel.
	peer int16
	// toNode is set if a node is behind the port, and not a router.
	toNode bool
	pointers
	// busy is not used by wormhole switching.
	busy busyUntil
}

// A Router is an input-queued virtual-channel router. Its ports to nodes come after those to routers.
type Router struct {
	wake int64
	// stepping is nil in a router that plans.
	stepping *stepping
	in       []input
	out      []output
	// active starts the list of the inputs that hold a packet, or did at the latest step.
	active *input
	*settings
	// now is the cycle of the latest step.
	now   int64
	ports []port
	id    int32
	// links counts the ports to routers.
	links int16
	// clock is the time that catchUp writes above a pointer. It goes on by at most 63 a step, so it cannot overflow.
	clock uint64
}

// ID returns the router's number.
func (r *Router) ID() int { return int(r.id) }

// headReady returns the first cycle in which an input's next head can win the switch.
func (r *Router) headReady(in *input) int64 { return max(in.first().ready, in.until+r.headDelay) }

// afterPlan returns when an input needs attention if its plan comes true.
func (r *Router) afterPlan(in *input) int64 {
	switch {
	case in.left > 0:
		if r.canSend(in) {
			return in.until
		}
	case in.last != nil:
		return r.headReady(in)
	}
	return Never
}

// canSend reports whether a flit and a credit beyond an input's plan have been announced.
func (r *Router) canSend(in *input) bool {
	return in.flits.count > 0 && in.out.credits.count > 0
}
