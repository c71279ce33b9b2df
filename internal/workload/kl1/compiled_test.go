package kl1

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/vm"
)

func TestRunsShareCodeOnlyIfItIsTheSame(t *testing.T) {
	var compiled Compiled
	codeWith := func(change func(*compile.Source, *vm.Config)) *vm.Code {
		source, cfg := compile.Source{Name: "a.kl1", Text: []byte(":- module main.\nmain.\n")}, vm.Config{Clauses: compile.DefaultCosts()}
		change(&source, &cfg)
		code, err := compiled.code([]compile.Source{source}, cfg)
		require.NoError(t, err)
		return code
	}
	first := codeWith(func(*compile.Source, *vm.Config) {})
	require.Same(t, first, codeWith(func(_ *compile.Source, c *vm.Config) { c.Seed, c.PEs, c.Protocol.Clusters = 2, 3, 4 }))
	for what, change := range map[string]func(*compile.Source, *vm.Config){
		"name":        func(s *compile.Source, _ *vm.Config) { s.Name = "b.kl1" },
		"text":        func(s *compile.Source, _ *vm.Config) { s.Text = append(s.Text, "p.\n"...) },
		"costs":       func(_ *compile.Source, c *vm.Config) { c.Clauses.Test++ },
		"one cluster": func(_ *compile.Source, c *vm.Config) { c.Protocol.Clusters = 1 },
		"watch":       func(_ *compile.Source, c *vm.Config) { c.Watch.Explain = true },
	} {
		require.NotSame(t, first, codeWith(change), what)
	}
}

func TestOnlyTheLatestCodeOfALargeProgramIsKept(t *testing.T) {
	var compiled Compiled
	sources := []compile.Source{{Name: "a.kl1", Text: []byte(":- module main.\nmain.\n%" + strings.Repeat(" ", mostSourceBytes))}}
	codeAt := func(cost int64) *vm.Code {
		code, err := compiled.code(sources, vm.Config{Clauses: compile.Costs{Test: cost}})
		require.NoError(t, err)
		return code
	}
	first := codeAt(1)
	require.Same(t, first, codeAt(1))
	codeAt(2)
	require.NotSame(t, first, codeAt(1))
}
