package engine

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

// relay has a hub in the first block pass numbers to and from six others, which take the lookahead to hear
// of them and answer at once. A number that is lost, late or early changes all that follows.
func relay(t *testing.T, o Options, lookahead int64) (history [][]int64) {
	type number struct{ at, value int64 }
	e := New(o)
	t.Cleanup(e.Close)
	probes := make([]*probe, 7)
	history = make([][]int64, len(probes))
	for i := range probes {
		p, sum := &probe{}, int64(i)
		probes[i] = p
		var inbox Queue[int64]
		inbox.Add(int64(i), 1)
		p.onFile = func(message any) int64 {
			inbox.Add(message.(number).at, message.(number).value)
			return inbox.Next()
		}
		p.onTurn = func(now int64) int64 {
			for inbox.Next() == now {
				sum += inbox.Take()
			}
			history[i] = append(history[i], now, sum)
			if i > 0 {
				p.send(probes[0], 0, number{now + 1 + sum%3, sum % 1000})
			} else if now < 5000 {
				p.send(probes[1+sum%6], 0, number{now + lookahead, sum % 1000})
				p.send(probes[1+now%6], 0, number{now + lookahead + sum%2*3000, 1})
			}
			return inbox.Next()
		}
		e.Spawn(min((i+1)/2, o.Blocks-1), fmt.Sprint("probe ", i), p, int64(i))
	}
	for _, end := range []int64{1, 777, 778, 1 << 40} {
		require.Equal(t, end, e.PlayUntil(end))
	}
	require.Nil(t, e.Failure())
	require.Greater(t, len(history[0]), 200)
	return history
}

func TestPlayingBlocksAheadChangesNothing(t *testing.T) {
	for _, lookahead := range []int64{2, 7, 200} {
		want := relay(t, Options{Blocks: 1, Window: 1}, lookahead)
		for _, shuffle := range []bool{false, true} {
			o := Options{Blocks: 4, Lookahead: lookahead, Threads: 2, Shuffle: shuffle}
			require.Equal(t, want, relay(t, o, lookahead), "lookahead %d", lookahead)
		}
	}
}
