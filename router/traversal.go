package router

// adopt makes p, which starts now, an input's plan, and announces it if it
// differs from the old one. The input next needs attention in cycle replanAt or,
// if that is Never, when the plan is over.
func (r *Router) adopt(now int64, in *input, p Plan, replanAt int64, w *Workspace) {
	out := in.out
	until := now + int64(p.Length)
	changed := until != max(in.until, now) || p.Gaps != in.gaps
	var head *Packet
	if changed {
		if in.flags&headWaits != 0 {
			head = in.takeHead(r.id)
		}
		in.until, in.gaps = until, p.Gaps
		in.left -= p.Count
		in.flits.count -= p.Count
		out.credits.count -= p.Count
		out.freeAt = Never
		if in.left == 0 {
			out.freeAt = until + r.vcDelay
		}
	}
	in.wake = replanAt
	if replanAt == Never {
		in.wake = r.afterPlan(in)
	}
	if !changed {
		return
	}

	to, flits := out.to, &w.Flits
	to.sent += int64(p.Count)
	if whole := r.pacedByCredits && !to.toNode; !whole || head != nil {
		flits.At, flits.Head, flits.Channel, flits.Plan = now+int64(to.flitDelay), head, int32(to.peer)+int32(out.vc), p
		if whole {
			flits.Length, flits.Count = head.Flits, head.Flits
		}
		w.sender.SendFlits(int(out.port))
	}

	from, credits := in.from, &w.Credits
	credits.At, credits.Channel, credits.Plan = now+int64(from.creditDelay), int32(from.peer)+int32(in.vc), p
	w.sender.SendCredits(int(in.port))

	if to.toNode {
		r.returnNodesCredits(now, to, int32(out.index), w)
	}
}

// returnNodesCredits follows flits that go to a node from cycle now on, by the plan in w.Credits.
// A node consumes every flit on receipt, so the router can write the node's credits itself.
func (r *Router) returnNodesCredits(now int64, to *port, channel int32, w *Workspace) {
	w.Credits.At, w.Credits.Channel = now+r.ejectionLoop(to), channel
	if w.Credits.At-r.now > MaxLead {
		w.sender.SendCredits(len(r.ports))
	} else {
		r.AcceptCredits(&w.Credits)
	}
}

// ejectionLoop returns the time from a flit winning a node's port to its credit coming back.
func (r *Router) ejectionLoop(to *port) int64 { return 2*int64(to.flitDelay) + r.ejectionOffset }

func (in *input) takeHead(router int32) *Packet {
	head := in.first()
	in.last.next = head.next
	if head == in.last {
		in.last = nil
	}
	in.flags &^= headWaits
	head.Hops++
	if head.Route != nil {
		*head.Route = append(*head.Route, router)
	}
	return head
}
