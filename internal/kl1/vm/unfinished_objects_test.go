package vm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/internal/kl1/critical"
	"github.com/kumiko/kumiko/internal/kl1/randomprog"
	"github.com/kumiko/kumiko/internal/kl1/vm"
	"github.com/kumiko/kumiko/kl1msg"
)

// Each program makes a large object, and then counts for longer than that took. So the two times must add up.
func TestNoPEUsesAnObjectBeforeItIsMade(t *testing.T) {
	const count = ` count(0). count(N) :- N > 0, M := N - 1 | count(M).`
	for name, c := range map[string]struct {
		words   int64
		clauses string
	}{
		"a guard reads it":   {50000, `main :- make(V), use(V). make(V) :- new_vector(V, 50000). use(V) :- vector_element(V, 0, _) | count(40000).`},
		"a guard waits":      {50000, `main :- make(V), use(V). make(V) :- new_vector(V, 50000). use(V) :- wait(V) | count(40000).`},
		"a body reads it":    {50000, `main :- make(V), use(V). make(V) :- new_vector(V, 50000). use(V) :- vector_element(V, 0, E), count(~(E + 40000)).`},
		"its user is asleep": {50000, `main :- use(V), make(V). make(V) :- new_vector(V, 50000). use(V) :- vector(V, _) | count(40000).`},
		"it is a copy": {100000, `main :- new_vector(V, 50000), change(V, W), use(V, W). change(V, W) :- set_vector_element(V, 0, 1, W).
			use(_, W) :- vector_element(W, 0, 1) | count(40000).`},
	} {
		cycles := func(copying int64) int64 {
			cfg := audited(1, 8)
			cfg.Costs.Copy = copying
			r := run(t, c.clauses+count, cfg)
			require.Equal(t, vm.Finished, r.Ending, name)
			return r.cycles
		}
		cfg := plain(1, 8)
		cfg.Watch.Explain = true
		path := run(t, c.clauses+count, cfg).CriticalPath
		assert.Less(t, path.ByKind[critical.Delay], int64(1000), name)
		assert.InDelta(t, 2*c.words+40000*20, path.ByKind[critical.Computing], 1000, "%s: the critical path goes through the maker", name)
		assert.InDelta(t, 2*c.words, cycles(4)-cycles(2), 1000, name)
	}
}

// A PE that runs out of work while another receives a long message must not go on with what that brings.
func TestNoPEUsesAnObjectBeforeItIsReceived(t *testing.T) {
	cycles := func(element int64) int64 {
		cfg := plain(2, 8)
		cfg.Protocol.Costs.Element = element
		return finish(t, `
			main :- new_vector(V, 2000), there(V)@node(1).
			there(V) :- use(V, Stop), churn(Stop).
			churn(stop).
			alternatively.
			churn(Stop) :- idle, churn(Stop).
			idle.
			use(V, Stop) :- vector(V, _) | Stop = stop, count(40000).
			count(0). count(N) :- N > 0, M := N - 1 | count(M).`, cfg).cycles
	}
	assert.InDelta(t, 2*2000*50, cycles(100)-cycles(50), 2000, "each end pays for each element")
}

func TestAnUnfinishedObjectChangesNoChoiceOfAClause(t *testing.T) {
	r := finish(t, `
		main :- make(X), use(X).
		make(X) :- new_vector(V, 50000), X = f(V).
		use(f(V)) :- vector(V, _) | builtin:print(vector).
		use(f(_)) :- builtin:print(other).`, audited(1, 8))
	assert.Equal(t, "vector\n", r.output)
	assert.Positive(t, r.Clusters[0].Stats.Suspensions)
}

func TestWaitingForAnObjectKeepsTheOrderOfOutput(t *testing.T) {
	r := finish(t, `
		main :- make(V), go(V, Done), after(Done).
		make(V) :- new_vector(V, 50000).
		go(V, Done) :- vector_element(V, 0, E), builtin:print(first(E)), Done = done.
		after(done) :- second@node(1).
		alternatively.
		after(Done) :- after(Done).
		second :- builtin:print(second).`, plain(2, 8))
	assert.Equal(t, "first(0)\nsecond\n", r.output)
}

func TestWaitingForAnObjectUsesNoResource(t *testing.T) {
	for _, pes := range []int{1, 8} {
		r := finish(t, `
			main :- shoen:execute(predicate#(main:job/0), {}, 0, 4096, -1, [add_resource(0, 1000), start|C], R), watch(R, C).
			watch([terminated|R], C) :- C = [statistics], watch(R, _).
			watch([statistics(_, Used)|R], C) :- builtin:print(Used), watch(R, C).
			watch([], _).
			otherwise.
			watch([_|R], C) :- watch(R, C).
			job :- make(V), use(V), use(V), use(V).
			make(V) :- new_vector(V, 50000).
			use(V) :- vector(V, _) | true.`, audited(1, pes))
		assert.Equal(t, "12\n", r.output, "%d PEs", pes)
	}
}

// With these costs nearly every object is unfinished for a while, also when a shoen stops or aborts.
func TestRandomProgramsWithObjectsThatAreSlowToMake(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds/8; seed++ {
		program, cfg := randomprog.Controlled(seed), randomMachine(seed)
		cfg.PEs, cfg.Costs.Copy, cfg.Protocol.Costs.Element = 8, 3000, 3000
		r := runSource(t, program.Source, cfg)
		require.Equal(t, vm.Finished, r.Ending, "seed %d: %s\n%s", seed, r.Problem, program.Source)
		require.Equal(t, program.Output, r.output, "seed %d", seed)

		cfg.Audit, cfg.Jitter = false, 0
		plain := runSource(t, program.Source, cfg)
		cfg.Watch = vm.Watch{Explain: true, Profile: true}
		if plain.Sent[kl1msg.SynchroGC] == 0 { // The rounds of a pause begin with an epoch.
			require.Equal(t, plain.cycles, runInEpochs(t, program.Source, cfg, 64).cycles, "seed %d", seed)
		}
	}
}
