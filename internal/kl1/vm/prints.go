package vm

import (
	"maps"
	"slices"

	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/kl1msg"
)

// A watcher is a library goal that waits for one variable of a print's term.
// Its arguments are the variable, the print's number, and how often the variable occurs.
// It belongs to no shoen, so it neither keeps one from terminating nor ends with one that is aborted.
var watcherName = compile.Named("printing", "watch", 3)

// waitingPrint is a print whose term is not all there yet.
type waitingPrint struct {
	// term is black, since the watchers have paths into it too.
	term word
	// builtin:print has a reservation in the output. A stream's print has done instead, which is bound when the stream may go on.
	reservation *reservation
	done        word
	cause       kl1msg.Cause
	// size is about how many bytes the parts that have come will print as.
	size     int64
	watchers int
}

// waitingPrints holds a cluster's waiting prints by number.
type waitingPrints struct {
	made     int64
	byNumber map[int64]*waitingPrint
	// foster is that of the watchers, or nil before the first.
	foster *fosterParent
	// allDone is a variable that is bound when no print is left, or 0 if no exit waits for that.
	allDone word
	// blocking counts the streams and exits that wait for prints. They have waited since blockingSince.
	blocking      int
	blockingSince int64
}

func (w *waitingPrints) add(p *waitingPrint) (number int64) {
	if w.byNumber == nil {
		w.byNumber = map[int64]*waitingPrint{}
	}
	w.made++
	w.byNumber[w.made] = p
	return w.made
}

func (w *waitingPrints) block(now int64) {
	if w.blocking == 0 {
		w.blockingSince = now
	}
	w.blocking++
}

// numbers lists the chosen prints, oldest first.
func (w *waitingPrints) numbers(chosen func(*waitingPrint) bool) []int64 {
	if len(w.byNumber) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.byNumber)), func(number int64) bool { return !chosen(w.byNumber[number]) })
}

func anyPrint(*waitingPrint) bool { return true }

func (w *waitingPrints) roots(visit func(*word)) {
	visit(&w.allDone)
	for _, number := range w.numbers(anyPrint) {
		visit(&w.byNumber[number].term)
		visit(&w.byNumber[number].done)
	}
}

func (io *inputOutput) printLine(text []byte, whole bool) fault {
	io.output.add(io.pes.outputClock(), piece{text: append(text, '\n')})
	io.countOutput(int64(len(text) + 1))
	return io.needWhole(whole)
}

// afterPrints gives a variable to wait for, if there are prints whose terms an exit would leave unfinished.
func (io *inputOutput) afterPrints() (done word, must bool) {
	w := &io.prints
	if len(w.byNumber) > 0 && w.allDone == 0 && !io.ending.halted {
		w.allDone = heap.Blacken(io.heap.NewVar())
		w.block(io.pes.clock)
	}
	return w.allDone, w.allDone != 0
}

// worthWaitingFor leaves out a list that is made as it is read, and a variable that only later goals can bind.
func (io *inputOutput) worthWaitingFor(v heap.Occurrences) bool { return !io.heap.IsLazy(v.Variable) }

// watch makes a watcher for each variable of a part, which occurs that many times in a print's term.
func (io *inputOutput) watch(number int64, variables []heap.Occurrences, times int64, priority int32) {
	w := &io.prints
	if w.foster == nil {
		w.foster = io.fosters.of(kl1msg.NewInitialFoster(&io.cfg.Protocol))
	}
	p, watcher, meta := w.byNumber[number], io.prog.System(watcherName), io.fosters.metaOf(w.foster.Foster, priority)
	for _, v := range variables {
		if !io.worthWaitingFor(v) {
			continue
		}
		if io.heap.IsImport(v.Variable) {
			// This charges the read to the line that prints, whichever goal is running.
			io.site.Demand(v.Variable, false, p.cause)
		}
		p.watchers++
		w.foster.Goals++
		io.goals.sleep(&record{watcher, meta, []word{v.Variable, heap.Int(number), heap.Int(cappedProduct(times, v.Count))}, 0}, v.Variable)
	}
}

// cappedProduct stops at a size that no output can have, and that is still an integer of KL1.
func cappedProduct(a, b int64) int64 { return int64(min(float64(a)*float64(b), 1<<58)) }

// endPrint ends a print with its term as it stands, and reports whether that fitted in room.
func (io *inputOutput) endPrint(number int64, printer *heap.Printer, room int64) (whole bool) {
	w := &io.prints
	p := w.byNumber[number]
	delete(w.byNumber, number)
	if len(w.byNumber) == 0 && w.allDone != 0 {
		io.heap.Bind(w.allDone, heap.Nil)
		w.allDone = 0
		w.blocking--
	}
	if p.reservation == nil {
		io.heap.Bind(p.done, heap.Nil)
		w.blocking--
		return true
	}
	text, whole := printer.Append(nil, p.term, int(room-1))
	if whole {
		text = append(text, '\n')
	}
	io.output.fill(io.pes.outputClock(), p.reservation, text)
	io.output.bytes += int64(len(text))
	return whole
}

// dropSpareWatchers ends the watchers of prints that have ended.
func (io *inputOutput) dropSpareWatchers() {
	w := &io.prints
	for _, goal := range w.foster.asleep(io.heap) {
		if w.byNumber[heap.IntOf(io.open(goal).args[1])] == nil {
			io.heap.Rouse(goal)
			w.foster.Goals--
		}
	}
}
