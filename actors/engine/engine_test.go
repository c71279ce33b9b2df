package engine

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/stretchr/testify/require"
)

// A probe is an actor whose behaviour a test sets. It notes its turns and messages.
type probe struct {
	Mailbox
	context actor.Context
	pid     *actor.PID
	// onTurn and onFile return the next turn. Without them a turn asks for none, and a message changes nothing.
	onTurn func(now int64) int64
	onFile func(message any) int64
	turns  []int64
	filed  []string
}

func (p *probe) File(message any) int64 {
	if p.onFile != nil {
		return p.onFile(message)
	}
	p.filed = append(p.filed, fmt.Sprintf("%v in %d", message, p.Now()))
	return p.Wake()
}

func (p *probe) Receive(context actor.Context) {
	if _, ok := context.Message().(*actor.Started); ok {
		p.context, p.pid = context, context.Self()
	}
	if turn, ok := context.Message().(*Turn); ok {
		p.turns = append(p.turns, turn.Now)
		if p.onTurn != nil {
			turn.Wake = p.onTurn(turn.Now)
		}
	}
}

func (p *probe) send(to *probe, due int64, message any) {
	p.context.Send(to.pid, p.Envelope(due, message))
}

// start spawns probes with these first turns, and deals them out over the blocks.
func start(t *testing.T, blocks int, shuffle bool, wakes ...int64) (*Engine, []*probe) {
	e := New(Options{Blocks: blocks, Window: 2, Shuffle: shuffle})
	t.Cleanup(e.Close)
	probes := make([]*probe, len(wakes))
	for i, wake := range wakes {
		probes[i] = &probe{}
		e.Spawn(i%blocks, fmt.Sprint("probe ", i), probes[i], wake)
	}
	return e, probes
}

func TestActorsHaveTheLibrarysOwnProcess(t *testing.T) {
	e, p := start(t, 1, false, Never)
	process, found := e.system.ProcessRegistry.Get(p[0].pid)
	require.True(t, found)
	require.Same(t, process, p[0].Process())
	require.Panics(t, func() { e.Spawn(0, "probe 0", &probe{}, Never) })
}

func TestTimersNearAndFar(t *testing.T) {
	cycles := []int64{0, 1, 63, 64, 1087, 1088, 2112, 5000, 1 << 50}
	e, p := start(t, 1, false, 0, Never)
	p[0].onTurn = func(int64) int64 { return slices.Concat(cycles, []int64{Never})[len(p[0].turns)] }

	require.EqualValues(t, 5000, e.PlayUntil(5000))
	require.Equal(t, cycles[:7], p[0].turns)
	require.EqualValues(t, 5000, e.Next())
	e.PlayUntil(1 << 51)
	require.Equal(t, cycles, p[0].turns)
	require.EqualValues(t, Never, e.Next())
	require.EqualValues(t, len(cycles), e.Turns())
}

func TestAMessageMovesOrCancelsATurn(t *testing.T) {
	for _, c := range []struct {
		wake  int64
		moves []int64
		want  []int64
	}{
		{50, []int64{20}, []int64{20}},
		{20, []int64{50}, []int64{50}},
		{20, []int64{Never}, nil},
		{9000, []int64{20}, []int64{20}},
		{9000, []int64{8000, 9000}, []int64{9000}},
	} {
		e, p := start(t, 1, false, 10, c.wake)
		p[0].onTurn = func(int64) int64 {
			for _, wake := range c.moves {
				p[0].send(p[1], 0, wake)
			}
			return Never
		}
		p[1].onFile = func(message any) int64 { return message.(int64) }
		e.PlayUntil(10_000)
		require.Equal(t, c.want, p[1].turns, "%+v", c)
	}
}

func TestOrderOfDelivery(t *testing.T) {
	e, p := start(t, 1, false, 10, Never)
	p[0].onTurn = func(int64) int64 {
		p[0].send(p[1], 30, "a")
		p[0].send(p[1], 20, "b")
		p[0].send(p[1], 0, "c")
		p[0].send(p[1], 30, "d")
		p[0].send(p[1], 0, "e")
		return Never
	}
	e.PlayUntil(25)
	var held []any
	for receiver, message := range e.Held() {
		require.Same(t, p[1], receiver)
		held = append(held, message)
	}
	require.ElementsMatch(t, []any{"a", "d"}, held)

	e.Post(p[1].pid, 30, "f")
	e.PlayUntil(100)
	require.Equal(t, []string{"c in 10", "e in 10", "b in 20", "a in 30", "d in 30", "f in 30"}, p[1].filed)
	require.Empty(t, p[1].turns)
}

