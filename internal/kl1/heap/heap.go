package heap

import (
	"iter"
	"math"

	"github.com/kumiko/kumiko/kl1msg"
)

// Heap is one cluster's memory. The interpreter uses the exported fields directly.
type Heap struct {
	Mem []Word
	// Top is the first free word. While it is at most Soft, the reserve is free too.
	Top, Soft int
	// Words counts what the simulated machine has allocated, and holds, since it last collected.
	Words int64
	// Full, if set, is the value of Words at which the owner collects anyway, so that more room would be wasted.
	Full int64
	// Woken lists the goal records, and as integers the site's waiting reads,
	// whose variables have been bound. The owner empties it.
	Woken []Word
	// Steps counts the pairs of cells that unifications and comparisons have visited.
	Steps int64
	// MayHoldNaN says that the program computes with floats, so that a guard must look into a term to see if it equals itself.
	MayHoldNaN bool
	Atoms      *Atoms
	// Site is the protocol state that this heap's imports belong to.
	Site *kl1msg.Site
	// KeepsBound makes the host's collections keep the cells of bound variables, while anything points at them.
	KeepsBound bool
	// OnBind, if set, is called before Bind binds a cell.
	OnBind func(ref, value Word)

	// base is where the constants end. They never move.
	base             int
	reserve, nursery int
	spare            []Word
	paths            []Word
	pairs            Pairs
	trees            trees
	trackers         []func(moved func(Word) (Word, bool))
}

// Image is what a compiler leaves for every cluster's heap to start from.
type Image struct {
	Atoms     *Atoms
	Constants []Word
}

// NewBuilder makes a heap for constants, whose Image is taken when it is done.
func NewBuilder() *Heap {
	// Address 0 means "no hook".
	return &Heap{Mem: make([]Word, 64), Top: 1, Atoms: NewAtoms()}
}

// Image gives all that a builder holds.
func (h *Heap) Image() Image { return Image{h.Atoms, h.Mem[:h.Top]} }

// Init starts a heap. reserve is the most that the owner takes without asking,
// and nursery how far the heap grows just to make the host collect less often.
func (h *Heap) Init(image Image, reserve, nursery int) {
	h.InitWithRoom(image, 512, reserve, nursery)
}

// InitWithRoom is Init for an owner that knows how many words it is likely to need.
func (h *Heap) InitWithRoom(image Image, firstRoom, reserve, nursery int) {
	base := len(image.Constants)
	reserve += BlockWords
	*h = Heap{
		Mem: make([]Word, base+firstRoom+reserve), Top: base, Soft: base + firstRoom,
		Atoms: image.Atoms.extend(), base: base, reserve: reserve, nursery: nursery,
	}
	copy(h.Mem, image.Constants)
}

// Alloc gives the address of n words, which the caller fills. It never collects, but may replace Mem.
func (h *Heap) Alloc(n int) int {
	at := h.Top
	h.Top += n
	h.Words += int64(n)
	if h.Top+h.reserve > len(h.Mem) {
		h.grow(h.Top + h.Top/4 + h.reserve)
	}
	return at
}

func (h *Heap) grow(length int) {
	mem := make([]Word, length)
	copy(mem, h.Mem[:min(h.Top, len(h.Mem))])
	h.Mem = mem
}

// Deref follows bound variables. The result is a Ref only if its cell is unbound.
func (h *Heap) Deref(w Word) Word {
	black := Word(0)
	for w&TagMask == TagRef {
		next := h.Mem[w>>Shift]
		if next&TagMask == TagUnbound {
			break
		}
		w, black = next, black|w
	}
	if black&Black != 0 {
		return Blacken(w)
	}
	return w
}

// NewVar makes a variable, for two white paths.
func (h *Heap) NewVar() Word {
	at := h.Alloc(1)
	h.Mem[at] = TagUnbound
	return Pointer(at, TagRef)
}

// NewList makes a list cell.
func (h *Heap) NewList(head, tail Word) Word {
	at := h.Alloc(2)
	h.Mem[at], h.Mem[at+1] = head, tail
	return Pointer(at, TagList)
}

// NewListOf makes a whole list.
func (h *Heap) NewListOf(elements []Word) Word {
	list := Nil
	for i := len(elements) - 1; i >= 0; i-- {
		list = h.NewList(elements[i], list)
	}
	return list
}

// New makes a struct or an object from its header and the first words of its body. The rest are 0.
func (h *Heap) New(header Word, body ...Word) Word {
	n := bodyWords(header)
	at := h.Alloc(1 + n)
	h.Mem[at] = header
	filled := copy(h.Mem[at+1:at+1+n], body)
	clear(h.Mem[at+1+filled : at+1+n])
	if ShapeOf(header) == ShapeStruct {
		return Pointer(at, TagStruct)
	}
	return Pointer(at, TagObject)
}

// NewStruct makes name(args...), or gives the atom if there are none.
func (h *Heap) NewStruct(name Word, args ...Word) Word {
	if len(args) == 0 {
		return name
	}
	return h.New(Header(ShapeStruct, len(args), Address(name)), args...)
}

// NewVector makes a vector.
func (h *Heap) NewVector(elements ...Word) Word {
	return h.New(Header(ShapeVector, len(elements), 0), elements...)
}

// NewFloat makes a float.
func (h *Heap) NewFloat(f float64) Word {
	return h.New(Header(ShapeFloat, 1, 0), Word(math.Float64bits(f)))
}

// NewCode makes the code value of a predicate, or with -1 of its whole module.
func (h *Heap) NewCode(predicate, module int32) Word {
	return h.New(Header(ShapeCode, 2, 0), Int(int64(predicate)), Int(int64(module)))
}

