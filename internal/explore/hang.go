package explore

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/kumiko/kumiko/internal/panics"
)

// grace is how long a step may go on after the search has been stopped.
const grace = 5 * time.Second

// An activity shows another goroutine whether a search goes on.
type activity struct {
	// played counts the runs as they end, and not only after their batch.
	played atomic.Int64
	// reporting is set during a call of Progress. That can wait for long, as for a terminal that is paused.
	reporting atomic.Bool
}

// returns calls f, and reports false if it is still running well after the end of ctx, or if no run has ended for
// the time stall, unless that is 0. Nothing can stop such a goroutine.
func (a *activity) returns(ctx context.Context, stall time.Duration, f func()) bool {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	// The time is counted in ticks, so that a process which was suspended does not seem to have stalled.
	const ticks = 10
	tick := time.Tick(stall / ticks)
	for quiet, seen := 0, a.played.Load(); quiet < ticks; {
		select {
		case <-done:
			return true
		case <-ctx.Done():
			return closesWithin(done, grace)
		case <-tick:
			quiet++
		}
		if played := a.played.Load(); played != seen || a.reporting.Load() {
			quiet, seen = 0, played
		}
	}
	return false
}

func closesWithin(done <-chan struct{}, d time.Duration) bool {
	select {
	case <-done:
		return true
	case <-time.After(d):
		return false
	}
}

func (s *search) hung() *Report {
	r := s.report()
	f := Failf(Endless, "%s, so its order cannot be shown", Hung)
	if where := panics.RunningPlugin(); where != "" {
		f.Text += "; it is still in " + where
	}
	r.Gap, r.Counterexample = Hung, &Trace{Model: s.model, Failure: f, Problem: f.Text}
	return r
}