func TestAMessageThatWaitsIsACopy(t *testing.T) {
	for _, due := range []int64{0, 20} {
		e, p := start(t, 2, true, 10, Never)
		var message int
		envelope := NewEnvelope(e, 0, &message)
		p[0].onTurn = func(int64) int64 {
			for message = 1; message <= 3; message++ {
				envelope.Due = due
				p[0].context.Send(p[1].pid, &envelope)
			}
			return Never
		}
		var got []int
		p[1].onFile = func(m any) int64 {
			got = append(got, *m.(*int))
			return Never
		}
		e.PlayUntil(12)
		require.Len(t, got, map[int64]int{0: 3, 20: 0}[due], "at the end of the window")
		e.PlayUntil(21)
		require.Equal(t, []int{1, 2, 3}, got)
		require.Zero(t, envelope.Due)
	}
}

func TestSendingAllocatesNothing(t *testing.T) {
	e, p := start(t, 1, false, 0, Never)
	var message [5]int64
	envelope := NewEnvelope(e, 0, &message)
	filed := 0
	p[0].onTurn = func(now int64) int64 {
		p[0].turns = p[0].turns[:0]
		p[0].context.Send(p[1].pid, &envelope)
		return now + 1
	}
	p[1].onFile = func(any) int64 {
		filed++
		return Never
	}
	require.Zero(t, testing.AllocsPerRun(9, func() { e.PlayUntil(p[0].Now() + 100) }))
	require.Equal(t, 1000, filed)
}

// gossip has each actor add up the numbers that arrive, and send the sum on to
// random others. A number that is lost, late or early changes all that follows.
func gossip(t *testing.T, blocks int, shuffle bool) (history [][]int64) {
	type number struct{ at, value int64 }
	e, probes := start(t, blocks, shuffle, make([]int64, 150)...)
	history = make([][]int64, len(probes))
	for i, p := range probes {
		var inbox Queue[int64]
		random, sum := rand.New(rand.NewPCG(uint64(i), 1)), int64(i)
		p.onFile = func(message any) int64 {
			n := message.(number)
			inbox.Add(n.at, n.value)
			return min(p.Wake(), inbox.Next())
		}
		p.onTurn = func(now int64) int64 {
			for inbox.Next() == now {
				sum += inbox.Take()
			}
			history[i] = append(history[i], now, sum)
			for range 1 + random.IntN(2) {
				to, at := probes[(i+1+random.IntN(len(probes)-1))%len(probes)], now+2+random.Int64N(3)
				p.send(to, at*random.Int64N(2), number{at, sum})
			}
			return inbox.Next()
		}
	}
	e.PlayUntil(33)
	e.PlayUntil(100)
	require.Nil(t, e.Failure())
	require.Greater(t, e.Turns(), int64(5000))
	return history
}

func TestBlocksAndShufflingChangeNothing(t *testing.T) {
	want := gossip(t, 1, false)
	for _, blocks := range []int{1, 2, 7} {
		require.Equal(t, want, gossip(t, blocks, false))
		require.Equal(t, want, gossip(t, blocks, true))
	}
}

func TestBlocksArePlayedAtTheSameTime(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	e, p := start(t, 2, true, 0, 0)
	// Each turn needs the other's of the same cycle to be under way, so in series this would hang.
	cycles := make(chan int64)
	var seen []int64
	p[0].onTurn = func(now int64) int64 {
		cycles <- now
		return now + 2
	}
	p[1].onTurn = func(now int64) int64 {
		seen = append(seen, <-cycles)
		return now + 2
	}
	for e.workers.asleep.Load() == 0 { // a worker that is not yet waiting would miss the window
		runtime.Gosched()
	}
	e.PlayUntil(1)
	require.Equal(t, []int64{0}, seen)
}

