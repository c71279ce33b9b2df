package heap

import "slices"

// An unbound cell holds these flags and the address of its newest hook. A hook is
// two words: a goal record or a waiting read's number, and the next hook's address.
// An import's cell has a second word, its slot in the import table.
const (
	exported Word = 1 << (Shift + iota)
	imported
	// lazy says that the hooks are to wake when somebody else waits for the variable.
	lazy
	// watched means nothing but that the cell is not plain, so that the interpreter leaves its binding to Bind.
	watched

	hookShift = 8
	flagMask  = 1<<hookShift - 1
)

// HookWords is the size of a hook.
const HookWords = 2

// IsImport reports whether a dereferenced Ref leads to an import.
func (h *Heap) IsImport(ref Word) bool { return h.Mem[ref>>Shift]&imported != 0 }

// Hook makes a sleeper, or a waiting read's number, wait on a dereferenced Ref.
func (h *Heap) Hook(ref, waiter Word) {
	if cell := h.Mem[ref>>Shift]; cell&lazy != 0 {
		h.wake(cell)
		h.Mem[ref>>Shift] = cell & flagMask &^ lazy
	}
	h.HookAt(h.Alloc(HookWords), ref, waiter)
}

// IsOrdinary reports whether a dereferenced Ref leads to a variable that is neither an import nor lazy.
func (h *Heap) IsOrdinary(ref Word) bool { return h.Mem[ref>>Shift]&(imported|lazy) == 0 }

// HookAt is Hook for an ordinary variable, with the hook's words at an address that the caller has allocated.
func (h *Heap) HookAt(at int, ref, waiter Word) {
	cell, hook := &h.Mem[ref>>Shift], h.Mem[at:at+HookWords:at+HookWords]
	hook[0], hook[1] = waiter, *cell>>hookShift<<Shift
	*cell = Word(at)<<hookShift | *cell&flagMask
}

// SoleHook gives the waiter in the hook on the cell of a Ref, if that is a variable with one hook and no flag.
// Otherwise it gives 0. It is quicker than OnlyWaiter, but a goal that it gives may have woken since.
func (h *Heap) SoleHook(ref Word) Word {
	cell := h.Mem[ref>>Shift]
	if hook := cell >> hookShift; cell&flagMask == TagUnbound && hook != 0 && h.Mem[hook+1] == 0 {
		return h.Mem[hook]
	}
	return 0
}

// NewLazyVar makes a variable that wakes a sleeper as soon as anything waits for it or binds it.
func (h *Heap) NewLazyVar(sleeper Word) Word {
	v := h.NewVar()
	h.Hook(v, sleeper)
	h.Mem[v>>Shift] |= lazy
	return v
}

// NewUnawaitedVar makes a variable that [Heap.IsLazy] tells a print not to wait for.
func (h *Heap) NewUnawaitedVar() Word {
	v := h.NewVar()
	h.Mem[v>>Shift] |= lazy
	return Blacken(v)
}

// WatchBinding sees that OnBind is called when the cell of a dereferenced Ref is bound.
func (h *Heap) WatchBinding(ref Word) { h.Mem[ref>>Shift] |= watched }

// Bind overwrites the cell of a dereferenced Ref, and wakes what waits on it.
func (h *Heap) Bind(ref, value Word) {
	if h.OnBind != nil {
		h.OnBind(ref, value)
	}
	cell := h.Mem[ref>>Shift]
	h.Mem[ref>>Shift] = value
	if cell&exported != 0 {
		value = h.Deref(value)
		if Is(value, TagRef) {
			h.MarkExported(value)
		}
	}
	if cell>>hookShift != 0 {
		h.wake(cell)
	}
}

// wake lists a cell's waiters, oldest first.
func (h *Heap) wake(cell Word) {
	first := len(h.Woken)
	for at := cell >> hookShift; at != 0; at = h.Mem[at+1] >> Shift {
		if waiter := h.Mem[at]; !IsPointer(waiter) || h.Rouse(waiter) {
			h.Woken = append(h.Woken, waiter)
		}
	}
	if len(h.Woken) > first+1 {
		slices.Reverse(h.Woken[first:])
	}
}

// OnlyWaiter gives the goal that sleeps on a dereferenced Ref, if that is a
// variable which nothing else waits for and no other cluster knows.
func (h *Heap) OnlyWaiter(ref Word) (goal Word, found bool) {
	if h.Mem[ref>>Shift]&(exported|imported|lazy) != 0 || !h.awaited(ref) {
		return 0, false
	}
	at := h.Mem[ref>>Shift] >> hookShift
	for next := h.Mem[at+1] >> Shift; next != 0; next = h.Mem[next+1] >> Shift {
		if waiter := h.Mem[next]; !IsPointer(waiter) || h.Asleep(waiter) {
			return 0, false
		}
	}
	return h.Mem[at], IsPointer(h.Mem[at])
}

// Sleepers lists the goals that sleep on a dereferenced Ref.
func (h *Heap) Sleepers(ref Word) (goals []Word) {
	for at := h.Mem[ref>>Shift] >> hookShift; at != 0; at = h.Mem[at+1] >> Shift {
		if waiter := h.Mem[at]; IsPointer(waiter) && h.Asleep(waiter) {
			goals = append(goals, waiter)
		}
	}
	return goals
}

// Asleep reports whether a goal record has yet to be woken.
func (h *Heap) Asleep(goal Word) bool { return ShapeOf(h.Mem[goal>>Shift]) == ShapeSleeper }

// sleeperMark is what a goal record's header gains while the goal sleeps.
const sleeperMark = Word(ShapeSleeper-ShapeGoal) << Shift

// Sleeping gives the header of a goal record that sleeps, from that of one that does not.
func Sleeping(header Word) Word { return header + sleeperMark }

// Rouse turns a sleeper into a goal, which makes its hooks void. It reports whether it was asleep.
func (h *Heap) Rouse(goal Word) bool {
	if !h.Asleep(goal) {
		return false
	}
	h.Mem[goal>>Shift] -= sleeperMark
	return true
}

// awaited reports whether anything still waits on a variable, and drops the void hooks that it passes.
func (h *Heap) awaited(ref Word) bool {
	cell := &h.Mem[ref>>Shift]
	for at := *cell >> hookShift; at != 0; at = *cell >> hookShift {
		if waiter := h.Mem[at]; !IsPointer(waiter) || h.Asleep(waiter) {
			return true
		}
		*cell = h.Mem[at+1]>>Shift<<hookShift | *cell&flagMask
	}
	return false
}
