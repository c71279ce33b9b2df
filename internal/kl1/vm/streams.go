package vm

import (
	"fmt"

	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/kl1msg"
)

// A descriptor is the integer by which the library knows a stream: a serial number above a streamKind.
type descriptor int64

type streamKind int64

// The library names the first four by number.
const (
	stdin streamKind = iota
	stdout
	stderr
	stdio
	fileStream
	streamKinds
)

func descriptorOf(w word) descriptor { return descriptor(heap.IntOf(w)) }

func (d descriptor) kind() streamKind { return streamKind(d) % streamKinds }

// inputOutput is a cluster's streams, prints and files.
type inputOutput struct {
	base
	streams int64
	output  outbox
	prints  waitingPrints
	// input and files are used on the first cluster only.
	input standardInput
	files openFiles

	fosters *fosterTable
	goals   *goalStore
	ending  *endState
}

func (io *inputOutput) newDescriptor(kind streamKind) descriptor {
	io.streams++
	return descriptor(io.streams*int64(streamKinds) + int64(kind))
}

// write adds text to a stream.
func (io *inputOutput) write(stream word, text []byte, cause kl1msg.Cause) fault {
	d := descriptorOf(stream)
	if d.kind() != fileStream {
		io.output.put(io.pes.outputClock(), d, text)
		io.countOutput(int64(len(text)))
		return ok
	}
	switch s := io.files.streams[d]; {
	case s == nil || !s.Writes():
		io.ending.fail(cause, "the program writes to a stream that is not open for output")
	case io.countOutput(s.Gap() + int64(len(text))):
		s.Put(text)
	}
	return ok
}

// sync delivers a stream's unfinished line.
func (io *inputOutput) sync(d descriptor) {
	if s := io.files.streams[d]; s != nil {
		s.Flush()
	} else {
		io.output.endLine(io.pes.outputClock(), d)
	}
}

// countOutput reports whether that many more bytes are within the limit, as far as this cluster knows.
func (io *inputOutput) countOutput(bytes int64) bool {
	io.output.bytes += bytes
	within := io.output.bytes <= io.cfg.OutputBytes
	io.needWhole(within)
	return within
}

// needWhole ends the program if a text was cut short by the limit.
func (io *inputOutput) needWhole(whole bool) fault {
	if !whole {
		io.ending.exceed(OutputLimit, outputProblem(io.cfg))
	}
	return ok
}

func outputProblem(cfg *Config) string {
	return fmt.Sprintf("the program prints more than %d bytes, or a term without end", cfg.OutputBytes)
}
