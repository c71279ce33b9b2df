package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/kumiko/kumiko/internal/panics"
	"github.com/kumiko/kumiko/internal/wholefile"
)

const (
	// sameInterrupt is the time in which more signals count as the first. That may arrive twice, once for the process and once for its group.
	sameInterrupt = time.Second
	// pluginGrace is longer than an exploration waits for a step, so that it can still write its report.
	pluginGrace = 10 * time.Second
)

// untilInterrupt gives a context that ends at Ctrl-C or SIGTERM. A second signal ends the process.
func untilInterrupt() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		first := <-signals
		cancel()
		time.Sleep(sameInterrupt)
		for len(signals) > 0 {
			<-signals
		}
		go func() { // on its own, as a write to standard error can block
			if giveUpOnPlugin(first, panics.RunningPlugin, os.Stderr) {
				exitNow()
			}
		}()
		<-signals
		exitNow()
	}()
	return ctx
}

// giveUpOnPlugin names a plug-in that still runs after a signal, and reports whether to exit without a result.
// A plug-in that is only slow looks the same as one that loops. So after Ctrl-C, the user decides how long to wait.
func giveUpOnPlugin(received os.Signal, runningPlugin func() string, stderr io.Writer) bool {
	where := runningPlugin()
	if where == "" {
		return false
	}
	fmt.Fprintf(stderr, "kumiko: waiting for the plug-in's %s to return; Ctrl-C ends the process now, with no result\n", where)
	if received != syscall.SIGTERM {
		return false
	}
	time.Sleep(pluginGrace)
	where = runningPlugin()
	if where == "" {
		return false
	}
	fmt.Fprintf(stderr, "kumiko: interrupted, with no result, as the plug-in's %s is still running\n", where)
	return true
}

func exitNow() {
	wholefile.Abandon()
	os.Exit(exitInterrupted)
}
