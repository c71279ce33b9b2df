package compile

import (
	"slices"

	"github.com/kumiko/kumiko/internal/kl1/syntax"
)

type comparison struct {
	op      Op
	swapped bool
}

var comparisons = map[Functor]comparison{
	{"<", 2}: {Less, false}, {">", 2}: {Less, true}, {"=<", 2}: {AtMost, false}, {">=", 2}: {AtMost, true},
	{"=:=", 2}: {Same, false}, {`=\=`, 2}: {Differ, false},
}

// operator is an operation and, if it is unary, the constant on its left.
type operator struct {
	op   Op
	left int64
}

var operators = map[Functor]operator{
	{"+", 2}: {op: Add}, {"-", 2}: {op: Subtract}, {"*", 2}: {op: Multiply}, {"/", 2}: {op: Divide},
	{"mod", 2}: {op: Modulo}, {`/\`, 2}: {op: And}, {`\/`, 2}: {op: Or}, {"xor", 2}: {op: Xor},
	{"<<", 2}: {op: ShiftLeft}, {">>", 2}: {op: ShiftRight},
	{"+", 1}: {Add, 0}, {"-", 1}: {Subtract, 0}, {`\`, 1}: {Xor, -1},
}

func (c *clause) compare(how comparison, left, right *syntax.Term) {
	regs := c.use(c.operand(left, nextClause), c.operand(right, nextClause))
	if how.swapped {
		slices.Reverse(regs)
	}
	c.test(Instr{Op: how.op, A: regs[0], B: regs[1]})
}

// evaluate computes an integer expression into a register of its own. If it cannot, it goes to jump.
func (c *clause) evaluate(t *syntax.Term, jump int32) value {
	if t.Kind != syntax.Compound {
		t = &syntax.Term{Kind: syntax.Compound, Name: "+", Args: []*syntax.Term{t}, Pos: t.Pos}
	}
	how, found := operators[Functor{t.Name, len(t.Args)}]
	if !found {
		syntax.Fail(t.Pos, "%v is not an integer operator", Functor{t.Name, len(t.Args)})
	}
	left, right := &syntax.Term{Kind: syntax.Int, Int: how.left}, t.Args[len(t.Args)-1]
	if len(t.Args) == 2 {
		left = t.Args[0]
	}
	regs := c.use(c.operand(left, jump), c.operand(right, jump))
	result := c.temporary()
	c.operations++
	c.emit(Instr{Op: how.op, A: regs[0], B: regs[1], C: result.reg, Jump: jump, InBody: jump != nextClause})
	return result
}

func (c *clause) operand(t *syntax.Term, jump int32) value {
	switch t.Kind {
	case syntax.Var:
		p := c.vars[t.Name]
		// Past a guard's arithmetic, the register is known to hold an integer.
		p.plain = p.plain || jump == nextClause
		return value{reg: p.reg}
	case syntax.Int:
		return c.load(c.constant(t))
	case syntax.Compound:
		return c.evaluate(t, jump)
	}
	syntax.Fail(t.Pos, "an integer expression holds only integers, variables and operators")
	return value{}
}

// slowPath is the code for a body's expression that cannot be computed yet.
// It makes a goal of the expression, and jumps back to the rest of the body.
type slowPath struct {
	code []Instr
	// from and to bound the instructions that it stands in for.
	from, to int
}

// assign compiles Result := Expression. The goal's arguments are the result and the expression's variables.
func (c *clause) assign(g goal) {
	result, inputs := g.args[0], c.buildAll(g.args[1:])
	isNew := result.Kind == syntax.Var && c.vars[result.Name] == nil
	var target value
	if !isNew {
		target = c.build(result)
	}
	d := slowPath{from: len(c.code)}
	computed := c.evaluate(g.expression, 0)
	if isNew {
		target = value{reg: computed.reg}
		c.vars[result.Name] = &path{reg: target.reg}
		d.code = c.newVariable(result, target.reg)
	} else {
		c.unify(g.pos, value{reg: target.reg}, computed)
	}
	d.to = len(c.code)
	sleep := Instr{Op: Sleep, K: goalHeader(c.expressionPredicate(g), len(g.args)), Jump: int32(d.to), InBody: true}
	d.code = append(d.code, c.withOperands(sleep, c.use(append([]value{target}, inputs...)...)))
	c.slowPaths = append(c.slowPaths, d)
	c.slowWords += 1 + sleeperWords(len(g.args))
}

func (c *clause) addDetours() {
	for _, d := range c.slowPaths {
		for i := d.from; i < d.to; i++ {
			if c.code[i].InBody {
				c.code[i].Jump = int32(len(c.code))
			}
		}
		c.code = append(c.code, d.code...)
	}
}

// expressionPredicate adds the predicate (Result, Variables...) :- Value := Expression | Result = Value.
func (c *clause) expressionPredicate(g goal) int32 {
	result, computed := &syntax.Term{Kind: syntax.Var, Name: " result"}, &syntax.Term{Kind: syntax.Var, Name: " value"}
	head := append([]*syntax.Term{result}, g.args[1:]...)
	clause := func(value *syntax.Term, test string, args ...*syntax.Term) *syntax.Clause {
		return &syntax.Clause{
			Pos: g.pos, Head: head,
			Guard: []*syntax.Term{{Kind: syntax.Compound, Name: test, Args: args, Pos: g.pos}},
			Body:  []*syntax.Goal{{Pos: g.pos, Name: "=", Args: []*syntax.Term{result, value}}},
		}
	}
	clauses := []*syntax.Clause{clause(computed, ":=", computed, g.expression)}
	if g.expression.Kind == syntax.Var {
		// In KLIC, X := Y is X = Y, whatever Y is.
		clauses = append(clauses, clause(g.expression, "wait", g.expression))
	}
	return c.add(c.unit, Predicate{Name: ":=", Arity: len(g.args), Place: c.placeOf(g.pos), Origin: Expression}, clauses...)
}
