package router

// isFree reports whether an output channel can be allocated to a head that
// is to request the switch in cycle now. The allocation stands for one that
// began vcDelay cycles ago, so credits that have come since then do not count.
func (r *Router) isFree(now int64, out *output, whenEmpty bool) bool {
	return out.freeAt <= now && (!whenEmpty || out.credits.full(r.buffer, now-r.vcDelay))
}

func (r *Router) countFree(now int64, rt route) (free int) {
	for c := rt.first; c <= rt.last; c++ {
		if r.isFree(now, &r.out[c], rt.whenEmpty) {
			free++
		}
	}
	return free
}

// after returns how far index lies after a round-robin pointer.
func after(index, pointer int16) uint16 { return uint16(index - pointer) }

// allocateVCs is one round of iSLIP among the heads. Each ends up ready or blocked.
func (r *Router) allocateVCs(now int64, w *Workspace) {
	if len(w.heads) == 1 {
		r.computeRoute(now, &w.routing, w.heads[0])
		r.acceptVC(now, w, w.heads[0], nil)
		return
	}
	for _, in := range w.heads {
		r.computeRoute(now, &w.routing, in)
	}
	r.grantVCs(now, w, w.heads)
	for _, in := range w.heads {
		r.acceptVC(now, w, in, w.granted)
	}
}

// acceptVC gives a head the next channel in turn that is granted to it. granted is nil
// if there is no other head, and then every free channel is.
func (r *Router) acceptVC(now int64, w *Workspace, in *input, granted []int16) {
	p, c := in.first(), in.accept
	for tries := p.route.last - p.route.first; tries >= 0; tries-- {
		c = p.route.from(c)
		if out := &r.out[c]; (granted == nil || granted[c] == in.index) && r.isFree(now, out, p.route.whenEmpty) {
			out.freeAt, out.owner, out.grant = Never, in, in.index+1
			in.out, in.accept, in.left, in.flags = out, c+1, p.Flits, listed|headWaits
			p.state = p.nextState
			w.addReady(in)
			return
		}
		c++
	}
	in.flags |= blocked
	push(&w.blocked, in)
}

// grantVCs notes the head that each wanted channel picks.
func (r *Router) grantVCs(now int64, w *Workspace, heads []*input) {
	for _, in := range heads {
		rt := in.first().route
		for c := rt.first; c <= rt.last; c++ {
			w.granted[c] = none
		}
	}
	for _, in := range heads {
		rt := in.first().route
		for c := rt.first; c <= rt.last; c++ {
			pointer := r.out[c].grant
			if r.isFree(now, &r.out[c], rt.whenEmpty) && (w.granted[c] == none || after(in.index, pointer) < after(w.granted[c], pointer)) {
				w.granted[c] = in.index
			}
		}
	}
}

// retryAt returns when a head that found no channel should try again.
func (r *Router) retryAt(now int64, rt route) int64 {
	if !rt.fixed || rt.whenEmpty {
		return now + 1
	}
	at := int64(Never)
	for c := rt.first; c <= rt.last; c++ {
		at = min(at, r.out[c].freeAt)
	}
	return max(at, now+1)
}
