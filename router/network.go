package router

import (
	"fmt"
	"math"

	"github.com/kumiko/kumiko/mesh"
)

// MaxChannels limits the virtual channels of a whole network, each of which
// takes about 150 bytes.
const MaxChannels = 8 << 20

// settings is a Config in the form that the routers use.
type settings struct {
	routeComputer
	// direct is a quicker way to the same answer, or nil.
	direct *mesh.Direct
	// headDelay is the time from a head's arrival to its first request for the switch.
	headDelay, vcDelay int64
	// From a flit winning a node's port to its credit coming back takes twice the port's flitDelay, and ejectionOffset.
	ejectionOffset int64
	vcs            int
	buffer         int32
	// roundTrip is the credit loop over the slowest link.
	roundTrip int32
	// tailWait is all ones if a head waits for its tail, and otherwise 0.
	tailWait              int32
	wormhole, waitForTail bool
	// pacedByCredits is set if routers announce a whole packet with its head: see one_flit.go.
	pacedByCredits bool
}

// A Network holds the routers, and the network interfaces of all nodes.
// They share nothing that changes. The network's own methods only read them,
// and must not be called during a step of one that they read.
type Network struct {
	Routers []*Router
	Sources []*Source
	Sinks   []*Sink

	topology *mesh.Topology
}

// CheckSize reports whether a network would be too large to build.
func CheckSize(t *mesh.Topology, vcs int) error {
	if channels := CountChannels(t, vcs); channels > MaxChannels {
		return fmt.Errorf("%d nodes with %d virtual channels a port make %d channels, over the limit of %d", t.Nodes(), vcs, channels, MaxChannels)
	}
	for router := range t.Routers() {
		if channels := portsOf(t, router) * vcs; channels >= math.MaxInt16 {
			return fmt.Errorf("router %d would have %d virtual channels, over the limit of %d", router, channels, math.MaxInt16-1)
		}
	}
	return nil
}

// CountChannels returns the virtual channels of all routers' inputs.
func CountChannels(t *mesh.Topology, vcs int) int { return countPorts(t) * vcs }

func countPorts(t *mesh.Topology) (ports int) {
	for router := range t.Routers() {
		ports += portsOf(t, router)
	}
	return ports
}

func portsOf(t *mesh.Topology, router int) int { return len(t.Ports(router)) + t.Terminals(router) }

// Places says where the parts of a network are to be, so that their owner can
// keep them beside what it uses with them. A function that is nil leaves that to the network.
type Places struct {
	Router func(id int) *Router
	Node   func(node int) (*Source, *Sink)
}

// NewNetwork builds an empty network.
func NewNetwork(t *mesh.Topology, c Config, routing mesh.Routing, places Places) (*Network, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	if err := CheckSize(t, c.VCs); err != nil {
		return nil, err
	}
	if err := checkSwitchSize(t, c); err != nil {
		return nil, err
	}
	if places.Router == nil {
		places.Router = func(int) *Router { return new(Router) }
	}
	if places.Node == nil {
		places.Node = func(int) (*Source, *Sink) { return new(Source), new(Sink) }
	}
	n, s := &Network{topology: t}, newSettings(t, c, routing)
	n.buildRouters(s, c, places.Router)
	if !c.canPlan() || s.traits.SeesOutputs {
		n.stepEveryFlit(c, s)
	} else {
		s.pacedByCredits = creditsSetThePace(t, c)
	}
	n.buildInterfaces(s, places.Node)
	return n, nil
}

func (n *Network) buildRouters(s *settings, c Config, place func(id int) *Router) {
	t := n.topology
	total := countPorts(t)
	ins, outs := make([]input, total*c.VCs), make([]output, total*c.VCs)
	ports := make([]port, total)
	n.Routers = make([]*Router, t.Routers())
	for id := range n.Routers {
		r, count := place(id), portsOf(t, id)
		n.Routers[id] = r
		*r = Router{
			settings: s, wake: Never, id: int32(id), links: int16(len(t.Ports(id))), ports: cut(&ports, count),
			in: cut(&ins, count*c.VCs), out: cut(&outs, count*c.VCs),
		}
		r.wire(c)
	}
}

