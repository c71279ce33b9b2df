package vm

import (
	"math"

	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
)

var (
	nextRandomName = compile.Named("random_numbers", "next", 3)
	postmortemName = compile.Named("system_control", "afterwards", 3)
)

// A program's clock counts the 80 ns cycles of PIM/p: 25 of them in two microseconds.
const cyclesInTwoMicroseconds = 25

// systemBuiltins serve the modules unix, timer, random_numbers and system_control.
func systemBuiltins() []builtin {
	return []builtin{
		forLibrary("time", "o", func(it *interpreter, a []word) fault {
			a[0] = heap.Int(it.pes.clock * 2 / cyclesInTwoMicroseconds)
			return ok
		}),
		forLibrary("alarm", "il", func(it *interpreter, a []word) fault {
			const latest = 1 << 55
			at := (min(max(heap.IntOf(a[0]), 0), latest)*cyclesInTwoMicroseconds + 1) / 2
			it.goals.bindAt(at, it.meta, a[1], it.cause())
			return ok
		}),
		forLibrary("args", "o", func(it *interpreter, a []word) fault {
			var args []word
			for _, arg := range it.cfg.Args {
				args = append(args, it.heap.NewString(arg))
			}
			a[0] = it.heap.NewListOf(args)
			return ok
		}),
		forLibrary("heap_words", "o", func(it *interpreter, a []word) fault {
			a[0] = heap.Int(it.heap.Words)
			return ok
		}),
		forLibrary("on_demand", "iio", (*interpreter).onDemand, nextRandomName),
		forLibrary("random", "iioo", random),
	}
}

// onDemand takes a range and a state, and gives a variable that random_numbers:next binds once it is wanted.
func (it *interpreter) onDemand(a []word) fault {
	it.current.Goals++
	goal := it.newRecord(heap.ShapeSleeper, &record{it.prog.System(nextRandomName), it.meta, []word{a[0], a[1], heap.Nil}, 0})
	it.current.sleepers = append(it.current.sleepers, goal)
	a[2] = it.heap.NewLazyVar(goal)
	it.open(goal).args[2] = a[2]
	return ok
}

// random takes a range and a state of POSIX's nrand48, and gives a number and the next state.
func random(_ *interpreter, a []word) fault {
	const multiplier, increment, bits = 0x5DEECE66D, 11, 48
	size, state := uint64(heap.IntOf(a[0])), uint64(heap.IntOf(a[1]))
	for {
		state = (state*multiplier + increment) % (1 << bits)
		if n := state >> (bits - 31); n < math.MaxInt32/size*size {
			a[2], a[3] = heap.Int(int64(n%size)), heap.Int(int64(state))
			return ok
		}
	}
}
