package vm

import (
	"math"

	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
)

var vectorOfName = compile.Named("generic", "vector_of", 2)

// vectorBuiltins read and update vectors and strings. A white one is updated in place.
func vectorBuiltins() []builtin {
	return []builtin{
		inGuard("vector", "io", func(it *interpreter, a []word) fault { return it.sizeOf(a, heap.ShapeVector) }),
		inGuard("string", "ioo", func(it *interpreter, a []word) fault {
			a[2] = heap.Int(8)
			return it.sizeOf(a, heap.ShapeString)
		}),
		inGuard("vector_element", "s0e", (*interpreter).vectorElement),
		inGuard("string_element", "iio", (*interpreter).stringElement),
		guardIn(compile.Host, "byte", "i", func(_ *interpreter, a []word) fault { return holds(isByte(a[0])) }),
		inBody("generic", "new_vector", "li", (*interpreter).newVector, vectorOfName),
		inBody("", "vector_element", "iio", (*interpreter).takeElement),
		inBody("generic", "element", "iio", func(it *interpreter, a []word) fault {
			if it.heap.Has(a[0], heap.ShapeString) {
				return it.stringElement(a)
			}
			return it.takeElement(a)
		}),
		inBody("", "set_vector_element", "iilo", (*interpreter).setElement),
		inBody("generic", "set_element", "iilo", (*interpreter).setElement),
		inBody("", "set_vector_element", "iiolo", (*interpreter).swapElement),
		inBody("generic", "set_element", "iiolo", (*interpreter).swapElement),
	}
}

func isByte(w word) bool {
	return allIntegers(w) && 0 <= heap.IntOf(w) && heap.IntOf(w) <= math.MaxUint8
}

func (it *interpreter) sizeOf(a []word, shape heap.Shape) fault {
	if !it.heap.Has(a[0], shape) {
		return illegalInput
	}
	a[1] = heap.Int(int64(it.heap.Size(a[0])))
	return ok
}

// indexIn checks that a[0] has that shape, and that a[1] is an index of it.
func (it *interpreter) indexIn(a []word, shape heap.Shape) (int, fault) {
	if !it.heap.Has(a[0], shape) {
		return 0, illegalInput
	}
	return index(a[1], it.heap.Size(a[0]))
}

func (it *interpreter) vectorElement(a []word) fault {
	i, f := it.indexIn(a, heap.ShapeVector)
	if f == ok {
		a[2] = it.heap.Element(a[0], i)
	}
	return f
}

func (it *interpreter) stringElement(a []word) fault {
	i, f := it.indexIn(a, heap.ShapeString)
	if f == ok {
		a[2] = heap.Int(int64(it.heap.Byte(a[0], i)))
	}
	return f
}

// takeElement gives one element of a vector and drops the rest.
func (it *interpreter) takeElement(a []word) fault {
	f := it.vectorElement(a)
	if f == ok && a[0]&heap.Black == 0 {
		it.heap.SetSlot(a[0], int(heap.IntOf(a[1])), 0)
		it.heap.Discard(a[0], it.cause())
	}
	return f
}

// replace gives a vector or string with one element changed, and the element that was there.
func (it *interpreter) replace(a []word, element word) (changed, old word, f fault) {
	h := it.heap
	if slot := h.PlainSlot(a[0], a[1]); slot != nil && a[0]&heap.Black == 0 {
		old, *slot = *slot, element
		return a[0], old, ok
	}
	if !h.Has(a[0], heap.ShapeString) {
		i, f := it.indexIn(a, heap.ShapeVector)
		if f == ok {
			changed = h.Own(a[0])
			old = h.Slot(changed, i)
			h.SetSlot(changed, i, element)
		}
		return changed, old, f
	}
	i, f := it.indexIn(a, heap.ShapeString)
	element = h.Deref(element)
	switch {
	case f != ok:
	case heap.Is(element, heap.TagRef):
		f = it.waitFor(element)
	case !allIntegers(element):
		f = illegalInput
	case !isByte(element):
		f = outOfBounds
	default:
		changed, old = h.Own(a[0]), heap.Int(int64(h.Byte(a[0], i)))
		h.SetByte(changed, i, byte(heap.IntOf(element)))
	}
	return changed, old, f
}

func (it *interpreter) setElement(a []word) (f fault) {
	var old word
	a[3], old, f = it.replace(a, a[2])
	it.heap.Discard(old, it.cause())
	return f
}

func (it *interpreter) swapElement(a []word) (f fault) {
	a[4], a[2], f = it.replace(a, a[3])
	return f
}

func (it *interpreter) newVector(a []word) fault {
	switch size := heap.IntOf(a[1]); {
	case a[1] == heap.Nil || heap.Is(a[1], heap.TagList):
		return it.become(vectorOfName, a...)
	case !allIntegers(a[1]) || size < 0:
		return illegalInput
	case !it.memory.hasRoom(size):
		return postponed
	}
	it.unify(a[0], it.heap.New(heap.Header(heap.ShapeVector, int(heap.IntOf(a[1])), 0)), it.cause())
	return ok
}
