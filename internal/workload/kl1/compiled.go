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
}

// mostCompiled bounds the memory of a sweep over the costs of clauses, in which each point has code of its own.
const mostCompiled = 32

func (c *Compiled) code(sources []compile.Source, cfg vm.Config) (*vm.Code, error) {
	alone, watch := cfg.Protocol.Clusters == 1, cfg.Watch
	watch.Log = nil
	key := fmt.Sprintf("%t %#v %#v", alone, cfg.Clauses, watch)
	for _, s := range sources {
		key += fmt.Sprintf(" %q %x", s.Name, sha256.Sum256(s.Text))
	}
	c.mutex.Lock()
	code := c.known[key]
	if code == nil {
		if c.known == nil || len(c.known) == mostCompiled {
			c.known = map[string]func() (*vm.Code, error){}
		}
		code = sync.OnceValues(func() (*vm.Code, error) { return vm.Compile(sources, cfg.Clauses, alone, &watch) })
		c.known[key] = code
	}
	c.mutex.Unlock()
	return code()
}
