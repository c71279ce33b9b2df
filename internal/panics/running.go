package panics

import (
	"cmp"
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
)

// RunningPlugin gives the function and line of a plug-in that Kumiko has called and that has not returned, or "".
// It is for a message about work that does not stop. It knows only plug-ins of the program's own module.
func RunningPlugin() string {
	const room = 64 // for goroutines that start meanwhile
	records := make([]runtime.StackRecord, runtime.NumGoroutine()+room)
	n, complete := runtime.GoroutineProfile(records)
	program := "main"
	if info, ok := debug.ReadBuildInfo(); ok {
		program = cmp.Or(info.Main.Path, program)
	}
	for i := 0; complete && i < n; i++ {
		if frame, found := calledByKumiko(records[i].Stack(), program); found {
			return fmt.Sprintf("%s (at %s:%d)", path.Base(frame.Function), path.Base(frame.File), frame.Line)
		}
	}
	return ""
}

// calledByKumiko returns the innermost frame of the user's code, which is the module program, if a frame of Kumiko's is below it.
func calledByKumiko(stack []uintptr, program string) (users runtime.Frame, found bool) {
	frames := runtime.CallersFrames(stack)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		name := frame.Function
		switch {
		case strings.HasPrefix(name, module) && !strings.Contains(name, "_test."):
			if users.Function != "" {
				return users, true
			}
		case users.Function == "" && (strings.HasPrefix(name, "main.") || inModule(name, program)):
			users = frame
		}
	}
	return users, false
}

// inModule compares whole names, so that a module "run" does not hold the functions of Go's runtime.
func inModule(function, modulePath string) bool {
	return strings.HasPrefix(function, modulePath+".") || strings.HasPrefix(function, modulePath+"/")
}
