package syntax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kumiko/kumiko/internal/kl1/syntax"
)

func warningsOf(t *testing.T, clauses string) (texts []string) {
	modules, err := syntax.Parse("f", []byte(":- module m.\n"+clauses))
	require.NoError(t, err, clauses)
	for _, w := range modules[0].Warnings {
		texts = append(texts, w.Error())
	}
	return texts
}

func TestLikelyMistakesGetAWarning(t *testing.T) {
	for clauses, want := range map[string]string{
		"p(Sum) :- q(Sum, Smu).":                                                  "f:2:18: Smu occurs only once",
		"p(X) :- ( X > 0 -> q(Y) ; X =< 0 -> true ).":                             "f:2:22: Y occurs only once",
		"p(X) :- X <= 4 | true.":                                                  "=< was probably meant",
		"p(X, Y) :- X => Y | true.":                                               ">= was probably meant",
		"p(_).\np(1).":                                                            "f:3:1: this clause can never run, as the one on line 2",
		"p(_).\notherwise.\np(_).":                                                "f:4:1: this clause can never run",
		"p([X|_]) :- X > 0 | true.\np([Y|Y]) :- Y > 0 | true.":                    "f:3:1: this clause can never run",
		"p(X) :- ( true -> q(X) ;\n X > 0 -> true ).":                             "this clause can never run",
		"p(1).\notherwise.\nq(1).":                                                "f:3:1: otherwise means nothing here",
		"p(V, E, W) :- vector_element(V, 0, E),\nset_vector_element(V, 1, a, W).": "f:3:1: this update copies the whole vector",
		"p(V, E, W) :- ( E > 0 ; E < 0 ) | generic:set_element(V, 1, a, W), generic:element(V, 0, E).": "this update copies",
		"p(1).\nalternatively.": "f:3:1: alternatively means nothing here",
	} {
		if got := warningsOf(t, clauses); assert.Len(t, got, 1, clauses) {
			assert.Contains(t, got[0], want)
		}
	}
	_, err := syntax.Parse("f", []byte(":- module m.\np(X) :- X + 1 <= 4 | true."))
	assert.ErrorContains(t, err, "=< was probably meant")
}

func TestRightProgramsGetNoWarning(t *testing.T) {
	for _, clauses := range []string{
		"p(_, _Unused).",
		"p-S :- S <= a, q-S.\nq-S.",
		"p-S :- S <= a | true.",
		":- with((Limit = 3)).\np(Limit).",
		"p(1).\np(_).",
		"p(X, X).\np(_, _).",
		"p(X) :- X > 0 | true.\np(X) :- X > 1 | true.\notherwise.\np(_).",
		"p(X, _) :- X > 0 | true.\np(_, X) :- X > 0 | true.",
		"p(X) :- X > 0 | true.\np(X) :- ( X > 0 ; X < 0 ) | true.",
		"p([_]).\np([_|_]).",
		"p(1).\np(1.0).",
		"p(V, W) :- vector_element(V, 0, E) | set_vector_element(V, 1, E, W).",
		"p(U, V, W) :- vector_element(U, 0, E), set_vector_element(V, 1, E, W).",
	} {
		assert.Empty(t, warningsOf(t, clauses), clauses)
	}
}
