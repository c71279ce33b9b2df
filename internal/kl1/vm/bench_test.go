package vm_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/internal/kl1/vm"
)

func plain(clusters, pes int) vm.Config {
	cfg := vm.DefaultConfig(clusters)
	cfg.PEs = pes
	return cfg
}

// BenchmarkKLIC runs each program of testdata on one PE, beside its build by the
// compiler that KLIC names, with the flags in KLICFLAGS. The time is the least of the rounds.
func BenchmarkKLIC(b *testing.B) {
	for _, set := range []string{"main", "classic", "varied"} {
		b.Run(set, func(b *testing.B) { besideKLIC(b, set) })
	}
}

func besideKLIC(b *testing.B, set string) {
	paths, err := filepath.Glob("testdata/" + set + "/*.kl1")
	require.NoError(b, err)
	var ratios []float64
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".kl1"), func(b *testing.B) {
			source, want := readFile(b, path), readFile(b, strings.TrimSuffix(path, "kl1")+"out")
			peer := buildWithKLIC(b, source)
			ours, theirs, reductions := time.Hour, time.Hour, 0.0
			for b.Loop() {
				start := time.Now()
				r := runSource(b, source, plain(1, 1))
				ours, reductions = min(ours, time.Since(start)), float64(r.reductions)
				require.Equal(b, want, r.output)
				start = time.Now()
				if peer != "" {
					output, err := exec.Command(peer).Output()
					theirs = min(theirs, time.Since(start))
					require.NoError(b, err)
					require.Equal(b, want, string(output))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(reductions/ours.Seconds()/1e6, "Mreductions/s")
			if peer != "" {
				ratios = append(ratios, ours.Seconds()/theirs.Seconds())
				b.ReportMetric(reductions/theirs.Seconds()/1e6, "KLIC-Mreductions/s")
				b.ReportMetric(ratios[len(ratios)-1], "x-KLIC-time")
			}
		})
	}
	if len(ratios) > 0 {
		mean := 1.0
		for _, ratio := range ratios {
			mean *= math.Pow(ratio, 1/float64(len(ratios)))
		}
		fmt.Printf("geometric mean: %.2f times KLIC's time\n", mean)
	}
}

func readFile(b *testing.B, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(b, err)
	return string(text)
}

// buildWithKLIC gives the path of an executable, or "" if there is no KLIC.
func buildWithKLIC(b *testing.B, source string) string {
	klic := os.Getenv("KLIC")
	if klic == "" {
		return ""
	}
	build := exec.Command(klic, append(strings.Fields(os.Getenv("KLICFLAGS")), "-O2", "-n", "-o", "program", "program.kl1")...)
	build.Dir = b.TempDir()
	require.NoError(b, os.WriteFile(filepath.Join(build.Dir, "program.kl1"), []byte(source), 0o600))
	output, err := build.CombinedOutput()
	require.NoError(b, err, "%s", output)
	return filepath.Join(build.Dir, "program")
}

// pingPong makes two reductions a round, each of which builds a cell, wakes the other goal and sleeps.
const pingPong = `
	pair(N, There) :- pong(As, Bs)@node(There), As = [N|More], ping(Bs, More).
	ping([0|_], As) :- As = [].
	ping([N|Bs], As) :- N > 0, M := N - 1 | As = [M|More], ping(Bs, More).
	pong([], Bs) :- Bs = [].
	pong([N|As], Bs) :- Bs = [N|More], pong(As, More).
`

// An operation is a round, so allocs/op shows that the steady state allocates nothing.
func BenchmarkRound(b *testing.B) {
	for _, c := range []struct {
		name          string
		clusters, pes int
	}{{"1-PE", 1, 1}, {"8-PEs", 1, 8}, {"64-PEs", 1, 64}, {"2-clusters", 2, 8}, {"2-of-512-clusters", 512, 8}} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			finish(b, fmt.Sprintf("main :- pair(%d, 1).%s", b.N, pingPong), plain(c.clusters, c.pes))
		})
	}
}

// BenchmarkClusters gives every cluster the same work, with one round in 100 crossing to the next.
func BenchmarkClusters(b *testing.B) {
	const rounds = 8_000_000
	for _, clusters := range []int{8, 64, 512} {
		b.Run(fmt.Sprint(clusters), func(b *testing.B) {
			var reductions int64
			for b.Loop() {
				reductions += finish(b, fmt.Sprintf(`
					main :- start(%d).
					start(0).
					start(K) :- K > 0, J := K - 1 | work(J, K)@node(J), start(J).
					work(Here, Next) :- pair(%d, Here), pair(%d, Next).%s`,
					clusters, rounds/clusters, rounds/clusters/100, pingPong), plain(clusters, 8)).reductions
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(reductions), "ns/reduction")
		})
	}
}
