package vm_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
)

// A shape is a constant or _ if it has no parts, and otherwise a list cell or f/2.
type shape struct {
	top   string
	parts []shape
}

func randomShape(r *rand.Rand, depth int, leaves ...string) shape {
	if depth == 0 || r.IntN(3) == 0 {
		return shape{top: leaves[r.IntN(len(leaves))]}
	}
	return shape{[]string{"[%s|%s]", "f(%s, %s)"}[r.IntN(2)], []shape{randomShape(r, depth-1, leaves...), randomShape(r, depth-1, leaves...)}}
}

func (s shape) String() string {
	if s.parts == nil {
		return s.top
	}
	return fmt.Sprintf(s.top, s.parts[0], s.parts[1])
}

func (s shape) matches(v shape) bool {
	return s.top == "_" || s.top == v.top && (s.parts == nil || s.parts[0].matches(v.parts[0]) && s.parts[1].matches(v.parts[1]))
}

// The compiler reorders clauses and skips tests. The first clause that fits must still be the one taken.
func TestClauseSelection(t *testing.T) {
	guards := []struct {
		text  string
		holds func(n int) bool
	}{
		{"N mod 2 =:= 0", func(n int) bool { return n%2 == 0 }},
		{"N mod 2 =\\= 0", func(n int) bool { return n%2 != 0 }},
		{"N mod 2 + 3 > N", func(n int) bool { return n%2+3 > n }},
		{"N mod 2 >= 0, N * N > 5", func(n int) bool { return n*n > 5 }},
		{"1 := N mod 2", func(n int) bool { return n%2 == 1 }},
		{"true", func(int) bool { return true }},
	}
	for seed := range *seeds {
		r := rand.New(rand.NewPCG(seed, 2))
		patterns, tests := make([]shape, 1+r.IntN(25)), []int{}
		var clauses, goals, want strings.Builder
		for i := range patterns {
			patterns[i] = randomShape(r, 2, "_", "_", "[]", "a", "0")
			if i > 0 && r.IntN(2) == 0 {
				patterns[i] = patterns[i-1]
			}
			tests = append(tests, r.IntN(len(guards)))
			fmt.Fprintf(&clauses, "p(%v, N) :- %s | builtin:print(%d).\n", patterns[i], guards[tests[i]].text, i)
		}
		for range 40 {
			v, n, first := randomShape(r, 2, "[]", "a", "0"), r.IntN(6), 0
			for first < len(patterns) && (!patterns[first].matches(v) || !guards[tests[first]].holds(n)) {
				first++
			}
			fmt.Fprintf(&goals, "p(%v, %d), ", v, n)
			fmt.Fprintln(&want, first)
		}
		program := fmt.Sprintf("main :- %s true.\n%s otherwise. p(_, _) :- builtin:print(%d).", &goals, &clauses, len(patterns))
		require.Equal(t, want.String(), finish(t, program, plain(1, 1)).output, program)
	}
}

func TestAGuardLeavesAStringAsItIs(t *testing.T) {
	r := finish(t, `
		main :- generic:join("defghijk", "lm", S), sum(S, 0, 0).
		sum(S, I, Sum) :- generic:element(S, I):E, J := I + 1, Next := Sum + E | sum(S, J, Next).
		otherwise.
		sum(S, _, Sum) :- builtin:print(f(S, Sum)).`, audited(1, 1))
	assert.Equal(t, "f(\"defghijklm\",1045)\n", r.output)
}

func TestATermWithAVariableInsideMatchesItself(t *testing.T) {
	assert.Equal(t, "same\n", finish(t, "main :- X = f(_), same(X, X). same(A, A) :- builtin:print(same).", audited(1, 1)).output)
}

