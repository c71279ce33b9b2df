package allocator

import (
	"cmp"
	"slices"
)

// conservative is conservative backfilling, after Mu'alem and Feitelson. Every job gets a booking when it
// arrives: the earliest time at which it fits beside the running jobs and all other bookings.
//
// When a job ends, each waiting job in order of arrival moves to an earlier time if there is one. So none
// starts later than it was first promised, unless a job runs past its estimate. Such a job is expected to
// end in the next cycle, and all bookings are made again in the order of their times.
//
// A job that ends just when it was expected to frees nothing that the timetable did not already count as free.
// So if no job could move the last time, none can now, and the search is left out. With exact estimates no booking ever moves.
// Any other end may move them all, and [bounds] keeps its cost in proportion to the length of the queue.
type conservative struct {
	plan   *search
	bounds *bounds
	// bookings holds the waiting jobs in order of arrival. Those with a serial number from unseen on are not there yet.
	bookings []*booking
	unseen   int
	// running holds the bookings of the jobs that ran after the last call.
	running []*booking
	// nextEnd is the first expected end of those jobs, and endingNext how many of them have it.
	nextEnd    int64
	endingNext int
	// settled says that the timetable holds just what runs and is booked, and that no booking can move earlier in it.
	settled bool
}

// A booking is the time and place that a job is promised.
type booking struct {
	job    Job
	serial int
	// The stretch is from forever if the job has no promise, as it waits for a job of unknown length.
	stretch
	// cells is how many it takes in the timetable, which can be more than the job needs.
	cells int
	// rects is nil if any cells will do.
	rects []Rect
	// size holds the bounds for the job's size, and bound is what its last search has added to them.
	size  *sizeBounds
	bound bound
}

func (b *booking) start() int64 { return b.from.time }

// NewConservative returns the discipline of conservative backfilling: a job may overtake
// others if, by the estimates, that delays none of them.
func NewConservative(Setup) (Discipline, error) { return new(conservative), nil }

func (c *conservative) Schedule(m Moment) {
	q := m.q
	if c.plan == nil {
		c.plan = newSearch(q)
		c.bounds = newBounds(c.plan)
	}
	c.plan.forgetBefore(q.now)
	mayHaveRoom := c.mayHaveRoom(q)
	c.releaseEnded(q)
	switch {
	case c.isLate(q):
		c.rebook(q)
	case mayHaveRoom || len(c.bookings) == 0:
		c.enterSpareCells(q)
		moved := c.advance(c.bookings)
		c.settled = !moved && isMonotone(q.strategy)
	}
	c.bookArrivals(q)
	c.startDue(m)
	if len(q.running) == 0 && q.fault == nil { // nothing will end, so the first must not wait for a later call
		c.rebook(q)
		c.startDue(m)
	}
	c.noteRunning(q)
}

// mayHaveRoom reports whether jobs have ended, and that may let a booking move. Ask it before releaseEnded. It may be wrong if a job is late.
func (c *conservative) mayHaveRoom(q *Queue) bool {
	ended := len(c.running) - len(q.running)
	onTime := q.now == c.nextEnd && ended == c.endingNext
	return ended > 0 && (!onTime || !c.settled)
}

func (c *conservative) noteRunning(q *Queue) {
	c.nextEnd, c.endingNext = forever, 0
	for _, h := range q.running {
		if h.end < c.nextEnd {
			c.nextEnd, c.endingNext = h.end, 0
		}
		if h.end == c.nextEnd {
			c.endingNext++
		}
	}
}

// isLate reports whether a job has run past its estimate, or has not started at its time.
func (c *conservative) isLate(q *Queue) bool {
	for _, h := range q.running {
		if h.end <= q.now {
			return true
		}
	}
	return slices.ContainsFunc(c.bookings, func(b *booking) bool { return b.start() < q.now })
}

func (c *conservative) enter(b *booking)    { b.stretch = c.plan.change(b.stretch, -b.cells, b.rects) }
func (c *conservative) withdraw(b *booking) { b.stretch = c.plan.change(b.stretch, +b.cells, b.rects) }

func (c *conservative) releaseEnded(q *Queue) {
	c.running = slices.DeleteFunc(c.running, func(b *booking) bool {
		_, runs := q.running[b.job.ID]
		if !runs && b.to > q.now {
			c.withdraw(b)
			c.bounds.noteFreed(b.stretch)
		}
		return !runs
	})
}

// enterSpareCells books the cells that running jobs were given beyond their promise.
func (c *conservative) enterSpareCells(q *Queue) {
	for _, b := range c.running {
		if held := area(q.running[b.job.ID].rects); held != b.cells {
			c.withdraw(b)
			b.cells = held
			c.enter(b)
		}
	}
}

