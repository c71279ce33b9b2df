package vm

import (
	"slices"

	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/kl1msg"
)

// builtin is an operation of the machine.
type builtin struct {
	compile.Builtin
	run      operation
	makesNaN bool
	// awaited and results are the places of those arguments, as Modes gives them.
	awaited, results []int
}

// An operation gets its arguments, the awaited ones dereferenced, and writes its
// results among them. Unless it gives ok it must have changed nothing.
//
// In a body it takes over the paths to its inputs, so it must not hand on a white
// one twice. In a guard it only looks, so a result of mode o is never a path into an input.
type operation func(it *interpreter, a []word) fault

func allBuiltins() []builtin {
	all := slices.Concat(
		controlBuiltins(),
		termBuiltins(),
		vectorBuiltins(),
		outputBuiltins(),
		printBuiltins(),
		fileBuiltins(),
		mergerBuiltins(),
		shoenBuiltins(),
		floatBuiltins(),
		orderBuiltins(),
		buildBuiltins(),
		objectBuiltins(),
		textBuiltins(),
		inputBuiltins(),
		systemBuiltins(),
	)
	for i := range all {
		b := &all[i]
		for place, mode := range []byte(b.Modes) {
			if compile.IsAwaited(mode) {
				b.awaited = append(b.awaited, place)
			} else if compile.IsResult(mode) {
				b.results = append(b.results, place)
			}
		}
	}
	return all
}

func inGuard(name, modes string, run operation) builtin {
	return builtin{Builtin: compile.Builtin{Name: name, Modes: modes, Guard: true}, run: run}
}

func inBody(module, name, modes string, run operation, needs ...compile.Name) builtin {
	return builtin{Builtin: compile.Builtin{Module: module, Name: name, Modes: modes, Body: true, Needs: needs}, run: run}
}

// forLibrary makes a builtin of the module host.
func forLibrary(name, modes string, run operation, needs ...compile.Name) builtin {
	return inBody(compile.Host, name, modes, run, needs...)
}

// waitFor is what an operation gives when it meets a variable.
func (it *interpreter) waitFor(variable word) fault {
	it.missing = variable
	return waiting
}

// cause is the place that is charged with the builtin that is running.
func (it *interpreter) cause() kl1msg.Cause { return it.payer(it.running.Place) }

func (it *interpreter) fail(problem string) { it.ending.fail(it.cause(), problem) }

func (it *interpreter) write(stream word, text []byte) fault {
	return it.io.write(stream, text, it.cause())
}

// holds is what a test gives.
func holds(condition bool) fault {
	if condition {
		return ok
	}
	return illegalInput
}

// attempt runs the builtin of an instruction, if its inputs are there.
func (it *interpreter) attempt(in *instr) (b *builtin, args []word, f fault) {
	it.running = in
	b, args = &it.prog.builtins[in.K], it.gather(in)
	for _, i := range b.awaited {
		if heap.Is(args[i], heap.TagRef) {
			args[i] = it.heap.Deref(args[i])
			it.x[it.operand(in, i)] = args[i]
			if heap.Is(args[i], heap.TagRef) {
				return b, args, it.waitFor(args[i])
			}
		}
	}
	before, began, top := it.heap.Words, it.pes.clock, it.heap.Top
	f = b.run(it, args)
	if f != ok {
		return b, args, f
	}
	it.pes.clock += it.costs.Copy * (it.heap.Words - before)
	it.noteWork(began, top)
	for _, i := range b.results {
		it.x[it.operand(in, i)] = args[i]
	}
	return b, args, ok
}

// test runs a guard's builtin, and gives where to go on.
func (it *interpreter) test(in *instr) *instr {
	if it.mayBeEarly() {
		if object := it.unfinishedInput(in); object != 0 {
			return it.sleepUntilFinished(object, in)
		}
	}
	switch _, _, f := it.attempt(in); f {
	case ok:
		return in.Next
	case waiting:
		it.note(it.missing)
	}
	return in.Target
}

// call runs a body builtin. One that cannot run yet, or fails, becomes a goal, with variables for its results.
func (it *interpreter) call(in *instr) {
	if it.mayBeEarly() {
		if object := it.unfinishedInput(in); object != 0 {
			it.idleUntilFinished(object)
		}
	}
	b, args, f := it.attempt(in)
	if f == ok {
		if len(it.heap.Woken) > 0 {
			it.goals.wakeWaiters()
		}
		return
	}
	for _, i := range b.results {
		args[i] = it.heap.NewVar()
		it.x[it.operand(in, i)] = args[i]
	}
	switch f {
	case waiting:
		it.current.Goals++
		it.sleep(in.Jump, args, it.missing)
	case postponed:
		it.goals.spawnAt(it.epochEnd, it.meta, in.Jump, args...)
	default:
		it.exceptions.raiseFor(f, record{in.Jump, it.meta, args, 0})
	}
}

// become leaves an operation's work to a library predicate that its Needs names.
func (it *interpreter) become(name compile.Name, args ...word) fault {
	it.chargeTo(it.running.Place)
	it.goals.spawn(it.meta, it.prog.System(name), args...)
	return ok
}

// allIntegers reports whether dereferenced words are all integers.
func allIntegers(words ...word) bool {
	return !slices.ContainsFunc(words, func(w word) bool { return !heap.Is(w, heap.TagInt) })
}
