package syntax

import "slices"

// warnOfCopiedVectors finds a body that reads a vector and also updates it. That passes the vector to two
// goals, so it is shared and the update copies it. The time that this takes can outweigh all the rest of a program.
func (m *Module) warnOfCopiedVectors(p *Predicate) {
	for i, c := range p.Clauses {
		if i > 0 && p.Clauses[i-1].Pos == c.Pos {
			continue // The choices of a guard with a semicolon have the same body.
		}
		read := map[string]bool{}
		for _, g := range c.Body {
			if g.isOnVariable("vector_element", "element", 3) {
				read[g.Args[0].Name] = true
			}
		}
		for _, g := range c.Body {
			if g.isOnVariable("set_vector_element", "set_element", 4, 5) && read[g.Args[0].Name] {
				m.Warnings = append(m.Warnings,
					Errorf(g.Pos, "this update copies the whole vector, as the body also reads it; read it in a guard instead"))
			}
		}
	}
}

// isOnVariable reports whether g is a builtin, or the method of generic that does the same, with a variable as its first argument.
func (g *Goal) isOnVariable(builtin, method string, arities ...int) bool {
	named := g.Name == builtin && (g.Module == "" || g.Module == "builtin") || g.Name == method && g.Module == "generic"
	return named && slices.Contains(arities, len(g.Args)) && g.Args[0].Kind == Var
}
