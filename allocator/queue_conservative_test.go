package allocator

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/mesh"
)

func conservativeQueue(w, h int, s Strategy) *Queue { return NewQueueWith(w, h, s, new(conservative)) }

// playConservatively is conservative backfilling with no timetable: every job tries every cycle against every other job.
// A nil place counts cells. It also returns the start that each job was first promised.
func playConservatively(w, h int, place func(*model, Request) []Rect, jobs []timedJob) (starts, promised []int64) {
	type slot struct {
		from, to int64
		rects    []Rect
	}
	const unbooked = 1 << 40
	var waiting []int
	slots, promised := map[int]slot{}, make([]int64, len(jobs))
	fits := func(i int, from int64) ([]Rect, bool) {
		m, need := newModel(w, h), jobs[i].Request.Cells()
		for at := from; at < from+jobs[i].Estimate; at++ {
			free := w * h
			for j, s := range slots {
				if j != i && s.from <= at && at < s.to {
					m.mark(s.rects, true)
					free -= jobs[j].Request.Cells()
				}
			}
			if free < need {
				return nil, false
			}
		}
		if place == nil {
			return nil, true
		}
		rects := place(m, jobs[i].Request)
		return rects, len(rects) > 0
	}
	book := func(i int, now int64) {
		for from := now; from < slots[i].from; from++ {
			if rects, ok := fits(i, from); ok {
				slots[i] = slot{from, from + jobs[i].Estimate, rects}
			}
		}
	}
	return schedule(jobs, func(now int64, ended, arrived []int) (started []int) {
		for _, i := range ended {
			delete(slots, i)
		}
		late, order := false, slices.Clone(waiting)
		for i, s := range slots {
			if !slices.Contains(waiting, i) && s.from+jobs[i].Estimate <= now {
				slots[i], late = slot{s.from, now + 1, s.rects}, true
			}
			late = late || slices.Contains(waiting, i) && s.from < now
		}
		if late {
			slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(slots[a].from, slots[b].from) })
			for _, i := range order {
				slots[i] = slot{from: unbooked}
			}
		}
		for _, i := range order {
			if late || ended != nil {
				book(i, now)
			}
		}
		for _, i := range arrived {
			slots[i] = slot{from: unbooked}
			book(i, now)
			waiting, promised[i] = append(waiting, i), slots[i].from
		}
		waiting = slices.DeleteFunc(waiting, func(i int) bool {
			if slots[i].from == now {
				started = append(started, i)
			}
			return slots[i].from == now
		})
		return started
	}), promised
}

// These are values for checkCost. By default a search uses its bounds only in a long timetable.
const alwaysBounded, neverBounded = 0, 1 << 20

func withCheckCost(q *Queue, cost int) *Queue {
	c := q.discipline.(interface{ setCheckCost(*Queue, int) })
	c.setCheckCost(q, cost)
	return q
}

func (c *conservative) setCheckCost(q *Queue, cost int) {
	c.plan = newSearch(q)
	c.bounds = newBounds(c.plan)
	c.bounds.checkCost = cost
}

func TestConservativeBackfillingByTheBook(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for trial := range 90 {
		name, jobs := []string{"as-mb", "as", "first-fit", "rf", "busy-list"}[trial%5], make([]timedJob, 20)
		overruns := trial%3 == 0
		for i := range jobs {
			job := timedJob{Job{Request: shape(1+r.IntN(4), 1+r.IntN(4)), Estimate: 1 + r.Int64N(12)}, int64(i / 2), 1 + r.Int64N(12)}
			if !overruns {
				job.length = min(job.length, job.Estimate)
			}
			jobs[i] = job
		}
		place := oracles[name]
		if name == "as-mb" {
			place = nil
		}
		want, promised := playConservatively(5, 4, place, jobs)
		got := play(t, conservativeQueue(5, 4, named(t, name, Setup{Width: 5, Height: 4})), jobs)
		require.Equal(t, want, got, "trial %d", trial)
		bounded := withCheckCost(conservativeQueue(5, 4, named(t, name, Setup{Width: 5, Height: 4})), alwaysBounded)
		require.Equal(t, want, play(t, bounded, jobs), "trial %d, with bounds", trial)
		for i := 0; !overruns && i < len(jobs); i++ {
			require.LessOrEqual(t, got[i], promised[i], "trial %d, job %d", trial, i)
		}
	}
}