func (n *Network) buildInterfaces(s *settings, place func(node int) (*Source, *Sink)) {
	nodes, vcs := n.topology.Nodes(), int32(s.vcs)
	credits, arriving := make([]supply, nodes*s.vcs), make([]arrival, nodes*s.vcs)
	n.Sources, n.Sinks = make([]*Source, nodes), make([]*Sink, nodes)
	for node := range nodes {
		source, sink := place(node)
		n.Sources[node], n.Sinks[node] = source, sink
		entry := n.topology.Entry(node)
		*sink = Sink{arriving: cut(&arriving, s.vcs)}
		*source = Source{settings: s, wake: Never, credits: cut(&credits, s.vcs), vc: vcs - 1, peer: entry.Port * vcs, delay: 1 + entry.Latency}
		for vc := range vcs {
			source.credits[vc].count = s.buffer
		}
	}
}

// latencyRange returns the least and the greatest latency of the links, with those to and from nodes.
func latencyRange(t *mesh.Topology) (fastest, slowest int32) {
	fastest, slowest = math.MaxInt32, 1
	include := func(latency int32) { fastest, slowest = min(fastest, latency), max(slowest, latency) }
	for router := range t.Routers() {
		for _, l := range t.Ports(router) {
			if l.To != mesh.Unwired {
				include(l.Latency)
			}
		}
	}
	for node := range t.Nodes() {
		include(t.Entry(node).Latency)
		include(t.Exit(node).Latency)
	}
	return fastest, slowest
}

func newSettings(t *mesh.Topology, c Config, routing mesh.Routing) *settings {
	_, slowest := latencyRange(t)
	s := &settings{
		routeComputer: newRouteComputer(t, routing, c), direct: mesh.AsDirect(routing), vcs: c.VCs, buffer: int32(c.Buffer),
		headDelay: int64(c.RoutingDelay + c.VCAllocDelay), vcDelay: int64(c.VCAllocDelay),
		ejectionOffset: int64(1 + c.CreditDelay - c.SwitchAllocDelay - c.CrossbarDelay),
		roundTrip:      int32(2*c.SwitchAllocDelay+c.CrossbarDelay+c.CreditDelay) + 2*slowest,
		wormhole:       c.Switching == Wormhole, waitForTail: c.WaitForTailCredit,
	}
	if c.Switching == StoreAndForward {
		s.tailWait = -1
	}
	return s
}

func (r *Router) wire(c Config) {
	t := r.topology
	through, back := int32(c.SwitchAllocDelay+c.CrossbarDelay), int32(c.SwitchAllocDelay)
	for i, l := range t.Ports(r.ID()) {
		p := &r.ports[i]
		p.peer = int16(int(l.Port) * c.VCs)
		p.flitDelay = through + l.Latency
		if l.From != mesh.Unwired {
			p.creditDelay = back + t.Ports(int(l.From))[l.Port].Latency + int32(c.CreditDelay)
		}
	}
	for i := range t.Terminals(r.ID()) {
		node := t.Terminal(r.ID(), i)
		r.ports[int(r.links)+i] = port{toNode: true, flitDelay: through + t.Exit(node).Latency, creditDelay: back + t.Entry(node).Latency}
	}
	for i := range r.in {
		port, vc := int16(i/c.VCs), uint8(i%c.VCs)
		r.in[i] = input{wake: Never, out: &r.out[0], from: &r.ports[port], index: int16(i), port: port, vc: vc}
		r.out[i] = output{credits: supply{count: r.buffer}, owner: &r.in[0], to: &r.ports[port], index: int16(i), port: port, vc: vc}
	}
}

// cut takes n elements off the front of a slab. One slab for all routers keeps neighbours close in memory.
func cut[T any](slab *[]T, n int) []T {
	part := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return part
}

// Sent counts, for each port of each router in turn, the flits that won the
// port before cycle now.
func (n *Network) Sent(now int64) []int64 {
	counts := make([]int64, 0, countPorts(n.topology))
	for _, r := range n.Routers {
		base := len(counts)
		for p := range r.ports {
			counts = append(counts, r.ports[p].sent-r.queuedFrom(now, p))
		}
		for c := range r.in {
			in := &r.in[c]
			counts[base+int(in.out.port)] -= int64(r.plannedFrom(now, in))
		}
	}
	return counts
}

// plannedFrom counts the flits that an input is to send from cycle now on, between steps.
func (r *Router) plannedFrom(now int64, in *input) int32 {
	later := input{until: in.until, gaps: in.gaps >> uint64(now-r.now)}
	return later.planned(now)
}
