package router

// A Workspace is scratch memory for Step, which any number of routers on one
// goroutine can share. The zero value is ready for use.
type Workspace struct {
	// Step writes each message here, and then calls its Sender.
	Flits   Flits
	Credits Credits
	sender  Sender
	// heads lists the inputs that request an output channel, and blocked those that have found none.
	heads, blocked []*input
	// ready lists the inputs that hold an output channel and may request the switch.
	ready []readyInput
	// wanted holds the ports of all ready inputs, and shared those that several want.
	wanted, shared portSet
	routing        routingScratch
	requests       []request
	contenders     []*request
	arbiters       []arbiter
	// granted gives, for each output channel, the head that it picks.
	granted []int16
	bids    tickBids
}

func (w *Workspace) fit(channels int) {
	w.heads, w.blocked, w.granted = make([]*input, channels), make([]*input, channels), make([]int16, channels)
	w.ready = make([]readyInput, channels)
	w.requests, w.contenders, w.arbiters = make([]request, channels), make([]*request, channels), make([]arbiter, channels)
}

// push appends within a slice's capacity, which keeps calls out of the loops that use it.
func push[T any](list *[]T, value T) {
	n := len(*list)
	*list = (*list)[:n+1]
	(*list)[n] = value
}

// A portSet is a set of the switch's inputs and outputs. Ports 32 apart look
// alike in it, which costs time and changes no result.
type portSet uint64

type readyInput struct {
	// ports holds the input's own port and that of its output channel.
	ports portSet
	in    *input
}

func (w *Workspace) addReady(in *input) {
	p := portSet(1)<<(in.port&31) | portSet(1)<<(in.out.port&31|32)
	w.shared |= w.wanted & p
	w.wanted |= p
	push(&w.ready, readyInput{p, in})
}

// Step plays cycle now and returns the cycle of the next step. A step in a
// cycle that the router did not ask for is harmless.
//
// Routing and VC allocation have no effect outside the router, so they are put
// off to the cycle in which the head can first request the switch.
func (r *Router) Step(now int64, w *Workspace, sender Sender) (wake int64) {
	w.sender = sender
	if r.stepping != nil {
		return r.playCycle(now, w)
	}
	if r.pacedByCredits && r.passFlit(now, w) {
		return r.wake
	}
	if len(w.granted) < len(r.in) {
		w.fit(len(r.in))
	}
	wake = r.classifyInputs(now, w)
	r.now, r.clock = now, r.clock+uint64(min(now-r.now, 63))
	if len(w.heads) > 0 {
		r.allocateVCs(now, w)
	}
	if r.wormhole {
		wake = min(wake, r.switchFlits(now, w))
	} else {
		wake = min(wake, r.switchPackets(now, w))
	}
	for _, in := range w.blocked {
		in.wake = r.retryAt(now, in.first().route)
		wake = min(wake, in.wake)
	}
	r.wake = wake
	return wake
}

// classifyInputs sorts the active inputs into the workspace's lists. It returns
// when the first of those that are in no list needs attention.
func (r *Router) classifyInputs(now int64, w *Workspace) (wake int64) {
	w.heads, w.blocked, w.ready, w.wanted, w.shared = w.heads[:0], w.blocked[:0], w.ready[:0], 0, 0
	wake = Never
	link := &r.active
	for in := r.active; in != nil; in = in.next {
		if in.flags&pointersBehind != 0 {
			r.catchUp(now, in)
		}
		switch {
		case in.left > 0: // some flits have no cycle yet
			if in.until > now || in.flags&pointersBehind != 0 || !r.wormhole || r.canSend(in) {
				w.addReady(in)
			} else {
				in.wake, in.flags = Never, in.flags&^assumesCredits
			}
		case in.until > now && r.wormhole: // all are planned, but a contender can still change that
			w.addReady(in)
		case in.last == nil: // no packet is left
			in.wake, in.flags = Never, 0
			*link = in.next
			continue
		case in.wake > now && in.flags&blocked != 0:
			push(&w.blocked, in)
		case in.wake > now:
			wake = min(wake, in.wake)
		default:
			in.wake = r.headReady(in)
			if in.wake <= now {
				push(&w.heads, in)
			} else {
				wake = min(wake, in.wake)
			}
		}
		link = &in.next
	}
	return wake
}
