package engine

import "math/bits"

// reach is how many cycles ahead the wheel holds turns.
const reach = 1024

// A wheel is a timing wheel. It has a slot for each cycle of the near future, with a list of
// the actors that have a turn in that cycle. The lists are linked through the mailboxes.
type wheel struct {
	// used has a bit for each slot that holds a turn. That of the present cycle stays until the cycle is over.
	used  [reach / 64]uint64
	slots [reach]*Mailbox
	// end follows the last mailbox of every list, so that adding and removing need not test for nil.
	end Mailbox
}

// links are a mailbox's place in a list. from is the pointer that leads to it, or nil if it is in no list.
type links struct {
	next *Mailbox
	from **Mailbox
}

func (l *links) unlink() { *l.from, l.next.from, l.from = l.next, l.from, nil }

func slotOf(at int64) uint64 { return uint64(at) % reach }

func (w *wheel) init() {
	for i := range w.slots {
		w.slots[i] = &w.end
	}
}

// add puts an actor in the slot of its wake.
func (w *wheel) add(m *Mailbox) {
	slot := slotOf(m.wake)
	first := &w.slots[slot]
	m.next, m.from = *first, first
	m.next.from, *first = &m.next, m
	w.used[slot/64] |= 1 << (slot % 64)
}

// remove undoes add. Most turns that wait for credits are cancelled, so it sees to it that a cycle left empty is not played.
func (w *wheel) remove(m *Mailbox) {
	m.unlink()
	if w.first(m.wake) == &w.end {
		w.markEmpty(m.wake)
	}
}

func (w *wheel) markEmpty(at int64) { w.used[slotOf(at)/64] &^= 1 << (slotOf(at) % 64) }

// first returns the first actor that has a turn in cycle at, or the end.
func (w *wheel) first(at int64) *Mailbox { return w.slots[slotOf(at)] }

// next returns the first cycle from now that has a turn, or Never. It need not look at cycles from end on.
func (w *wheel) next(now, end int64) int64 {
	for at := now; at < min(now+reach, end); at = at | 63 + 1 {
		slot := slotOf(at)
		if rest := w.used[slot/64] >> (slot % 64); rest != 0 {
			return at + int64(bits.TrailingZeros64(rest))
		}
	}
	return Never
}
