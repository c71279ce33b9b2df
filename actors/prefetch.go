package actors

import (
	"github.com/kumiko/kumiko/actors/engine"
	"github.com/kumiko/kumiko/router"
)

// isLarge reports whether the network is far too large for a core's own cache.
func (c *Config) isLarge() bool { return router.CountChannels(c.Topology, c.Router.VCs) >= 30_000 }

// prefetcher returns the engine's Prefetch function, or nil if the machine is too small to gain by it.
// Shuffled runs are tests, and prefetch whatever their size.
func (m *machine) prefetcher() func(int, int64, []engine.Actor) {
	if !m.isLarge() && !m.Shuffle || m.clusterBlocks > 0 {
		return nil
	}
	return m.prefetch
}

// prefetch reads the memory of the routers among the actors that are due, only to bring it into the cache.
func (m *machine) prefetch(block int, now int64, due []engine.Actor) {
	p := &m.blocks[block].prefetch
	p.Due = p.Due[:0]
	for _, actor := range due {
		if a, ok := actor.(*routerActor); ok {
			p.Due = append(p.Due, &a.router)
			p.Use(a.PrefetchTurn() != (a.peers[0] == nil))
		}
	}
	first, end := m.shareOf(block, len(m.routers))
	m.network.Prefetch(p, now, int32(first), int32(end))
	for _, id := range p.Neighbours {
		p.Use(m.routers[id].PrefetchMessage())
	}
}
