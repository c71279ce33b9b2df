package heap

// A Block is a fixed number of words in a row.
//
// Most goals have few arguments, and a slice and a loop for them cost as much as a reduction. So the
// interpreter reads and writes whole blocks, whatever the number of arguments. Nothing uses the words
// after the last argument. A heap keeps room for a block after its last word.
type Block [BlockWords]Word

// BlockWords is the length of a Block.
const BlockWords = 16

// Set copies the first n words of a block, and up to four more. If n is above BlockWords, the caller must copy the rest.
func (b *Block) Set(from *Block, n int) {
	for i := 0; ; i += 4 {
		at := i & (BlockWords - 4) // so that no index needs a check
		b[at], b[at+1], b[at+2], b[at+3] = from[at], from[at+1], from[at+2], from[at+3]
		if i+4 >= n {
			return
		}
	}
}

// BlockAt gives the words from an address on, in place. They are valid until the next Alloc.
func (h *Heap) BlockAt(at int) *Block { return (*Block)(h.Mem[at : at+BlockWords : at+BlockWords]) }
