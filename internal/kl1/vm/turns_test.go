package vm_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// A clause may use up the resource and also call a module that is not here. The other PEs must then stop too.
// With epochs of one cycle, the interpreter never passes from PE to PE by itself.
func TestPEsStopForResourceAfterACallOfAnAbsentModule(t *testing.T) {
	const source = `:- module main.
		main :- start(8)@node(1).
		start(0).
		start(N) :- N > 0 | spin(~(N * 7)), start(~(N - 1)).
		spin(0) :- other:go(1).
		spin(N) :- N > 0 | work(_), spin(~(N - 1)).
		work(X) :- X = [f(A, A), g(A)].
		:- module other.
		go(_).`
	for unit := int64(12); unit < 150; unit += 3 {
		cfg := plain(2, 8)
		cfg.Protocol.RTU, cfg.Protocol.RSU = unit, 2*unit
		fast, stepped := runSource(t, source, cfg), runInEpochs(t, source, cfg, 1)
		require.Equal(t, stepped.Clusters[1].Stats, fast.Clusters[1].Stats, "unit %d", unit)
	}
}
