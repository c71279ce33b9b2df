package syntax

import (
	"cmp"
	"slices"
	"strings"
)

func (f *fileReader) warn(pos Pos, format string, args ...any) {
	f.module().Warnings = append(f.module().Warnings, Errorf(pos, format, args...))
}

// WrittenName gives a variable's name as the source has it, or "" for one that a macro has made from nothing.
func WrittenName(variable *Term) string {
	name, _, _ := strings.Cut(variable.Name, "#")
	if name == "_" || strings.HasPrefix(name, " ") {
		return ""
	}
	return name
}

// warnOfLoneVariables finds misspelt names, and arguments that a clause forgets.
func (f *fileReader) warnOfLoneVariables(c *draft) {
	uses := &variableUses{count: map[string]int{}}
	uses.addDrafts([]*draft{c})
	for _, v := range uses.order {
		if uses.count[v.Name] == 1 && v.Name == WrittenName(v) && !strings.HasPrefix(v.Name, "_") {
			f.warn(v.Pos, "%s occurs only once in its clause; if that is meant, write _%[1]s", v.Name)
		}
	}
}

func (f *fileReader) warnOfIdleBarrier() {
	if b := f.barrier; b.barrier != NoBarrier {
		f.warn(b.written.Pos, "%s means nothing here, as it is not between two clauses of one predicate", b.written.Name)
	}
}

// checkComparison catches a comparison that is spelt as in other languages. In KL1, S <= M
// and M => S take a message from the argument pair S, so they are right only if S is one.
func (x *expander) checkComparison(t *Term) {
	var pair *Term
	var meant string
	switch {
	case t.Is("<=", 2):
		pair, meant = t.Args[0], "=<"
	case t.Is("=>", 2):
		pair, meant = t.Args[1], ">="
	default:
		return
	}
	const text = "%s is not a comparison, but an operation on a stream; %s was probably meant"
	if pair.Kind != Var {
		Fail(t.Pos, text, t.Name, meant)
	}
	if _, isPair := x.current[pair.Name]; !isPair {
		x.file.warn(t.Pos, text, t.Name, meant)
	}
}

func (m *Module) finishWarnings() {
	for _, p := range m.Predicates {
		m.warnOfCoveredClauses(p)
		m.warnOfCopiedVectors(p)
	}
	slices.SortStableFunc(m.Warnings, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Col, b.Pos.Col))
	})
}
