// Package heap is the memory of one KL1 task on one cluster: tagged words with a
// multiple reference bit, variables that goals can sleep on, unification and a
// copying collector.
//
// Nothing outside the package may depend on an address, or on when the host
// collects: both change with the implementation, and results must not.
package heap

import "github.com/kumiko/kumiko/kl1msg"

// Word is three bits of tag, the multiple reference bit, and an integer, an atom or an address.
type Word = kl1msg.Ptr

// The tags. Those of pointers have bit 2 set.
const (
	TagInt Word = iota
	TagAtom
	// TagUnbound is the content of a variable's or an import's cell.
	TagUnbound
	// TagHeader begins a Struct or an Object.
	TagHeader
	// TagRef points to a cell, bound or not.
	TagRef
	// TagList points to two words.
	TagList
	TagStruct
	TagObject

	TagMask Word = 7
	// Black is the multiple reference bit.
	Black Word = 8
	// Shift is the number of bits below the payload.
	Shift = 4
)

// Shape is the kind of thing that a header begins.
type Shape uint8

// The shapes. A header also has a size and, for a struct or goal, a name.
const (
	ShapeStruct Shape = iota
	ShapeVector
	// ShapeCode holds a predicate's number, or -1 for a whole module, and a module's.
	ShapeCode
	// ShapeGoal and ShapeSleeper are goal records, named by predicate.
	ShapeGoal
	ShapeSleeper
	// ShapeBookmark holds the places that a sleeping goal's guards have reached in its arguments. Its words are not paths.
	ShapeBookmark
	// ShapeString, whose size is in bytes, and ShapeFloat hold raw bits.
	ShapeString
	ShapeFloat
)

// inTree is the bit of a header whose body is outside the heap: see [tree].
const inTree Word = 8 << Shift

// isPlainVector reports whether a header begins a vector whose elements follow it.
func isPlainVector(header Word) bool { return header&(15<<Shift) == Word(ShapeVector)<<Shift }

// MaxSize is the most elements of a vector, or bytes of a string.
const MaxSize = 1<<28 - 1

// NameBits is the width of a header's name.
const NameBits = 28

// Int makes an integer, which must fit.
func Int(n int64) Word { return Word(n << Shift) }

// IntOf is the value of an integer.
func IntOf(w Word) int64 { return int64(w) >> Shift }

// Is reports whether w has that tag.
func Is(w, tag Word) bool { return w&TagMask == tag }

// IsPointer reports whether w is neither an integer nor an atom.
func IsPointer(w Word) bool { return w&TagRef != 0 }

// Pointer makes a white pointer.
func Pointer(address int, tag Word) Word { return Word(address)<<Shift | tag }

// Address is where a pointer leads.
func Address(w Word) int { return int(w >> Shift) }

// Blacken sets the bit of a pointer, and leaves other words as they are.
func Blacken(w Word) Word { return w | w<<1&Black }

// Through gives w as seen by way of the pointer path: black if that is.
func Through(path, w Word) Word { return w | path&(w<<1)&Black }

// Header makes the first word of a struct or an object.
func Header(shape Shape, size, name int) Word {
	return Word(name)<<36 | Word(size)<<8 | Word(shape)<<Shift | TagHeader
}

// ShapeOf is a header's shape.
func ShapeOf(header Word) Shape { return Shape(header >> Shift & 7) }

// SizeOf is a header's size.
func SizeOf(header Word) int { return int(header >> 8 & MaxSize) }

// NameOf is a header's atom or predicate number.
func NameOf(header Word) int { return int(header >> 36) }

// bodyWords is the length of the body that a header describes.
func bodyWords(header Word) int {
	if ShapeOf(header) == ShapeString {
		return (SizeOf(header) + 7) / 8
	}
	return SizeOf(header)
}
