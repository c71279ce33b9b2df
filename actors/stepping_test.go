package actors

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/mesh"
	"github.com/kumiko/kumiko/router"
)

// randomOptions sets what only the stepping router has.
func randomOptions(r *rand.Rand, c *router.Config) {
	allocator := func() (router.Allocator, int) {
		if r.IntN(4) == 0 {
			return router.ISLIP, 1 + r.IntN(3)
		}
		return pick(r, router.SeparableInputFirst, router.SeparableOutputFirst, router.Wavefront, router.MaximumSize), 1
	}
	c.Stepping = true
	c.VCAllocator, c.VCAllocRounds = allocator()
	c.SwitchAllocator, c.SwitchAllocRounds = allocator()
	if c.Switching == router.Wormhole {
		c.InputSpeedup, c.OutputSpeedup, c.InternalSpeedup = pick(r, 1, 2, 3), pick(r, 1, 1, 2), pick(r, 1, 1, 1.7, 2, 5)
		c.HoldSwitch, c.Speculative = r.IntN(2) == 0, r.IntN(2) == 0 && c.VCAllocDelay == 1
	}
}

func TestSteppingRoutersDeliverAllAndAreTheSameOnAnyHost(t *testing.T) {
	deadlocks := 0
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 4))
		c, packets := randomNetwork(r)
		randomOptions(r, &c.Router)
		risky := seed%4 == 0
		if risky {
			c.Topology, c.Routing = must(mesh.NewTorus(max(c.Topology.Nodes(), 2))), clockwise{}
		}
		o, arrivals := runReplay(t, c)
		if risky && o.Ending == Deadlocked {
			deadlocks++
		} else {
			require.Equal(t, Done, o.Ending, "seed %d: %s", seed, o.Problem)
			require.Len(t, arrivals, len(packets))
		}
		c.Workers, c.Shuffle = 3, true
		other, otherArrivals := runReplay(t, c)
		require.Equal(t, arrivals, otherArrivals, "seed %d: %+v", seed, c.Router)
		require.Equal(t, o, other, "seed %d", seed)
	}
	require.Greater(t, deadlocks, 3)
}

func TestSteppingRoutersKnownTimes(t *testing.T) {
	// One packet through three routers, and two packets that meet at node 1 of a row.
	alone := []testPacket{{0, 0, 2, 4, 0}}
	meeting := []testPacket{{0, 0, 1, 4, 0}, {1, 2, 1, 4, 0}}
	for name, test := range map[string]struct {
		set     func(*router.Config)
		packets []testPacket
		want    []int64
	}{
		"five cycles a router":              {func(c *router.Config) { c.Stepping = true }, alone, []int64{20}},
		"speculation saves one":             {func(c *router.Config) { c.Speculative = true }, alone, []int64{17}},
		"four stages in two cycles":         {func(c *router.Config) { c.InternalSpeedup = 2 }, alone, []int64{14}},
		"packets take turns":                {func(c *router.Config) { c.Stepping = true }, meeting, []int64{18, 19}},
		"a held switch lets one pass first": {func(c *router.Config) { c.HoldSwitch = true }, meeting, []int64{15, 19}},
	} {
		c := Config{Topology: must(mesh.NewMesh(3)), Router: router.DefaultConfig(), Tasks: []Task{replay{3, test.packets}}}
		c.Routing = must(mesh.NewDeterministic(c.Topology, c.Router.VCs))
		test.set(&c.Router)
		_, arrivals := runReplay(t, c)
		var got []int64
		for _, at := range arrivals {
			got = append(got, at)
		}
		require.ElementsMatch(t, test.want, got, name)
	}
}

// steadyTraffic goes from each node to the one that is half the nodes away, or else to the next.
type steadyTraffic struct {
	rate         float64
	flits, nodes int
	far          bool
}

func (s steadyTraffic) Load() (float64, int) { return s.rate, s.flits }

func (s steadyTraffic) Stream(node int) func() (int64, int, int) {
	dest := node ^ 1
	if s.far {
		dest = (node + s.nodes/2) % s.nodes
	}
	return func() (int64, int, int) { return 0, dest, s.flits }
}

func TestOnlyOverloadedSwitchesAreSteppedForSpeed(t *testing.T) {
	vcs := 4
	steps := func(topology *mesh.Topology, rate float64, flits int, far bool) bool {
		c := Config{Topology: topology, Router: router.DefaultConfig(), Traffic: []Traffic{steadyTraffic{rate, flits, topology.Nodes(), far}}}
		c.Router.VCs, c.Routing = vcs, must(mesh.NewDeterministic(topology, vcs))
		return c.routerConfig().Stepping
	}
	tree, grid := must(mesh.NewFatTree(2, 2)), must(mesh.NewMesh(8, 8))
	require.True(t, steps(tree, 1, 4, false))
	require.False(t, steps(tree, 0.3, 4, false))
	require.False(t, steps(tree, 1, 40, false))
	// 64 nodes send over 4 links each, and there are 224 links. So half of them are busy at a rate of 0.4375.
	require.True(t, steps(grid, 0.45, 4, true))
	require.False(t, steps(grid, 0.43, 4, true))
	require.False(t, steps(grid, 1, 4, false))
	require.False(t, steps(must(mesh.NewTorus(8, 8)), 1, 4, true))
	require.False(t, steps(must(mesh.NewMesh(32, 32)), 1, 4, true))
	vcs = 8
	require.True(t, steps(must(mesh.NewTorus(8, 8)), 1, 4, true))
	require.False(t, steps(must(mesh.NewTree(63, 2)), 1, 4, true))
}
