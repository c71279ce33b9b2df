package scenarios_test

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/scenarios"
	"github.com/kumiko/kumiko/scenarios/result"
	"github.com/kumiko/kumiko/scenarios/saturate"
	"github.com/kumiko/kumiko/scenarios/sweep"
)

// A scaled is a feature to time. Its size n is the usual one, or ten times that.
type scaled struct {
	name, input string
	n           int
	// settings holds KEY=VALUE words. $n is the size, $side its square root, and $file the path of what file gives.
	settings string
	// vary is KEY=A,B,... Each value is timed alone.
	vary string
	file func(w io.Writer, r *rand.Rand, n int)
	// use is nil for a plain run.
	use func(*testing.B, *scenarios.Scenario)
}

func scaledFeatures() []scaled {
	const (
		copies, traffic, jobs = "testdata/scale/copies.kl1", "testdata/scale/traffic.yaml", "testdata/scale/jobs.yaml"
		arg, square, count    = "workload.args.n=$n", "machine.size=[$side,$side]", "workload.count=$n"
		listed, trace         = `workload={"traffic":$file}`, `workload={"swf":$file}`
	)
	return []scaled{
		{name: "copies", input: copies, n: 2000, settings: arg, vary: "protocol.references=weighted,counting,indirect,listing"},
		{name: "rings", input: "testdata/scale/rings.kl1", n: 4000, settings: arg},
		{name: "farm", input: "testdata/scale/farm.kl1", n: 100, settings: "clusters=$n " + arg + "0", vary: "protocol.balance=pragma,random,least-loaded,steal"},
		{name: "streams", input: "testdata/scale/streams.kl1", n: 100, settings: arg, vary: "protocol.optimize=none,migrate,shortcut,all"},
		{name: "waiters", input: "testdata/scale/waiters.kl1", n: 100, settings: "clusters=$n " + arg, vary: "protocol.optimize=none,multicast"},
		{name: "explain", input: copies, n: 2000, settings: arg, use: runWith(scenarios.Options{Explain: true})},
		{name: "sharing", input: copies, n: 2000, settings: arg, use: runWith(scenarios.Options{Sharing: true})},
		{name: "profile", input: copies, n: 2000, settings: arg, use: runWith(scenarios.Options{Profile: true})},
		{name: "causes", input: copies, n: 2000, settings: arg, use: runWith(scenarios.Options{Trace: &scenarios.Trace{Writer: io.Discard, Lines: true}})},
		{name: "terms", input: "testdata/scale/files.kl1", n: 5000, settings: "workload.files=[$file]", file: writeTerms},

		{name: "topology", input: traffic, n: 400, settings: square, vary: "machine.topology=flattened-butterfly,concentrated-mesh"},
		{name: "dragonfly", input: traffic, n: 400, settings: "machine.size=[$n] machine.topology=dragonfly"},
		{name: "stages", input: traffic, n: 100, settings: "machine.size=[$n] machine.arity=10", vary: "machine.topology=fat-tree,butterfly"},
		{name: "routing", input: traffic, n: 256, settings: square, vary: "network.routing=o1turn,odd-even,valiant,ugal,shortest"},
		{name: "failed-link", input: traffic, n: 256, settings: square + " machine.failed_links=[[27,28]]"},
		{name: "router", input: traffic, n: 256, settings: square, vary: "network.input_speedup=2"},
		{name: "replies", input: traffic, n: 2000, settings: "workload.until=$n workload.reply=8 workload.burst.length=30"},
		{name: "anynet", input: traffic, n: 200, settings: `machine={"topology":"graph","anynet":$file} machine.size=[$n]`, file: writeAnynet},
		{name: "flows", input: traffic, n: 10_000, settings: listed + " workload.until=5000", file: writeFlows},
		{name: "dependencies", input: traffic, n: 10_000, settings: listed, file: writeDependencies},

		{name: "compact", input: jobs, n: 1000, settings: count + " allocator.strategy=compact"},
		{name: "calibrated", input: jobs, n: 1000, settings: count + " workload.communication=0.2", vary: "workload.pattern=stencil,allreduce,random-pairs"},
		{name: "torus", input: jobs, n: 1000, settings: count + " machine.topology=torus", vary: "allocator.strategy=as-mb,busy-list,mc1x1"},
		{name: "trace", input: jobs, n: 2000, settings: trace + " allocator.strategy=first-fit", vary: "allocator.queue=easy,conservative", file: writeTrace},

		{name: "compare", input: copies, n: 400, settings: arg, use: compareSchemes},
		{name: "sweep", input: copies, n: 40, settings: arg, use: sweepSeeds},
		{name: "saturate", input: "network/uniform", n: 16, settings: square, use: findSaturation},
		{name: "explore", input: "references/listing", n: 1000, settings: "explore.runs=$n", use: exploreOrders},
	}
}

