package router

import "math/bits"

// tickBids is scratch memory for one tick of the stepping router.
type tickBids struct {
	heads              []headRequest
	channels, crossbar []bid
	// holders lists the inputs that have kept the switch from the tick before.
	holders []int16
	scratch matchScratch
}

// A headRequest is the set of a port's virtual channels that a head asks for.
type headRequest struct {
	vcs      uint64
	in, port int16
}

// gatherBids finds what each input that is awake asks for in this tick. It puts those to sleep that must wait.
func (r *Router) gatherBids(now int64, w *Workspace) {
	s, b := r.stepping, &w.bids
	b.heads, b.holders = b.heads[:0], b.holders[:0]
	for k, word := range s.agenda.awake {
		for word &^= s.agenda.bidding[k]; word != 0; word &= word - 1 {
			i := int16(k<<6 + bits.TrailingZeros64(word))
			in := &r.in[i]
			if in.left == 0 {
				r.advanceHead(now, i, w)
				continue
			}
			out, need := in.out, int32(1)
			if !r.wormhole {
				need = in.left
			}
			switch {
			case in.flags&holdsSwitch != 0:
				b.holders = append(b.holders, i)
			case in.wake > s.tick:
			case in.flits.available(now) <= 0:
				s.agenda.sleepUntil(i, now, in.flits.nextArrival(now))
			case out.credits.available(now) < need:
				s.agenda.sleepUntil(i, now, out.credits.nextArrival(now))
			default:
				s.agenda.startBidding(i)
			}
		}
	}
}

// advanceHead takes the head at the front of an input through routing, and then asks for the free channels of its route.
func (r *Router) advanceHead(now int64, i int16, w *Workspace) {
	s, in, b := r.stepping, &r.in[i], &w.bids
	if in.flags&routingBegun == 0 {
		switch {
		case in.last == nil:
			s.agenda.sleep(i)
			return
		case in.first().ready > now:
			s.agenda.sleepUntil(i, now, in.first().ready)
			return
		}
		in.flags, in.wake = in.flags|routingBegun, s.tick+s.routingTicks
		in.first().ready = now // for Deadlock
	}
	if in.wake > s.tick {
		return
	}
	r.computeRoute(now, &w.routing, in)
	rt := in.first().route
	first := &r.out[rt.first]
	port := &s.ports[first.port]
	vcs := (uint64(2)<<((rt.last-rt.first)&63) - 1) << (first.vc & 63) &^ port.taken
	if rt.whenEmpty {
		vcs = r.withCredits(now, first.port, vcs, r.buffer)
	}
	switch {
	case vcs != 0:
		b.heads = append(b.heads, headRequest{vcs, i, first.port})
		if s.speculative && r.withCredits(now, first.port, vcs, 1) != 0 {
			s.agenda.startBidding(i)
		}
	case rt.fixed && !rt.whenEmpty: // only a tail that leaves by the port can free a channel
		s.agenda.sleep(i)
		if in.flags&blocked == 0 {
			in.flags, in.accept, port.blocked = in.flags|blocked, port.blocked, i
		}
	}
}

// withCredits returns those of a port's virtual channels that have so many credits.
func (r *Router) withCredits(now int64, port int16, vcs uint64, credits int32) uint64 {
	outs := r.out[int(port)*r.vcs:]
	for rest := vcs; rest != 0; rest &= rest - 1 {
		if vc := bits.TrailingZeros64(rest); outs[vc].credits.available(now) < credits {
			vcs &^= 1 << vc
		}
	}
	return vcs
}

// bidForChannels turns the heads' requests into bids. Where a head's own arbiter
// is sure to have the first word, only the channel that it will choose gets one.
func (r *Router) bidForChannels(b *tickBids) {
	m := &r.stepping.channels
	var wanted, shared uint64
	for _, h := range b.heads {
		shared |= wanted & (1 << (h.port & 63))
		wanted |= 1 << (h.port & 63)
	}
	b.channels = b.channels[:0]
	for _, h := range b.heads {
		vcs, base := h.vcs, h.port*int16(r.vcs)
		if m.method == inputFirst || m.method == outputFirst && shared>>(h.port&63)&1 == 0 {
			if ahead := vcs & (^uint64(0) << uint16(m.accepts[h.in]-base)); ahead != 0 {
				vcs = ahead
			}
			vcs &= -vcs
		}
		for ; vcs != 0; vcs &= vcs - 1 {
			b.channels = append(b.channels, bid{from: h.in, to: base + int16(bits.TrailingZeros64(vcs)), in: h.in})
		}
	}
}

// outputLane returns the output of the switch by which an input reaches a port.
func (s *stepping) outputLane(i, port int16) int16 { return port*s.outputSpeedup + s.lanes[i].output }

// listBids lists this tick's bids for the switch, but not those of which a packet holds either end.
// An input that has no output channel yet bids speculatively, for this tick only.
func (r *Router) listBids(b *tickBids) {
	s := r.stepping
	b.crossbar = b.crossbar[:0]
	for k, word := range s.agenda.bidding {
		for ; word != 0; word &= word - 1 {
			i := int16(k<<6 + bits.TrailingZeros64(word))
			in := &r.in[i]
			out, speculative := in.out.index, uint8(0)
			if in.left == 0 {
				out, speculative = in.first().route.first, 1
				s.agenda.stopBidding(i)
			}
			from, to := s.lanes[i].input, s.outputLane(i, r.out[out].port)
			if !s.holds || !s.inputHeld[from] && !s.outputHeld[to] {
				b.crossbar = append(b.crossbar, bid{from, to, i, speculative<<7 | (in.vc-s.nextVC[from])&127, speculative})
			}
		}
	}
}
