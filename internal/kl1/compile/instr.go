package compile

import (
	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/kl1msg"
)

// Reg is a register. Those from FirstConstant on hold Program.Constants.
type Reg = uint16

// The size of the register file.
const (
	Registers = 1 << 16
	// ClauseRegisters are for the variables and arguments of a clause.
	ClauseRegisters = 1 << 15
	// FirstConstant leaves a gap, since a GetStruct may overwrite some registers after its own.
	FirstConstant = ClauseRegisters + heap.BlockWords
)

// Op is an instruction's operation.
type Op uint8

// The operations. "The operands" are Program.Operands[Aux:][:D].
const (
	// A test goes to Jump if it fails, or if it meets a variable, which it notes.

	Wait       Op = iota // A is bound
	IsTag                // A has the tag K
	IsConst              // A is the integer or atom K
	GetList              // A is a list cell; its parts go to B and C
	GetStruct            // A has the header K; its D parts go to B and up; no later register may be in use
	Switch               // go where Program.Switches[Aux] says for A
	Equal                // A and B are equal terms
	GetElement           // a Test of vector_element(A, B, C)
	Test                 // builtin K accepts the operands
	Otherwise            // no variable has been noted
	GiveUp               // the goal with the header K and the operands sleeps on the variables noted, or else fails

	// These are tests too. In a body, Jump leads to a Sleep.

	Less   // A < B
	AtMost // A =< B
	Same   // A =:= B
	Differ // A =\= B
	Add    // C is A + B, and so on
	Subtract
	Multiply
	Divide
	Modulo
	And
	Or
	Xor
	ShiftLeft
	ShiftRight

	Prefetch    // read the imports that have been noted
	Blacken     // set the bit of A
	BlackenSlot // set the bit of A's element B, counted from C
	Discard     // drop the path in A
	Move        // A gets B, and then C gets D
	Load        // A gets K
	NewVar      // A gets a variable, by a pointer with the low bits K
	NewList     // C gets [A|B]
	NewStruct   // C gets the header K and the operands, by a pointer with the tag B
	Unify       // A = B
	UnifyList   // A = [B|C], after a NewVar of C if K is not 0
	Spawn       // push a goal with the header K and the operands
	Sleep       // the same, but it sleeps if arithmetic has just met a variable; then go to Jump
	Call        // run builtin K on the operands, or make them a goal of predicate Jump
	Charge      // the library's work from here on is charged to Place
	ChargeGoal  // so is that of the goal which has just been pushed
	Enter       // the time from here on is that of Place, for the critical path
	Pushed      // the goal that has just been pushed continues that path
	Tell        // tell an observer of Program.Notes[Aux]

	// These end a clause of predicate Place, and pay its Cycles, Words and resource K.

	Execute    // Move, and go on as predicate Aux, at Jump
	ExecuteFar // the same, for a predicate whose module may not be here
	Proceed    // the goal is done

	Leave // stop interpreting; only the machine makes this one
)

// Instr is one instruction.
type Instr struct {
	Op         Op
	InBody     bool
	A, B, C, D Reg
	// Arity is that of the predicate that an Execute goes on as.
	Arity     uint16
	Jump, Aux int32
	// Place is where in the source the instruction comes from. To keep an Instr small,
	// one that ends a clause holds the number of its predicate here instead.
	Place         kl1msg.Cause
	K             heap.Word
	Cycles, Words int32
	// First repeats the first operands, which saves most instructions a loop. Any that is missing is register 0.
	First [4]Reg
	// Next and Target are the instruction after this one and that at Jump. The host follows a pointer faster than an address.
	// The Target of a comparison may skip a test that is sure to pass, so it is right only if both operands are integers.
	Next, Target *Instr
}
