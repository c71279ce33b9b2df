package actors

import (
	"context"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/allocator"
	"github.com/kumiko/kumiko/mesh"
	"github.com/kumiko/kumiko/router"
)

// A job is an unsupervised task whose guests all act alike.
type job struct {
	demand  Demand
	advance func(p Port, now, epochEnd int64) int64
}

type jobGuest struct {
	job
	port Port
}

func (j job) Demand() Demand                      { return j.demand }
func (j job) Guest(p Port) Guest                  { return jobGuest{j, p} }
func (g jobGuest) Deliver(int64, any)             {}
func (g jobGuest) Advance(now, until int64) int64 { return g.advance(g.port, now, until) }

func busyFor(cycles int64, d Demand) job {
	return job{d, func(p Port, now, _ int64) int64 {
		p.Leave(now + cycles)
		return Never
	}}
}

type supervised struct {
	job
	review func(now int64) Verdict
}

func (s supervised) Review(now int64, _ []Guest, _ int64) Verdict { return s.review(now) }

// steady is endless uniform traffic with a mean gap between a node's packets.
type steady struct{ nodes, flits, gap int }

func (s steady) Stream(node int) func() (int64, int, int) {
	r, at := rand.New(rand.NewPCG(uint64(node), 9)), int64(0)
	return func() (int64, int, int) {
		at += 1 + r.Int64N(int64(2*s.gap-1))
		return at, r.IntN(s.nodes), s.flits
	}
}

// clockwise routes round a ring with no thought for deadlock.
type clockwise struct{}

func (clockwise) Route(_ *mesh.Hop, choices []mesh.Choice) []mesh.Choice {
	return append(choices, mesh.Choice{})
}

func grid(sides ...int) *mesh.Topology { return must(mesh.NewMesh(sides...)) }

func TestTasksQueueForTheirClusters(t *testing.T) {
	o := must(Run(t.Context(), Config{Topology: grid(4, 2), AllocatorLatency: 10, Tasks: []Task{
		busyFor(1000, Demand{Width: 3, Height: 2, At: 5}),
		busyFor(7, Demand{Width: 2, Height: 2, At: 6}),
		busyFor(50, Demand{Nodes: []int{7, 0}, At: 20}),
	}}))
	require.Equal(t, Done, o.Ending)
	corner := func(w, h int) allocator.Placement {
		return allocator.Placement{Request: allocator.Request{Width: w, Height: h}, Rects: []allocator.Rect{{W: w, H: h}}}
	}
	require.Equal(t, []TaskOutcome{
		{Nodes: []int{0, 1, 2, 4, 5, 6}, Placement: corner(3, 2), Arrived: 5, Placed: 5, Start: 15, End: 1015},
		{Nodes: []int{0, 1, 4, 5}, Placement: corner(2, 2), HeadWait: 1019, Arrived: 6, Placed: 1025, Start: 1035, End: 1042},
		{Nodes: []int{7, 0}, Arrived: 20, Placed: 20, Start: 20, End: 70},
	}, o.Tasks)
	require.EqualValues(t, 1042, o.Cycles)
}

func TestReviewsFollowWorkAndWakes(t *testing.T) {
	var steps, reviews []int64
	task := supervised{job{Demand{Nodes: []int{1}}, func(_ Port, now, _ int64) int64 {
		steps = append(steps, now)
		if now == 0 {
			return 1_000_000_000_050
		}
		return Never
	}}, func(now int64) Verdict {
		reviews = append(reviews, now)
		return Verdict{Wake: len(reviews) == 2, Ended: len(reviews) == 3, At: now - 99}
	}}
	o := must(Run(t.Context(), Config{Topology: grid(2), Epoch: 100, Tasks: []Task{task}}))
	require.Equal(t, []int64{0, 1_000_000_000_050, 1_000_000_000_100}, steps)
	require.Equal(t, []int64{100, 1_000_000_000_100, 1_000_000_000_200}, reviews)
	require.EqualValues(t, 1_000_000_000_101, o.Cycles)
}

func TestLongPacketsTravelInPieces(t *testing.T) {
	c := Config{Topology: grid(3), Router: router.DefaultConfig(), Tasks: []Task{replay{3, []testPacket{{from: 0, to: 2, flits: 100}}}}}
	c.Router.Switching = router.CutThrough
	o := must(Run(t.Context(), c))
	require.EqualValues(t, 13, o.Network.Packets)
	require.EqualValues(t, 300, o.Network.FlitHops)
	require.EqualValues(t, 1, o.Tasks[0].Delivered)
	require.Equal(t, o.Network.Latencies.Max, o.Cycles)
}

