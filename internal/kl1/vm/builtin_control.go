package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/kl1msg"
)

// controlBuiltins say where and when goals run, and end the program.
func controlBuiltins() []builtin {
	return []builtin{
		inBody(compile.Pragma, "node", "lli", (*interpreter).atNode),
		inBody(compile.Pragma, "any_node", "lli", func(it *interpreter, a []word) fault {
			return it.place(a[0], a[1], kl1msg.Placing{Any: true, Cluster: it.placer.deal()})
		}),
		inBody(compile.Pragma, "priority", "lli", func(it *interpreter, a []word) fault {
			return it.atPriority(a, heap.IntOf(a[2]))
		}),
		inBody(compile.Pragma, "lower_priority", "lli", func(it *interpreter, a []word) fault {
			return it.atPriority(a, int64(priorityIn(it.meta))-heap.IntOf(a[2]))
		}),
		inBody("generic", "apply", "ii", (*interpreter).apply),
		inBody("", "current_node", "oo", func(it *interpreter, a []word) fault {
			a[0], a[1] = heap.Int(int64(it.rank)), heap.Int(int64(it.cfg.Protocol.Clusters))
			return ok
		}),
		inGuard("current_priority", "o", func(it *interpreter, a []word) fault {
			a[0] = heap.Int(int64(priorityIn(it.meta)))
			return ok
		}),
		forLibrary("unify", "lli", func(it *interpreter, a []word) fault {
			cause := kl1msg.Cause(heap.IntOf(a[2]))
			if cause == objectFinished {
				cause = kl1msg.Runtime
				it.budget++ // the unit that this reduction is about to pay
			}
			it.unify(a[0], a[1], cause)
			return ok
		}),
		forLibrary("collect", "", func(it *interpreter, _ []word) fault {
			it.memory.collectSoon()
			return ok
		}),
		forLibrary("collect_everywhere", "", func(it *interpreter, _ []word) fault {
			it.memory.collectSoon()
			it.site.BroadcastGC(0, it.cause())
			return ok
		}),
		forLibrary("exit", "i", func(it *interpreter, a []word) fault {
			if done, must := it.io.afterPrints(); must {
				return it.waitFor(done)
			}
			if a[0] == heap.Int(0) {
				it.ending.halt(stop{ending: Finished}, it.cause())
			} else {
				it.fail("the program exited with status " + it.show(localNames(), a[0]))
			}
			return ok
		}),
		forLibrary("fail", "il", func(it *interpreter, a []word) fault {
			it.fail(it.heap.Text(a[0]) + it.show(localNames(), a[1]))
			return ok
		}),
	}
}

// arguments gives the elements of a vector that is used up. They stay valid when the heap grows.
func (it *interpreter) arguments(vector word) []word {
	return it.heap.Slots(it.heap.Own(it.heap.Deref(vector)))
}

func (it *interpreter) start(meta, code, argv word) fault {
	predicate, _ := it.heap.CodeOf(it.heap.Deref(code))
	it.pes.clock += it.cfg.Clauses.Spawn
	it.chargeTo(it.running.Place)
	it.goals.spawn(meta, predicate, it.arguments(argv)...)
	return ok
}

func (it *interpreter) atNode(a []word) fault {
	if !allIntegers(a[2]) {
		return illegalInput
	}
	return it.place(a[0], a[1], kl1msg.Placing{Cluster: it.placer.cluster(heap.IntOf(a[2]))})
}

// place starts or throws a goal with @node.
func (it *interpreter) place(code, argv word, written kl1msg.Placing) fault {
	switch {
	case it.balancer != nil && (written.Any || !it.isSystem(code)):
		written.Priority = int(priorityIn(it.meta))
		it.balancer.place(it, code, argv, written)
	case written.Cluster == it.rank:
		return it.start(it.meta, code, argv)
	default:
		it.site.Throw(it.foster(), written.Cluster, code, it.arguments(argv), priorityIn(it.meta), it.cause())
	}
	return ok
}

// isSystem reports whether the code is a system module's. Those rely on exact clusters, as the files are on the first.
func (it *interpreter) isSystem(code word) bool {
	_, module := it.heap.CodeOf(it.heap.Deref(code))
	return it.prog.Modules[module].System
}

func (it *interpreter) atPriority(a []word, priority int64) fault {
	if !allIntegers(a[2]) {
		return illegalInput
	}
	return it.start(withPriority(it.meta, it.placer.priority(&it.current.Scope, priority)), a[0], a[1])
}

func (it *interpreter) apply(a []word) fault {
	h := it.heap
	if !h.Has(a[0], heap.ShapeCode) || !h.Has(a[1], heap.ShapeVector) {
		return illegalInput
	}
	if predicate, _ := h.CodeOf(a[0]); predicate < 0 || it.prog.Predicates[predicate].Arity != h.Size(a[1]) {
		return undefinedPredicate
	}
	return it.start(it.meta, a[0], a[1])
}
