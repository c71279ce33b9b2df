package sweep

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/internal/confidence"
	"github.com/kumiko/kumiko/scenarios"
	"github.com/kumiko/kumiko/scenarios/result"
)

func jobSweep(t *testing.T, seeds int) Sweep {
	s := scenarios.New()
	require.NoError(t, s.Set("workload", "{jobs: 5}"))
	return Sweep{Grid: scenarios.Grid{Inputs: []*scenarios.Input{s.Input()}}, Seeds: seeds, Journal: t.TempDir()}
}

func TestFailedSeedsStayOutOfTheMean(t *testing.T) {
	m := meanOf([]result.Point{
		{Done: true, Measures: []*float64{new(2.0)}},
		{Done: true, Status: result.Saturated, Measures: []*float64{new(4.0)}},
		{Measures: []*float64{new(100.0)}},
	}, confidence.Seeded)
	assert.Equal(t, []int{2, 1, 1}, []int{m.Runs, m.Saturated, m.Failed})
	assert.InDelta(t, 3, *m.Mean[0], 1e-12)
}

func TestShardsPartitionTheSweep(t *testing.T) {
	for first := range 2 {
		for point := range 20 {
			shards := 0
			for i := range 3 {
				if (Shard{first + i, 3}).holds(point) {
					shards++
				}
			}
			assert.Equal(t, 1, shards)
		}
	}
}

func TestADamagedJournalCostsOnlyItsDamagedPoints(t *testing.T) {
	s := jobSweep(t, 4)
	want, err := s.Run(t.Context(), scenarios.Options{})
	require.NoError(t, err)
	paths, _ := filepath.Glob(filepath.Join(s.Journal, "*"))
	text, err := os.ReadFile(paths[0])
	require.NoError(t, err)
	text[100]++
	zeros := append(make([]byte, longestLine+1), '\n') // as a crash of the host can leave
	require.NoError(t, os.WriteFile(paths[0], append(zeros, text[:len(text)-10]...), 0o600))

	got, err := s.Run(t.Context(), scenarios.Options{})
	require.NoError(t, err)
	assert.Equal(t, 2, got.Reused)
	assert.Equal(t, want.Points, got.Points)
}

func TestALostSlotsPointRunsElsewhere(t *testing.T) {
	s := jobSweep(t, 5)
	want, err := s.Run(t.Context(), scenarios.Options{})
	require.NoError(t, err)

	runs := 0
	lost := func(context.Context, *Job) (*Record, error) { return nil, errors.New("gone") }
	var good Slot = func(ctx context.Context, j *Job) (*Record, error) {
		runs++
		return j.Run(ctx, scenarios.Options{}), nil
	}
	s.Fresh, s.Connect = true, func(context.Context) ([]Slot, error) { return []Slot{lost, good, lost}, nil }
	got, err := s.Run(t.Context(), scenarios.Options{})
	require.NoError(t, err)
	assert.Equal(t, want.Points, got.Points)
	assert.Equal(t, 5, runs)

	s.Connect = func(context.Context) ([]Slot, error) { return []Slot{lost}, nil }
	got, err = s.Run(t.Context(), scenarios.Options{})
	require.ErrorIs(t, err, ErrNoSlots)
	assert.Len(t, got.Missing, 5)
}

// FuzzJournal gives one point a record with the right checksum, and the file some more text. The other point must not suffer.
func FuzzJournal(f *testing.F) {
	f.Add(`{"Model":2,"Status":"ok","Done":true,"Measures":[{"Name":"cycles","Value":1e308}],"PEs":-1,"Rows":[{}],"Cautions":[{}],"Output":{}}`, "a b\r\n\n")
	f.Add(`{"Status":"odd","Problem":"x","Measures":null}`, "")
	f.Fuzz(func(t *testing.T, record, more string) {
		s := jobSweep(t, 2)
		want, err := s.Run(t.Context(), scenarios.Options{Workers: 1})
		require.NoError(t, err)
		files, err := filepath.Glob(filepath.Join(s.Journal, "*"))
		require.NoError(t, err)
		text, err := os.ReadFile(files[0])
		require.NoError(t, err)
		first, second, _ := strings.Cut(string(text), "\n")
		changed := fmt.Sprintf("%s %s %s\n%s\n%s", strings.Fields(first)[0], checksum([]byte(record)), record, more, second)
		require.NoError(t, os.WriteFile(files[0], []byte(changed), 0o600))

		got, err := s.Run(t.Context(), scenarios.Options{Workers: 1})
		require.NoError(t, err)
		require.Positive(t, got.Reused)
		require.Equal(t, want.Points[1].Status, got.Points[1].Status)
	})
}
