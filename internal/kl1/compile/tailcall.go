package compile

type move struct{ to, from Reg }

// tailCall puts a call's arguments in place, two to an instruction, and jumps to it.
func (c *clause) tailCall(g goal) {
	moves := c.order(c.buildAll(g.args))
	for len(moves) < 2 || len(moves)%2 != 0 {
		moves = append(moves, move{})
	}
	pair := func(op Op) Instr {
		in := Instr{Op: op, A: moves[0].to, B: moves[0].from, C: moves[1].to, D: moves[1].from}
		moves = moves[2:]
		return in
	}
	for len(moves) > 2 {
		c.emit(pair(Move))
	}
	in := pair(Execute)
	in.Aux, in.Arity = int32(g.index), uint16(len(g.args))
	if module := c.Predicates[g.index].Module; module != c.unit.id && !c.Modules[module].System && !c.Alone {
		in.Op = ExecuteFar
	}
	c.end(in)
}

// order gives moves that bring value i to register i without overwriting one that is still needed.
func (c *clause) order(values []value) (moves []move) {
	from, readers := make([]Reg, len(values)), make([]int, len(values))
	for to, v := range values {
		from[to] = v.reg
		if int(v.reg) < len(values) && int(v.reg) != to {
			readers[v.reg]++
		}
	}
	// fill writes a register that nothing reads any more, and then any that this frees.
	fill := func(to Reg) {
		for int(to) < len(from) && readers[to] == 0 && from[to] != to {
			source := from[to]
			moves, from[to] = append(moves, move{to, source}), to
			to = source
			if int(to) < len(from) {
				readers[to]--
			}
		}
	}
	for to := range from {
		fill(Reg(to))
	}
	// Only cycles are left.
	for i := range from {
		if first := Reg(i); from[first] != first {
			spare, last := c.newRegs(1), first
			for from[last] != first {
				last = from[last]
			}
			moves, from[last], readers[first] = append(moves, move{spare, first}), spare, 0
			fill(first)
		}
	}
	return moves
}