// A comparison that fails may skip the opposite one in the next clause, but only between integers.
func TestPairsOfComparisons(t *testing.T) {
	holds := map[string]func(a, b int) bool{
		"<": func(a, b int) bool { return a < b }, ">=": func(a, b int) bool { return a >= b },
		">": func(a, b int) bool { return a > b }, "=<": func(a, b int) bool { return a <= b },
		"=:=": func(a, b int) bool { return a == b }, `=\=`: func(a, b int) bool { return a != b },
	}
	for first, firstHolds := range holds {
		for second, secondHolds := range holds {
			var goals, want []string
			for a := range 3 {
				goals = append(goals, fmt.Sprintf("p(%d, 1, R%[1]d), p(Late%[1]d, 1, S%[1]d), is(Late%[1]d, %[1]d)", a))
				switch {
				case firstHolds(a, 1):
					want = append(want, "first,first")
				case secondHolds(a, 1):
					want = append(want, "second,second")
				default:
					want = append(want, "none,none")
				}
			}
			program := fmt.Sprintf(`main :- %s, p(atom, 1, T), io:outstream([print([R0, S0, R1, S1, R2, S2, T])]).
				is(X, N) :- X = N.
				p(A, B, R) :- A %s B | R = first.
				p(A, B, R) :- A %s B | R = second.
				otherwise.
				p(_, _, R) :- R = none.`, strings.Join(goals, ", "), first, second)
			require.Equal(t, "["+strings.Join(want, ",")+",none]", finish(t, program, plain(1, 1)).output, program)
		}
	}
}

// Arguments are copied in blocks, so each width has its own way through spawning, sleeping, matching and the PEs' turns.
func TestGoalsAndStructuresOfEveryWidth(t *testing.T) {
	const turns, goals = 7, 12
	for width := 1; width <= heap.BlockWords+3; width++ {
		var names, values, want []string
		for i := range width {
			names, values = append(names, fmt.Sprint("A", i)), append(values, fmt.Sprint(100+i))
			want = append(want, fmt.Sprint(100+(i+2*turns)%width))
		}
		args, rotated := strings.Join(names, ", "), strings.Join(append(names[1:], names[0]), ", ")
		source := fmt.Sprintf(`:- module main.
			main :- start(%[1]d, Rs), io:outstream([print(Rs)]).
			start(0, Rs) :- Rs = [].
			start(N, Rs) :- N > 0, M := N - 1 | Rs = [R | More], rotate(Ticks, R, %[2]s), tick(%[3]d, Ticks), start(M, More).
			tick(0, Ticks) :- Ticks = [].
			tick(N, Ticks) :- N > 0 | Ticks = [N | More], tick(~(N - 1), More).
			rotate([], R, %[4]s) :- R = f(%[4]s).
			rotate([_ | Ticks], R, %[4]s) :- open(f(%[5]s), Ticks, R).
			open(f(%[4]s), Ticks, R) :- tick(0, _), again(Ticks, R, %[5]s).
			again(Ticks, R, %[4]s) :- rotate(Ticks, R, %[4]s).`, goals, strings.Join(values, ", "), turns, args, rotated)
		for _, pes := range []int{1, 8} {
			fast := runSource(t, source, plain(1, pes))
			one := "f(" + strings.Join(want, ",") + ")"
			require.Equal(t, "["+strings.Repeat(one+",", goals-1)+one+"]", fast.output, source)
			require.Equal(t, runInEpochs(t, source, plain(1, pes), 1).Clusters[0].Stats, fast.Clusters[0].Stats, source)
		}
	}
}

// The empty vector's pattern comes when the clause has taken every register.
func TestMatchingInTheLargestClauseLeavesItsArgumentsAlone(t *testing.T) {
	const elements = compile.ClauseRegisters - 3
	program := fmt.Sprintf(`main :- new_vector(Wide, %d), new_vector(Empty, 0), p(Wide, Empty, R), builtin:print(R).
		p({%s_}, {}, R) :- R = ok.`, elements, strings.Repeat("_, ", elements-1))
	assert.Equal(t, "ok\n", finish(t, program, plain(1, 1)).output)
}
