package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/heap"
)

func outputBuiltins() []builtin {
	return []builtin{
		forLibrary("new_stream", "io", free(func(it *interpreter, a []word) {
			a[1] = heap.Int(int64(it.io.newDescriptor(descriptorOf(a[0]).kind())))
		})),
		forLibrary("sync", "i", free(func(it *interpreter, a []word) { it.io.sync(descriptorOf(a[0])) })),
		forLibrary("flush", "i", free(func(it *interpreter, a []word) {
			d := descriptorOf(a[0])
			it.io.sync(d)
			if d.kind() == stdout || d.kind() == stdio {
				it.io.output.add(it.pes.outputClock(), piece{kind: flushPiece})
			}
		})),
		forLibrary("end_stream", "i", free(func(it *interpreter, a []word) {
			it.io.sync(descriptorOf(a[0]))
			delete(it.io.files.streams, descriptorOf(a[0]))
		})),
		forLibrary("print", "il", func(it *interpreter, a []word) fault {
			text, whole := it.printer().Append(nil, a[1], int(it.cfg.OutputBytes))
			it.write(a[0], text)
			return it.io.needWhole(whole)
		}),
		forLibrary("check_size", "l", func(it *interpreter, a []word) fault {
			_, whole := it.printer().Append(nil, a[0], int(it.cfg.OutputBytes))
			return it.io.needWhole(whole)
		}),
		forLibrary("put", "ii", func(it *interpreter, a []word) fault {
			if it.heap.Has(a[1], heap.ShapeString) {
				return it.write(a[0], []byte(it.heap.Text(a[1])))
			}
			return it.write(a[0], []byte{byte(heap.IntOf(a[1]))})
		}),
	}
}

// free makes an operation that takes no simulated time, since only the host buffers output.
//
// A clause is charged when it ends, so until then the refund leaves the clock too early.
// Nothing may follow such a builtin in its clause but one call, as in
// "R = 0, host:sync(Fd), output(S, Fd)".
func free(run func(it *interpreter, a []word)) operation {
	return func(it *interpreter, a []word) fault {
		run(it, a)
		it.pes.clock -= it.cfg.Clauses.Builtin
		return ok
	}
}
