package scenarios

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/scenarios/bundled"
	"github.com/kumiko/kumiko/scenarios/result"
)

// copyScript has a race under the scheme naive, which copyRace takes.
const (
	copyScript = "clusters A B C\nA: make X = [1]\nA: share X as Spare\nA: export X to B\nB: share X as Y\nB: export Y to C\n" +
		"C: drop Y\nC: collect\nB: read X = [1]\n"
	copyRace = "A line 4\nA -> B throw_goal\nB line 6\nB -> C throw_goal\nC line 7\nC line 8\nC -> A release\n"
)

// parseBeside reads a scenario that has two files beside it, in memory: input, with that text, and copy.txt.
func parseBeside(yaml, input string) (*Scenario, error) {
	return parseWith(yaml, fstest.MapFS{"input": {Data: []byte(input)}, "copy.txt": {Data: []byte(copyScript)}})
}

func parseWith(yaml string, folder fstest.MapFS) (*Scenario, error) {
	return parse("s.yaml", "s.yaml", []byte(yaml), &files{locate: path.Clean, open: folder.Open})
}

var (
	namesItsFile = regexp.MustCompile(`^(s\.yaml|input)(:\d+)*: `)
	ownFault     = regexp.MustCompile(`panic|runtime error|the audit failed`)
)

// refusedOrRun checks what must hold for any input: a refusal names the file, and a run finds no fault in Kumiko.
func refusedOrRun(t *testing.T, yaml, input string) {
	s, err := parseBeside(yaml, input)
	var r *result.Result
	if err == nil {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		r, err = Run(ctx, s, Options{Audit: true})
	}
	if err != nil {
		require.Regexp(t, namesItsFile, err.Error())
		return
	}
	require.NotRegexp(t, ownFault, r.Problem)
}

func FuzzScriptWithPlugIns(f *testing.F) {
	schemes := []string{"weighted", "counting", "indirect", "listing"}
	for i, name := range schemes {
		text, err := fs.ReadFile(bundled.Files, "references/"+name+".txt")
		require.NoError(f, err)
		f.Add(string(text), uint8(i))
	}
	f.Add(copyScript+"hold shortcut from A to B\nhold %Multicast\nhold request_variables\ndeliver supply_variables\n", uint8(0))
	f.Fuzz(func(t *testing.T, text string, scheme uint8) {
		const yaml = "workload: {script: input}\nprotocol: {references: %s, optimize: [shortcut, migrate, multicast]}"
		refusedOrRun(t, fmt.Sprintf(yaml, schemes[int(scheme)%len(schemes)]), text)
	})
}

func FuzzReplay(f *testing.F) {
	f.Add(copyRace)
	f.Add("A line 4\r\n\r\nA->B read\r\nA -> B throw_goal (2)\nB resume\nC unify\nA timer\nA work\nA reduce")
	f.Fuzz(func(t *testing.T, steps string) {
		refusedOrRun(t, "workload: {script: copy.txt}\nprotocol: {references: listing}\nreplay: {file: input}", steps)
	})
}

func FuzzBalanceKey(f *testing.F) {
	for _, value := range []string{"random", "{steal: {batch: 0, attempts: 3}}", "{least-loaded: {margin: 2, numbered: 0}}", "{steal: , random: }"} {
		f.Add(value)
	}
	const program = ":- module main.\nmain :- fork(4).\nfork(0).\nfork(N) :- N > 0, M := N - 1 | fork(M)@node(any), fork(M)@node(N)."
	f.Fuzz(func(t *testing.T, value string) {
		refusedOrRun(t, "machine: {size: [3, 1], pes: 1}\nworkload: {kl1: input}\nprotocol:\n  balance: "+value, program)
	})
}

func FuzzExploreKey(f *testing.F) {
	for _, value := range []string{"true", "{runs: 3, steps: 2, complete: true}", `{seconds: 0.01, test: false, outputs: ["", a]}`, "{runs: 0}"} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		s, err := parseBeside("workload: {script: copy.txt}\nexplore: "+value, "")
		var e *Exploration
		if err == nil {
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			defer cancel()
			e, err = Explore(ctx, s, Options{Workers: 1})
		}
		if err != nil {
			require.Regexp(t, namesItsFile, err.Error())
			return
		}
		require.NotRegexp(t, ownFault, e.Problem)
	})
}

func fuzzTrafficFile(t *testing.T, text string) {
	refusedOrRun(t, "machine: {size: [2, 2]}\nlimits: {cycles: 2000}\nwindow: {from: 10, to: 100}\nworkload: {traffic: input}", text)
}

func FuzzFlows(f *testing.F) {
	f.Add("source,dest,rate\n0,3,0.08\n3,2,0.2\n")
	f.Add("Flows\r\nsrc;dst;rate;flits\r\n0;1;0,5;2\r\n1;1;1.00E-03;\r\n")
	f.Fuzz(fuzzTrafficFile)
}

