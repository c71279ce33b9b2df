package scenarios_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/scenarios"
	"github.com/kumiko/kumiko/scenarios/result"
)

// BenchmarkTM1320 gives host time over simulated time. Below 1, the emulator is faster than PIM/p was.
func BenchmarkTM1320(b *testing.B) {
	const cycleNanoseconds = 80
	for _, name := range []string{"life", "mastermind", "pentomino", "bestpath"} {
		b.Run(name, func(b *testing.B) {
			s, err := scenarios.Load("tm1320/" + name)
			require.NoError(b, err)
			var cycles int64
			for b.Loop() {
				r, err := scenarios.Run(b.Context(), s.Alone(), scenarios.Options{})
				require.NoError(b, err)
				require.Equal(b, result.OK, r.Status)
				cycles += r.Cycles
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(cycles*cycleNanoseconds), "host/simulated")
		})
	}
}