func TestAPanicStopsOnlyItsActor(t *testing.T) {
	for _, blocks := range []int{1, 2, 4} {
		e, p := start(t, blocks, blocks > 1, 0, 0, 0, 0)
		for i, at := range []int64{3, 2, 2} {
			p[i].onTurn = func(now int64) int64 {
				if now == at {
					panic("out of order")
				}
				return now + 1
			}
		}
		p[1].onFile = func(any) int64 { return 5 }
		p[3].onTurn = func(now int64) int64 {
			if now == 3 {
				p[3].send(p[1], 0, "wake up")
			}
			return now + 1
		}
		require.EqualValues(t, 7, e.PlayUntil(7))
		require.EqualError(t, e.Failure(), "probe 1 panicked in cycle 2: out of order")
		require.Contains(t, string(e.Failure().Stack), "TestAPanicStopsOnlyItsActor")
		require.Equal(t, []int64{0, 1, 2}, p[1].turns)
		require.Equal(t, []int64{0, 1, 2, 3, 4, 5, 6}, p[3].turns)
	}
}

func TestATurnInThePastIsAFailure(t *testing.T) {
	e, p := start(t, 1, false, 4)
	p[0].onTurn = func(now int64) int64 { return now }
	e.PlayUntil(10)
	require.EqualError(t, e.Failure(), "probe 0 panicked in cycle 4: the actor asked for a turn in the past")
}

func TestAnInterruptionEndsThePresentCycleAndLasts(t *testing.T) {
	for _, blocks := range []int{1, 2} {
		e, p := start(t, blocks, blocks > 1, 0, Never, 6)
		p[0].onTurn = func(now int64) int64 {
			if now == 6 {
				e.Interrupt()
			}
			return now + 1
		}
		require.EqualValues(t, 7, e.PlayUntil(Never-1))
		require.Equal(t, []int64{6}, p[2].turns)
		require.EqualValues(t, 7, e.PlayUntil(100))
		require.Len(t, p[0].turns, 7)
	}
}

func TestQueueOrdersByCycleAndThenByArrival(t *testing.T) {
	type item struct{ at, serial int64 }
	var q Queue[item]
	var want []item
	r := rand.New(rand.NewPCG(1, 2))
	for serial := range int64(3000) {
		if len(want) == 0 || r.IntN(5) < 3 {
			added := item{r.Int64N(20), serial}
			q.Add(added.at, added)
			want = append(want, added)
			slices.SortStableFunc(want, func(a, b item) int { return int(a.at - b.at) })
			continue
		}
		require.Equal(t, want[0].at, q.Next())
		require.Equal(t, want[0], q.Take())
		want = want[1:]
	}
}

// Two actors are due in one cycle, and whichever goes first puts off the other's turn.
func TestAMessagePutsOffATurnOfThePresentCycle(t *testing.T) {
	e, p := start(t, 1, false, 10, 10)
	for i := range p {
		p[i].onFile = func(any) int64 { return 30 }
		p[i].onTurn = func(now int64) int64 {
			if now == 10 {
				p[i].send(p[1-i], 0, "later")
			}
			return Never
		}
	}
	e.PlayUntil(100)
	require.ElementsMatch(t, [][]int64{{10}, {30}}, [][]int64{p[0].turns, p[1].turns})
}

func TestTurnsCanBeMovedFromAnyPlaceInACrowdedCycle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	wakes := make([]int64, 500)
	for i := range wakes {
		wakes[i] = 10 + r.Int64N(5)
	}
	e, probes := start(t, 1, false, wakes...)
	for _, p := range probes {
		p.onFile = func(message any) int64 { return message.(int64) }
	}
	for range 1000 {
		i := r.IntN(len(probes))
		wakes[i] = 10 + r.Int64N(5) + reach*r.Int64N(2)
		e.Post(probes[i].pid, 0, wakes[i])
	}
	e.PlayUntil(2 * reach)
	for i, p := range probes {
		require.Equal(t, wakes[i:i+1], p.turns)
	}
}

func TestTheTunerKeepsToTheQuickerMode(t *testing.T) {
	var tu tuner
	// The host changes between the two halves.
	for _, cost := range []map[bool]float64{{true: 10, false: 6}, {true: 10, false: 30}} {
		slow := 0
		for range 300 {
			if cost[tu.serial] > cost[!tu.serial] {
				slow++
			}
			tu.endSample(cost[tu.serial])
		}
		require.Positive(t, slow, "it must go on trying")
		require.Less(t, slow, 15)
	}
}