func FuzzDependencies(f *testing.F) {
	f.Add("name,source,dest,flits,after,delay\nleft,0,1,8,,\nright,2,1,8,,\nsum,1,3,8,left right,50\n")
	f.Add("id,time,source,dest,flits,parent,note\n0,0,0,1,4,,x\n1,9,1,1,1,\"0;2\",\n2,5,3,0,2,0,1\n")
	f.Fuzz(fuzzTrafficFile)
}

func FuzzAnynet(f *testing.F) {
	f.Add("router 0 router 1 router 2 4\nrouter 1 node 0 node 1 # two\nrouter 2 node 2 router 1\nnode 3 router 2 5\n")
	f.Add("router 0 node 0")
	f.Fuzz(func(t *testing.T, text string) {
		refusedOrRun(t, "machine: {topology: graph, anynet: input}\nlimits: {cycles: 2000}\nwindow: {from: 10, to: 100}\nworkload: {traffic: {rate: 0.2}}", text)
	})
}

func FuzzNodeAny(f *testing.F) {
	for _, body := range []string{
		"p(X)@node(any), X = 1", "p(1)@node(any)@priority(3), p(2)@lower_priority@node(any)", "(X = 1)@node(any), p(X)@node(X)",
		"N = any, p(1)@node(N)", "main:p(1)@node(any)@node(2)", "io:outstream([nl])@node(any)", "(true -> p(1)@node(any) ; p(2))@node(any)",
	} {
		f.Add(body, true)
		f.Add(body, false)
	}
	f.Fuzz(func(t *testing.T, body string, steal bool) {
		yaml := "machine: {size: [3, 1], pes: 1}\nlimits: {cycles: 300000}\nworkload: {kl1: input}\n"
		if steal {
			yaml += "protocol: {balance: steal}"
		}
		refusedOrRun(t, yaml, ":- module main.\np(X) :- wait(X) | true.\nmain :- "+body+".")
	})
}

func FuzzGraphFiles(f *testing.F) {
	f.Add("from,to,latency\n0,1,2\n1,2,\n2,0,1\n0,1,3\n", false)
	f.Add("node;router;latency\r\n0;0;1\r\n1;2;\r\n2;2;4\r\n", true)
	f.Fuzz(func(t *testing.T, text string, terminals bool) {
		files := "edges: input"
		if terminals {
			files = "terminals_file: input, links: [{from: 0, to: 1}, {from: 1, to: 2}]"
		}
		refusedOrRun(t, "machine: {topology: graph, "+files+"}\nlimits: {cycles: 2000}\nworkload: {traffic: {rate: 0.2, until: 100}}", text)
	})
}

func FuzzJobTrace(f *testing.F) {
	const jobs = "; MaxProcs: 1,024\n1 0 0 90 400 -1 -1 400 99 -1 1 1 1 1 1 1 -1 -1\n2 5 0 70 900 -1 -1 900 50 -1 2 1 1 1 1 1 -1 -1\n" +
		"2 80 0 7 900 -1 -1 900 50 -1 3 1 1 1 1 1 -1 -1\n3 5 0 9.5 2 -1 -1 2 -1 -1 1 1 1 1 1 1 1 4\n"
	f.Add(jobs, true)
	f.Add(jobs, false)
	f.Fuzz(func(t *testing.T, text string, kill bool) {
		overrun := "run"
		if kill {
			overrun = "kill"
		}
		refusedOrRun(t, "machine: {size: [4, 4]}\nallocator: {queue: conservative, strategy: first-fit}\n"+
			"workload: {swf: {file: input, oversize: scale, overrun: "+overrun+"}}", text)
	})
}

func FuzzTermFile(f *testing.F) {
	f.Add("a. f(X, [1, -2.5e3 | X], \"s\\n\", {}). % note\r\n'b c' - 0'a * 16'ff.\n/* */ x#y :- (p ; \\+ q).\n")
	f.Add("f(1,\n[a")
	const program = `:- module main.
main :- klicio:klicio([stdin(normal(In)), stdout(normal(Out))]), In = [gett(Term)|Rest], copy(Term, Rest, Out).
copy(end_of_file, In, Out) :- In = [], Out = [].
otherwise.
copy(Term, In, Out) :- Out = [putt(Term), nl|More], In = [gett(Next)|Rest], copy(Next, Rest, More).`
	f.Fuzz(func(t *testing.T, text string) {
		yaml := "machine: {size: [1, 1], pes: 1}\nlimits: {cycles: 3000000}\nworkload: {kl1: program, stdin: input}"
		s, err := parseWith(yaml, fstest.MapFS{"input": {Data: []byte(text)}, "program": {Data: []byte(program)}})
		require.NoError(t, err)
		r, err := Run(t.Context(), s, Options{Audit: true})
		require.NoError(t, err)
		require.NotRegexp(t, ownFault, r.Problem)
	})
}
