package heap

import (
	"github.com/kumiko/kumiko/kl1msg"
)

// Unify unifies two terms for a goal of f, consuming both paths. On a mismatch
// it gives the two parts that differ.
func (h *Heap) Unify(f *kl1msg.Foster, a, b Word, cause kl1msg.Cause) (left, right Word, ok bool) {
	a, b = h.Deref(a), h.Deref(b)
	if Is(a, TagRef) || Is(b, TagRef) {
		h.unifyCell(f, a, b, cause)
		return 0, 0, true
	}
	h.pairs.Begin(a, b)
	walk := pairWalk{h: h, todo: &h.pairs}
	for a, b, more := h.pairs.Pop(h); more; a, b, more = walk.next() {
		if Is(a, TagRef) || Is(b, TagRef) {
			h.unifyCell(f, a, b, cause)
		} else if !walk.open(a, b) {
			return a, b, false
		}
	}
	return 0, 0, true
}

func (h *Heap) unifyCell(f *kl1msg.Foster, a, b Word, cause kl1msg.Cause) {
	if !Is(a, TagRef) {
		a, b = b, a
	}
	switch both := Is(b, TagRef); {
	case h.IsImport(a) || both && h.IsImport(b):
		h.Site.Unify(f, a, b, cause)
		return
	case !both:
	case a|Black == b|Black:
		return
	case h.ties(b) < h.ties(a):
		a, b = b, a
	}
	h.Bind(a, Through(a, b))
}

// ties ranks how much binding a variable would disturb.
func (h *Heap) ties(ref Word) int {
	switch {
	case h.awaited(ref):
		return 2
	case h.Mem[ref>>Shift]&exported != 0:
		return 1
	default:
		return 0
	}
}
