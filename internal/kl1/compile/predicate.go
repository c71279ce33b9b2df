package compile

import (
	"cmp"
	"slices"

	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/internal/kl1/syntax"
)

// nextClause is the Jump of a test until its clause is laid out. Any other is relative to the clause.
const nextClause = -1

// minSwitch is the least number of keys that a Switch gets through faster than their own tests.
const minSwitch = 4

func (c *compiler) predicate(id int32) {
	written := c.sources[id]
	clauses := make([]*syntax.Clause, len(written.clauses))
	for i, source := range written.clauses {
		clauses[i] = c.withPrintsInOrder(written.unit, id, withoutInlineC(id, source))
	}
	c.Predicates[id].Entry = c.here()
	c.notePredicate(Tries, id)
	// With the same first free register, clauses that begin alike get the same code.
	reserved := c.Predicates[id].Arity
	for _, source := range clauses {
		for _, g := range source.Body {
			reserved = max(reserved, len(g.Args))
		}
	}
	var run [][]Instr
	var otherwises []int32
	preferred := false
	for _, source := range clauses {
		preferred = preferred || source.Barrier == syntax.Alternatively
		code := c.clause(written.unit, id, source, reserved, preferred)
		if len(run) > 0 && (source.Barrier != syntax.NoBarrier || !sameRun(run[0][0], code[0])) {
			c.layOut(run)
			run = nil
		}
		if source.Barrier == syntax.Otherwise {
			otherwises = append(otherwises, c.here())
			c.Code = append(c.Code, Instr{Op: Otherwise})
		}
		run = append(run, code)
	}
	c.layOut(run)
	for _, at := range otherwises {
		c.Code[at].Jump = c.here()
	}
	c.notePredicate(GivesUp, id)
	c.Code = append(c.Code, c.enter(id, c.Places[c.Predicates[id].Place].Pos)...)
	c.giveUp(id)
}

// giveUp emits the last instruction of a predicate.
func (c *compiler) giveUp(id int32) {
	args := make([]Reg, c.Predicates[id].Arity)
	for i := range args {
		args[i] = Reg(i)
	}
	c.Code = append(c.Code, c.withOperands(Instr{Op: GiveUp, K: goalHeader(id, len(args))}, args))
	c.Reserve = max(c.Reserve, sleeperWords(len(args)))
}

func (c *compiler) here() int32 { return int32(len(c.Code)) }

// keyOf gives what a test wants its register to be, if that rules out every other key.
func keyOf(in Instr) (key heap.Word, has bool) {
	switch in.Op {
	case GetList:
		return heap.TagList, true
	case IsConst, GetStruct:
		return in.K, true
	}
	return 0, false
}

// sameRun reports whether two clauses can share a switch: both begin by testing
// the same argument against a key. It is also true if neither begins with a key.
func sameRun(first, next Instr) bool {
	_, a := keyOf(first)
	_, b := keyOf(next)
	return a == b && (!a || first.A == next.A)
}

// byKey divides a run into groups, of which a goal can match only one. Structures come
// first, since a constant more often marks the end of a loop.
func byKey(run [][]Instr) (groups [][][]Instr) {
	places := map[heap.Word]int{}
	for _, code := range run {
		key, _ := keyOf(code[0])
		if _, found := places[key]; !found {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], code)
	}
	slices.SortStableFunc(groups, func(a, b [][]Instr) int { return cmp.Compare(b[0][0].Op, a[0][0].Op) })
	return groups
}

func (c *compiler) layOut(run [][]Instr) {
	groups := byKey(run)
	end := c.here()
	for _, code := range run {
		end += int32(len(code))
	}
	switched, targets := len(groups) >= minSwitch, map[heap.Word]int32{}
	if switched {
		end++
		c.Code = append(c.Code, Instr{Op: Switch, A: run[0][0].A, Aux: int32(len(c.Switches)), Jump: end})
	}
	for _, group := range groups {
		key, _ := keyOf(group[0][0])
		targets[key] = c.here()
		if group[0][0].Op == IsConst {
			targets[key]++
		}
		c.layOutGroup(group, end)
	}
	if switched {
		c.Switches = append(c.Switches, newTable(targets))
	}
}

// layOutGroup places clauses with the same key. end is where to go when all of them have failed past that key.
func (c *compiler) layOutGroup(group [][]Instr, end int32) {
	starts := []int32{c.here()}
	for i, code := range group {
		starts = append(starts, starts[i]+int32(len(code)))
	}
	for i, code := range group {
		for at, in := range code {
			switch _, keyed := keyOf(in); {
			case in.InBody:
				in.Jump += starts[i]
			case in.Jump != nextClause:
			case at == 0 && keyed:
				in.Jump = starts[len(group)]
			default:
				in.Jump = end
				if next, skip := afterFailure(code[:at+1], group[i+1:]); i+1+next < len(group) {
					in.Jump = starts[i+1+next] + int32(skip)
				}
			}
			c.Code = append(c.Code, in)
		}
	}
}
