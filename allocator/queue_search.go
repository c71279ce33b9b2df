package allocator

import "math/bits"

// A search looks in a timetable for a window, which is a time in which the same cells stay free for a job.
//
// Most of it asks only whether the job may fit. Cells that fail that test also fail it when fewer are free, so
// one failure rules out every window that holds the same periods. Only [search.place] asks the strategy for a place.
type search struct {
	*timetable
	queue *Queue
	// shapeTest is nil if nothing is known but that the job needs enough cells.
	shapeTest func(*Grid, Request) bool
	// common holds the cells that are free all through a window, and trial is the grid that the strategy sees.
	common, trial Grid
}

func newSearch(q *Queue) *search {
	_, countsOnly := q.strategy.(interface{ takesAnyCells() })
	s := &search{timetable: &timetable{countsOnly: countsOnly, empty: q.empty}, queue: q, shapeTest: q.monotoneTest()}
	s.common.copyFrom(q.empty, nil)
	s.reset(q.now)
	return s
}

// earliest returns the first period in which a window of a length may begin, or nil.
// It tries the periods from first on that begin before a time.
func (s *search) earliest(r Request, length int64, first *period, before int64) *period {
	need := r.Cells()
	// The periods from first up to last have enough cells, and last is in the window.
	for last := first; first != nil && first.from < before; {
		end := after(first.from, length)
		for last.free >= need && last.next != nil && last.next.from < end {
			last = last.next
		}
		blocker := last
		if last.free >= need {
			blocker = s.blocker(r, first, last)
		}
		if blocker == nil {
			return first
		}
		first = blocker.next
		if blocker == last {
			last = first
		}
	}
	return nil
}

// blocker returns a period such that a job cannot stay from it through last. It is nil if the
// job may stay from first through last, and common then holds the cells. Each period must have enough cells.
func (s *search) blocker(r Request, first, last *period) *period {
	if s.countsOnly {
		return nil
	}
	common := s.common.bits.words
	copy(common, last.words)
	for p, count, tested := last, 1, -1; ; p, count = p.prev, count+1 {
		free := 0
		for i, word := range p.words[:len(common)] {
			common[i] &= word
			free += bits.OnesCount64(common[i])
		}
		if free < r.Cells() {
			return p
		}
		s.common.free = free
		// The test of the shape is slow, so it is made only each time that the count has doubled.
		if s.shapeTest != nil && free != tested && (p == first || count&(count-1) == 0) {
			if !s.shapeTest(&s.common, r) {
				return p
			}
			tested = free
		}
		if p == first {
			return nil
		}
	}
}

// mayHold reports whether a job may fit in one period.
func (s *search) mayHold(r Request, p *period) bool {
	return p.free >= r.Cells() && s.blocker(r, p, p) == nil
}

// place is like earliest, but returns only a period in which the strategy does place the job, and that place.
func (s *search) place(job Job, first *period, before int64) (*period, []Rect) {
	for {
		first = s.earliest(job.Request, job.Estimate, first, before)
		if first == nil || s.countsOnly {
			return first, nil
		}
		if rects := s.placeInCommon(job.Request); rects != nil {
			return first, rects
		}
		first = first.next
	}
}

func (s *search) placeInCommon(r Request) []Rect {
	s.trial.copyFrom(s.empty, nil)
	_ = s.trial.Take(s.busyRuns()) // the runs are disjoint, and the grid is empty
	rects := s.queue.propose(&s.trial, r)
	if rects == nil {
		return nil
	}
	if err := takeFor(&s.trial, r, rects); err != nil {
		s.queue.fault = err
		return nil
	}
	return rects
}

// busyRuns lists the stretches of each row that are not in common.
func (s *search) busyRuns() (runs []Rect) {
	for y := range s.common.height {
		row, x := s.common.bits.row(y), 0
		for start, end := row.run(0, 1); start >= 0; start, end = row.run(end, 1) {
			if start > x {
				runs = append(runs, Rect{x, y, start - x, 1})
			}
			x = end
		}
		if x < s.common.width {
			runs = append(runs, Rect{x, y, s.common.width - x, 1})
		}
	}
	return runs
}
