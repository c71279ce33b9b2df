package actors

import (
	"context"
	"math/rand/v2"
	"strconv"

	"github.com/asynkron/protoactor-go/actor"

	"github.com/kumiko/kumiko/actors/engine"
	"github.com/kumiko/kumiko/mesh"
	"github.com/kumiko/kumiko/router"
)

// A machine builds the actors of one run, and looks after them between epochs. It is not an actor.
type machine struct {
	*Config
	layout
	engine  *engine.Engine
	network *router.Network
	blocks  []blockState

	routers []routerActor
	nodes   []nodeActor
	// clusters is nil unless guests are played ahead of the network.
	clusters     []clusterActor
	nodePIDs     []*actor.PID
	allocator    *allocatorActor
	allocatorPID *actor.PID
	// table is the allocator's.
	table *taskTable

	// now is the first cycle that has not been played.
	now int64
	// reviewed gives the cycle of each supervised task's latest review.
	reviewed map[int]int64
	// opened and closed are readings at the ends of the measurement window.
	opened, closed *reading
}

// build spawns the actors. If ctx is cancelled it leaves some out, and the machine must not run.
func build(ctx context.Context, c *Config) (*machine, error) {
	demands, err := c.checkDemands()
	if err != nil {
		return nil, err
	}
	allocator, err := newAllocatorActor(ctx, c)
	if err != nil {
		return nil, err
	}
	m := &machine{Config: c, allocator: allocator, table: &allocator.table, reviewed: map[int]int64{}}
	if len(c.Tasks) > 0 && !demands.anyGuests && len(c.Traffic) == 0 {
		if err := c.dropNetwork(); err != nil {
			return nil, err
		}
	}
	if err := m.buildNetwork(); err != nil {
		return nil, err
	}
	m.spawn(ctx, demands.batchPeriod)
	if ctx.Err() != nil {
		return m, nil
	}
	m.wire()
	for _, i := range demands.named {
		d := c.Tasks[i].Demand()
		m.table.place(i, d.Nodes, d.At, d.At)
		for rank, node := range d.Nodes {
			m.engine.Post(m.nodePIDs[node], d.At, startGuest{task: i, rank: rank, nodes: d.Nodes})
		}
	}
	return m, nil
}

// dropNetwork shrinks the network to one router, for a run in which only the
// allocator has work. The allocator must already have its grid.
func (c *Config) dropNetwork() (err error) {
	c.Workers = 1
	c.Topology, err = mesh.NewMesh(1)
	if err != nil {
		return err
	}
	c.Routing, err = mesh.NewDeterministic(c.Topology, c.Router.VCs)
	return err
}

func (m *machine) buildNetwork() (err error) {
	if err := router.CheckSize(m.Topology, m.Router.VCs); err != nil {
		return err
	}
	routers, nodes := m.Topology.Routers(), m.Topology.Nodes()
	m.routers = make([]routerActor, routers)
	m.nodes, m.nodePIDs = make([]nodeActor, nodes), make([]*actor.PID, nodes)
	m.network, err = router.NewNetwork(m.Topology, m.routerConfig(), m.Routing, router.Places{
		Router: func(id int) *router.Router { return &m.routers[id].router },
		Node:   func(node int) (*router.Source, *router.Sink) { return &m.nodes[node].source, &m.nodes[node].sink },
	})
	return err
}

// spawn starts the allocator in block 0, and then each block's routers and its nodes.
func (m *machine) spawn(ctx context.Context, batchPeriod int64) {
	m.layout = m.chooseLayout()
	m.blocks = make([]blockState, m.networkBlocks+m.clusterBlocks)
	m.engine = engine.New(engine.Options{
		Blocks: len(m.blocks), Window: min(router.MinLead, m.AllocatorLatency), BatchPeriod: batchPeriod,
		Lookahead: m.ahead, Threads: m.Workers, Shuffle: m.Shuffle, Logger: m.Logger, Prefetch: m.prefetcher(),
	})
	m.allocator.nodePIDs = m.nodePIDs
	m.allocatorPID = m.engine.Spawn(0, "allocator", m.allocator, m.allocator.nextTurn())
	for block := range m.blocks {
		m.blocks[block].init(m.engine, block, m.Config)
	}
	for block := range m.networkBlocks {
		first, end := m.shareOf(block, len(m.routers))
		for id := first; id < end && ctx.Err() == nil; id++ {
			m.spawnRouter(block, id)
		}
		first, end = m.shareOf(block, len(m.nodes))
		for node := first; node < end && ctx.Err() == nil; node++ {
			m.spawnNode(block, node)
		}
	}
	if m.clusterBlocks > 0 {
		m.spawnClusters()
	}
}

