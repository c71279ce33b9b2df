package vm

import (
	"sync"

	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
)

// registers has room for a block after the last one, so that no index needs a check.
type registers = [compile.Registers + heap.BlockWords]word

// A registerFile holds the constants of the last program that used it.
type registerFile struct {
	constantsOf *compile.Program
	x           registers
}

// registerFiles is shared by all clusters, since a file is large and nothing stays in it between steps.
var registerFiles = sync.Pool{New: func() any { return new(registerFile) }}

func (it *interpreter) takeRegisters() {
	file := registerFiles.Get().(*registerFile)
	if file.constantsOf != it.prog.Program {
		file.constantsOf = it.prog.Program
		copy(file.x[compile.FirstConstant:], it.prog.Constants)
	}
	it.file, it.x = file, &file.x
}

func (it *interpreter) returnRegisters() {
	registerFiles.Put(it.file)
	it.file, it.x = nil, nil
}
