package router

// A Prefetch is scratch memory for [Network.Prefetch].
type Prefetch struct {
	// The caller lists in Due the routers that are about to be stepped.
	Due []*Router
	// Neighbours returns those that they are likely to send to.
	Neighbours []int32
	// sum keeps the compiler from leaving the reads out.
	sum   int64
	heads []dueHead
	// targets holds the channel that is likely to get a message at each of Neighbours.
	targets []target
}

// Use takes the result of the caller's own reads, so that the compiler cannot leave them out.
func (p *Prefetch) Use(result bool) {
	if result {
		p.sum++
	}
}

type dueHead struct {
	*Router
	*input
}

type target struct {
	channel int16
	credits bool
}

// Prefetch brings into the processor's cache what some routers are about to
// use. It changes nothing, and reads only the routers from first up to end.
//
// A step follows a chain of pointers, and in a large network each of them misses
// the cache. Each loop below takes one link of many chains, so that the misses overlap.
func (n *Network) Prefetch(p *Prefetch, now int64, first, end int32) {
	var sum int64
	for _, r := range p.Due {
		if in := r.active; in != nil {
			sum += in.touch() + int64(r.id)
		}
	}
	p.heads, p.targets, p.Neighbours = p.heads[:0], p.targets[:0], p.Neighbours[:0]
	for _, r := range p.Due {
		for in := r.active; in != nil; in = in.next {
			sum += in.from.touch() + in.out.touch()
			if in.wake <= now && in.last != nil {
				p.heads = append(p.heads, dueHead{r, in})
			}
		}
	}
	for _, h := range p.heads {
		sum += h.last.ready + int64(h.last.state) + int64(len(n.topology.Ports(h.ID())))
	}
	for _, h := range p.heads {
		if rt := &h.first().route; rt.fixed {
			channel := rt.from(h.accept)
			sum += h.Router.out[channel].touch() + h.ports[int(channel)/h.vcs].touch()
		}
	}
	for _, h := range p.heads {
		links := n.topology.Ports(h.ID())
		expect := func(port int16, t target) {
			if int(port) < len(links) && links[port].Peer() >= int(first) && links[port].Peer() < int(end) {
				p.Neighbours, p.targets = append(p.Neighbours, int32(links[port].Peer())), append(p.targets, t)
			}
		}
		expect(h.port, target{h.from.peer + int16(h.vc), true})
		if rt := &h.first().route; rt.fixed {
			out := &h.Router.out[rt.from(h.accept)]
			expect(out.port, target{out.to.peer + int16(out.vc), false})
		}
	}
	for _, id := range p.Neighbours {
		sum += n.Routers[id].wake + int64(n.Routers[id].id)
	}
	for k, id := range p.Neighbours {
		if r, t := n.Routers[id], p.targets[k]; t.credits {
			sum += r.out[t.channel].touch()
		} else {
			sum += r.in[t.channel].touch()
		}
	}
	p.sum += sum
}

// Each touch reads the first and the last field, which may lie in different cache lines.

func (in *input) touch() int64   { return in.flits.start + int64(in.flags) }
func (out *output) touch() int64 { return out.credits.start + int64(out.vc) }
func (p *port) touch() int64     { return p.sent + p.busy.out }
