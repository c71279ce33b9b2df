package vm

import (
	"slices"

	"github.com/kumiko/kumiko/kl1msg"
	"github.com/kumiko/kumiko/kl1msg/counts"
)

// lock knows the times for which PEs hold it, which are all equally long. A step is atomic, so some lie ahead of the other PEs.
type lock struct {
	// ends holds the cycles in which they end, in order. Some may be over. free is the last of them.
	ends []int64
	free int64
}

// take spins from cycle at until the lock is free for that long, and gives the cycle in which it got it.
// No later call comes before now.
func (l *lock) take(now, at, cycles int64, costs *Costs, n *counts.Lock) int64 {
	n.Calls++
	if l.takeLast(at, cycles) {
		return at
	}
	return l.spin(now, at, cycles, costs, n)
}

// takeLast takes the lock if no other PE holds it from cycle at on, and if the list has room. It reports whether it did.
func (l *lock) takeLast(at, cycles int64) bool {
	last := len(l.ends)
	if at < l.free || last >= cap(l.ends) {
		return false
	}
	l.ends, l.free = l.ends[:last+1], at+cycles
	l.ends[last] = l.free
	return true
}

// spin is take for any case.
func (l *lock) spin(now, at, cycles int64, costs *Costs, n *counts.Lock) int64 {
	if len(l.ends) == cap(l.ends) {
		l.forget(now)
	}
	ends := l.ends
	place := len(ends)
	for place > 0 && ends[place-1] > at {
		place--
	}
	failures, try := 0, max(costs.LockTry, 1)
	for _, end := range ends[place:] {
		if at+cycles <= end-cycles {
			break
		}
		if at < end && failures == 0 {
			n.First++
			at, failures = at+try, 1
		}
		if at < end && failures == 1 {
			n.Second++
			at, failures = at+costs.LockDelay, 2
		}
		if at < end {
			tries := (end - at + try - 1) / try
			n.Later += tries
			at += tries * try
		}
		place++
	}
	l.ends = l.ends[:len(ends)+1]
	end := at + cycles
	for i := place; i < len(ends); i++ {
		ends[i], end = end, ends[i]
	}
	l.ends[len(ends)], l.free = end, end
	return at
}

// forget drops the times that are over, and makes room for more.
func (l *lock) forget(now int64) {
	const spare = 32
	over := len(l.ends)
	for over > 0 && l.ends[over-1] > now {
		over--
	}
	left := copy(l.ends, l.ends[over:])
	l.ends = slices.Grow(l.ends[:left], left+spare)
}

// switchTo changes a PE's foster parent, which locks the old record and the new.
// It spells out take, which Go does not inline.
func (gs *goalStore) switchTo(p *pe, to *fosterParent) {
	stats, costs, hold := gs.meter.stats, gs.costs, gs.costs.RecordHold
	stats.Switches++
	stats.Locks.Record.Calls += 2
	at, old, next := gs.pes.clock, gs.fosters.lockOf(p.foster), gs.fosters.lockOf(to)
	p.foster = to
	if !old.takeLast(at, hold) {
		at = old.spin(p.clock, at, hold, costs, &stats.Locks.Record)
	}
	at += hold
	if !next.takeLast(at, hold) {
		at = next.spin(p.clock, at, hold, costs, &stats.Locks.Record)
	}
	gs.pes.clock = at + max(costs.Switch-hold, hold)
}

// lockOf gives the lock of a foster parent's record. nil stands for the initial one.
func (ft *fosterTable) lockOf(fp *fosterParent) *lock {
	if fp == nil {
		return &ft.initialLock
	}
	return &fp.lock
}

// findFoster pays for a message's way to its foster parent. A throw or a unification
// looks in the table. A control message takes the three switches that TM-1320 counts
// for one: to the initial foster parent, to the one addressed, and back.
func (c *Cluster) findFoster(p *pe, m *kl1msg.Message) {
	began := c.pes.clock
	switch {
	case m.Type.BringsWork():
		// The time for which it is held is part of the cost of receiving.
		c.pes.clock = c.fosters.tableLock.take(p.clock, c.pes.clock, c.costs.TableHold, c.costs, &c.meter.stats.Locks.Table)
	case m.Type.Control():
		var addressed *fosterParent
		if f := c.site.Addressee(m); f != nil {
			addressed = c.fosters.of(f)
		}
		for _, fp := range [...]*fosterParent{nil, addressed, p.foster} {
			c.goals.switchTo(p, fp)
		}
	}
	c.meter.stats.Time.Messaging += c.pes.clock - began
}
