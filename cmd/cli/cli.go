// Package cli is the kumiko command. A program with plug-ins of its own calls [Main] with them.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/kumiko/kumiko/internal/memory"
	"github.com/kumiko/kumiko/scenarios"
)

// The exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// A failure is an error in carrying out good input. Any other error is bad input or usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func failuref(format string, args ...any) error { return failure{fmt.Errorf(format, args...)} }

// An app is one call of the command.
type app struct {
	plugins        scenarios.Plugins
	stdout, stderr io.Writer
	// maxMemory is in MiB, or 0 to suit the host.
	maxMemory uint32
}

// Main runs the command line of this process, and exits.
func Main(plugins scenarios.Plugins) {
	if status, supervised, err := memory.Supervise(); err != nil {
		fmt.Fprintln(os.Stderr, "kumiko:", err)
		os.Exit(exitFailed)
	} else if supervised {
		os.Exit(status)
	}
	os.Exit(Run(untilInterrupt(), plugins, os.Args[1:], os.Stdout, os.Stderr))
}

// Run carries out a command line, given without the program's name, and returns its exit status.
func Run(ctx context.Context, plugins scenarios.Plugins, args []string, stdout, stderr io.Writer) int {
	out := &checkedOutput{writer: stdout}
	a := &app{plugins: plugins, stdout: out, stderr: stderr}
	root := a.root()
	bounded, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	root.PersistentPreRun = func(c *cobra.Command, _ []string) {
		if limit := a.memoryLimit(); c.Name() != "worker" {
			memory.Watch(bounded, limit, func() {
				cancel(scenarios.HostLimit(fmt.Sprintf("the work needs more than %d MiB of memory (--max-memory)", limit>>20)))
			})
		}
	}
	root.SetArgs(append([]string{}, args...))
	err := root.ExecuteContext(bounded)
	if ctx.Err() == nil && bounded.Err() != nil {
		err = failure{context.Cause(bounded)}
	}
	if lost := out.firstError(); lost != nil && !errors.Is(err, lost) {
		err = errors.Join(err, lost)
	}
	if err != nil && ctx.Err() == nil {
		fmt.Fprintln(stderr, "kumiko:", err)
	}
	_, failed := errors.AsType[failure](err)
	switch {
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "kumiko: interrupted")
		return exitInterrupted
	case failed:
		return exitFailed
	case err != nil:
		return exitBadInput
	}
	return exitDone
}

func (a *app) memoryLimit() uint64 {
	if a.maxMemory == 0 {
		return memory.Default()
	}
	return uint64(a.maxMemory) << 20
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "kumiko",
		Short: "Kumiko emulates a clustered parallel machine in the style of ICOT's PIM/p",
		Example: `  kumiko examples
  kumiko run tm1320/life
  kumiko compare tm1320/life --vary protocol.forwarding=relay,direct`,
		Version:       version(),
		SilenceErrors: true, SilenceUsage: true,
	}
	root.PersistentFlags().Uint32Var(&a.maxMemory, "max-memory", 0, "stop on needing more than `MIB` of memory (default: three quarters of the host's)")
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, c.CommandPath())
	})
	root.AddCommand(
		a.runCommand(),
		a.checkCommand(),
		a.testCommand(),
		a.exploreCommand(),
		a.sweepCommand(),
		a.saturateCommand(),
		a.compareCommand(),
		a.examplesCommand(),
		a.policiesCommand(),
		a.schemaCommand(),
		a.workerCommand(),
		a.pointCommand(),
		a.reproduceCommand(),
		a.linksCommand(),
	)
	return root
}

// needs refuses fewer than least arguments, or more than most unless that is negative.
func needs(least, most int) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s; see %s --help", c.UseLine(), c.CommandPath())
		}
		return nil
	}
}
