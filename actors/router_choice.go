package actors

import (
	"github.com/kumiko/kumiko/mesh"
	"github.com/kumiko/kumiko/router"
)

// Steady traffic may say what it offers, which helps to choose the quicker kind of router.
// Some of its streams are also drawn as a sample, so each call of Stream must start afresh.
type Steady interface {
	Traffic
	// Load returns the flits that a node offers in a cycle, and the length of its longest packet.
	Load() (rate float64, flits int)
}

// manyVCs is the least number of virtual channels with which stepping can be the quicker.
const manyVCs = 4

// routerConfig asks for the stepping router where that is quicker; the outcome is the same.
// In a crowded switch with many short packets, most plans are replaced within a cycle or two.
func (c *Config) routerConfig() router.Config {
	r := c.Router
	r.Stepping = r.Stepping || r.VCs >= manyVCs && r.Switching == router.Wormhole && (c.crowdsNodePorts() || c.crowdsLinks())
	return r
}

// crowdsNodePorts is for nodes that share a router or answer requests. The limits come from BenchmarkWiderNetworks in cmd/kumiko.
func (c *Config) crowdsNodePorts() bool {
	const heavy, short = 0.7, 8
	var load float64
	for _, t := range c.Traffic {
		if _, reactive := t.(Reactive); reactive || !c.Topology.NodePerRouter() {
			load += rateOfShortPackets(t, short)
		}
	}
	return load >= heavy
}

// crowdsLinks reports whether short packets would keep the links busy for over half of the time.
//
// It leaves out large networks, where stepping loses its lead because it needs more of the cache.
func (c *Config) crowdsLinks() bool {
	const heavy, short, fewRouters = 0.5, 16, 256
	if c.Topology.Routers() > fewRouters || !c.canCrowdAllLinks() {
		return false
	}
	var load float64
	for _, t := range c.Traffic {
		if rate := rateOfShortPackets(t, short); rate > 0 {
			load += rate * sampleDistance(t, c.Topology)
		}
	}
	return load*float64(c.Topology.Nodes()) > heavy*float64(countLinks(c.Topology))
}

// canCrowdAllLinks is false for a network that saturates while most of its links are idle, as a tree does.
// On a torus, a packet can use only half of the virtual channels.
func (c *Config) canCrowdAllLinks() bool {
	kind := c.Topology.Kind()
	return kind == mesh.Mesh || kind == mesh.Hypercube || kind == mesh.Torus && c.Router.VCs >= 2*manyVCs
}

// rateOfShortPackets returns the rate of steady traffic whose packets have at most so many flits, and otherwise 0.
func rateOfShortPackets(t Traffic, short int) float64 {
	if steady, ok := t.(Steady); ok {
		if rate, flits := steady.Load(); flits <= short {
			return rate
		}
	}
	return 0
}

// sampleDistance estimates how many links a packet crosses, from the first packets of a few nodes.
func sampleDistance(t Traffic, topology *mesh.Topology) float64 {
	const sources, packets = 16, 16
	const scatter = 1_000_003 // a prime, so that the sources do not lie in one row or column
	hops := mesh.Hops{Topology: topology}
	var distance mean
	for i := range sources {
		source := i * scatter % topology.Nodes()
		next := t.Stream(source)
		if next == nil {
			continue
		}
		for range packets {
			at, dest, _ := next()
			if at == Never {
				break
			}
			distance.add(int64(hops.Between(source, dest)))
		}
	}
	return distance.value()
}

// countLinks counts the links between routers, each way apart.
func countLinks(t *mesh.Topology) (links int) {
	for id := range t.Routers() {
		for _, l := range t.Ports(id) {
			if l.To != mesh.Unwired {
				links++
			}
		}
	}
	return links
}