func TestConservativeBackfillingServesEveryStrategy(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for _, f := range Strategies() {
		jobs := make([]timedJob, 200)
		for i := range jobs { // some have no estimate
			jobs[i] = timedJob{Job{Request: shape(1+r.IntN(4), 1+r.IntN(4)), Estimate: r.Int64N(12)}, int64(i), 1 + r.Int64N(12)}
		}
		q := conservativeQueue(6, 5, named(t, f.Name, Setup{Width: 6, Height: 5}))
		play(t, q, jobs)
		require.Zero(t, q.Waiting(), f.Name)
	}
}

// everyEnd is conservative backfilling that tries to move every booking at every end.
type everyEnd struct{ conservative }

func (e *everyEnd) Schedule(m Moment) {
	e.settled = false
	e.conservative.Schedule(m)
}

func TestEndsOnTimeNeedNoSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	setup := Setup{Width: 6, Height: 5}
	for _, f := range Strategies() {
		for trial := range 12 {
			jobs := make([]timedJob, 50)
			for i := range jobs {
				length := 1 + r.Int64N(12)
				jobs[i] = timedJob{Job{Request: shape(1+r.IntN(4), 1+r.IntN(4)), Estimate: length}, int64(i / 2), length}
			}
			for range trial { // a few end early or late, or have no estimate
				jobs[r.IntN(len(jobs))].Estimate = r.Int64N(20)
			}
			want := play(t, NewQueueWith(6, 5, named(t, f.Name, setup), new(everyEnd)), jobs)
			got := play(t, conservativeQueue(6, 5, named(t, f.Name, setup)), jobs)
			require.Equal(t, want, got, "%s, trial %d", f.Name, trial)
		}
	}
}

// plugIn hides what is known of a strategy, so that it is asked about every window that has enough cells.
type plugIn struct{ Strategy }

func TestBoundsAndShapeTestsChangeNoSchedule(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	for _, machine := range []*mesh.Topology{
		must(mesh.NewMesh(6, 5)), must(mesh.NewTorus(5, 4)), must(mesh.NewMesh(4, 2, 2)), must(mesh.NewFatTree(16, 2)),
	} {
		width, height := machine.Grid()
		for i, f := range Strategies() {
			jobs := overloaded(r, 40, 3, 20, i%2 == 0)
			for j := 0; height == 1 && j < len(jobs); j++ {
				jobs[j].Request = Request{Width: jobs[j].Request.Cells(), Height: 1}
			}
			plain := strategyOn(machine, f.Name)
			if _, countsOnly := plain.(interface{ takesAnyCells() }); !countsOnly {
				plain = plugIn{plain}
			}
			want := playEvents(t, withCheckCost(NewQueueWith(width, height, plain, new(everyEnd)), neverBounded), jobs)
			got := playEvents(t, withCheckCost(conservativeQueue(width, height, strategyOn(machine, f.Name)), alwaysBounded), jobs)
			require.Equal(t, want, got, "%s on a %v of %d", f.Name, machine.Kind(), machine.Nodes())
		}
	}
}

// refusalCounter is Best Fit, and counts the requests that it refuses.
type refusalCounter struct {
	bestFit
	refused int
}

func (s *refusalCounter) wouldPlace(g *Grid, r Request) bool {
	fits := s.bestFit.wouldPlace(g, r)
	if !fits {
		s.refused++
	}
	return fits
}

func TestExactEstimatesCostNoSearchAfterArrival(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	strategy := new(refusalCounter)
	q := conservativeQueue(6, 5, strategy)
	jobs := make([]timedJob, 40)
	for i := range jobs {
		length := 1 + r.Int64N(12)
		jobs[i] = timedJob{Job{ID: i, Request: shape(1+r.IntN(4), 1+r.IntN(4)), Estimate: length}, 0, length}
		require.True(t, q.Arrive(jobs[i].Job))
	}
	_, err := q.Start(0)
	require.NoError(t, err)
	onArrival := strategy.refused
	require.Positive(t, onArrival)

	strategy.refused = 0
	play(t, conservativeQueue(6, 5, strategy), jobs)
	require.Equal(t, onArrival, strategy.refused)
}

func rowJob(cells int, length, estimate int64) timedJob {
	return timedJob{Job{Request: shape(cells, 1), Estimate: estimate}, 0, length}
}