func (c *conservative) rebook(q *Queue) {
	c.plan.reset(q.now)
	c.bounds.forgetAll()
	for _, b := range c.running {
		h := q.running[b.job.ID]
		b.stretch, b.cells = stretch{instant{time: q.now}, max(h.end, q.now+1)}, area(h.rects)
		c.enter(b)
	}
	byTime := slices.Clone(c.bookings)
	slices.SortStableFunc(byTime, func(a, b *booking) int { return cmp.Compare(a.start(), b.start()) })
	for _, b := range byTime {
		b.stretch, b.size = unbooked, c.bounds.of(b.job.Request)
	}
	c.advance(byTime)
	c.settled = false
}

var unbooked = stretch{instant{time: forever}, forever}

// advance moves each job in turn to its earliest time, and reports whether any moved.
// No new promise is made behind a job that can have none.
func (c *conservative) advance(list []*booking) (moved bool) {
	blocked := false
	for _, b := range list {
		if blocked && b.start() == forever {
			continue
		}
		moved = c.moveEarlier(b) || moved
		blocked = blocked || b.start() == forever
	}
	return moved
}

// moveEarlier gives a booking the earliest time at which it fits, and reports whether that is before its own.
func (c *conservative) moveEarlier(b *booking) bool {
	from := c.bounds.searchFrom(b.size, b.job)
	// The bounds do not cover a window that overlaps the job's own booking. Only for such a one must that be withdrawn.
	own := c.overlapFrom(b)
	if own != nil {
		if own.from < from.time {
			from = own.beginning()
		}
		c.withdraw(b)
	}
	first := c.plan.earliest(b.job.Request, b.job.Estimate, c.plan.at(from), b.start())
	b.size.remove(b.bound)
	b.bound = bound{b.job.Estimate, b.from}
	if first != nil {
		b.bound.instant = first.beginning()
	}
	b.size.add(b.bound)

	first, rects := c.plan.place(b.job, first, b.start())
	if first == nil {
		if own != nil {
			c.enter(b)
		}
		return false
	}
	from = first.beginning()
	if own == nil {
		c.withdraw(b)
	}
	c.moveTo(b, from, rects)
	return true
}

// overlapFrom returns a period before which no window begins that overlaps a job's booking. It is nil if there is no such window.
func (c *conservative) overlapFrom(b *booking) *period {
	if b.start() == forever || b.start() <= c.plan.first.from {
		return nil
	}
	b.from.near = c.plan.at(instant{b.start() - 1, b.from.near})
	if !c.plan.mayHold(b.job.Request, b.from.near) {
		return nil
	}
	return b.from.near.reachBack(b.job.Request.Cells(), b.start()-b.job.Estimate+1)
}

// moveTo enters a booking that has been withdrawn at another time, and tells the bounds what it has left free.
func (c *conservative) moveTo(b *booking, from instant, rects []Rect) {
	left, samePlace := b.stretch, slices.Equal(rects, b.rects)
	b.stretch, b.cells, b.rects = stretch{from, after(from.time, b.job.Estimate)}, max(area(rects), b.job.Request.Cells()), rects
	c.enter(b)
	if samePlace {
		left.from.time = max(left.from.time, b.to)
	}
	if left.from.time < left.to {
		c.bounds.noteFreed(left)
	}
}

func (c *conservative) bookArrivals(q *Queue) {
	known := len(c.bookings)
	for ; c.unseen < q.passed+len(q.waiting); c.unseen++ {
		job := q.waiting[c.unseen-q.passed].Job
		c.bookings = append(c.bookings, &booking{job: job, serial: c.unseen, stretch: unbooked, size: c.bounds.of(job.Request)})
	}
	if !slices.ContainsFunc(c.bookings[:known], func(b *booking) bool { return b.start() == forever }) {
		c.advance(c.bookings[known:])
	}
}

func (c *conservative) startDue(m Moment) {
	c.bookings = slices.DeleteFunc(c.bookings, func(b *booking) bool {
		started := b.start() == m.Now() && c.start(m, b)
		if started {
			c.running = append(c.running, b)
		}
		return started
	})
}

func (c *conservative) start(m Moment, b *booking) bool {
	if b.rects != nil {
		return m.q.startOn(b.serial, b.rects)
	}
	started := m.Start(Waiting{serial: b.serial})
	if area(m.q.running[b.job.ID].rects) != b.cells { // not what the timetable holds
		c.settled = false
	}
	return started
}
