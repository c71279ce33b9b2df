package compile

import (
	"fmt"
	"math"

	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/internal/kl1/syntax"
	"github.com/kumiko/kumiko/kl1msg"
)

// clause is the state of the compiler while it compiles one clause.
type clause struct {
	*compiler
	unit *unit
	id   int32
	pos  syntax.Pos
	code []Instr
	tally

	// vars holds the variables that have a value so far, and roots the paths that are no part of another.
	vars  map[string]*path
	roots []*path
	// uses counts each variable's occurrences in the body.
	uses  map[string]int
	fresh int

	nextReg   int
	free      []Reg
	slowPaths []slowPath
	// slowWords is the most that the slow paths allocate.
	slowWords int
}

// clause gives the code of one clause. reserved registers are kept for arguments, and preferred says that it follows an alternatively.
func (c *compiler) clause(u *unit, id int32, source *syntax.Clause, reserved int, preferred bool) []Instr {
	cl := &clause{compiler: c, unit: u, id: id, pos: source.Pos, vars: map[string]*path{}, uses: map[string]int{}}
	now, calls := cl.lowerBody(source.Body)
	cl.newRegs(reserved)

	for i, pattern := range source.Head {
		cl.match(pattern, cl.root(Reg(i)))
	}
	cl.guard(source.Guard)
	cl.emit(c.enter(id, cl.pos)...)
	if preferred && !c.Alone {
		cl.emit(Instr{Op: Prefetch, Place: cl.placeOf(cl.pos)})
	}
	cl.note(Commits, cl.pos, "", 0, 0)
	cl.setReferenceBits(now, calls)
	cl.body(now, calls)
	cl.addDetours()

	c.Reserve = max(c.Reserve, int(cl.built+cl.goalWords)+cl.slowWords)
	if origin := c.Predicates[id].Origin; origin == Written || origin == Continuation {
		c.Modules[u.id].Bytes += cl.bytes()
	}
	return cl.code
}

func (c *clause) emit(code ...Instr) { c.code = append(c.code, code...) }

func (c *clause) test(in Instr) {
	if in.Op == Equal || in.Op == Test { // only these take simulated time before the clause commits
		c.emit(c.enter(c.id, c.pos)...)
	}
	in.Jump = nextClause
	c.tests++
	c.emit(in)
}

// end emits the last instruction, with the clause's costs.
func (c *clause) end(in Instr) {
	in.Place = kl1msg.Cause(c.id) // see Instr.Place
	in.Cycles = int32(min(c.cycles(c.Costs, in.Op == Proceed), math.MaxInt32))
	in.Words = int32(c.built + c.goalWords)
	if c.Predicates[c.id].Origin == Written {
		in.K = heap.Word(1 + c.calls)
	}
	c.note(Ends, c.pos, "", 0, 0)
	c.emit(in)
}

func (c *clause) placeOf(pos syntax.Pos) kl1msg.Cause { return c.placeIn(c.id, pos) }

// withOperands gives in with a list of operands.
func (c *clause) withOperands(in Instr, operands []Reg) Instr {
	if len(operands) >= ClauseRegisters {
		c.tooLarge()
	}
	return c.compiler.withOperands(in, operands)
}

func (c *compiler) withOperands(in Instr, operands []Reg) Instr {
	in.Aux, in.D = int32(len(c.Operands)), Reg(len(operands))
	copy(in.First[:], operands)
	c.Operands = append(c.Operands, operands...)
	return in
}

// newRegs gives the first of n registers in a row.
func (c *clause) newRegs(n int) Reg {
	c.nextReg += n
	if c.nextReg > ClauseRegisters {
		c.tooLarge()
	}
	return Reg(c.nextReg - n)
}

func (c *clause) tooLarge() {
	syntax.Fail(c.pos, "the clause is too large: the limit is %d variables and arguments", ClauseRegisters)
}

// value is a register that holds a term. A temporary one is free again once it has been used.
type value struct {
	reg       Reg
	temporary bool
}

func (c *clause) temporary() value {
	if n := len(c.free); n > 0 {
		reg := c.free[n-1]
		c.free = c.free[:n-1]
		return value{reg, true}
	}
	return value{c.newRegs(1), true}
}

// use gives the registers of values that the next instruction is the last to read.
func (c *clause) use(values ...value) []Reg {
	regs := make([]Reg, len(values))
	for i, v := range values {
		regs[i] = v.reg
		if v.temporary {
			c.free = append(c.free, v.reg)
		}
	}
	return regs
}

// newVar makes a variable whose name no source has.
func (c *clause) newVar(pos syntax.Pos) *syntax.Term {
	c.fresh++
	return &syntax.Term{Kind: syntax.Var, Name: fmt.Sprint(" ", c.fresh), Pos: pos}
}

// eachVar visits the occurrences of variables in terms.
func (c *compiler) eachVar(terms []*syntax.Term, visit func(*syntax.Term)) {
	for _, t := range terms {
		if t.Kind == syntax.Var {
			visit(t)
		} else if !c.isGround(t) {
			c.eachVar(t.Args, visit)
		}
	}
}
