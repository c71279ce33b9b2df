package router

// Deadlock returns a cycle of channels, each waiting for the next, that can
// never move again, or nil. A network that is merely congested has none: from
// every waiting packet some chain of waits leads to one that can move.
func (n *Network) Deadlock(now int64, inFlight InFlight) []Channel {
	n.addQueued(&inFlight)
	s := &snapshot{Network: n, now: now, inFlight: inFlight}
	var order []channelID
	waits := map[channelID][]channelID{}
	for _, r := range n.Routers {
		if r.stepping == nil && r.active == nil {
			continue
		}
		for c := range r.in {
			if others := s.waitsFor(r, &r.in[c]); others != nil {
				b := channelID{r.id, int16(c)}
				order, waits[b] = append(order, b), others
			}
		}
	}

	// Strike out every input that waits for one that can move. What is left is deadlocked.
	waiters := map[channelID][]channelID{}
	var live []channelID
	for _, b := range order {
		for _, other := range waits[b] {
			waiters[other] = append(waiters[other], b)
			if waits[other] == nil {
				live = append(live, other)
			}
		}
	}
	for i := 0; i < len(live); i++ {
		for _, b := range waiters[live[i]] {
			delete(waits, b)
			live = append(live, b)
		}
		delete(waiters, live[i])
	}

	for _, b := range order {
		if waits[b] != nil {
			return n.cycleFrom(b, waits)
		}
	}
	return nil
}

// A snapshot sees the network as it is at the start of a cycle. It discounts
// all plans, since how far they reach depends on the order in which routers step.
//
// It also sees both kinds of router alike. A planning router routes a head and gives it a
// channel in the cycle after those stages end. So in a stepping router, a stage counts only from then.
type snapshot struct {
	*Network
	now      int64
	scratch  routingScratch
	inFlight InFlight
}

// unsent counts the flits that an input's front packet has still to send on the channel it holds.
func (s *snapshot) unsent(r *Router, in *input) int32 {
	if r.stepping != nil && in.flags&headWaits != 0 && in.wake > r.stepping.tick {
		return 0 // the channel is still being allocated
	}
	return in.left + r.plannedFrom(s.now, in)
}

// hasWaited reports whether the head at the front of an input could have had a channel by now.
func (s *snapshot) hasWaited(r *Router, in *input) bool {
	if st := r.stepping; st != nil {
		return in.flags&routingBegun != 0 && in.first().ready+st.routingTicks+st.vcAllocTicks < s.now
	}
	return r.headReady(in) < s.now
}

// holder returns the input that holds an output channel, or nil.
func (s *snapshot) holder(r *Router, channel int16) *input {
	if in := r.out[channel].owner; in.out.index == channel && s.unsent(r, in) > 0 {
		return in
	}
	return nil
}

// waitsFor returns the buffers of which one must move before an input can,
// or nil if the input needs only time.
func (s *snapshot) waitsFor(r *Router, in *input) []channelID {
	if need := s.unsent(r, in); need > 0 {
		if r.wormhole {
			need = 1
		}
		if b, ok := s.lacksRoom(r, in.out.index, need); ok {
			return []channelID{b}
		}
		return nil
	}
	if in.last == nil || !s.hasWaited(r, in) {
		return nil
	}
	var others []channelID
	for _, rt := range r.openRoutes(s.now, &s.scratch, in) {
		for c := rt.first; c <= rt.last; c++ {
			if s.holder(r, c) != nil {
				others = append(others, channelID{r.id, r.out[c].owner.index})
			} else if b, ok := s.lacksRoom(r, c, r.buffer); ok && rt.whenEmpty {
				others = append(others, b)
			} else {
				return nil
			}
		}
	}
	return others
}

// lacksRoom returns the buffer behind an output, if it has no room for so many flits.
func (s *snapshot) lacksRoom(r *Router, channel int16, flits int32) (channelID, bool) {
	out := &r.out[channel]
	if out.to.toNode {
		return channelID{}, false
	}
	b := channelID{s.topology.Ports(r.ID())[out.port].To, out.to.peer + int16(out.vc)}
	next := s.Routers[b.router]
	in := &next.in[b.channel]
	flits += in.flits.count + next.plannedFrom(s.now, in) + s.inFlight.flits[b] - r.announcedEarly(channel)
	if sender := s.holder(r, channel); sender != nil {
		flits -= r.plannedFrom(s.now, sender)
	}
	return b, flits > r.buffer
}

// cycleFrom follows waits until they come round, and returns the channels on the way.
func (n *Network) cycleFrom(b channelID, waits map[channelID][]channelID) (cycle []Channel) {
	for seen := map[channelID]bool{}; !seen[b]; b = waits[b][0] {
		seen[b] = true
	}
	for start := b; ; {
		next := waits[b][0]
		// A wait within a router is for the holder of an output, which in turn waits for that channel.
		if next.router != b.router {
			cycle = append(cycle, Channel{int(b.router), int(next.router), int(n.Routers[next.router].in[next.channel].vc)})
		}
		b = next
		if b == start {
			return cycle
		}
	}
}
