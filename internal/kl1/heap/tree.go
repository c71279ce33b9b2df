package heap

import "slices"

// A tree holds the body of a large vector, struct or string that is updated while it is shared.
//
// The simulated machine copies all of such an object at each update, and pays
// for that in cycles and in heap words. The host must not, or n updates of n
// elements would take quadratic time. So the host keeps the body in a tree,
// and a copy shares all the nodes that it does not change. In the heap there is
// only the header, with the bit inTree, and the number of the tree.
//
// Each node names the version that made it, and only that version may change
// it in place. Every other version shares it, and so sees its pointers as black.
// For example, let V be black, and W be V with element 5 replaced by a white
// list. W makes a new leaf for elements 0 to 31, with the list white and the rest
// black. All its other leaves are V's. Nothing can tell this from a full copy.
type tree struct {
	root *node
	// shift is the number of an index's bits that lie below the root.
	shift   int
	version uint64
	// flat replaces root once Slots has asked for all the words at once.
	flat []Word
	// raw says that the words are a string's bytes.
	raw bool
}

const (
	nodeBits  = 5
	nodeWidth = 1 << nodeBits
	// leastTree is the body, in words, from which a tree is faster than a copy.
	leastTree = 1 << 10
)

// A node has children or words.
type node struct {
	children []*node
	words    []Word
	version  uint64
	// collection is the last one that visited it. One that leads to no pointers needs no visit.
	collection uint64
	pointers   bool
}

func (n *node) leadsToPointers() bool {
	return slices.ContainsFunc(n.words, IsPointer) || slices.ContainsFunc(n.children, func(child *node) bool { return child.pointers })
}

// trees holds those of one heap, by number.
type trees struct {
	numbered              []*tree
	versions, collections uint64
	// least is the smallest body that gets a tree, or 0 for none.
	least int
	// hostWords estimates the memory of the nodes and flat bodies.
	hostWords int
}

// UseTrees lets the heap keep large shared objects in trees, but none of up to
// widestPattern elements, as the interpreter reads those straight from Mem.
func (h *Heap) UseTrees(widestPattern int) { h.trees.least = max(leastTree, widestPattern+1) }

func (h *Heap) treeOf(w Word) *tree {
	if at := Address(w); !Is(w, TagList) && h.Mem[at]&inTree != 0 {
		return h.trees.numbered[IntOf(h.Mem[at+1])]
	}
	return nil
}

func (h *Heap) storeTree(at int, header Word, t *tree) {
	h.Mem[at], h.Mem[at+1] = header|inTree, Int(int64(len(h.trees.numbered)))
	h.trees.numbered = append(h.trees.numbered, t)
}

// copyAsTree makes a white copy of a black object. The original becomes a tree
// too, unless it is a constant, so that the next copy of it is as cheap.
func (h *Heap) copyAsTree(w Word) Word {
	header, original := h.HeaderOf(w), h.treeOf(w)
	if original == nil || original.flat != nil {
		original = h.trees.build(h.Slots(w), ShapeOf(header) == ShapeString)
		if Address(w) >= h.base {
			h.storeTree(Address(w), header, original)
		}
	}
	own := *original
	h.trees.versions++
	own.version = h.trees.versions
	at := h.Alloc(2)
	h.Words += int64(bodyWords(header) - 1)
	h.storeTree(at, header, &own)
	return Pointer(at, w&TagMask)
}

// build makes a tree whose nodes belong to no version, so that all its pointers are black.
func (ts *trees) build(body []Word, raw bool) *tree {
	var level []*node
	for words := range slices.Chunk(body, nodeWidth) {
		level = append(level, &node{words: slices.Clone(words), pointers: !raw && slices.ContainsFunc(words, IsPointer)})
	}
	ts.versions++
	ts.hostWords += 2 * len(body)
	t := &tree{version: ts.versions, raw: raw}
	for ; len(level) > 1; t.shift += nodeBits {
		var above []*node
		for children := range slices.Chunk(level, nodeWidth) {
			n := &node{children: slices.Clone(children)}
			n.pointers = n.leadsToPointers()
			above = append(above, n)
		}
		level = above
	}
	t.root = level[0]
	return t
}

func (t *tree) get(i int) Word {
	if t.flat != nil {
		return t.flat[i]
	}
	n := t.root
	for shift := t.shift; shift > 0; shift -= nodeBits {
		n = n.children[i>>shift%nodeWidth]
	}
	if n.version == t.version || t.raw {
		return n.words[i%nodeWidth]
	}
	return Blacken(n.words[i%nodeWidth])
}

func (ts *trees) set(t *tree, i int, w Word) {
	if t.flat != nil {
		t.flat[i] = w
		return
	}
	link := &t.root
	for shift := t.shift; ; shift -= nodeBits {
		if (*link).version != t.version {
			*link = t.adopt(*link)
			ts.hostWords += 2 * nodeWidth
		}
		n := *link
		n.pointers = n.pointers || IsPointer(w) && !t.raw
		if shift == 0 {
			n.words[i%nodeWidth] = w
			return
		}
		link = &n.children[i>>shift%nodeWidth]
	}
}

// adopt copies a shared node for t to change.
func (t *tree) adopt(shared *node) *node {
	n := &node{children: slices.Clone(shared.children), words: slices.Clone(shared.words), version: t.version, pointers: shared.pointers}
	if n.pointers {
		blackenAll(n.words)
	}
	return n
}

func (ts *trees) flatten(t *tree, length int) []Word {
	if t.flat == nil {
		flat := make([]Word, length)
		for i := range flat {
			flat[i] = t.get(i)
		}
		t.flat, t.root = flat, nil
		ts.hostWords += length
	}
	return t.flat
}

// scanTree copies what a live tree points to, and gives the tree's new number.
func (c *copier) scanTree(number Word, length int) Word {
	t := c.oldTrees[IntOf(number)]
	c.trees.numbered = append(c.trees.numbered, t)
	c.outside += length - 1
	if t.flat == nil {
		c.scanNode(t.root)
	} else {
		c.scanWords(t.flat, !t.raw)
	}
	return Int(int64(len(c.trees.numbered) - 1))
}

func (c *copier) scanNode(n *node) {
	if n.collection == c.trees.collections {
		return
	}
	n.collection = c.trees.collections
	c.trees.hostWords += nodeWidth
	if !n.pointers {
		return
	}
	c.scanWords(n.words, true)
	for _, child := range n.children {
		c.scanNode(child)
	}
	// A variable that has been bound to a number is no pointer any more.
	n.pointers = n.leadsToPointers()
}

func (c *copier) scanWords(words []Word, pointers bool) {
	c.trees.hostWords += len(words)
	for i := 0; pointers && i < len(words); i++ {
		words[i] = c.copy(words[i])
	}
}
