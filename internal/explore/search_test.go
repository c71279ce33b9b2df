package explore_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/internal/explore"
	"github.com/kumiko/kumiko/kl1msg"
)

// In a toy, cluster A works once, and sends B some messages. The output is the order of their arrival.
type toy struct {
	// types gives those of the messages, and is asked once in each run.
	types func() []kl1msg.Type
	// echoes is how often B sends a message on to itself. The run fails after that.
	echoes int
}

func (toy) Clusters() []string { return []string{"A", "B"} }
func (toy) Patience() int      { return 100_000 }

func (m toy) Start(net explore.Network) explore.World { return &toyWorld{toy: m, net: net} }

// A toyProgram also prints whether A's work was divided.
type toyProgram struct{ toy }

func (m toyProgram) EndingWithin(int) explore.Model { return m }

type toyWorld struct {
	toy
	net             explore.Network
	worked, divided bool
	arrived         []int32
	echoed          int
}

func (w *toyWorld) Moves(cluster int) explore.Move {
	if cluster == 0 && !w.worked {
		return explore.Work
	}
	return 0
}

func (w *toyWorld) Take(_ int, move explore.Move) *explore.Failure {
	w.worked, w.divided = true, move == explore.Reduce
	for i, t := range w.types() {
		w.net.Send(&kl1msg.Message{Type: t, To: 1, Priority: int32(i)})
	}
	return nil
}

func (w *toyWorld) Receive(m *kl1msg.Message) *explore.Failure {
	switch {
	case w.echoes == 0:
		w.arrived = append(w.arrived, m.Priority)
	case w.echoed == w.echoes:
		return explore.Failf(explore.Program, "the last echo")
	default:
		w.echoed++
		w.net.Send(m)
	}
	return nil
}

func (*toyWorld) Audit([]*kl1msg.Message) *explore.Failure { return nil }
func (*toyWorld) Rest() bool                               { return false }

func (w *toyWorld) End() (string, *explore.Failure) { return fmt.Sprint(w.arrived, w.divided), nil }

func (*toyWorld) NameMove(_ int, move explore.Move) (name, text string) { return fmt.Sprint(move), "" }
func (*toyWorld) NameMessage(m *kl1msg.Message) (name, text string)     { return m.Name(), "" }

func messages(n int) func() []kl1msg.Type {
	return func() []kl1msg.Type { return make([]kl1msg.Type, n) }
}

func TestEveryPermutationIsRunOnce(t *testing.T) {
	r := explore.Search(t.Context(), toy{types: messages(6)}, explore.Options{})
	assert.True(t, r.Complete(), r.Gap)
	assert.EqualValues(t, 720, r.Orders)
	assert.Len(t, r.Outputs, 720)
}

func TestAModelThatDoesNotRepeatItselfIsNotCovered(t *testing.T) {
	first, second := kl1msg.Read, kl1msg.Release
	swapping := func() []kl1msg.Type {
		first, second = second, first
		return []kl1msg.Type{first, second}
	}
	assert.Equal(t, explore.Unrepeatable, explore.Search(t.Context(), toy{types: swapping}, explore.Options{}).Gap)
}

func TestAnOutputOfFinerStepsIsNotOverlooked(t *testing.T) {
	assert.Equal(t, explore.FinerSteps, explore.Search(t.Context(), toyProgram{toy{types: messages(3)}}, explore.Options{}).Gap)
}

func TestALongTraceKeepsOnlyItsLatestSteps(t *testing.T) {
	for echoes, want := range map[int]string{40_000: "step 40002 (", 1 << 30: "does not end within 100000 steps"} {
		model := toy{types: messages(1), echoes: echoes}
		trace := explore.Search(t.Context(), model, explore.Options{}).Counterexample
		require.Contains(t, trace.Problem, want)
		assert.Equal(t, min(echoes+2, model.Patience()), trace.Length())
		assert.Less(t, len(trace.Steps), 12_000)
		assert.Equal(t, trace.Problem, explore.Replay(t.Context(), model, trace.Names()).Problem)
	}
}

// searchWithSlowRuns gives the search a minute for each run. It must be called in a bubble of synctest.
func searchWithSlowRuns(t *testing.T, model toy, o explore.Options, timeOfRun func(nth int) time.Duration) *explore.Report {
	runs := 0
	model.types = func() []kl1msg.Type {
		runs++
		select {
		case <-time.After(timeOfRun(runs)):
		case <-t.Context().Done():
		}
		return make([]kl1msg.Type, 3)
	}
	o.Stall = time.Minute
	return explore.Search(t.Context(), model, o)
}

func thirdRunHangs(nth int) time.Duration {
	if nth == 3 {
		return time.Hour
	}
	return 0
}

func TestAStepThatDoesNotReturnIsNamed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := searchWithSlowRuns(t, toy{}, explore.Options{}, thirdRunHangs)
		assert.Equal(t, explore.Hung, r.Gap)
		assert.Regexp(t, `did not return.* in explore_test.searchWithSlowRuns.func1 \(at search_test.go:\d+\)$`, r.Counterexample.Problem)
	})
}

func TestAStepThatHangsInShrinkingLeavesTheFailureAsItWasFound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		r := searchWithSlowRuns(t, toy{echoes: 1}, explore.Options{}, thirdRunHangs)
		assert.Equal(t, explore.Failed, r.Gap)
		assert.Equal(t, time.Minute, time.Since(began))
	})
}

func TestSlowRunsAndAPausedTerminalAreNoHang(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		paused := explore.Options{Progress: func(explore.Counts) { time.Sleep(time.Hour) }}
		slow := func(int) time.Duration { return 50 * time.Second }
		assert.Equal(t, explore.NoGap, searchWithSlowRuns(t, toy{}, paused, slow).Gap)
		assert.True(t, searchWithSlowRuns(t, toy{echoes: 1}, paused, slow).Shortest)
	})
}
