package compile

import "slices"

// lookAhead bounds the tests and clauses that afterFailure looks at, so that compiling takes linear time.
const lookAhead = 16

// afterFailure is given a clause's code up to a test that has failed. It gives the first
// of the later clauses that could still pass, and how many of its instructions are done already.
func afterFailure(tried []Instr, later [][]Instr) (next, skip int) {
	passed := tried[:len(tried)-1]
	for next, code := range later {
		if next == lookAhead || len(passed) > lookAhead {
			return next, 0
		}
		shared := 0
		for shared < len(tried) && repeats(tried[shared], code[shared]) {
			shared++
		}
		if shared == len(tried) || shared < len(passed) && contradicts(passed[shared], code[shared]) {
			continue
		}
		for overwrites(passed[shared:], passed[:shared]) {
			shared--
		}
		return next, shared
	}
	return len(later), 0
}

// repeats reports whether b is a again, and running it twice would change nothing. Comparing terms takes simulated time.
func repeats(a, b Instr) bool { return a == b && a.Op != Equal && a.Op != Test && a.Op != GetElement }

func contradicts(a, b Instr) bool {
	x, aHas := keyOf(a)
	y, bHas := keyOf(b)
	return aHas && bHas && a.A == b.A && x != y
}

// overwrites reports whether later instructions reuse a temporary register that earlier ones have filled.
func overwrites(later, earlier []Instr) bool {
	return slices.ContainsFunc(later, func(a Instr) bool {
		reg, writes := temporaryOf(a)
		return writes && slices.ContainsFunc(earlier, func(b Instr) bool {
			other, writes := temporaryOf(b)
			return writes && other == reg
		})
	})
}

func temporaryOf(in Instr) (reg Reg, writes bool) {
	if in.Op == Load {
		return in.A, true
	}
	return in.C, in.Op >= Add && in.Op <= ShiftRight
}

// opposite reports whether two instructions are comparisons, of which b holds whenever a finds integers and fails.
func opposite(a, b *Instr) bool {
	switch [2]Op{a.Op, b.Op} {
	case [2]Op{Less, AtMost}, [2]Op{AtMost, Less}:
		return a.A == b.B && a.B == b.A
	case [2]Op{Same, Differ}, [2]Op{Differ, Same}:
		return a.A == b.A && a.B == b.B
	}
	return false
}
