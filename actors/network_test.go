package actors

import (
	"flag"
	"math/rand/v2"
	"sort"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/mesh"
	"github.com/kumiko/kumiko/router"
)

type testPacket struct {
	id, from, to, flits int
	at                  int64
}

// A replay is a task on every node that sends listed packets and notes when each arrives.
type replay struct {
	nodes   int
	packets []testPacket
}

func (r replay) Demand() Demand {
	d := Demand{Name: "replay"}
	for node := range r.nodes {
		d.Nodes = append(d.Nodes, node)
	}
	return d
}

func (r replay) Guest(port Port) Guest {
	return &replayGuest{port: port, unsent: r.packets, arrivals: map[int]int64{}}
}

func (r replay) Review(_ int64, guests []Guest, inFlight int64) Verdict {
	v := Verdict{Ended: inFlight == 0}
	for _, at := range arrivalsOf(guests) {
		v.At = max(v.At, at)
	}
	return v
}

type replayGuest struct {
	port     Port
	unsent   []testPacket
	arrivals map[int]int64
}

func (g *replayGuest) Deliver(now int64, payload any) { g.arrivals[payload.(int)] = now }

func (g *replayGuest) Advance(int64, int64) int64 {
	for _, p := range g.unsent {
		if p.from == g.port.Rank() {
			g.port.Send(p.at, p.to, p.flits, p.id)
		}
	}
	g.unsent = nil
	return Never
}

