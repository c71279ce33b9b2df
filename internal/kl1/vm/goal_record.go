package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
)

// A goal record is a header that names the predicate, a meta word and the
// arguments. The meta word is an integer: the foster parent's number above the priority.
// If it has the bit hasBookmark, a bookmark follows the arguments.
const (
	priorityBits      = 27
	maxPriority       = 1<<priorityBits - 1
	hasBookmark  word = 1 << 62
)

func withPriority(meta word, priority int32) word {
	return meta&^heap.Int(maxPriority) | heap.Int(int64(priority))
}

func priorityIn(meta word) int32 { return int32(heap.IntOf(meta) & maxPriority) }

func fosterNumber(meta word) int64 { return heap.IntOf(meta&^hasBookmark) >> priorityBits }

// record is a goal record taken apart. args is valid until the heap next allocates.
type record struct {
	predicate int32
	meta      word
	args      []word
	bookmark  word
}

func (b *base) open(goal word) record {
	words := b.heap.Mem[heap.Address(goal):]
	predicate, _ := b.prog.goalNames.split(words[0])
	r := record{predicate, words[1], words[compile.GoalWords : 1+heap.SizeOf(words[0])], 0}
	if last := len(r.args) - 1; r.meta&hasBookmark != 0 {
		r.meta, r.args, r.bookmark = r.meta&^hasBookmark, r.args[:last], r.args[last]
	}
	return r
}

// arityIn gives the number of arguments of a goal record with that header, if it has no bookmark.
func arityIn(header word) int { return 1 + heap.SizeOf(header) - compile.GoalWords }

// newRecord gives the goal the caller of the running one.
func (b *base) newRecord(shape heap.Shape, r *record) word {
	length := compile.GoalWords + len(r.args)
	if r.bookmark != 0 {
		length++
	}
	at := b.heap.Alloc(length)
	words := b.heap.Mem[at : at+length]
	words[0], words[1] = heap.Header(shape, length-1, int(r.predicate)|int(b.pes.caller)), r.meta
	for i, arg := range r.args {
		words[compile.GoalWords+i] = arg
	}
	if r.bookmark != 0 {
		words[1], words[length-1] = r.meta|hasBookmark, r.bookmark
	}
	return heap.Pointer(at, heap.TagObject)
}

func visitEach(words []word, visit func(*word)) {
	for i := range words {
		visit(&words[i])
	}
}
