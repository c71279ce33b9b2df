package router

// AcceptFlits notes when flits will arrive, and returns the cycle of the router's next step.
func (r *Router) AcceptFlits(m *Flits) (wake int64) {
	if r.stepping != nil {
		return r.noteFlits(m)
	}
	in := &r.in[m.Channel]
	revised := m.At < in.flits.end()
	in.flits.add(m.At, m.Plan)
	p := m.Head
	if p == nil {
		r.supplyChanged(in, &in.flits, m.At, revised)
		return r.wake
	}
	r.resetHead(m)
	if first := in.enqueue(p); !first {
		return r.wake
	}
	if in.flags&listed == 0 {
		in.flags = listed
		in.next, r.active = r.active, in
	}
	if in.left == 0 {
		r.wakeInput(in, max(p.ready, in.until+r.headDelay))
	}
	return r.wake
}

// resetHead replaces what the router before has noted in a message's head. A direct route is worked
// out now, while the packet is in the cache and no branch has to wait for the answer.
func (r *Router) resetHead(m *Flits) {
	p := m.Head
	p.route.fixed, p.ready = false, m.At+r.headDelay+int64((p.Flits-1)&r.tailWait)
	if r.direct != nil {
		p.route = r.wholePort(r.direct.Port(r.ID(), int(p.Dest)), p)
	}
}

// enqueue puts a head in an input, and reports whether it is the first there.
func (in *input) enqueue(p *Packet) (first bool) {
	if in.last != nil {
		p.next, in.last.next, in.last = in.last.next, p, p
		return false
	}
	p.next, in.last = p, p
	return true
}

// AcceptCredits notes when credits will arrive, and returns the cycle of the router's next step.
func (r *Router) AcceptCredits(m *Credits) (wake int64) {
	if r.stepping != nil {
		return r.noteCredits(m)
	}
	out := &r.out[m.Channel]
	revised := m.At < out.credits.end()
	out.credits.add(m.At, m.Plan)
	if m.At < out.freeAt {
		r.creditsChanged(out, m.At, revised)
	}
	return r.wake
}

func (r *Router) wakeInput(in *input, at int64) {
	in.wake, r.wake = min(in.wake, at), min(r.wake, at)
}

// supplyChanged wakes an input if a message that starts in cycle at affects its
// plan. A message has revised the supply if it replaces cycles that were
// announced before. Otherwise it has only added to it.
func (r *Router) supplyChanged(in *input, s *supply, at int64, revised bool) {
	switch {
	case !revised:
		if in.left > 0 && r.canSend(in) {
			r.wakeInput(in, max(at, in.until))
		}
	case in.left > 0 || in.until > at && s.spendsLatest():
		in.flags &^= assumesCredits
		r.wakeInput(in, at)
	}
}

// creditsChanged is for an output that a packet holds, or will hold until after cycle at.
func (r *Router) creditsChanged(out *output, at int64, revised bool) {
	in := out.owner
	if in.flags&assumesCredits == 0 || revised {
		r.supplyChanged(in, &out.credits, at, revised)
	} else if out.credits.covers(in.until) {
		// These are the credits that the plan assumed, so the step that was to check on them is not needed.
		in.flags &^= assumesCredits
		in.wake, r.wake = r.afterPlan(in), Never
		for other := r.active; other != nil; other = other.next {
			r.wake = min(r.wake, other.wake)
		}
	}
}
