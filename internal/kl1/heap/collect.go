package heap

// forwarded replaces the first word of something that has been copied.
const forwarded = TagHeader | Black

// Collect copies what roots and the site's tables reach, and gives its size in words.
//
// A releasing collection is the simulated machine's: imports that it does not
// reach are released. Any other only saves host memory, and nothing can tell that it ran.
func (h *Heap) Collect(releasing bool, roots func(visit func(*Word))) (live int) {
	return h.collect(releasing, roots, func(c *copier) { h.resize(c.top - h.base + h.trees.hostWords) })
}

// CollectAndShrink is a releasing collection that gives back all the host memory it can.
// The words that weak visits keep nothing alive, and become 0 if nothing else leads to their data.
func (h *Heap) CollectAndShrink(roots, weak func(visit func(*Word))) (live int) {
	return h.collect(true, roots, func(c *copier) {
		weak(func(w *Word) {
			moved, reached := c.moved(*w)
			if !reached {
				moved = 0
			}
			*w = moved
		})
		h.Soft, h.spare = h.Top+h.nursery, nil
		h.grow(h.Soft + h.reserve)
	})
}

func (h *Heap) collect(releasing bool, roots func(visit func(*Word)), finish func(*copier)) (live int) {
	h.Site.PrepareCollection(releasing)
	if len(h.spare) < h.Top {
		h.spare = nil // Let the host take the old one back first.
		h.spare = make([]Word, len(h.Mem))
		copy(h.spare, h.Mem[:h.base])
	}
	c := copier{from: h.Mem, to: h.spare, base: h.base, top: h.base, trees: &h.trees, oldTrees: h.trees.numbered}
	c.keepsBound = h.KeepsBound && !releasing
	h.trees.numbered, h.trees.hostWords = nil, 0
	h.trees.collections++
	visit := func(w *Word) { *w = c.copy(*w) }
	roots(visit)
	h.Site.Roots(visit)
	h.Site.Pins(releasing, visit)
	c.scan()

	live = c.top - h.base + c.outside
	h.Mem, h.spare, h.Top = c.to, c.from, c.top
	if releasing {
		h.Words = int64(live)
	}
	finish(&c)
	h.Site.Sweep(releasing, c.moved)
	for _, track := range h.trackers {
		track(c.moved)
	}
	return live
}

// Track has f called after each collection, with a function that finds where a cell or a record has gone, if it lives.
func (h *Heap) Track(f func(moved func(Word) (Word, bool))) { h.trackers = append(h.trackers, f) }

// resize leaves room in proportion to the work of a collection, so that collecting takes a bounded share of the time.
func (h *Heap) resize(live int) {
	const large = 1 << 21
	work := live + h.Site.Rows()
	room := max(min(2*(h.Soft-h.base), h.nursery), work+min(2*work, large))
	if h.Full > 0 {
		room = int(min(int64(room), max(h.Full-h.Words, int64(work/8))+int64(h.nursery)))
	}
	h.Soft = h.Top + room
	if need := h.Soft + h.reserve; need > len(h.Mem) {
		h.spare = nil
		h.grow(need + room/4)
	}
}

// HostWords is the memory that the heap takes on the host.
func (h *Heap) HostWords() int { return 2*len(h.Mem) + h.trees.hostWords }

type copier struct {
	from, to  []Word
	base, top int
	trees     *trees
	oldTrees  []*tree
	// outside counts the words that the simulated machine has in its heap and the host in trees.
	outside int
	// keepsBound says that a path through bound variables is not shortened.
	keepsBound bool
}

func (c *copier) moved(w Word) (Word, bool) {
	first := c.from[w>>Shift]
	return first&^15 | w&15, first&15 == forwarded
}

func (c *copier) copy(w Word) Word {
	if Is(w, TagRef) && !c.keepsBound {
		w = c.shorten(w)
	}
	at := Address(w)
	if !IsPointer(w) || at < c.base {
		return w
	}
	if moved, done := c.moved(w); done {
		return moved
	}
	first, n := c.from[at], 2
	switch {
	case w&TagStruct == TagStruct && first&inTree == 0:
		n = 1 + bodyWords(first)
	case Is(w, TagRef) && (first&imported == 0 || !Is(first, TagUnbound)):
		n = 1
	}
	to := c.top
	c.top += n
	for i, word := range c.from[at : at+n] {
		c.to[to+i] = word
	}
	c.from[at] = Pointer(to, forwarded)
	return Pointer(to, w&15)
}

// bound gives the content of a Ref's cell, unless that is unbound or has moved.
func (c *copier) bound(w Word) (Word, bool) {
	if !Is(w, TagRef) {
		return 0, false
	}
	next := c.from[w>>Shift]
	return next, next&TagHeader != TagUnbound && next&TagHeader != TagHeader || IsPointer(next)
}

// shorten skips bound variables. It points each of them at the end too, or
// many paths into one long chain would take quadratic time.
func (c *copier) shorten(w Word) Word {
	end, length, lastBlack := w, 0, -1
	for next, more := c.bound(end); more; next, more = c.bound(end) {
		if next&Black != 0 {
			lastBlack = length
		}
		end, length = next, length+1
	}
	for i, at := 0, w; i < length-1; i++ {
		cell := &c.from[at>>Shift]
		at, *cell = *cell, end
		if i <= lastBlack {
			*cell = Blacken(end)
		}
	}
	if lastBlack >= 0 {
		return Blacken(end)
	}
	return Through(w, end)
}

func (c *copier) scan() {
	for at := c.base; at < c.top; at++ {
		switch w := c.to[at]; {
		case IsPointer(w):
			c.to[at] = c.copy(w)
		case Is(w, TagUnbound) && w>>hookShift != 0:
			c.to[at] = c.copyHooks(w)
		case Is(w, TagHeader) && w&inTree != 0:
			at++
			c.to[at] = c.scanTree(c.to[at], bodyWords(w))
		case Is(w, TagHeader) && ShapeOf(w) >= ShapeString:
			at += bodyWords(w)
		}
	}
}

// copyHooks leaves out the hooks of goals that have woken. The scan reaches the copies later.
func (c *copier) copyHooks(cell Word) Word {
	first, last := 0, 0
	for at := cell >> hookShift; at != 0; at = c.from[at+1] >> Shift {
		waiter := c.from[at]
		if IsPointer(waiter) && ShapeOf(c.header(waiter)) != ShapeSleeper {
			continue
		}
		if last == 0 {
			first = c.top
		} else {
			c.to[last+1] = Int(int64(c.top))
		}
		last = c.top
		c.to[last], c.to[last+1] = waiter, 0
		c.top += HookWords
	}
	return Word(first)<<hookShift | cell&flagMask
}

func (c *copier) header(w Word) Word {
	if moved, done := c.moved(w); done {
		return c.to[moved>>Shift]
	}
	return c.from[w>>Shift]
}