// NewString makes a string.
func (h *Heap) NewString(text string) Word {
	s := h.New(Header(ShapeString, len(text), 0))
	body := h.Slots(s)
	for i := range len(text) {
		body[i/8] |= Word(text[i]) << (i % 8 * 8)
	}
	return s
}

// Has reports whether a dereferenced word is a struct or an object of that shape.
func (h *Heap) Has(w Word, shape Shape) bool {
	return w&TagStruct == TagStruct && ShapeOf(h.Mem[w>>Shift]) == shape
}

// Size is the arity of a struct, or the length of a vector or string.
func (h *Heap) Size(w Word) int { return SizeOf(h.Mem[w>>Shift]) }

// Functor is the name of a struct.
func (h *Heap) Functor(w Word) Word { return Pointer(NameOf(h.Mem[w>>Shift]), TagAtom) }

// HeaderOf is the header of a struct or an object.
func (h *Heap) HeaderOf(w Word) Word { return h.Mem[w>>Shift] &^ inTree }

// Length is the number of elements of a list cell, struct or vector.
func (h *Heap) Length(w Word) int {
	if Is(w, TagList) {
		return 2
	}
	return h.Size(w)
}

// Slot gives word i of a list cell, struct or object, with its own bit and not w's.
func (h *Heap) Slot(w Word, i int) Word {
	at := Address(w)
	switch {
	case Is(w, TagList):
		return h.Mem[at+i]
	case h.Mem[at]&inTree != 0:
		return h.treeOf(w).get(i)
	}
	return h.Mem[at+1+i]
}

// PlainSlot gives the place of an element of a vector. It gives nil unless both words
// are dereferenced, the index is within the vector, and the elements are in the heap.
func (h *Heap) PlainSlot(vector, index Word) *Word {
	if vector&TagMask != TagObject || index&TagMask != TagInt {
		return nil
	}
	header := h.Mem[vector>>Shift]
	if !isPlainVector(header) || index>>Shift >= Word(SizeOf(header)) {
		return nil
	}
	return &h.Mem[vector>>Shift+1+index>>Shift]
}

// SetSlot changes word i of a list cell, struct or object in place.
func (h *Heap) SetSlot(w Word, i int, slot Word) {
	switch at := Address(w); {
	case Is(w, TagList):
		h.Mem[at+i] = slot
	case h.Mem[at]&inTree != 0:
		h.trees.set(h.treeOf(w), i, slot)
	default:
		h.Mem[at+1+i] = slot
	}
}

// Slots gives all those words, in place. The slice is valid until the next Alloc.
// It may take time in proportion to their number, so use Slot for a single one.
func (h *Heap) Slots(w Word) []Word {
	at := Address(w)
	if Is(w, TagList) {
		return h.Mem[at : at+2]
	}
	if header := h.Mem[at]; header&inTree != 0 {
		return h.trees.flatten(h.treeOf(w), bodyWords(header))
	}
	return h.Mem[at+1 : at+1+bodyWords(h.Mem[at])]
}

// HasElements reports whether a dereferenced word is a list cell, struct or vector.
func (h *Heap) HasElements(w Word) bool {
	return Is(w, TagList) || Is(w, TagStruct) || h.Has(w, ShapeVector)
}

// Element gives element i, from 0, of a list cell, struct or vector: black if w is.
func (h *Heap) Element(w Word, i int) Word { return Through(w, h.Slot(w, i)) }

// FloatOf is the value of a float.
func (h *Heap) FloatOf(w Word) float64 { return math.Float64frombits(uint64(h.Slots(w)[0])) }

// CodeOf gives what NewCode was given.
func (h *Heap) CodeOf(w Word) (predicate, module int32) {
	slots := h.Slots(w)
	return int32(IntOf(slots[0])), int32(IntOf(slots[1]))
}

// Byte gives one byte of a string.
func (h *Heap) Byte(s Word, i int) byte { return byte(h.Slot(s, i/8) >> (i % 8 * 8)) }

// SetByte changes a string in place.
func (h *Heap) SetByte(s Word, i int, b byte) {
	shift := i % 8 * 8
	h.SetSlot(s, i/8, h.Slot(s, i/8)&^(0xff<<shift)|Word(b)<<shift)
}

// Text gives the bytes of a string.
func (h *Heap) Text(s Word) string {
	text, body := make([]byte, h.Size(s)), h.Slots(s)
	for i := range text {
		text[i] = byte(body[i/8] >> (i % 8 * 8))
	}
	return string(text)
}

// Own gives a white struct, vector or string with w's contents, which may be
// changed in place: w itself if it is white, and otherwise a copy.
func (h *Heap) Own(w Word) Word {
	if w&Black == 0 {
		return w
	}
	return h.copyShared(w)
}

func (h *Heap) copyShared(w Word) Word {
	if h.trees.least > 0 && bodyWords(h.HeaderOf(w)) >= h.trees.least {
		return h.copyAsTree(w)
	}
	own := h.New(h.HeaderOf(w), h.Slots(w)...)
	if !h.Has(own, ShapeString) {
		blackenAll(h.Slots(own))
	}
	return own
}

func blackenAll(words []Word) {
	for i, w := range words {
		words[i] = Blacken(w)
	}
}

// ObjectsFrom yields the structs, vectors and strings that have been made since Top was at an address. Only the address in each word is right.
func (h *Heap) ObjectsFrom(top int) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for at := top; at < h.Top; at++ {
			header := h.Mem[at]
			if !Is(header, TagHeader) {
				continue
			}
			shape := ShapeOf(header)
			if (shape == ShapeStruct || shape == ShapeVector || shape == ShapeString) && !yield(Pointer(at, TagObject)) {
				return
			}
			if header&inTree == 0 {
				at += bodyWords(header)
			}
		}
	}
}
