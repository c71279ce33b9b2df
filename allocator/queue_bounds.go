package allocator

import (
	"math"
	"slices"
)

// bounds spares a search the part of the timetable that earlier searches have found to be full.
//
// A search leaves a bound, such as "no window of 50 cycles for 4x2 begins before time 900". That also holds for
// longer jobs of the same size, and stays true as more cells are booked. Only freed cells can break it. So all frees
// go into a log, and the next search for 4x2 looks around those that are new to it, and then goes on from 900.
//
// One early end moves most bookings by a little, and each move frees a short stretch. With bounds, a job
// looks at the moves since the last job of its size, and not at the whole timetable.
type bounds struct {
	search *search
	sizes  map[Request]*sizeBounds
	// freed is the end of the log, and trimmed counts the entries before it.
	freed   []freed
	trimmed int
	// checkCost is how many periods a search passes in the time that it takes to look around one free.
	checkCost int
}

type freed struct {
	stretch
	// most is the greatest number of free cells in the stretch when it was last looked at. Often the next job to move takes them.
	most int
}

// sizeBounds holds what is known for the requests of one size.
type sizeBounds struct {
	// list is in rising order of both length and time.
	list []bound
	// The bounds hold for every window that touches neither these stretches nor those of the log from unread on.
	openings []stretch
	unread   int
}

// A bound says that no window of a length begins before a time.
type bound struct {
	length int64
	instant
}

func newBounds(s *search) *bounds {
	return &bounds{search: s, sizes: map[Request]*sizeBounds{}, checkCost: 12}
}

func (b *bounds) of(r Request) *sizeBounds {
	r = r.size()
	if b.search.countsOnly {
		r = Request{Count: r.Cells()}
	}
	size := b.sizes[r]
	if size == nil {
		size = new(sizeBounds)
		b.sizes[r] = size
	}
	return size
}

// forgetAll is for a timetable that has been reset. What [bounds.of] gave before is no longer valid.
func (b *bounds) forgetAll() {
	b.sizes, b.freed, b.trimmed = map[Request]*sizeBounds{}, nil, 0
}

func (b *bounds) noteFreed(s stretch) {
	if keep := b.search.periods; len(b.freed) > 2*keep {
		b.trimmed += len(b.freed) - keep
		b.freed = slices.Delete(b.freed, 0, len(b.freed)-keep)
	}
	b.freed = append(b.freed, freed{s, math.MaxInt})
}

// searchFrom returns an instant before which no window for a job begins. size must be that of the job.
func (b *bounds) searchFrom(size *sizeBounds, job Job) instant {
	b.readLog(size, job.Request.Cells())
	from := instant{}
	for _, known := range size.list {
		if known.length > job.Estimate {
			break
		}
		from = known.instant
	}
	size.openings = slices.DeleteFunc(size.openings, func(s stretch) bool { return !b.mayBreak(size, job.Request, s) })
	for _, s := range size.openings {
		if p := b.windowAt(s, job.Request, job.Estimate, from.time); p != nil {
			from = p.beginning()
		}
	}
	return from
}

// readLog adds the new frees to the openings. If a search from the start would be quicker, it drops all that is known.
func (b *bounds) readLog(size *sizeBounds, need int) {
	end := b.trimmed + len(b.freed)
	checks := 1 + end - size.unread + len(size.openings)
	if size.unread < b.trimmed || checks*b.checkCost > b.search.periods {
		size.list, size.openings, size.unread = size.list[:0], size.openings[:0], end
	}
	for i := size.unread - b.trimmed; i < len(b.freed); i++ {
		f := &b.freed[i]
		if f.most < need {
			continue
		}
		f.from.near, f.most = b.search.at(f.from), 0
		for p := f.from.near; p != nil && p.from < f.to; p = p.next {
			f.most = max(f.most, p.free)
		}
		if f.most >= need {
			size.openings = append(size.openings, f.stretch)
		}
	}
	size.unread = end
}

// mayBreak reports whether a window that touches a stretch may break a bound.
// If a short window does not fit, then no longer one does, so mostly one search is enough.
func (b *bounds) mayBreak(size *sizeBounds, r Request, s stretch) bool {
	for _, known := range size.list {
		if s.from.time-known.length >= known.time {
			continue
		}
		p := b.windowAt(s, r, known.length, size.list[len(size.list)-1].time)
		if p == nil || p.from < known.time {
			return p != nil
		}
	}
	return false
}

// windowAt returns a period in which a window begins before a time, and before which none begins that touches a stretch.
// It may be nil if no such window touches the stretch.
func (b *bounds) windowAt(s stretch, r Request, length, before int64) *period {
	earliest := s.from.time - length + 1
	if earliest >= before || s.to <= b.search.first.from {
		return nil
	}
	first := b.search.at(s.from)
	if first.free >= r.Cells() {
		first = first.reachBack(r.Cells(), earliest)
	}
	return b.search.earliest(r, length, first, min(s.to, before))
}

// add notes a bound, unless another says more, and drops those that say less.
func (size *sizeBounds) add(b bound) {
	shorter := 0
	for ; shorter < len(size.list) && size.list[shorter].length <= b.length; shorter++ {
		if size.list[shorter].time >= b.time {
			return
		}
	}
	weaker := shorter
	for weaker < len(size.list) && size.list[weaker].time <= b.time {
		weaker++
	}
	size.list = slices.Replace(size.list, shorter, weaker, b)
}

// remove drops a bound that no job needs any more, since the windows that break it would be kept as openings.
func (size *sizeBounds) remove(b bound) {
	size.list = slices.DeleteFunc(size.list, func(other bound) bool { return other.length == b.length && other.time == b.time })
}