func TestConservativeBackfillingProtectsTheSecondInTheQueue(t *testing.T) {
	jobs := []timedJob{rowJob(3, 10, 10), rowJob(2, 10, 10), rowJob(4, 10, 10), rowJob(1, 25, 25), rowJob(1, 20, 20)}
	require.Equal(t, []int64{0, 10, 25, 0, 35}, play(t, NewBackfillingQueue(4, 1, new(firstFit)), jobs))
	require.Equal(t, []int64{0, 10, 20, 30, 0}, play(t, conservativeQueue(4, 1, new(firstFit)), jobs))
}

func TestNoJobPassesOneThatWaitsForAnUnknownEnd(t *testing.T) {
	jobs := []timedJob{rowJob(2, 10, 0), rowJob(1, 3, 3), rowJob(4, 5, 5), rowJob(1, 50, 50)}
	require.Equal(t, []int64{0, 0, 10, 15}, play(t, conservativeQueue(4, 1, new(firstFit)), jobs))
}

type scheduleFunc func(Moment)

func (f scheduleFunc) Schedule(m Moment) { f(m) }

func TestWhatADisciplineSees(t *testing.T) {
	var running []Running
	var arrivals []int64
	lastFirst := scheduleFunc(func(m Moment) {
		for _, w := range slices.Backward(m.Waiting()) {
			if m.Start(w) {
				require.False(t, m.Start(w), "a job started twice")
				arrivals = append(arrivals, w.Arrived)
			}
		}
		if m.Now() == 2 {
			running = m.Running()
			require.Zero(t, m.FreeCells())
		}
	})
	jobs := []timedJob{rowJob(1, 10, 0), rowJob(2, 10, 7), rowJob(3, 5, 5), rowJob(3, 5, 5)}
	jobs[2].at, jobs[3].at = 1, 2
	require.Equal(t, []int64{0, 0, 15, 10}, play(t, NewQueueWith(3, 1, new(firstFit), lastFirst), jobs))
	require.Equal(t, []Running{{1, 2, 7}, {0, 1, Unknown}}, running)
	require.Equal(t, []int64{0, 0, 2, 1}, arrivals)
}

func TestConservativeBackfillingCatchesAFaultyStrategy(t *testing.T) {
	q := conservativeQueue(4, 1, stubborn{{3, 0, 2, 1}})
	q.Arrive(Job{Request: shape(2, 1)})
	_, err := q.Start(0)
	require.ErrorContains(t, err, "<3,0,2,1> is not a free part")
}

// overloaded draws jobs that arrive 50 to a mean run time. Most end early and, with late, some run past their estimates.
func overloaded(r *rand.Rand, count, longestSide int, meanLength float64, late bool) []timedJob {
	jobs, at := make([]timedJob, count), 0.0
	for i := range jobs {
		at += r.ExpFloat64() * meanLength / 50
		length := 1 + int64(r.ExpFloat64()*meanLength)
		estimate := length + r.Int64N(3*length)
		if late && r.IntN(10) == 0 {
			estimate = 1 + length*9/10
		}
		jobs[i] = timedJob{Job{i, shape(1+r.IntN(longestSide), 1+r.IntN(longestSide)), estimate}, int64(at), length}
	}
	return jobs
}

type startedJob struct {
	at    int64
	rects []Rect
}

// playEvents is like play, but goes from event to event, and also gives the places. The jobs are in order of arrival and of ID.
func playEvents(t testing.TB, q *Queue, jobs []timedJob) []startedJob {
	started := make([]startedJob, len(jobs))
	end := func(i int) int64 { return started[i].at + jobs[i].length }
	var running []int
	for next := 0; next < len(jobs) || len(running) > 0; {
		now := int64(forever)
		if next < len(jobs) {
			now = jobs[next].at
		}
		for _, i := range running {
			now = min(now, end(i))
		}
		running = slices.DeleteFunc(running, func(i int) bool {
			if end(i) == now {
				q.Release(i)
			}
			return end(i) == now
		})
		for ; next < len(jobs) && jobs[next].at == now; next++ {
			q.Arrive(jobs[next].Job)
		}
		grants, err := q.Start(now)
		require.NoError(t, err)
		for _, g := range grants {
			started[g.ID], running = startedJob{now, g.Placement.Rects}, append(running, g.ID)
		}
	}
	require.Zero(t, q.Waiting())
	return started
}
