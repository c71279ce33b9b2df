package router

// useSwitch sends a flit for a bid that has won the switch. A speculative win
// is wasted unless the head has also won a channel of that port, with a credit.
func (r *Router) useSwitch(now int64, won bid, w *Workspace) {
	s, in := r.stepping, &r.in[won.in]
	s.nextVC[won.from] = in.vc + 1
	if won.speculative != 0 && (in.left == 0 || in.out.credits.available(now) <= 0) {
		return
	}
	if keeps := r.crossSwitch(now, won.in, w); s.holds && keeps {
		r.holdSwitch(won.in, true)
	}
}

// useHeldSwitch sends a flit for an input that holds the switch. With no credit, it gives the switch up.
func (r *Router) useHeldSwitch(now int64, i int16, w *Workspace) {
	if r.in[i].out.credits.available(now) <= 0 || !r.crossSwitch(now, i, w) {
		r.holdSwitch(i, false)
	}
}

func (r *Router) holdSwitch(i int16, held bool) {
	s, in := r.stepping, &r.in[i]
	s.inputHeld[s.lanes[i].input], s.outputHeld[s.outputLane(i, in.out.port)] = held, held
	in.flags &^= holdsSwitch
	if held {
		in.flags |= holdsSwitch
		s.agenda.stopBidding(i)
	}
}

// crossSwitch moves the flit at the front of an input to its output, and returns its credit. It reports whether
// the packet's next flit is there for the next tick. Without wormhole switching, flits come without a gap.
func (r *Router) crossSwitch(now int64, i int16, w *Workspace) (more bool) {
	s, in := r.stepping, &r.in[i]
	out := in.out
	var head *Packet
	if in.flags&headWaits != 0 {
		head = in.takeHead(r.id)
	}
	in.left--
	in.flits.count--
	out.credits.count--
	out.to.sent++
	if s.links == nil {
		r.sendFlit(now, out.port, out.vc, head, w)
		r.sendCredit(now, in.port, in.vc, w)
	} else {
		r.queueForLinks(in, out, head, w)
	}
	switch {
	case in.left == 0:
		r.release(out)
		s.agenda.stopBidding(i)
		if in.last == nil {
			s.agenda.sleep(i)
		}
		return false
	case r.wormhole && in.flits.available(now) <= 0:
		s.agenda.stopBidding(i)
		s.agenda.sleepUntil(i, now, in.flits.nextArrival(now))
		return false
	case !s.holds && out.credits.available(now) <= 0:
		s.agenda.stopBidding(i)
		s.agenda.sleepUntil(i, now, out.credits.nextArrival(now))
	}
	return true
}

// release frees the channel by which a tail has left, and wakes the heads that wait for its port.
func (r *Router) release(out *output) {
	s := r.stepping
	port := &s.ports[out.port]
	out.freeAt, port.taken = 0, port.taken&^(1<<(out.vc&63))
	port.senders &^= 1 << (out.owner.index & 63)
	for ; port.blocked != none; port.blocked = r.in[port.blocked].accept {
		r.in[port.blocked].flags &^= blocked
		s.agenda.wake(port.blocked)
	}
}

var single = Plan{Length: 1, Count: 1}

// sendFlit announces one flit, with the timing of one that wins the switch in cycle won when there is no speed-up.
func (r *Router) sendFlit(won int64, port int16, vc uint8, head *Packet, w *Workspace) {
	to, flits := &r.ports[port], &w.Flits
	flits.At, flits.Head, flits.Channel, flits.Plan = won+int64(to.flitDelay), head, int32(to.peer)+int32(vc), single
	w.sender.SendFlits(int(port))
	if r.ports[port].toNode {
		w.Credits.Plan = single
		r.returnNodesCredits(won, to, int32(port)*int32(r.vcs)+int32(vc), w)
	}
}

// sendCredit is to a credit what sendFlit is to a flit.
func (r *Router) sendCredit(won int64, port int16, vc uint8, w *Workspace) {
	from, credits := &r.ports[port], &w.Credits
	credits.At, credits.Channel, credits.Plan = won+int64(from.creditDelay), int32(from.peer)+int32(vc), single
	w.sender.SendCredits(int(port))
}