func (m *machine) spawnClusters() {
	m.clusters = make([]clusterActor, len(m.nodes))
	for block := m.networkBlocks; block < len(m.blocks); block++ {
		first, end := m.clustersOf(block, len(m.nodes))
		for node := first; node < end; node++ {
			a := &m.clusters[node]
			a.block, a.node, a.lookahead = &m.blocks[block], m.nodePIDs[node], m.ahead
			m.nodes[node].cluster = m.engine.Spawn(block, "cluster "+strconv.Itoa(node), a, Never)
		}
	}
}

func (m *machine) spawnRouter(block, id int) {
	a := &m.routers[id]
	a.block = &m.blocks[block]
	m.engine.Spawn(block, "router "+strconv.Itoa(id), a, Never)
}

func (m *machine) spawnNode(block, node int) {
	a := &m.nodes[node]
	a.block, a.config, a.allocator = &m.blocks[block], m.Config, m.allocatorPID
	a.node, a.guestsWake, a.takeAt, a.takePeriod = int32(node), Never, Never, m.takePeriod
	a.coins = *rand.NewPCG(m.Seed, uint64(node)*0x9e3779b97f4a7c15)
	for i, traffic := range m.Traffic {
		s := stream{traffic.Stream(node), m.Window.To}
		if m.isBackground(traffic) {
			s.awaitedUntil = 0
		} else if isWhole(traffic) {
			s.awaitedUntil = Never
		}
		a.streams = append(a.streams, s)
		if s.next != nil {
			a.drawTraffic(firstStream - int32(i))
		}
		if reactive, ok := traffic.(Reactive); ok {
			m.startAgent(a, i, reactive)
		}
	}
	m.nodePIDs[node] = m.engine.Spawn(block, "node "+strconv.Itoa(node), a, a.nextTurn())
}

// isBackground reports whether traffic goes on for as long as the rest of the work does.
func (m *machine) isBackground(t Traffic) bool {
	endless, ok := t.(Endless)
	return ok && endless.Endless() && m.Window.To == Never
}

func isWhole(t Traffic) bool {
	_, whole := t.(Whole)
	return whole
}

// wire tells each router who is behind its ports, and each node which router it sends to.
func (m *machine) wire() {
	t := m.Topology
	peers := make([]*actor.ActorProcess, 0, router.CountChannels(t, 1)+t.Routers())
	for id := range m.routers {
		first := len(peers)
		for _, link := range t.Ports(id) {
			if link.Peer() == mesh.Unwired {
				peers = append(peers, nil)
			} else {
				peers = append(peers, m.routers[link.Peer()].Process())
			}
		}
		for i := range t.Terminals(id) {
			peers = append(peers, m.nodes[t.Terminal(id, i)].Process())
		}
		peers = append(peers, m.routers[id].Process())
		m.routers[id].peers = peers[first:]
	}
	for node := range m.nodes {
		m.nodes[node].router = m.routers[t.Entry(node).Router].Process()
	}
}

func (m *machine) audit() error { return m.network.Audit(m.inFlight()) }

// inFlight sums up the messages that are still crossing slow links.
func (m *machine) inFlight() (sum router.InFlight) {
	for receiver, message := range m.engine.Held() {
		node, toNode := receiver.(*nodeActor)
		switch message := message.(type) {
		case *router.Flits:
			if toNode {
				sum.AddNodeFlits(message)
			} else {
				sum.AddFlits(receiver.(*routerActor).router.ID(), message)
			}
		case *router.Credits:
			if toNode {
				sum.AddNodeCredits(int(node.node), message)
			} else {
				sum.AddCredits(receiver.(*routerActor).router.ID(), message)
			}
		}
	}
	return sum
}
