package compile

import (
	"slices"
	"strings"

	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/internal/kl1/library"
	"github.com/kumiko/kumiko/internal/kl1/syntax"
	"github.com/kumiko/kumiko/kl1msg"
)

// Source is a file of KL1.
type Source struct {
	Name string
	Text []byte
}

// Options says what machine the code is for.
type Options struct {
	Builtins []Builtin
	// Roots lists the library predicates of which the machine makes goals.
	Roots []Name
	Costs Costs
	// Alone leaves out the code that only matters when there are other clusters.
	Alone bool
	// Notes lists the events of which instructions are to tell an observer. They take no simulated time.
	Notes []Event
	// Explain adds the instructions Enter and Pushed, which take none either.
	Explain bool
}

type compiler struct {
	*Program
	Options
	constants    *heap.Heap
	constantRegs map[heap.Word]Reg
	ground       map[*syntax.Term]bool
	places       map[Place]kl1msg.Cause

	user, system             map[string]*unit
	guardTests, bodyBuiltins map[Name]int
	continuations            map[Name]int32
	// sources holds the clauses of every predicate, by number.
	sources []pending
}

// unit is a module with its source.
type unit struct {
	id      int32
	name    string
	system  bool
	written map[Functor]*syntax.Predicate
	public  []string
}

// offers reports whether a predicate may be called from a module. Only the library hides any.
func (u *unit) offers(f Functor, from *unit) bool {
	return u != nil && u.written[f] != nil &&
		(!u.system || from.system || u.name == "builtin" || slices.Contains(u.public, f.String()))
}

type pending struct {
	unit    *unit
	clauses []*syntax.Clause
}

// Compile links the sources, of which there is at least one, with the parts of the
// library that they use. It also gives the number of main:main. An error is a *syntax.Error.
func Compile(sources []Source, opt Options) (program *Program, main int32, err error) {
	defer syntax.Catch(&err)
	c := newCompiler(opt)
	for _, src := range sources {
		for _, m := range parse(src.Name, src.Text) {
			u := c.define(c.user, m, false)
			for _, p := range m.Predicates {
				c.link(u, Functor{p.Name, p.Arity})
			}
		}
	}
	main, found := c.link(c.user["main"], Functor{"main", 0})
	if !found {
		syntax.Fail(syntax.Pos{File: sources[0].Name, Line: 1, Col: 1}, "the program has no predicate main/0 in a module main")
	}
	c.need(opt.Roots)
	for id := 0; id < len(c.sources); id++ {
		c.predicate(int32(id))
	}
	c.placeNotes()
	for i := range c.Code {
		in := &c.Code[i]
		if in.Op == Execute {
			in.Jump = c.Predicates[in.Aux].Entry
		}
		in.Next = &c.Code[(i+1)%len(c.Code)]
		if in.Op != Call {
			in.Target = &c.Code[in.Jump]
			if opposite(in, in.Target) { // it is sure to pass
				in.Target = &c.Code[in.Jump+1]
			}
		}
	}
	c.Image = c.constants.Image()
	return c.Program, main, nil
}

func newCompiler(opt Options) *compiler {
	c := &compiler{
		Program: &Program{Places: []Place{{}}}, Options: opt,
		constants: heap.NewBuilder(), constantRegs: map[heap.Word]Reg{},
		ground: map[*syntax.Term]bool{}, places: map[Place]kl1msg.Cause{},
		user: map[string]*unit{}, system: map[string]*unit{},
		guardTests: map[Name]int{}, bodyBuiltins: map[Name]int{}, continuations: map[Name]int32{},
	}
	for i, b := range opt.Builtins {
		name := Named(b.Module, b.Name, len(b.Modes))
		if b.Guard {
			c.guardTests[name] = i
		}
		if b.Body {
			c.bodyBuiltins[name] = i
		}
	}
	return c
}

func parse(file string, text []byte) []*syntax.Module {
	modules, err := syntax.Parse(file, text)
	if err != nil {
		panic(err)
	}
	return modules
}