func arrivalsOf(guests []Guest) map[int]int64 {
	all := map[int]int64{}
	for _, g := range guests {
		for id, at := range g.(*replayGuest).arrivals {
			all[id] = at
		}
	}
	return all
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func pick[T any](r *rand.Rand, values ...T) T { return values[r.IntN(len(values))] }

func randomTopology(r *rand.Rand) *mesh.Topology {
	sides := make([]int, 1+r.IntN(3))
	for i := range sides {
		sides[i] = 1 + r.IntN(9/len(sides))
	}
	var t *mesh.Topology
	switch r.IntN(5) {
	case 0:
		t = must(mesh.NewMesh(sides...))
	case 1:
		t = must(mesh.NewTorus(sides...))
	case 2:
		t = must(mesh.NewHypercube(1 << r.IntN(5)))
	case 3:
		t = must(mesh.NewTree(1+r.IntN(15), 1+r.IntN(4)))
	default:
		var edges []mesh.Edge
		for node := 1; node < 2+r.IntN(40); node++ {
			for _, other := range r.Perm(node)[:min(node, 1+r.IntN(3))] {
				edges = append(edges, mesh.Edge{From: other, To: node, Latency: pick(r, 1, 1, 2, 5, 58, 130)})
			}
		}
		t = must(mesh.NewGraph(edges))
	}
	return t
}

func randomNetwork(r *rand.Rand) (Config, []testPacket) {
	c := Config{Topology: randomTopology(r), Audit: true, Epoch: pick[int64](r, 7, 64, 1000), Limit: 1_000_000}
	c.Router = router.Config{
		Switching: pick(r, router.Wormhole, router.Wormhole, router.Wormhole, router.CutThrough, router.StoreAndForward),
		VCs:       1 + r.IntN(4), Buffer: pick(r, 1, 2, 4, 5, 7, 8, 8, 16, 100), FlitBytes: 1,
		RoutingDelay: pick(r, 0, 1, 1, 3), VCAllocDelay: pick(r, 1, 1, 1, 2), SwitchAllocDelay: pick(r, 1, 1, 1, 12),
		CrossbarDelay: pick(r, 1, 1, 1, 12), CreditDelay: pick(r, 0, 0, 1, 3, 32), WaitForTailCredit: r.IntN(8) == 0,
	}
	if c.Topology.Kind() == mesh.Torus {
		c.Router.VCs = max(c.Router.VCs, 2)
	}
	routing, err := mesh.NewAdaptive(c.Topology, c.Router.VCs)
	if err != nil || r.IntN(2) == 0 {
		routing = must(mesh.NewDeterministic(c.Topology, c.Router.VCs))
	}
	c.Routing = routing

	longest := min(pick(r, 1, 4, 20, 150), c.Router.LongestPacket())
	nodes, span := c.Topology.Nodes(), pick(r, 1, 100, 1000)
	packets := make([]testPacket, 1+r.IntN(min(80, 1500/longest)))
	for i := range packets {
		packets[i] = testPacket{i, r.IntN(nodes), r.IntN(nodes), 1 + r.IntN(longest), int64(r.IntN(span))}
	}
	c.Tasks = []Task{replay{nodes, packets}}
	return c, packets
}

func checkAgainstStepper(t *testing.T, seed uint64) {
	r := rand.New(rand.NewPCG(seed, 1))
	c, packets := randomNetwork(r)
	c.Workers, c.Shuffle = pick(r, 1, 1, 2, 7), r.IntN(4) == 0
	compareWithStepper(t, seed, c, packets)
}

// compareWithStepper requires that the planning router and the stepping router
// give the same outcome, which has the cycle in which each packet arrived.
func compareWithStepper(t *testing.T, seed uint64, c Config, packets []testPacket) {
	planned, arrivals := runReplay(t, c)
	require.Equal(t, Done, planned.Ending, "seed %d: %s", seed, planned.Problem)
	require.Len(t, arrivals, len(packets))
	c.Router.Stepping = true
	stepped, steppedArrivals := runReplay(t, c)
	require.Equal(t, steppedArrivals, arrivals, "seed %d: %+v", seed, c.Router)
	require.Equal(t, stepped, planned, "seed %d", seed)
}

func runReplay(t *testing.T, c Config) (o *Outcome, arrivals map[int]int64) {
	o = must(Run(t.Context(), c))
	arrivals, o.Tasks[0].Guests = arrivalsOf(o.Tasks[0].Guests), nil
	return o, arrivals
}

func TestPlansMoveFlitsExactlyAsSteppingDoes(t *testing.T) {
	for seed := range uint64(200) {
		checkAgainstStepper(t, seed)
	}
}

// These networks have a way of their own to announce flits, which is exact only if all links are alike.
func TestOneFlitBuffersAreExactToo(t *testing.T) {
	deadlocks := 0
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 5))
		c, packets := randomNetwork(r)
		c.Router.Switching, c.Router.VCs, c.Router.Buffer = router.Wormhole, 1, 1
		c.Workers, c.Shuffle = pick(r, 1, 1, 3), r.IntN(2) == 0
		if c.Topology.Kind() != mesh.Torus {
			c.Routing = must(mesh.NewDeterministic(c.Topology, 1))
			compareWithStepper(t, seed, c, packets)
		}

		c.Topology, c.Routing = must(mesh.NewTorus(max(c.Topology.Nodes(), 2))), clockwise{}
		c.Limit = 1 + r.Int64N(1000)
		planned, _ := runReplay(t, c)
		c.Router.Stepping = true
		stepped, _ := runReplay(t, c)
		require.Equal(t, stepped.Network, planned.Network, "seed %d", seed)
		require.Equal(t, stepped.Ending, planned.Ending, "seed %d", seed)
		if planned.Ending == Deadlocked {
			deadlocks++
		}
	}
	require.Greater(t, deadlocks, 3)
}

func TestARouterWithManyPortsIsExactToo(t *testing.T) {
	const nodes = 140
	for seed := range uint64(3) {
		r := rand.New(rand.NewPCG(seed, 3))
		packets := make([]testPacket, 300)
		for i := range packets {
			packets[i] = testPacket{i, r.IntN(nodes), r.IntN(nodes), 1 + r.IntN(6), r.Int64N(10 + 60*int64(seed))}
		}
		c := Config{Topology: must(mesh.NewTree(nodes, nodes)), Router: router.DefaultConfig(), Tasks: []Task{replay{nodes, packets}}}
		c.Routing = must(mesh.NewDeterministic(c.Topology, c.Router.VCs))
		compareWithStepper(t, seed, c, packets)
	}
}

