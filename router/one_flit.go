package router

import "github.com/kumiko/kumiko/mesh"

// With one virtual channel of one flit, a router must act for each flit. This file makes that cheap.
//
// If all links are alike, a flit behind the head never arrives after the credit that it needs.
// With the default delays, say that a flit leaves a router in cycle 10. Its credit reaches the router
// before in 12. That router has the next flit by then, for the same reason, and no other packet
// wants its ports, so the flit is here in 15. The flit that left is in the next router in 13,
// so its credit cannot be back before 15 either.
//
// So only credits decide when those flits move. The message with the head announces the
// whole packet, as if it came without a gap, and no further Flits message goes to that router.

// creditsSetThePace reports whether the above holds for a network.
func creditsSetThePace(t *mesh.Topology, c Config) bool {
	// With a slower switch allocator, credits come back sooner from a node than from a router.
	if c.VCs > 1 || c.Buffer > 1 || c.Switching != Wormhole || c.SwitchAllocDelay > 1 {
		return false
	}
	fastest, slowest := latencyRange(t)
	return fastest == slowest
}

// announcedEarly counts the flits that the next router has been told of, but that have no plan yet at an output.
func (r *Router) announcedEarly(channel int16) int32 {
	out := &r.out[channel]
	in := out.owner
	if !r.pacedByCredits || out.to.toNode || in.out != out || in.flags&headWaits != 0 {
		return 0
	}
	return in.left
}

// passFlit is Step for the usual cycle of such a network, in which one flit follows its
// head and nothing else happens. In any other cycle it does nothing, and returns false.
func (r *Router) passFlit(now int64, w *Workspace) bool {
	var due *input
	var all flags
	wake := int64(Never)
	for in := r.active; in != nil; in = in.next {
		all |= in.flags
		switch {
		case in.wake > now:
			wake = min(wake, in.wake)
		case due != nil:
			return false
		default:
			due = in
		}
	}
	switch {
	case due == nil || due.left == 0 || due.flags&headWaits != 0 || all&pointersBehind != 0:
		return false
	case due.left == 1 && all&blocked != 0: // a head may be waiting for this tail
		return false
	}
	out := due.out
	if due.flits.available(now) <= 0 || out.credits.count != 1 || out.credits.end() > now+1 {
		return false
	}
	p := single
	// A node returns each credit after a known time, so the last router can plan several flits.
	// It may not if a head waits, which only a full step would tell of the planned tail.
	if out.to.toNode && !due.from.toNode && all&blocked == 0 {
		p = evenPlan(due.left, r.ejectionLoop(out.to))
		due.flags |= pointersBehind
	}
	r.now = now
	r.adopt(now, due, p, Never, w)
	r.wake = min(wake, due.wake)
	return true
}

// evenPlan moves one flit in every period, up to so many or to the horizon.
func evenPlan(flits int32, period int64) (p Plan) {
	var moves uint32
	for at := int64(0); at < horizon && p.Count < flits; at += period {
		moves |= 1 << at
		p.Length, p.Count = int32(at+1), p.Count+1
	}
	p.Gaps = ^moves & (1<<p.Length - 1)
	return p
}