func (c *compiler) define(units map[string]*unit, m *syntax.Module, system bool) *unit {
	u := units[m.Name]
	if u == nil {
		u = &unit{int32(len(c.Modules)), m.Name, system, map[Functor]*syntax.Predicate{}, m.Public}
		units[m.Name] = u
		c.Modules = append(c.Modules, Module{Name: m.Name, System: system, Predicates: map[Functor]int32{}})
	}
	for _, p := range m.Predicates {
		f := Functor{p.Name, p.Arity}
		if earlier := u.written[f]; earlier != nil {
			syntax.Fail(p.Clauses[0].Pos, "%v is already defined at %v", Name{m.Name, f}, earlier.Clauses[0].Pos)
		}
		u.written[f] = p
	}
	return u
}

// library gives a system module, or nil.
func (c *compiler) library(name string) *unit {
	if c.system[name] == nil {
		if text, found := library.Source(name); found {
			c.define(c.system, parse("library/"+name+".kl1", text)[0], true)
		}
	}
	return c.system[name]
}

// module finds the module that a name means in from. If the program and the library both have the name,
// the program sees its own module and the library its own. A name with a $ always means the library's.
func (c *compiler) module(from *unit, name string) *unit {
	if u := c.user[name]; u != nil && !from.system {
		return u
	}
	return c.library(strings.TrimPrefix(name, "$"))
}

// link gives the number of a predicate of u, which may be nil, and sees that it is compiled.
func (c *compiler) link(u *unit, f Functor) (id int32, found bool) {
	if u == nil || u.written[f] == nil {
		return 0, false
	}
	id, found = c.Modules[u.id].Predicates[f]
	if !found {
		clauses := u.written[f].Clauses
		place := c.place(Place{clauses[0].Pos, Name{u.name, f}, u.system})
		id = c.add(u, Predicate{Name: f.Name, Arity: f.Arity, Place: place}, clauses...)
		c.Modules[u.id].Predicates[f] = id
	}
	return id, true
}

func (c *compiler) add(u *unit, p Predicate, clauses ...*syntax.Clause) int32 {
	p.Module = u.id
	c.Predicates, c.sources = append(c.Predicates, p), append(c.sources, pending{u, clauses})
	return int32(len(c.Predicates) - 1)
}

func (c *compiler) need(names []Name) {
	for _, n := range names {
		c.link(c.library(n.Module), n.Functor)
	}
}

// resolve finds the predicate that a goal in from names.
func (c *compiler) resolve(from *unit, n Name, pos syntax.Pos) int32 {
	candidates := []*unit{from}
	if n.Module != "" {
		candidates[0] = c.module(from, n.Module)
	} else if from.written[n.Functor] == nil {
		candidates = append(candidates, c.library("builtin"))
	}
	for _, u := range candidates {
		if u.offers(n.Functor, from) {
			id, _ := c.link(u, n.Functor)
			c.mention(from, u)
			return id
		}
	}
	u := candidates[0]
	if u == nil {
		syntax.Fail(pos, "undefined predicate %v: there is no module %s", n, n.Module)
	}
	var arities []int
	for f := range u.written {
		if f.Name == n.Name && u.offers(f, from) {
			arities = append(arities, f.Arity)
		}
	}
	n.Module = u.name
	if len(arities) > 0 {
		syntax.Fail(pos, "undefined predicate %v; there is %v", n, Functor{n.Name, slices.Min(arities)})
	}
	syntax.Fail(pos, "undefined predicate %v", n)
	return 0
}

func (c *compiler) mention(from, to *unit) {
	if m := &c.Modules[from.id]; from != to && !to.system && !slices.Contains(m.Links, to.id) {
		m.Links = append(m.Links, to.id)
	}
}

// builtin looks a goal's name up in a table of builtins.
func (c *compiler) builtin(table map[Name]int, from *unit, n Name) (index int, found bool) {
	if n.Module == Host && !from.system || n.Module != "" && c.user[n.Module] != nil && !from.system {
		return 0, false
	}
	index, found = table[n]
	if !found && n.Module == "builtin" {
		index, found = table[Name{"", n.Functor}]
	}
	if found {
		c.need(c.Builtins[index].Needs)
	}
	return index, found
}

func (c *compiler) place(p Place) kl1msg.Cause {
	p.Pos.Col = 0
	id, found := c.places[p]
	if !found {
		id = kl1msg.Cause(len(c.Places))
		c.Places, c.places[p] = append(c.Places, p), id
	}
	return id
}

// placeIn gives the place of a line of a predicate.
func (c *compiler) placeIn(predicate int32, pos syntax.Pos) kl1msg.Cause {
	p := c.Places[c.Predicates[predicate].Place]
	p.Pos = pos
	return c.place(p)
}
