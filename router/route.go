package router

import "github.com/kumiko/kumiko/mesh"

// A route is the range of output channels that a head requests.
type route struct {
	first, last int16
	whenEmpty   bool
	// fixed is set if the routing function offers no other, so that it need not be asked again.
	fixed bool
}

// from returns a channel if it is in the route, and otherwise the route's first.
// It has no branch, because the processor could not predict one.
func (rt *route) from(channel int16) int16 {
	outside := ((channel - rt.first) | (rt.last - channel)) >> 15
	return channel&^outside | rt.first&outside
}

// wholePort returns all the channels of a port that a packet may use.
func (r *Router) wholePort(port int, p *Packet) route {
	if s := p.Share; s != nil {
		return route{int16(port*r.vcs + s.First), int16(port*r.vcs + s.Last), r.waitForTail, true}
	}
	return route{int16(port * r.vcs), int16(port*r.vcs + r.vcs - 1), r.waitForTail, true}
}

// computeRoute sets the route of the head at the front of an input.
func (r *Router) computeRoute(now int64, s *routingScratch, in *input) {
	if !in.first().route.fixed {
		r.chooseRoute(now, s, in)
	}
}

// mustEject reports whether a packet leaves the network here, without the routing function being asked.
func (r *Router) mustEject(p *Packet) bool {
	return r.topology.ExitRouter(int(p.Dest)) == r.ID() && !r.traits.Ejects
}

// chooseRoute takes the routing function's choice that has the most channels free.
func (r *Router) chooseRoute(now int64, s *routingScratch, in *input) {
	p := in.first()
	if r.mustEject(p) {
		p.route = r.wholePort(int(r.topology.Exit(int(p.Dest)).Port), p)
		return
	}
	choices := r.choices(now, s, in)
	p.route, p.nextState = r.routeOf(&choices[0]), choices[0].State
	if len(choices) == 1 {
		p.route.fixed = true
		return
	}
	most := r.countFree(now, p.route)
	for i := 1; i < len(choices); i++ {
		other := r.routeOf(&choices[i])
		if free := r.countFree(now, other); free > most {
			p.route, p.nextState, most = other, choices[i].State, free
		}
	}
}

func (r *Router) choices(now int64, s *routingScratch, in *input) []mesh.Choice {
	var outputs mesh.Outputs
	if r.traits.SeesOutputs {
		s.outputs = outputsAt{r, now}
		outputs = &s.outputs
	}
	return r.askRouting(s, in.first(), r.ID(), int(in.port), int(in.vc), outputs)
}

// openRoutes returns every route that a waiting head may still take.
func (r *Router) openRoutes(now int64, s *routingScratch, in *input) (routes []route) {
	if p := in.first(); p.route.fixed {
		return []route{p.route}
	}
	for _, choice := range r.choices(now, s, in) {
		routes = append(routes, r.routeOf(&choice))
	}
	return routes
}

func (r *Router) routeOf(c *mesh.Choice) route {
	base := c.Port * r.vcs
	return route{first: int16(base + c.FirstVC), last: int16(base + c.LastVC), whenEmpty: c.WhenEmpty || r.waitForTail}
}

// outputsAt shows the ports of a stepping router as they are in cycle now.
type outputsAt struct {
	*Router
	now int64
}

func (o *outputsAt) Queued(port int) int {
	var queued int32
	for c := port * o.vcs; c < (port+1)*o.vcs; c++ {
		queued += o.buffer - o.out[c].credits.available(o.now)
	}
	return int(queued)
}