func TestOutcomeDoesNotDependOnTheHost(t *testing.T) {
	oneVC := router.DefaultConfig()
	oneVC.VCs = 1
	chatter := job{Demand{Width: 3, Height: 2, At: 40}, func(p Port, now, _ int64) int64 {
		if now > 900 {
			p.Leave(now)
		}
		p.Send(now, int(now)%6, 30, nil)
		return now + 200
	}}
	crash := job{Demand{Width: 4, Height: 4}, func(p Port, now, _ int64) int64 {
		if now > 500 && p.Rank()%5 == 3 {
			panic("out of order")
		}
		return now + 100
	}}
	idle := job{Demand{Width: 2, Height: 1}, func(p Port, now, _ int64) int64 {
		if now < 10 {
			p.Send(now, 0, 90, nil)
		}
		return Never
	}}
	light, heavy := []Traffic{steady{16, 6, 40}}, []Traffic{steady{16, 6, 4}}
	for ending, c := range map[Ending]Config{
		Done:       {Topology: must(mesh.NewTorus(4, 4)), Traffic: light, Window: Window{100, 1000}, Tasks: []Task{chatter, chatter, chatter}},
		Saturated:  {Topology: grid(4, 4), Traffic: heavy, Window: Window{100, 700}, Saturation: Saturation{Wait: 50}},
		Deadlocked: {Topology: must(mesh.NewTorus(16)), Router: oneVC, Routing: clockwise{}, Traffic: heavy},
		Limited:    {Topology: grid(4, 4), Traffic: light, Limit: 777},
		Panicked:   {Topology: grid(4, 4), Traffic: light, Tasks: []Task{crash}},
		Stalled:    {Topology: grid(4, 4), Tasks: []Task{idle}},
	} {
		t.Run(string(ending), func(t *testing.T) {
			c.Audit, c.Epoch = true, 256
			run := func(workers int, shuffle bool) *Outcome {
				c.Workers, c.Shuffle = workers, shuffle
				o := must(Run(t.Context(), c))
				for i := range o.Tasks {
					o.Tasks[i].Guests = nil
				}
				return o
			}
			want := run(1, false)
			require.Equal(t, ending, want.Ending, want.Problem)
			for _, workers := range []int{1, 2, 7} {
				require.Equal(t, want, run(workers, false))
				require.Equal(t, want, run(workers, true))
			}
			switch ending {
			case Panicked:
				require.Equal(t, `node 13 panicked in cycle 502: rank 13 of task "": out of order`, want.Problem)
			case Deadlocked:
				require.Len(t, want.Deadlock, 16)
				for i, channel := range want.Deadlock {
					require.Equal(t, channel.To, want.Deadlock[(i+1)%16].From)
				}
			}
		})
	}
}

func TestAuditCatchesALostFlit(t *testing.T) {
	for _, audit := range []bool{true, false} {
		c := Config{Topology: grid(2), Audit: audit, Tasks: []Task{replay{2, []testPacket{{from: 0, to: 1, flits: 4}}}}}
		require.NoError(t, c.complete())
		m := must(build(t.Context(), &c))
		// The flits are on the link to router 1, in cycles 7 to 10. The last vanishes.
		m.engine.Post(actor.NewPID(m.allocatorPID.Address, "router 1"), 5, &router.Flits{At: 10, Plan: router.Plan{Count: -1}})
		o := m.run(t.Context())
		m.engine.Close()
		require.Equal(t, AuditFailed, o.Ending)
		require.Contains(t, o.Problem, "channel 0->1 vc 0 add up to 7, but its buffer holds 8")
	}
}

func TestInterruptedRunReturnsWhatItHas(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	spin := job{Demand{Width: 1, Height: 1}, func(_ Port, now, _ int64) int64 {
		if now >= 1000 {
			cancel()
			runtime.Gosched()
		}
		return now + 1
	}}
	o := must(Run(ctx, Config{Topology: grid(4, 4), Epoch: 1 << 60, Workers: 2, Tasks: []Task{spin}, Traffic: []Traffic{steady{16, 4, 50}}}))
	require.Equal(t, Interrupted, o.Ending)
	require.Positive(t, o.Network.Packets)
	require.Len(t, o.Tasks[0].Guests, 1)

	require.Equal(t, Interrupted, must(Run(ctx, Config{Topology: grid(4, 4), Tasks: []Task{spin}})).Ending)
}

func TestWorkDependsOnNeitherPacketLengthNorIdleRouters(t *testing.T) {
	turns := func(height, flits int) int64 {
		c := Config{Topology: grid(8, height), Tasks: []Task{replay{8, []testPacket{{from: 0, to: 7, flits: flits}}}}}
		require.NoError(t, c.complete())
		m := must(build(t.Context(), &c))
		defer m.engine.Close()
		require.Equal(t, Done, m.run(t.Context()).Ending)
		return m.engine.Turns()
	}
	// Eight guests start, eight routers pass the packet on, and one node takes it.
	require.EqualValues(t, 8+8+1, turns(1, 4))
	require.EqualValues(t, 8+8+1, turns(30, 10_000))
}

func TestSteadyStateAllocatesNothing(t *testing.T) {
	talk := job{Demand{Width: 4, Height: 4}, func(p Port, now, _ int64) int64 {
		if now%256 == 2 {
			p.Send(now+3, (p.Rank()+5)%16, 40, p)
		}
		return now/256*256 + 258
	}}
	c := Config{Topology: grid(4, 4), Tasks: []Task{talk}, Traffic: []Traffic{steady{16, 4, 40}}}
	require.NoError(t, c.complete())
	m := must(build(t.Context(), &c))
	defer m.engine.Close()
	m.playUntil(20_000)
	require.Zero(t, testing.AllocsPerRun(20, func() { m.playUntil(m.now + 1000) }))
}

func TestBadConfigurationsAreRefused(t *testing.T) {
	for want, c := range map[string]Config{
		"no topology":          {},
		"can never place":      {Topology: grid(2, 2), Tasks: []Task{busyFor(1, Demand{Width: 5, Height: 1})}},
		"name different nodes": {Topology: grid(2, 2), Tasks: []Task{busyFor(1, Demand{Nodes: []int{1, 1}})}},
		"cannot only hold":     {Topology: grid(2, 2), Tasks: []Task{busyFor(1, Demand{Nodes: []int{1}, HoldOnly: true})}},
		"negative time":        {Topology: grid(2, 2), Tasks: []Task{busyFor(1, Demand{Width: 1, Height: 1, HoldOnly: true, HoldTime: -1})}},
		"is empty":             {Topology: grid(2, 2), Window: Window{5, 5}},
	} {
		_, err := Run(t.Context(), c)
		require.ErrorContains(t, err, want)
	}
}
