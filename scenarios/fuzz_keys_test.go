package scenarios

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/internal/config"
)

// A fuzzedKey has the values that are worth trying for it.
type fuzzedKey struct {
	name   string
	values []string
}

// namedChoices are the values of the keys that a plug-in can add to.
var namedChoices = map[string]string{
	"machine.topology":    "mesh torus hypercube tree graph fat-tree butterfly flattened-butterfly concentrated-mesh dragonfly",
	"network.routing":     "adaptive valiant ugal o1turn odd-even shortest",
	"allocator.strategy":  "as mb first-fit frame-slide buddy best-fit busy-list free-list rf random paging mc1x1 hilbert compact",
	"allocator.queue":     "easy conservative",
	"protocol.optimize":   "all shortcut migrate multicast feed fit {fit:} [keep,carry]",
	"protocol.references": "counting indirect listing",
	"protocol.balance":    "random least-loaded steal",
}

func fuzzedKeys(t reflect.Type, prefix string) (keys []fuzzedKey) {
	for _, f := range config.Fields(t) {
		key, inner := join(prefix, f.Key), f.Type
		for inner.Kind() == reflect.Pointer || key == "workload" && inner.Kind() == reflect.Slice {
			inner = inner.Elem()
		}
		values := strings.Fields(f.Tag.Get("oneof") + " " + namedChoices[key])
		switch kind := inner.Kind(); {
		case len(values) > 0:
		case kind == reflect.Struct && !config.IsCustom(inner):
			keys = append(keys, fuzzedKeys(inner, key)...)
			continue
		case kind == reflect.Bool:
			values = []string{"true"}
		case kind == reflect.String:
			continue
		case inner.ConvertibleTo(reflect.TypeFor[float64]()):
			values = strings.Fields("0 1 1 2 2 3 4 5 7 16 0.5 1e-9 1000 1e9 1e18 " + f.Tag.Get("min") + " " + f.Tag.Get("max"))
		default:
			values = strings.Fields(`2 [] [0] [1] [3] [0,0] [0,1] [1,1] [2,2] [3,2] [1,7] [2,2,2] [4,1,3] [1e6,1e6] [[0,1]] [[0,1],[1,2]] [[1e9,0]]
				{"fft":1,"stencil":2} [{"flits":2,"reply":3,"vcs":[0,0]}] [{"from":0,"to":1,"latency":3}]`)
		}
		keys = append(keys, fuzzedKey{key, values})
	}
	return keys
}

// randomScenario gives a small scenario with a few keys set at random, and the text of its file input.
func randomScenario(r *rand.Rand) (yaml, input string) {
	bases := []struct{ kind, key, input string }{
		{"traffic", "traffic.until: 100", ""},
		{"jobs", "jobs.count: 8", ""},
		{"swf", "swf.file: input", "1 0 0 90 4 -1 -1 4 99 -1 1 1 1 1 1 1 -1 -1\n2 5 0 70 9 -1 -1 9 50 -1 1 1 1 1 1 1 -1 -1\n3 5 0 9 2 -1 -1 2 -1 -1 1 1 1 1 1 1 1 4\n"},
		{"script", "script.file: copy.txt", ""},
		{"kl1", "kl1: input", ":- module main.\nmain :- p(X)@node(1), p(X)@node(any), X = [a].\np([_]).\n"},
	}
	base := bases[r.IntN(len(bases))]
	keys := slices.DeleteFunc(fuzzedKeys(reflect.TypeFor[Scenario](), ""), func(k fuzzedKey) bool {
		section, rest, _ := strings.Cut(k.name, ".")
		if section == "workload" {
			return !strings.HasPrefix(rest, base.kind+".") && rest != "at" && rest != "shape"
		}
		return !slices.Contains([]string{"machine", "network", "allocator", "protocol", "window", "limits"}, section)
	})
	own, value, _ := strings.Cut(base.key, ": ")
	chosen := map[string]string{"workload." + own: value, "machine.size": "[4,4]", "limits.cycles": "100000"}
	for _, k := range keys {
		if r.IntN(len(keys)) < 3 || namedChoices[k.name] != "" && r.IntN(4) == 0 {
			chosen[k.name] = k.values[r.IntN(len(k.values))]
		}
	}
	return asMapping(chosen), base.input
}

// asMapping writes dotted keys as a mapping in YAML.
func asMapping(values map[string]string) string {
	var entries []string
	sections := map[string]map[string]string{}
	for key, value := range values {
		section, rest, dotted := strings.Cut(key, ".")
		switch {
		case !dotted:
			entries = append(entries, key+": "+value)
		case sections[section] == nil:
			sections[section] = map[string]string{rest: value}
		default:
			sections[section][rest] = value
		}
	}
	for section, below := range sections {
		entries = append(entries, section+": "+asMapping(below))
	}
	slices.Sort(entries)
	return "{" + strings.Join(entries, ", ") + "}"
}

// FuzzKeys plans and runs scenarios that set any keys together. Changed bytes would seldom get past the decoder.
func FuzzKeys(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		yaml, input := randomScenario(rand.New(rand.NewPCG(seed, 0)))
		t.Log(yaml)
		refusedOrRun(t, yaml, input)
	})
}

func TestManyRandomScenariosAreValid(t *testing.T) {
	valid := 0
	for seed := range uint64(50) {
		s, err := parseBeside(randomScenario(rand.New(rand.NewPCG(seed, 0))))
		if err == nil && Check(s, Options{}) == nil {
			valid++
		}
	}
	require.Greater(t, valid, 5, "FuzzKeys would try only refusals")
}