// FuzzAgainstStepper tries further seeds under go test -fuzz.
func FuzzAgainstStepper(f *testing.F) { f.Fuzz(checkAgainstStepper) }

// Plans reach further or less far depending on the order of turns, so nothing in an outcome may count them.
func TestARunStoppedMidwayIsTheSameOnAnyHost(t *testing.T) {
	deadlocks := 0
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 2))
		c, _ := randomNetwork(r)
		risky := seed%2 == 0
		if nodes := c.Topology.Nodes(); risky {
			c.Topology, c.Routing = must(mesh.NewTorus(max(nodes, 2))), clockwise{}
			require.NoError(t, c.Topology.SetLatency(pick(r, 1, 2, 40)))
		}
		c.Limit = 1 + r.Int64N(400)
		c.Window.From = r.Int64N(c.Limit)
		run := func(workers int) *Outcome {
			c.Workers, c.Shuffle = workers, workers > 1
			o, _ := runReplay(t, c)
			return o
		}
		o := run(1)
		require.Equal(t, o, run(3), "seed %d", seed)
		c.Router.Stepping = true
		stepped := run(2)
		require.Equal(t, o.Network, stepped.Network, "seed %d", seed)
		require.Equal(t, o.Ending, stepped.Ending, "seed %d", seed)
		c.Router.Stepping = false
		if o.Ending == Deadlocked {
			deadlocks++
			c.Limit = 20_000
			require.True(t, risky && run(1).Ending == Deadlocked, "seed %d: a false alarm", seed)
		}
	}
	require.Greater(t, deadlocks, 3)
}

// clockwiseOnAnyChannel offers the first channel and the others as two choices. Some packets take only an empty one.
type clockwiseOnAnyChannel struct{ vcs int }

func (w clockwiseOnAnyChannel) Route(hop *mesh.Hop, choices []mesh.Choice) []mesh.Choice {
	choices = append(choices, mesh.Choice{WhenEmpty: hop.Coin&1 != 0})
	if w.vcs > 1 {
		choices = append(choices, mesh.Choice{FirstVC: 1, LastVC: w.vcs - 1, WhenEmpty: hop.Coin&2 != 0})
	}
	return choices
}

// Kumiko may choose either router for speed, so both must report a deadlock from the same cycle on.
func TestBothRoutersSeeADeadlockInTheSameCycle(t *testing.T) {
	deadlocks := 0
	for seed := range uint64(*deadlockSeeds) {
		r := rand.New(rand.NewPCG(seed, 6))
		c, _ := randomNetwork(r)
		c.Topology, c.Audit = must(mesh.NewTorus(max(c.Topology.Nodes(), 2))), false
		c.Routing = pick[mesh.Routing](r, clockwise{}, clockwiseOnAnyChannel{c.Router.VCs})
		require.NoError(t, c.Topology.SetLatency(pick(r, 1, 1, 2, 40)))
		run := func(limit int, stepping bool) *Outcome {
			c.Limit, c.Router.Stepping = int64(limit), stepping
			o, _ := runReplay(t, c)
			return o
		}
		const longest = 2000
		if run(longest, false).Ending != Deadlocked {
			continue
		}
		deadlocks++
		lastUnseen := sort.Search(longest, func(i int) bool { return run(i+1, false).Ending == Deadlocked })
		for _, limit := range []int{lastUnseen, lastUnseen + 1, longest} {
			require.Equal(t, run(limit, false), run(limit, true), "seed %d, cycle %d", seed, limit)
		}
	}
	require.Greater(t, deadlocks, 5)
}

var deadlockSeeds = flag.Int("deadlock-seeds", 50, "the random networks in which to compare the routers' deadlocks")
