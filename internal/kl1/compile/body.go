package compile

import (
	"slices"

	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/internal/kl1/syntax"
)

// GoalWords is the size of a goal record without its arguments: a header, and a word that the machine fills.
const GoalWords = 2

func goalHeader(predicate int32, arity int) heap.Word {
	return heap.Header(heap.ShapeGoal, GoalWords-1+arity, int(predicate))
}

// sleeperWords is the size of a goal record with one hook.
func sleeperWords(arity int) int { return GoalWords + arity + heap.HookWords }

func (c *clause) body(now, calls []goal) {
	for _, g := range now {
		switch g.kind {
		case unifyGoal:
			c.bodyUnify(g)
		case assignGoal:
			c.assign(g)
		default:
			c.bodyBuiltin(g)
		}
	}
	c.calls += int64(len(calls))
	if len(calls) == 0 {
		c.end(Instr{Op: Proceed})
		return
	}
	for _, g := range slices.Backward(calls[1:]) {
		c.spawns++
		c.goalWords += int64(GoalWords + len(g.args))
		c.emit(c.withOperands(Instr{Op: Spawn, K: goalHeader(int32(g.index), len(g.args))}, c.use(c.buildAll(g.args)...)))
		if c.callsLibrary(g) {
			c.emit(Instr{Op: ChargeGoal, Place: c.placeOf(g.pos)})
		}
		if c.Explain {
			c.emit(Instr{Op: Pushed})
		}
	}
	if c.callsLibrary(calls[0]) && !c.unit.system {
		c.emit(Instr{Op: Charge, Place: c.placeOf(calls[0].pos)})
	}
	c.tailCall(calls[0])
}

func (c *clause) callsLibrary(g goal) bool { return c.Modules[c.Predicates[g.index].Module].System }

// isNewIn reports whether t is a variable that first occurs here, and not in others too.
func (c *clause) isNewIn(t *syntax.Term, others ...*syntax.Term) bool {
	isNew := t.Kind == syntax.Var && c.vars[t.Name] == nil
	if isNew {
		c.eachVar(others, func(v *syntax.Term) { isNew = isNew && v.Name != t.Name })
	}
	return isNew
}

func (c *clause) bodyUnify(g goal) {
	switch a, b := g.args[0], g.args[1]; {
	case c.isNewIn(a, b):
		c.alias(a, c.build(b))
	case c.isNewIn(b, a):
		c.alias(b, c.build(a))
	case b.Kind == syntax.Var && a.Kind != syntax.Var:
		c.unify(g.pos, c.build(b), c.build(a))
	default:
		c.unify(g.pos, c.build(a), c.build(b))
	}
}

func (c *clause) unify(pos syntax.Pos, a, b value) {
	regs := c.use(a, b)
	c.unifications++
	c.note(Unifies, pos, "", regs[0], regs[1])
	in := Instr{Op: Unify, A: regs[0], B: regs[1], Place: c.placeOf(pos)}
	if list, fused := c.retract(func(last Instr) bool { return last.Op == NewList && last.C == b.reg && b.temporary }); fused {
		tail, _ := c.retract(func(last Instr) bool { return last.Op == NewVar && last.A == list.B })
		in.Op, in.B, in.C, in.K = UnifyList, list.A, list.B, tail.K
	}
	c.emit(in)
}

// retract removes the last instruction, if the given test accepts it.
func (c *clause) retract(wanted func(Instr) bool) (last Instr, found bool) {
	if n := len(c.code) - 1; n >= 0 && wanted(c.code[n]) {
		last, c.code, found = c.code[n], c.code[:n], true
	}
	return last, found
}

func (c *clause) bodyBuiltin(g goal) {
	modes := c.Builtins[g.index].Modes
	values, regs := make([]value, len(g.args)), make([]Reg, len(g.args))
	for i, arg := range g.args {
		if IsResult(modes[i]) {
			values[i] = c.temporary()
		} else {
			values[i] = c.build(arg)
		}
		regs[i] = values[i].reg
	}
	c.builtins++
	c.emit(c.withOperands(Instr{Op: Call, K: heap.Word(g.index), Jump: c.builtinPredicate(g), Place: c.placeOf(g.pos)}, regs))
	for i, arg := range g.args {
		switch {
		case !IsResult(modes[i]):
			c.use(values[i])
		case c.isNewIn(arg):
			c.alias(arg, values[i])
		default:
			c.unify(g.pos, c.build(arg), values[i])
		}
	}
}

func (c *clause) buildAll(terms []*syntax.Term) []value {
	values := make([]value, len(terms))
	for i, t := range terms {
		values[i] = c.build(t)
	}
	return values
}

// build makes a term in the body.
func (c *clause) build(t *syntax.Term) value {
	switch {
	case t.Kind == syntax.Var:
		if c.vars[t.Name] == nil {
			c.vars[t.Name] = &path{reg: c.newRegs(1)}
			c.built++
			c.emit(c.newVariable(t, c.vars[t.Name].reg)...)
			c.note(Made, t.Pos, syntax.WrittenName(t), c.vars[t.Name].reg, 0)
		}
		return value{reg: c.vars[t.Name].reg}
	case c.isGround(t):
		return c.load(c.constant(t))
	case t.Kind == syntax.List:
		return c.buildList(t.Args)
	}
	in := Instr{Op: NewStruct, K: c.header(t), B: Reg(heap.TagStruct)}
	if t.Kind == syntax.Vector {
		in.B = Reg(heap.TagObject)
	}
	in = c.withOperands(in, c.use(c.buildAll(t.Args)...))
	result := c.temporary()
	in.C = result.reg
	c.built += int64(1 + len(t.Args))
	c.emit(in)
	return result
}

// buildList builds a list from its end. The longest tail that has no variable becomes a constant.
func (c *clause) buildList(parts []*syntax.Term) value {
	n := len(parts) - 1
	for c.isGround(parts[n]) && c.isGround(parts[n-1]) {
		n--
	}
	tail := parts[n]
	if n < len(parts)-1 {
		tail = &syntax.Term{Kind: syntax.List, Args: parts[n:]}
	}
	list := c.build(tail)
	for _, element := range slices.Backward(parts[:n]) {
		regs := c.use(c.build(element), list)
		list = c.temporary()
		c.built += 2
		c.emit(Instr{Op: NewList, A: regs[0], B: regs[1], C: list.reg})
	}
	return list
}