// BenchmarkScale times features through the Go API, with its default options, at a usual size and at ten times that.
func BenchmarkScale(b *testing.B) {
	for _, c := range scaledFeatures() {
		key, values, _ := strings.Cut(c.vary, "=")
		for value := range strings.SplitSeq(values, ",") {
			for _, times := range []int{1, 10} {
				b.Run(path.Join(c.name, value, fmt.Sprint("x", times)), func(b *testing.B) {
					settings := c.settingsAt(b, times*c.n)
					if key != "" {
						settings = append(settings, scenarios.Setting{Key: key, Value: value})
					}
					use := c.use
					if use == nil {
						use = runWith(scenarios.Options{})
					}
					for b.Loop() {
						s, err := scenarios.Load(c.input, settings...)
						require.NoError(b, err)
						use(b, s.Alone())
					}
				})
			}
		}
	}
}

func (c scaled) settingsAt(t testing.TB, n int) (settings []scenarios.Setting) {
	file := filepath.Join(t.TempDir(), "terms.txt") // files.kl1 needs that name, and the others take any
	if c.file != nil {
		var text bytes.Buffer
		c.file(&text, rand.New(rand.NewPCG(1, 1)), n)
		require.NoError(t, os.WriteFile(file, text.Bytes(), 0o600))
	}
	side := 2 * int(math.Sqrt(float64(n))/2)
	words := strings.NewReplacer("$n", fmt.Sprint(n), "$side", fmt.Sprint(side), "$file", strconv.Quote(file))
	for word := range strings.SplitSeq(c.settings, " ") {
		key, value, _ := strings.Cut(words.Replace(word), "=")
		setting := scenarios.Setting{Key: key, Value: value}
		if key == "clusters" {
			setting = scenarios.Clusters(n)
		}
		settings = append(settings, setting)
	}
	return settings
}

func runWith(options scenarios.Options) func(*testing.B, *scenarios.Scenario) {
	return func(b *testing.B, s *scenarios.Scenario) {
		r, err := scenarios.Run(b.Context(), s, options)
		require.NoError(b, err)
		require.Equal(b, result.OK, r.Status, r.Problem)
	}
}

func gridOf(s *scenarios.Scenario, axes ...scenarios.Axis) scenarios.Grid {
	return scenarios.Grid{Inputs: []*scenarios.Input{s.Input()}, Axes: axes}
}

func compareSchemes(b *testing.B, s *scenarios.Scenario) {
	schemes := scenarios.Axis{Key: "protocol.references", Values: []string{"weighted", "listing"}}
	_, err := scenarios.Compare(b.Context(), gridOf(s, schemes), scenarios.Options{})
	require.NoError(b, err)
}

func sweepSeeds(b *testing.B, s *scenarios.Scenario) {
	_, err := sweep.Sweep{Grid: gridOf(s), Seeds: 50}.Run(b.Context(), scenarios.Options{})
	require.NoError(b, err)
}

func findSaturation(b *testing.B, s *scenarios.Scenario) {
	found, err := saturate.Search{Grid: gridOf(s)}.Run(b.Context(), scenarios.Options{})
	require.NoError(b, err)
	require.Empty(b, found.Points[0].Problem)
}

func exploreOrders(b *testing.B, s *scenarios.Scenario) {
	e, err := scenarios.Explore(b.Context(), s, scenarios.Options{})
	require.NoError(b, err)
	require.Empty(b, e.Problem)
}

func writeTerms(w io.Writer, r *rand.Rand, n int) {
	for i := range n {
		fmt.Fprintf(w, "row(%d, [a%d, \"s\"], 1.5).\n", i, r.IntN(1000))
	}
}

// writeAnynet joins each router to two earlier ones.
func writeAnynet(w io.Writer, r *rand.Rand, n int) {
	fmt.Fprintln(w, "router 0 node 0")
	for i := 1; i < n; i++ {
		fmt.Fprintf(w, "router %d node %d router %d router %d\n", i, i, r.IntN(i), r.IntN(i))
	}
}

// writeFlows gives the 256 nodes the same total rate at each size.
func writeFlows(w io.Writer, r *rand.Rand, n int) {
	fmt.Fprintln(w, "source,dest,rate")
	for range n {
		fmt.Fprintf(w, "%d,%d,%g\n", r.IntN(256), r.IntN(256), 5/float64(n))
	}
}

func writeDependencies(w io.Writer, r *rand.Rand, n int) {
	fmt.Fprintln(w, "name,source,dest,flits,after")
	for i := range n {
		after := ""
		if i >= 100 {
			after = fmt.Sprintf("p%d p%d p%d", i-1-r.IntN(100), i-1-r.IntN(100), r.IntN(i))
		}
		fmt.Fprintf(w, "p%d,%d,%d,4,%s\n", i, r.IntN(256), r.IntN(256), after)
	}
}

// writeTrace has a burst of 200 jobs each day, whose estimates are up to four times their run times, and sometimes too short.
func writeTrace(w io.Writer, r *rand.Rand, n int) {
	for i := range n {
		runTime, size := 1+r.ExpFloat64()*1500, 1+r.IntN(64)
		fmt.Fprintf(w, "%d %d -1 %.0f %d -1 -1 %d %.0f -1 1 1 1 1 1 1 -1 -1\n", i+1, i/200*86400+i%200*10, runTime, size, size, runTime*(0.8+3.2*r.Float64()))
	}
}
