package kl1

import (
	"crypto/sha256"
	"fmt"
	"sync"

	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/vm"
)

// Compiled lets runs share the code of a program, also at the same time.
// Without it, a sweep of a short program would spend most of its time in the compiler. The zero value is ready for use.
type Compiled struct {
	mutex sync.Mutex
	known map[string]func() (*vm.Code, error)
	// sourceBytes stands for the memory of the known code, which is some 15 times as much.
	sourceBytes int
}

const (
	// mostSourceBytes bounds the memory of a sweep over the costs of clauses, in which each point has code of its own.
	// The latest code is kept whatever its size.
	mostSourceBytes = 4 << 20
	// libraryBytes is counted for the system modules, which every program has.
	libraryBytes = 128 << 10
)

// code compiles the sources, unless a run has done so with the same arguments for vm.Compile.
func (c *Compiled) code(sources []compile.Source, cfg vm.Config) (*vm.Code, error) {
	alone, watch := cfg.Protocol.Clusters == 1, cfg.Watch
	watch.Log = nil // it belongs to one run, and the compiler does not use it
	key := fmt.Sprintf("%t %#v %#v", alone, cfg.Clauses, watch)
	size := libraryBytes
	for _, s := range sources {
		size += len(s.Text)
		key += fmt.Sprintf(" %q %x", s.Name, sha256.Sum256(s.Text))
	}
	c.mutex.Lock()
	code := c.known[key]
	if code == nil {
		if c.known == nil || c.sourceBytes+size > mostSourceBytes {
			c.known, c.sourceBytes = map[string]func() (*vm.Code, error){}, 0
		}
		c.sourceBytes += size
		code = sync.OnceValues(func() (*vm.Code, error) { return vm.Compile(sources, cfg.Clauses, alone, &watch) })
		c.known[key] = code
	}
	c.mutex.Unlock()
	return code()
}
