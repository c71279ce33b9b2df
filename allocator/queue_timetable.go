package allocator

import "slices"

// A timetable says which cells will be free at each time to come. If the strategy
// takes any cells, it keeps only their number, and a job's place is chosen when it starts.
//
// It is a linked list, because one early end moves most bookings, and each move adds and drops periods in the middle.
type timetable struct {
	countsOnly bool
	empty      *Grid
	// first begins now. Each period lasts until the next, and neighbours differ.
	first   *period
	periods int
}

type period struct {
	from int64
	free int
	// next is nil for the last period. A period that has been dropped keeps prev.
	prev, next *period
	dropped    bool
	// words is the bitmap of the free cells, or nil if only their number is kept.
	words []uint64
}

func (p *period) beginning() instant { return instant{p.from, p} }

// reachBack returns the earliest period from which so many cells are free all the way to p. It stops at the one that holds a time.
func (p *period) reachBack(cells int, time int64) *period {
	for p.from > time && p.prev != nil && p.prev.free >= cells {
		p = p.prev
	}
	return p
}

// An instant is a time, with a period near it from which to look for it. That may be nil.
type instant struct {
	time int64
	near *period
}

// A stretch of time includes from, and not to.
type stretch struct {
	from instant
	to   int64
}

// after gives the time that is so long after start, or forever.
func after(start, length int64) int64 { return start + min(length, forever-start) }

// reset makes every cell free from now on. Earlier instants are no longer valid.
func (t *timetable) reset(now int64) {
	t.first, t.periods = &period{from: now, free: t.empty.free}, 1
	if !t.countsOnly {
		t.first.words = slices.Clone(t.empty.bits.words)
	}
}

func (t *timetable) forgetBefore(now int64) {
	first := t.first
	for first.next != nil && first.next.from <= now {
		first.free, first.words = first.next.free, first.next.words
		t.drop(first.next)
	}
	first.from = now
}

// at returns the period that holds an instant, or the first if the instant is past.
func (t *timetable) at(i instant) *period {
	p := i.near
	if p == nil || i.time <= t.first.from {
		p = t.first
	}
	for p.prev != nil && (p.dropped || p.from > i.time) {
		p = p.prev
	}
	for p.next != nil && p.next.from <= i.time {
		p = p.next
	}
	return p
}

// split makes a period begin at an instant, and returns it.
func (t *timetable) split(i instant) *period {
	before := t.at(i)
	if before.from >= i.time {
		return before
	}
	p := &period{from: i.time, free: before.free, prev: before, next: before.next, words: slices.Clone(before.words)}
	if p.next != nil {
		p.next.prev = p
	}
	before.next = p
	t.periods++
	return p
}

// join drops a period if it is like the one before.
func (t *timetable) join(p *period) {
	if p.prev != nil && p.free == p.prev.free && slices.Equal(p.words, p.prev.words) {
		t.drop(p)
	}
}

func (t *timetable) drop(p *period) {
	p.prev.next = p.next
	if p.next != nil {
		p.next.prev = p.prev
	}
	p.next, p.words, p.dropped = nil, nil, true
	t.periods--
}

// change adds to the number of free cells for a stretch, and turns those of rects from free to busy or back.
// It returns the stretch, made quick to find.
func (t *timetable) change(s stretch, cells int, rects []Rect) stretch {
	if s.to <= max(s.from.time, t.first.from) {
		return s
	}
	first := t.split(s.from)
	end := t.split(instant{s.to, first})
	for p := first; p != end; p = p.next {
		p.free += cells
		if !t.countsOnly {
			view := Grid{bits: bitmap{p.words, t.empty.bits.stride}}
			view.flip(rects...)
		}
	}
	t.join(end)
	t.join(first)
	s.from.near = first
	return s
}
