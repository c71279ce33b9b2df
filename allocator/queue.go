package allocator

import (
	"fmt"

	"github.com/kumiko/kumiko/mesh"
)

// A Job is a task that wants cells.
type Job struct {
	// ID is the caller's name for the job, unique among those in the queue.
	ID      int
	Request Request
	// Estimate is how long the job is expected to run, or 0 if nobody knows.
	Estimate int64
}

// A Grant says that a job starts.
type Grant struct {
	ID        int
	Placement Placement
	// HeadWait is how long the job was the first in the queue.
	HeadWait int64
}

// A Queue holds the jobs that wait for a grid and those that run on it. At each
// instant at which something happens, tell it of all releases and arrivals, and
// then call Start.
type Queue struct {
	grid, empty *Grid
	space       *space
	strategy    Strategy
	fitChecker  fitChecker // the strategy, if it is one
	easy        *backfiller
	fits        map[Request]bool
	running     map[int]holding
	grants      []Grant
	// discipline, if not nil, takes the place of first come, first served. fault is a strategy's mistake under it.
	discipline Discipline
	fault      error

	// Jobs have serial numbers in order of arrival, and waiting[0] has number passed.
	waiting []waiter
	passed  int
	count   int // of waiting, those that have not started

	now        int64
	headSince  int64 // when the head became the head, or -1
	headStuck  bool  // the head did not fit, and nothing has been released since
	fragmented bool
	fragTime   int64
}

type waiter struct {
	Job
	started bool
	// arrived is kept only for a discipline, and is -1 until the next Start.
	arrived int64
}

// NewQueue returns a first-come-first-served queue for an empty grid.
func NewQueue(width, height int, strategy Strategy) *Queue {
	fitChecker, _ := strategy.(fitChecker)
	return &Queue{
		grid: NewGrid(width, height), empty: NewGrid(width, height), strategy: strategy, fitChecker: fitChecker,
		fits: map[Request]bool{}, running: map[int]holding{}, headSince: -1,
	}
}

// NewBackfillingQueue returns a queue with EASY backfilling: a job may overtake
// others if, by the estimates, that does not delay the first in the queue.
func NewBackfillingQueue(width, height int, strategy Strategy) *Queue {
	q := NewQueue(width, height, strategy)
	q.easy = new(backfiller)
	return q
}

// SetTopology names the machine that the grid stands for, on which placements are measured. Without it, that is a mesh.
func (q *Queue) SetTopology(t *mesh.Topology) { q.space = newSpace(t) }

// Fits reports whether the strategy can place r on the empty grid.
func (q *Queue) Fits(r Request) bool {
	const maxSide = 1<<31 - 1 // so that the area cannot overflow
	r = r.size()
	fits, known := q.fits[r]
	if !known {
		fits = min(r.Width, r.Height) > 0 && max(r.Width, r.Height) <= maxSide &&
			r.Count <= r.Width*r.Height && q.wouldPlace(q.empty, r)
		q.fits[r] = fits
	}
	return fits
}

// Arrive puts a job at the back of the queue. It refuses one that can never fit.
func (q *Queue) Arrive(job Job) bool {
	if !q.Fits(job.Request) {
		return false
	}
	if job.Estimate <= 0 || job.Estimate > forever {
		job.Estimate = forever
	}
	if q.easy != nil {
		q.easy.arrive(job, q.passed+len(q.waiting))
	}
	q.waiting = append(q.waiting, waiter{Job: job, arrived: -1})
	q.count++
	return true
}

// Release frees the cells of a running job.
func (q *Queue) Release(id int) {
	h, ok := q.running[id]
	if !ok {
		return
	}
	q.grid.Release(h.rects)
	delete(q.running, id)
	if q.easy != nil {
		q.easy.release(h)
	}
	q.headStuck = false
}

// Start returns the jobs that start now, in a slice that the next call reuses.
// It fails if the strategy breaks its contract.
func (q *Queue) Start(now int64) ([]Grant, error) {
	if q.fragmented {
		q.fragTime += now - q.now
	}
	q.now, q.grants = now, q.grants[:0]
	serve := q.serveInOrder
	if q.discipline != nil {
		serve = q.serveByDiscipline
	}
	err := serve()
	if err == nil && q.easy != nil && q.count > 1 {
		err = q.backfill()
	}
	q.fragmented = q.count > 0 && q.waiting[0].Request.Cells() <= q.grid.free
	return q.grants, err
}

func (q *Queue) serveInOrder() error {
	for ; len(q.waiting) > 0 && !q.headStuck; q.waiting, q.passed = q.waiting[1:], q.passed+1 {
		head := q.waiting[0]
		if head.started {
			continue
		}
		if q.headSince < 0 {
			q.headSince = q.now
		}
		rects := q.propose(q.grid, head.Request)
		if rects == nil && len(q.running) == 0 {
			return fmt.Errorf("the strategy refused %v on the empty grid, where it had placed it before", head.Request)
		}
		if rects == nil {
			q.headStuck = true
			break
		}
		if err := q.grant(q.passed, rects, q.now-q.headSince); err != nil {
			return err
		}
		q.headSince = -1
	}
	return nil
}

// Waiting returns the number of jobs that have arrived and not started.
func (q *Queue) Waiting() int { return q.count }

// FragmentedTime returns how long, up to the last Start, the first job in the
// queue has waited although enough cells were free.
func (q *Queue) FragmentedTime() int64 { return q.fragTime }

func (q *Queue) propose(g *Grid, r Request) []Rect {
	if r.Cells() > g.free {
		return nil
	}
	if rects := q.strategy.Place(g, r); len(rects) > 0 {
		return rects
	}
	return nil
}

// takeFor takes the cells that the strategy chose for a request, unless the choice breaks its contract.
func takeFor(g *Grid, r Request, rects []Rect) error {
	if got := area(rects); got < r.Cells() {
		return fmt.Errorf("the strategy gave %d cells to a task that needs %d", got, r.Cells())
	}
	if err := g.Take(rects); err != nil {
		return fmt.Errorf("the strategy chose badly: %w", err)
	}
	return nil
}

func (q *Queue) grant(serial int, rects []Rect, headWait int64) error {
	job := &q.waiting[serial-q.passed]
	if err := takeFor(q.grid, job.Request, rects); err != nil {
		return err
	}
	h := holding{after(q.now, job.Estimate), job.ID, rects}
	if q.easy != nil {
		q.easy.start(job.Job, serial, h)
	}
	q.running[job.ID], job.started = h, true
	q.count--
	q.grants = append(q.grants, Grant{job.ID, Placement{job.Request, rects, q.space}, headWait})
	return nil
}
