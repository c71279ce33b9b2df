// Package panics describes a panic, or a call that does not return, for a user whose plug-in has caused it.
package panics

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

const (
	module = "github.com/kumiko/kumiko/"
	actors = module + "actors"
)

// located is a reason whose text has the file and line already.
type located interface{ Located() }

type locatedText string

func (locatedText) Located() {}

// Prefixed gives a reason to panic with again, which begins by saying where the first panic was.
func Prefixed(where string, reason any) any {
	text := fmt.Sprintf("%s: %v", where, reason)
	if _, ok := reason.(located); ok {
		return locatedText(text)
	}
	return text
}

// Describe gives the reason for a panic, and the line of source that caused it. Call it from the
// deferred function that has recovered. The file has no folder, so the text is the same on every host.
// Lines in functions whose names begin with one of the prefixes are passed over.
func Describe(reason any, prefixes ...string) string {
	if _, ok := reason.(located); ok {
		return fmt.Sprint(reason)
	}
	var callers [64]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	for panicking, more := false, true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if panicking && strings.HasPrefix(frame.Function, actors+"/engine.") {
			break // who called the engine depends on the threads
		}
		if panicking && !isLibrary(frame, prefixes) {
			return fmt.Sprintf("%v (at %s:%d)", reason, path.Base(frame.File), frame.Line)
		}
		panicking = panicking || frame.Function == "runtime.gopanic"
	}
	return fmt.Sprint(reason)
}

// isLibrary reports whether the frame belongs to Go's runtime or to the actors. They panic
// when they are misused, and then the line that called them is the one to show.
func isLibrary(frame runtime.Frame, more []string) bool {
	for _, prefix := range append([]string{"runtime.", "internal/runtime/", "github.com/asynkron/", actors + "."}, more...) {
		if strings.HasPrefix(frame.Function, prefix) {
			return true
		}
	}
	return false
}
