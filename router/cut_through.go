package router

// busyUntil says when the packets that hold a port's two sides of the switch will have passed.
type busyUntil struct{ in, out int64 }

// switchPackets allocates the switch to whole packets. The room downstream is
// there and the flits come without a gap, so no plan is ever changed. It
// returns when one of the ready inputs next needs attention.
func (r *Router) switchPackets(now int64, w *Workspace) (wake int64) {
	contenders := 0
	wake = Never
	for _, c := range w.ready {
		in := c.in
		if in.wake <= now {
			out := in.out
			switch free := max(in.from.busy.in, out.to.busy.out); {
			case free > now || out.credits.available(now) < in.left:
				in.wake = max(now+1, free, out.credits.earliest(in.left))
			case c.ports&w.shared == 0:
				r.sendWhole(now, in, w)
			default:
				q := &w.requests[contenders]
				q.in, q.from, q.to, q.vc = c.in, in.port, out.port, int16(in.vc)
				q.want, q.won, q.noFlit, q.noCredit = 1, 0, 0, 0
				contenders++
				continue
			}
		}
		wake = min(wake, in.wake)
	}
	if contenders > 1 {
		r.allocateAhead(w, w.requests[:contenders], 1)
	}
	for k := range contenders {
		in := w.requests[k].in
		in.wake = now + 1
		if contenders == 1 || w.requests[k].won != 0 {
			r.sendWhole(now, in, w)
		}
		wake = min(wake, in.wake)
	}
	return wake
}

func (r *Router) sendWhole(now int64, in *input, w *Workspace) {
	r.movePointers(in)
	until := now + int64(in.left)
	in.from.busy.in, in.out.to.busy.out = until, until
	r.adopt(now, in, Plan{Length: in.left, Count: in.left}, Never, w)
}
