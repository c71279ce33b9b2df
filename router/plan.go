package router

import "math/bits"

// switchFlits makes new plans for the ready inputs that need attention, and for
// those that contend with them. It returns when one next needs attention.
func (r *Router) switchFlits(now int64, w *Workspace) (wake int64) {
	if len(w.ready) == 1 {
		in := w.ready[0].in
		if in.wake <= now {
			r.planAlone(now, in, w)
		}
		return in.wake
	}
	for _, c := range w.ready {
		switch in := c.in; {
		case in.wake > now:
		case c.ports&w.shared == 0:
			r.planAlone(now, in, w)
		default:
			r.planContenders(now, w, r.gatherContenders(now, w, c.ports))
		}
	}
	wake = Never
	for _, c := range w.ready {
		wake = min(wake, c.in.wake)
	}
	return wake
}

// planAlone plans for an input that has its ports to itself. It sends in every
// cycle in which it has a flit and a credit.
//
// A packet that is longer than the buffer has too few credits at the start. If
// they last for a round trip, the rest will come in time unless the packet is
// held up, so the plan assumes them. Say that 20 flits can leave from cycle 12,
// with 8 credits. The plan covers all 20, and asks for a step in cycle 20, where
// the first assumed credit is spent. Usually the next router announces its 20
// credits before then, and AcceptCredits cancels the step. If not, the step
// takes back the 12 flits before any of them has moved.
func (r *Router) planAlone(now int64, in *input, w *Workspace) {
	credits, planned := &in.out.credits, in.planned(now)
	flits := min(in.left, in.flits.count) + planned
	count := min(flits, credits.count+planned)
	noFlit := in.flits.stalls(now, planned)
	p, replanAt := aroundStalls(count, noFlit, credits.stalls(now, planned)), int64(Never)
	if p.Count < count {
		replanAt = now + int64(p.Length)
	}

	in.flags &^= pointersBehind | assumesCredits
	switch {
	case p.Count == 0:
		p = Plan{}
	case p.Gaps == 0:
		r.movePointers(in)
	case p.Gaps&1 != 0 && in.flags&headWaits != 0:
		// A head is announced only in the cycle in which it leaves.
		in.wake = now + int64(bits.TrailingZeros32(^p.Gaps))
		return
	default:
		in.flags |= pointersBehind
	}
	// Each gap of the plan takes away one stall for want of a flit. Credits are assumed only if none is left.
	if p.Count < flits && p.Count >= r.roundTrip && replanAt == Never &&
		bits.OnesCount64(noFlit) <= bits.OnesCount32(p.Gaps) && credits.gapless() {
		in.flags |= assumesCredits
		replanAt = now + int64(p.Length)
		p.Length, p.Count = p.Length+flits-p.Count, flits
	}
	p.Count -= planned
	r.adopt(now, in, p, replanAt, w)
}

// aroundStalls plans for count flits that leave in every cycle but the stalls.
// A plan cannot hold a gap past the horizon, so it ends before one, with fewer flits.
func aroundStalls(count int32, noFlit, noCredit uint64) Plan {
	length, gaps := count, uint32(0)
	for ; noFlit|noCredit != 0; noFlit, noCredit = afterIdleCycle(noFlit), afterIdleCycle(noCredit) {
		stall := int32(bits.TrailingZeros64(noFlit | noCredit))
		if stall >= length {
			break
		}
		if stall >= horizon {
			return Plan{stall, gaps, count - (length - stall)}
		}
		gaps |= 1 << stall
		length++
	}
	return Plan{length, gaps, count}
}

// gatherContenders makes a request for every ready input that a chain of shared ports joins to the given ones.
func (r *Router) gatherContenders(now int64, w *Workspace, joined portSet) []request {
	for known := portSet(0); known != joined && w.shared&^joined != 0 && w.shared&joined&^known != 0; {
		known = joined
		for _, c := range w.ready {
			if c.ports&joined != 0 {
				joined |= c.ports
			}
		}
	}
	n := 0
	for _, c := range w.ready {
		if c.ports&joined == 0 {
			continue
		}
		in, q := c.in, &w.requests[n]
		out, planned := in.out, in.planned(now)
		q.in, q.from, q.to, q.vc, q.planned = c.in, in.port, out.port, int16(in.vc), planned
		q.want, q.won = min(in.left, in.flits.count, out.credits.count)+planned, 0
		q.noFlit, q.noCredit = in.flits.stalls(now, planned), out.credits.stalls(now, planned)
		n++
	}
	return w.requests[:n]
}

// planningBudget limits a plan for three or more contenders: their number,
// summed over its cycles. The more there are, the sooner the plan is likely to
// be replaced. It affects only speed.
const planningBudget = 32

// planContenders plans for inputs that share ports, by playing the switch allocator ahead.
func (r *Router) planContenders(now int64, w *Workspace, requests []request) {
	cycles := horizon
	if a := &requests[0]; len(requests) == 2 && a.conflicts(&requests[1]) {
		alternate(a, &requests[1], &a.in.from.pointers, &a.in.out.to.pointers, 0)
	} else {
		cycles = r.allocateAhead(w, requests, planningBudget)
	}
	for k := range requests {
		q := &requests[k]
		in, replanAt := q.in, int64(Never)
		if q.want > 0 {
			replanAt = now + int64(cycles)
		}
		in.flags = in.flags&^assumesCredits | pointersBehind
		if q.won == 0 && q.want == 0 {
			in.flags &^= pointersBehind
		}
		if in.flags&headWaits != 0 && q.won&1 == 0 {
			// A head is announced only in the cycle in which it leaves.
			in.wake = replanAt
			if q.won != 0 {
				in.wake = now + int64(bits.TrailingZeros32(q.won))
			}
			continue
		}
		length := uint(bits.Len32(q.won))
		gaps := ^q.won & uint32(uint64(1)<<(length&63)-1)
		r.adopt(now, in, Plan{int32(length), gaps, int32(bits.OnesCount32(q.won)) - q.planned}, replanAt, w)
	}
}

// catchUp brings an input's plan from the router's latest step to cycle now,
// and moves the switch allocator's pointers for the cycles that it won meanwhile.
//
// A win moves the pointers, but a planned win may never happen. So they stay as
// they are until the next step, which knows how much of each plan came true.
// Only the last win at a port matters, and inputs catch up in any order. Each
// therefore writes the time of its last win above the pointer's bits, and the
// larger value is kept.
//
// Say that A and B were to win an output in the order B A B A, from cycle 14, and
// the next step is in cycle 17. A last won in 15 and B in 16, so the output's
// pointer ends up just after B, whichever of them catches up first.
func (r *Router) catchUp(now int64, in *input) {
	// Gaps lie within the horizon, so longer times all look alike.
	elapsed := uint(min(now-r.now, 63))
	won := ^uint64(in.gaps) & (1<<(min(elapsed, uint(max(in.until-r.now, 0)))&63) - 1)
	in.gaps = uint32(uint64(in.gaps) >> (elapsed & 63))
	flags := in.flags &^ pointersBehind
	if int64(in.left)|max(in.until-now, 0) != 0 { // the packet has flits to go
		flags |= pointersBehind
	}
	in.flags = flags

	to := in.out.port
	stamp := (r.clock + uint64(bits.Len64(won))) << pointerBits
	grant, accept := stamp|grantAfter(in.port), stamp|acceptAfter(to, int16(in.vc))
	if won == 0 {
		grant, accept = 0, 0
	}
	in.out.to.granting = max(in.out.to.granting, grant)
	in.from.accepting = max(in.from.accepting, accept)
}
