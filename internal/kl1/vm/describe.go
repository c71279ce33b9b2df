package vm

import (
	"fmt"
	"strings"

	"github.com/kumiko/kumiko/internal/kl1/compile"
)

// variableNames gives each variable of a report one name, which no other has.
type variableNames struct {
	history *history
	// follower is nil if only one cluster may be looked at.
	follower *follower
	names    map[located]string
	taken    map[string]int
}

// localNames is for a report that a cluster makes while the others run.
func localNames() *variableNames { return &variableNames{} }

func (t *Task) variableNames() *variableNames {
	return &variableNames{history: t.prog.history, follower: t.follower()}
}

// of names a dereferenced Ref. It uses the name in the source if the history has that, and otherwise a number.
func (v *variableNames) of(cell located) string {
	if v.follower != nil {
		cell = v.follower.home(cell)
	}
	if !cell.isRef() {
		return fmt.Sprintf("<a value on cluster %d>", cell.rank)
	}
	if v.names == nil {
		v.names, v.taken = map[located]string{}, map[string]int{}
	}
	if v.names[cell] == "" {
		v.names[cell] = v.newName(cell)
	}
	return v.names[cell]
}

func (v *variableNames) newName(cell located) string {
	stem, written := "_", false
	if made := v.history.lifeOf(cell).made; made != nil && made.Variable != "" {
		stem, written = made.Variable, true
	} else if cell.isImport() {
		stem = "_remote"
	}
	v.taken[stem]++
	switch {
	case !written:
		return fmt.Sprint(stem, v.taken[stem])
	case v.taken[stem] > 1:
		return fmt.Sprint(stem, "#", v.taken[stem])
	}
	return stem
}

// show writes the beginnings of terms, for a report.
func (b *base) show(names *variableNames, terms ...word) string {
	const each, most = 60, 12
	printer, shown := b.printer(), []string{}
	printer.Name = func(ref word) string { return names.of(b.at(ref)) }
	for _, w := range terms[:min(len(terms), most)] {
		text, whole := printer.Append(nil, w, each)
		if !whole {
			text = append(text[:min(len(text), each)], "..."...)
		}
		shown = append(shown, strings.ToValidUTF8(string(text), "?"))
	}
	if len(terms) > most {
		shown = append(shown, "...")
	}
	return strings.Join(shown, ", ")
}

// describe gives a goal of the library the line that called it.
func (b *base) describe(r record, called caller, names *variableNames) Goal {
	pred := &b.prog.Predicates[r.predicate]
	g := Goal{Cluster: b.rank, Place: b.prog.Places[b.payerFor(called, pred.Place)], Text: pred.Name}
	if pred.Origin == compile.Written {
		g.Text = b.prog.moduleOf(r.predicate).Name + ":" + g.Text
	}
	switch {
	case pred.Origin == compile.Expression && len(r.args) > 1:
		g.Text = ":= on " + b.show(names, r.args[1:]...)
	case pred.Origin != compile.Expression && len(r.args) > 0:
		g.Text += "(" + b.show(names, r.args...) + ")"
	}
	return g
}

// mostListed bounds each list of goals or variables in a report.
const mostListed = 20

// runningGoals lists some of the goals that the PEs hold or could take, for a program that a limit has stopped.
func (t *Task) runningGoals() (goals []Goal) {
	add := func(c *Cluster, r record, called caller) {
		if len(goals) < mostListed {
			goals = append(goals, c.describe(r, called, localNames()))
		}
	}
	for _, c := range t.clusters {
		for i := range c.pes.all {
			if p := &c.pes.all[i]; p.predicate != noGoal {
				add(c, record{predicate: p.predicate, args: p.args()}, p.caller)
			}
		}
	}
	for _, c := range t.clusters {
		c.goals.ready.each(func(goal *word) { add(c, c.open(*goal), c.callerOf(*goal)) })
	}
	return goals
}
