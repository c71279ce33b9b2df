package script

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kumiko/kumiko/internal/kl1/syntax"
	"github.com/kumiko/kumiko/kl1msg"
)

// quoted matches a text in double or single quotes.
const quoted = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// code matches a line up to its comment.
	code      = regexp.MustCompile(`^(?:[^#"']|` + quoted + `|["'])*`)
	beginning = regexp.MustCompile(`(?i)^(?:[\s\p{Zs}]|#[^\r\n]*[\r\n])*clusters:?[\p{Zs}\t,]+[\pL\pN_]`)
	// quotedOrOddSpace matches a text in quotes, or any space but the plain one.
	quotedOrOddSpace = regexp.MustCompile(quoted + `|[^\P{Zs} ]`)
	clusterName      = regexp.MustCompile(`^[\pL\pN_]+$`)
	pathName         = regexp.MustCompile(`^[A-Z][A-Za-z0-9_]*$`)
	operation        = regexp.MustCompile(`^([\pL\pN_]+)\s*:\s*(\S*)\s*(.*)$`)
)

// Parse reads a script, which may name the given types of message. Its error names the file and line.
func Parse(file string, text []byte, types kl1msg.TypeNames) (*Script, error) {
	p := parser{Script: &Script{File: file, types: types}}
	for line := range strings.SplitSeq(lineEnds.Replace(string(text)), "\n") {
		if err := p.add(strings.TrimSpace(plainSpaces(code.FindString(line)))); err != nil {
			return nil, err
		}
	}
	if err := p.finish(); err != nil {
		return nil, err
	}
	return p.Script, nil
}

// plainSpaces turns no-break and full-width spaces outside quotes into plain ones. Text that was pasted from a page has them.
func plainSpaces(line string) string {
	return quotedOrOddSpace.ReplaceAllStringFunc(line, func(match string) string {
		if match[0] == '"' || match[0] == '\'' {
			return match
		}
		return " "
	})
}

// Resembles reports whether a text begins as a script does.
func Resembles(text []byte) bool { return beginning.Match(text) }

// add takes the next line, without its comment.
func (p *parser) add(line string) error {
	p.line++
	p.Lines = append(p.Lines, line)
	if err := p.parseLine(line); err != nil {
		return fmt.Errorf("%s:%d: %w", p.File, p.line, err)
	}
	return nil
}

func (p *parser) finish() error {
	if len(p.steps) == 0 {
		return fmt.Errorf("%s:1: the script has no steps", p.File)
	}
	for _, s := range p.steps {
		s.used = s.uses()
	}
	return nil
}

type parser struct {
	*Script
	line int
	// held says, for each cluster and name, that it is held (0), or else the line that used it up.
	held []map[string]int
}

