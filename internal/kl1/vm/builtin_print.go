package vm

import (
	"slices"

	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
)

func printBuiltins() []builtin {
	return []builtin{
		inBody("builtin", "print", "l", (*interpreter).print, watcherName),
		inBody(compile.Unawaited.Module, compile.Unawaited.Name, "o", func(it *interpreter, a []word) fault {
			a[0] = it.heap.NewUnawaitedVar()
			return ok
		}),
		forLibrary("await", "lo", (*interpreter).await, watcherName),
		forLibrary("print_part", "lii", (*interpreter).printPart),
		inGuard("display_console", "i", func(it *interpreter, a []word) fault {
			return it.io.printLine(it.printer().Append(nil, a[0], int(it.cfg.OutputBytes)))
		}),
	}
}

// print prints a term that is all there, and otherwise keeps its place in the output.
func (it *interpreter) print(a []word) fault {
	term, printer := heap.Blacken(a[0]), it.printer()
	text, whole := printer.Append(nil, term, int(it.cfg.OutputBytes))
	if !whole || !slices.ContainsFunc(printer.Variables, it.io.worthWaitingFor) {
		return it.io.printLine(text, whole)
	}
	p := &waitingPrint{term: term, reservation: it.io.output.reserve(it.pes.outputClock()), cause: it.cause(), size: printer.Fixed}
	it.chargeTo(it.running.Place)
	it.io.watch(it.io.prints.add(p), printer.Variables, 1, priorityIn(it.meta))
	return ok
}

// await takes a term that a stream is to print, and gives [] once that is all there or never will be.
func (it *interpreter) await(a []word) fault {
	term, printer := heap.Blacken(a[0]), it.printer()
	_, whole := printer.Append(nil, term, int(it.cfg.OutputBytes))
	a[1] = heap.Nil
	if whole && slices.ContainsFunc(printer.Variables, it.io.worthWaitingFor) {
		a[1] = it.heap.NewVar()
		it.io.prints.block(it.pes.clock)
		it.io.watch(it.io.prints.add(&waitingPrint{term: term, done: a[1], cause: it.cause(), size: printer.Fixed}), printer.Variables, 1, priorityIn(it.meta))
	}
	return it.io.needWhole(whole)
}

// printPart is a woken watcher. It looks only at its own part, so a term costs the same however it arrives.
func (it *interpreter) printPart(a []word) fault {
	number, times := heap.IntOf(a[1]), heap.IntOf(a[2])
	p := it.io.prints.byNumber[number]
	if p == nil {
		return ok
	}
	printer := it.printer()
	_, whole := printer.Append(nil, a[0], int(it.cfg.OutputBytes))
	p.size += cappedProduct(times, printer.Fixed)
	if !whole || p.size > it.cfg.OutputBytes {
		return it.io.needWhole(false)
	}
	p.watchers--
	it.io.watch(number, printer.Variables, times, priorityIn(it.meta))
	if p.watchers == 0 {
		return it.io.needWhole(it.io.endPrint(number, it.printer(), it.cfg.OutputBytes-it.io.output.bytes))
	}
	return ok
}
