package vm

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kumiko/kumiko/kl1msg/counts"
)

// The oracle marks every held cycle, and makes each try in turn.
func TestLocksAgainstTryByTry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		costs := Costs{LockTry: rapid.Int64Range(1, 30).Draw(t, "try"), LockDelay: rapid.Int64Range(0, 200).Draw(t, "delay")}
		hold := rapid.Int64Range(0, 60).Draw(t, "hold")
		var l lock
		var got, want counts.Lock
		held, now := make([]bool, 1<<14), int64(0)
		for range 40 {
			now += rapid.Int64Range(0, 80).Draw(t, "pause")
			asked := now + rapid.Int64Range(0, 150).Draw(t, "ahead")
			at := asked
			want.Calls++
			for try := 1; slices.Contains(held[at:at+hold], true); try++ {
				switch try {
				case 1:
					want.First, at = want.First+1, at+costs.LockTry
				case 2:
					want.Second, at = want.Second+1, at+costs.LockDelay
				default:
					want.Later, at = want.Later+1, at+costs.LockTry
				}
			}
			for i := range hold {
				held[at+i] = true
			}
			require.Equal(t, at, l.take(now, asked, hold, &costs, &got))
			require.Equal(t, want, got)
		}
	})
}
