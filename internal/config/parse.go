package config

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

// Parse reads a file that holds one YAML document. Empty documents do not count.
func Parse(file string, text []byte) (Node, error) {
	return source{Position{File: file}, true}.parse(string(text))
}

// ParseValue reads the YAML of one value, all of which is reported as being at one place.
func ParseValue(text string, at Position) (Node, error) {
	return source{at: at}.parse(text)
}

// maxReread bounds the bytes that are read again for missing spaces, as each takes a pass of its own.
const maxReread = 2 << 20

func (s source) parse(text string) (Node, error) {
	text = respell(text)
	bodies, err := loadDocuments(text)
	for reread := len(text); reread <= maxReread; reread += len(text) {
		mended, ok := spaceBeforeBracket(text, err)
		if !ok {
			break
		}
		text = mended
		bodies, err = loadDocuments(text)
	}
	switch {
	case err != nil:
		return Node{}, s.libraryError(err, text)
	case len(bodies) == 0:
		return Node{source: s}, nil
	case len(bodies) > 1:
		second := Node{yaml: bodies[1], source: s}
		return Node{}, second.At().Errorf("a second document starts here, but there may be only one; remove the --- or ... before it")
	}
	e := expander{source: s, done: map[*yaml.Node]extent{}}
	return Node{yaml: bodies[0], source: s}, e.expand(bodies[0])
}

// loadDocuments returns the values of the documents that are not empty.
func loadDocuments(text string) (bodies []*yaml.Node, err error) {
	var documents []yaml.Node
	limits := loaderlimits.New(loaderlimits.DepthFunc(checkDepth))
	err = yaml.Load([]byte(text), &documents, yaml.WithAllDocuments(), yaml.WithPlugin(limits))
	for _, document := range documents {
		if body := document.Content[0]; !isLeftOut(body) {
			bodies = append(bodies, body)
		}
	}
	return bodies, err
}

// libraryError gives an error of the library its place in the text.
func (s source) libraryError(err error, text string) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return s.at.Errorf("%w", err)
	}
	at := s.position(fault.Mark.Line, fault.Mark.Column)
	if fault.Stage == yaml.ReaderStage {
		// An error of this stage has a byte offset, but no line or column.
		at = s.position(1+strings.Count(text[:min(fault.Mark.Index, len(text))], "\n"), 0)
	}
	if fault.Stage == yaml.ScannerStage && indentHasTab(text, fault.Mark.Line, fault.Mark.Column) {
		return at.Errorf("the line is indented with a tab, and YAML allows only spaces")
	}
	start := s.position(fault.ContextMark.Line, fault.ContextMark.Column)
	switch lastLine := 1 + strings.Count(strings.TrimRight(text, " \r\n"), "\n"); {
	case start.Line == 0 || start.Line == at.Line:
		return at.Errorf("%s", fault.Message)
	case at.Line > lastLine:
		// A bracket or a quote was never closed.
		return start.Errorf("%s, %s that starts here", fault.Message, fault.ContextMsg)
	}
	return at.Errorf("%s, %s that starts in line %d", fault.Message, fault.ContextMsg, start.Line)
}

// indentHasTab reports whether there is a tab at a place, with only spaces before it. Lines and columns count from 1.
func indentHasTab(text string, line, column int) bool {
	lines := strings.Split(text, "\n")
	return line > 0 && line <= len(lines) && column > 0 && strings.HasPrefix(lines[line-1], strings.Repeat(" ", column-1)+"\t")
}
