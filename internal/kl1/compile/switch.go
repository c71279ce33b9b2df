package compile

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/kumiko/kumiko/internal/kl1/heap"
)

// Table is the choice of a Switch. A key is an integer, an atom, a header or heap.TagList.
//
// It is a hash table with linear probing, which the interpreter can inline.
type Table struct {
	// slots is at least half empty, and its length is a power of two.
	slots []slot
	shift uint8
}

// A slot is empty if its target is 0. No case begins there, since the Switch comes first.
type slot struct {
	key    heap.Word
	target int32
}

func newTable(targets map[heap.Word]int32) Table {
	width := bits.Len(uint(len(targets))) + 1
	t := Table{make([]slot, 1<<width), uint8(64 - width)}
	for _, key := range slices.Sorted(maps.Keys(targets)) {
		*t.find(key) = slot{key, targets[key]}
	}
	return t
}

// Target gives the place in the code for a key, or 0 if there is none.
func (t *Table) Target(key heap.Word) int32 { return t.find(key).target }

// find gives the slot that has a key, or else the empty one that would get it.
func (t *Table) find(key heap.Word) *slot {
	const goldenRatio = 0x9e3779b97f4a7c15
	for i := int(key * goldenRatio >> (t.shift % 64)); ; i = (i + 1) & (len(t.slots) - 1) {
		if s := &t.slots[i]; s.key == key || s.target == 0 {
			return s
		}
	}
}