// words splits a line at spaces and commas.
func words(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

func (p *parser) parseLine(text string) error {
	w := words(text)
	switch {
	case len(w) == 0:
		return nil
	case p.Clusters == nil:
		return p.parseClusters(w)
	case text[0] == '>':
		return p.parseExpected(text[1:])
	case len(p.steps) == MaxSteps:
		return fmt.Errorf("a script has at most %d steps", MaxSteps)
	}
	s := &step{number: len(p.steps), line: p.line, verb: strings.ToLower(w[0]), cluster: anyone}
	p.steps = append(p.steps, s)
	if parts := operation.FindStringSubmatch(text); parts != nil {
		var err error
		s.cluster, err = p.rank(parts[1])
		if err != nil {
			return err
		}
		s.verb = strings.ToLower(parts[2])
		return p.parseOperation(s, parts[3])
	}
	switch {
	case s.verb == "hold" || s.verb == "deliver":
		return p.parseFilter(s, w[1:])
	case (s.verb == "stop" || s.verb == "start") && len(w) == 1:
		s.cluster = 0
		return nil
	}
	return fmt.Errorf("expected CLUSTER: OPERATION, hold, deliver, stop or start, not %.40q", text)
}

func (p *parser) parseClusters(w []string) error {
	if !strings.EqualFold(strings.TrimSuffix(w[0], ":"), "clusters") || len(w) < 2 {
		return errors.New(`a script begins by naming its clusters, as in "clusters A B C"`)
	} else if len(w)-1 > MaxClusters {
		return fmt.Errorf("a script has at most %d clusters", MaxClusters)
	}
	for _, name := range w[1:] {
		if !clusterName.MatchString(name) {
			return fmt.Errorf("a cluster's name is made of letters and digits, unlike %.40q", name)
		} else if slices.Contains(p.Clusters, name) {
			return fmt.Errorf("two clusters are named %s", name)
		}
		p.Clusters, p.held = append(p.Clusters, name), append(p.held, map[string]int{})
	}
	return nil
}

func (s *Script) rank(name string) (int, error) {
	if i := slices.Index(s.Clusters, name); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("there is no cluster %.40q; the script has %.200s", name, strings.Join(s.Clusters, " "))
}

func (s *Script) typeNamed(word string) (kl1msg.Type, error) {
	for t, name := range s.types {
		if strings.EqualFold(name, strings.TrimPrefix(word, "%")) {
			return kl1msg.Type(t), nil
		}
	}
	return 0, fmt.Errorf("%.40q is not a type of message in this run, such as read, answer_value, release, unify or throw_goal", word)
}

func (p *parser) parseFilter(s *step, w []string) (err error) {
	s.filter = everything
	for ; len(w) > 0 && err == nil; w = w[1:] {
		switch word := strings.ToLower(w[0]); {
		case word == "from" && len(w) > 1 && s.filter.from == anyone:
			w = w[1:]
			s.filter.from, err = p.rank(w[0])
		case word == "to" && len(w) > 1 && s.filter.to == anyone:
			w = w[1:]
			s.filter.to, err = p.rank(w[0])
		case word != "from" && word != "to" && s.filter.typ == anyType:
			s.filter.typ, err = p.typeNamed(w[0])
		default:
			err = fmt.Errorf("write %s [TYPE] [from CLUSTER] [to CLUSTER]", s.verb)
		}
	}
	return err
}

func (p *parser) parseExpected(text string) error {
	if len(p.steps) == 0 {
		return errors.New("a line with > follows the step that sends the message")
	}
	s := p.steps[len(p.steps)-1]
	if s.expected == nil {
		s.expected = &Expected{}
	}
	switch strings.ToLower(strings.Join(words(text), " ")) {
	case "nothing":
		return nil
	case "in any order":
		s.expected.AnyOrder = true
		return nil
	}
	return s.expected.Add(p.Script, text)
}

var usage = map[string]string{
	"var": "var NAME NAME...", "make": "make NAME = TERM", "share": "share NAME as NAME...",
	"export": "export NAME... to CLUSTER", "read": "read NAME, read NAME keeping, or read NAME = PATTERN",
	"bind": "bind NAME = TERM", "drop": "drop NAME...", "collect": "collect, with nothing after it",
	"check": "check FIGURE=NUMBER..., with the figures " + strings.Join(countNames, ", "),
}

func (p *parser) parseOperation(s *step, rest string) error {
	w := words(rest)
	n := len(w)
	is := func(i int, keyword string) bool { return strings.EqualFold(w[i], keyword) }
	switch verb := s.verb; {
	case usage[verb] == "":
		return fmt.Errorf("unknown operation %.40q; choose from var, make, share, export, read, bind, drop, collect, check", verb)
	case (verb == "make" || verb == "bind" || verb == "read") && strings.Contains(rest, "="):
		return p.parseEquation(s, rest)
	case verb == "var" && n >= 2:
		s.names = w
		return p.gain(s.cluster, w...)
	case verb == "share" && n >= 3 && is(1, "as"):
		s.names = slices.Delete(w, 1, 2)
		return p.move(s.cluster, s.names[:1], s.cluster, s.names)
	case verb == "export" && n >= 3 && is(n-2, "to"):
		return p.parseExport(s, w[:n-2], w[n-1])
	case verb == "read" && (n == 1 || n == 2 && is(1, "keeping")):
		s.names, s.keeping = w[:1], n == 2
		return p.move(s.cluster, s.names, s.cluster, s.names)
	case verb == "drop" && n >= 1:
		s.names = w
		return p.use(s.cluster, w...)
	case verb == "collect" && n == 0:
		return nil
	case verb == "check" && n >= 1 && parseCounts(s, words(strings.ReplaceAll(rest, "=", " "))):
		return nil
	}
	return fmt.Errorf("write %s", usage[s.verb])
}

func (p *parser) parseExport(s *step, names []string, to string) (err error) {
	s.to, err = p.rank(to)
	if err != nil {
		return err
	} else if s.to == s.cluster {
		return fmt.Errorf("%s cannot export to itself", to)
	}
	s.names = names
	return p.move(s.cluster, names, s.to, names)
}

func parseCounts(s *step, w []string) bool {
	for ; len(w) >= 2; w = w[2:] {
		name := strings.ToLower(w[0])
		value, err := strconv.ParseInt(w[1], 10, 64)
		if err != nil || !slices.Contains(countNames, name) {
			return false
		}
		s.counts = append(s.counts, count{name, value})
	}
	return len(w) == 0 && len(s.counts) > 0
}

func (p *parser) parseEquation(s *step, text string) error {
	text = strings.TrimSuffix(text, ".") + " ."
	t, used, err := syntax.ReadTerm(p.File, text, syntax.StandardOperators())
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return errors.New(fault.Msg)
	}
	if t == nil || used < len(text) || !t.Is("=", 2) || t.Args[0].Kind != syntax.Var {
		return fmt.Errorf("write %s", usage[s.verb])
	}
	s.names, s.term = []string{t.Args[0].Name}, t.Args[1]
	inside := namesIn(s.term, nil)
	switch s.verb {
	case "make":
		return p.move(s.cluster, inside, s.cluster, s.names)
	case "bind":
		return p.use(s.cluster, slices.Concat(s.names, inside)...)
	}
	return p.move(s.cluster, s.names, s.cluster, inside)
}

// namesIn appends the names in a term. An underscore is none.
func namesIn(t *syntax.Term, names []string) []string {
	if t.Kind == syntax.Var && t.Name != "_" {
		return append(names, t.Name)
	}
	for _, arg := range t.Args {
		names = namesIn(arg, names)
	}
	return names
}

func (p *parser) move(from int, used []string, to int, gained []string) error {
	if err := p.use(from, used...); err != nil {
		return err
	}
	return p.gain(to, gained...)
}

// use takes names from a cluster: each is one path, and can be used once.
func (p *parser) use(cluster int, names ...string) error {
	for _, name := range names {
		switch line, known := p.held[cluster][name]; {
		case !known:
			return fmt.Errorf("%s does not hold %.40s", p.Clusters[cluster], name)
		case line != 0:
			return fmt.Errorf("%s does not hold %s, which line %d used up; share it first to use it twice", p.Clusters[cluster], name, line)
		}
		p.held[cluster][name] = p.line
	}
	return nil
}

func (p *parser) gain(cluster int, names ...string) error {
	for _, name := range names {
		if !pathName.MatchString(name) {
			return fmt.Errorf("a name begins with a capital letter and goes on with letters and digits, unlike %.40q", name)
		} else if line, known := p.held[cluster][name]; known && line == 0 {
			return fmt.Errorf("%s holds %s already", p.Clusters[cluster], name)
		}
		p.held[cluster][name] = 0
	}
	return nil
}
