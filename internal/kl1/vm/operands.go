package vm

import "github.com/kumiko/kumiko/internal/kl1/compile"

func (it *interpreter) operand(in *instr, i int) compile.Reg { return it.prog.Operands[int(in.Aux)+i] }

// gather copies an instruction's operands. They are valid until it is next called.
func (it *interpreter) gather(in *instr) []word {
	if need := max(int(in.D), len(in.First)); need > len(it.args) {
		it.args = make([]word, need)
	}
	gatherFirst(it.args, it.x, in)
	it.gatherRest(it.args, 0, in)
	return it.args[:in.D]
}

// gatherFirst copies the first operands. It always fills as many words as Instr.First has.
func gatherFirst(to []word, x *registers, in *instr) {
	_ = to[3]
	to[0], to[1], to[2], to[3] = x[in.First[0]], x[in.First[1]], x[in.First[2]], x[in.First[3]]
}

// gatherRest copies the other operands. Operand i goes to to[at+i].
func (it *interpreter) gatherRest(to []word, at int, in *instr) {
	for i := len(in.First); i < int(in.D); i++ {
		to[at+i] = it.x[it.operand(in, i)]
	}
}
