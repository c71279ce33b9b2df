package vm

import (
	"slices"

	"github.com/kumiko/kumiko/kl1msg"
)

// A Stepper runs a task with no network and no common clock. Its caller says which cluster
// works next, and when each packet is received. What a cluster does depends only on those calls for it.
type Stepper struct {
	task *Task
	// sent says that the present step has sent a packet to another cluster.
	sent bool
	// now is the latest clock of any cluster.
	now int64
	// credit is what the steps have earned towards an audit, in words, and auditDue says that it was enough.
	credit, steps int64
	auditDue      bool
	ended         bool
}

// StepEffects says what a step has done beyond its cluster and its packets.
type StepEffects struct {
	// Printed says that it has added to the output, and Global that it has changed other clusters.
	Printed, Global bool
}

// ForStepper gives the program without what only a timed run has: jitter, a window, watchers and a console.
func (p *Program) ForStepper() *Program {
	cfg := p.cfg
	cfg.Jitter, cfg.WakeJitter, cfg.MeasureFrom, cfg.MeasureTo = 0, 0, 0, Never
	cfg.Show, cfg.Audit, cfg.StdinMayWait = nil, false, false
	return p.For(cfg)
}

// Clusters is the number of clusters that the program runs on.
func (p *Program) Clusters() int { return p.cfg.Protocol.Clusters }

// NewStepper starts the program, which must come from [Program.ForStepper].
func (p *Program) NewStepper(send func(*kl1msg.Message)) *Stepper {
	s := new(Stepper)
	sender := func(_ int64, m *kl1msg.Message) {
		s.sent = true
		send(m)
	}
	clusters := make([]*Cluster, p.Clusters())
	for rank := range clusters {
		clusters[rank] = p.NewCluster(rank, sender)
	}
	s.task = p.NewTask(clusters)
	for _, c := range clusters {
		c.start(0)
		c.windDown()
	}
	return s
}

// Ended reports whether the program is over.
func (s *Stepper) Ended() bool { return s.ended || s.task.outcome.Ending != Running }

// HasWork reports whether a cluster has a goal to run, a message of its own or a timer.
func (s *Stepper) HasWork(rank int) bool { return !s.task.clusters[rank].quiet() }

// Work lets a cluster run until it sends a packet, runs out of work, or has taken a stretch of steps.
// With least it takes only the steps that begin in one cycle, which is one reduction or so.
func (s *Stepper) Work(rank int, least bool) StepEffects {
	const stretch = 256
	c := s.task.clusters[rank]
	s.sent = false
	c.tick()
	for ticks := 1; !least && ticks < stretch && !s.sent && c.occupied(); ticks++ {
		c.tick()
	}
	return s.endStep(c)
}

// Receive has a packet handled, before any more of its cluster's work.
func (s *Stepper) Receive(m *kl1msg.Message) StepEffects {
	c := s.task.clusters[m.To]
	if !c.pes.busy.empty() {
		c.pes.clock = c.pes.nextStep()
	}
	c.inbox.mail.push(event{at: c.pes.clock, m: m, arrived: true})
	c.pes.wakeOne()
	for c.inbox.mail.len() > 0 && !c.quiet() {
		c.tick()
	}
	return s.endStep(c)
}

// tick takes the cluster's next steps that begin in one cycle.
func (c *Cluster) tick() {
	const epoch = 16384
	next := min(c.inbox.agenda.next(), c.pes.nextStep())
	c.interp.epochEnd, c.active = next-next%epoch+epoch, true
	c.runUntil(next + 1)
}

// windDown lets PEs that have nothing to do find that out. It would only add orders that differ in nothing.
func (c *Cluster) windDown() {
	hasGoal := func(p pe) bool { return p.predicate != noGoal }
	for !c.pes.busy.empty() && !c.ending.frozen && c.inbox.mail.len()+c.goals.replies.len()+c.goals.ready.len() == 0 &&
		!slices.ContainsFunc(c.pes.all, hasGoal) {
		c.tick()
	}
}

func (s *Stepper) endStep(c *Cluster) StepEffects {
	c.windDown()
	t := s.task
	s.now = max(s.now, c.pes.clock)
	effects := StepEffects{Printed: len(c.io.output.pieces) > 0}
	// A print that waits loses its place in the output by the latest clock, which may be another cluster's.
	overdue := s.now >= reservationLife && len(t.console.passed)+len(t.console.held) > 0
	// One packet is said to be in flight, so that only Rest ends the program.
	_, woke := t.Review(s.now, 1)
	effects.Global = woke || overdue || s.Ended()

	// An audit visits every heap, so a large task gets one only as often as its steps pay for it. A long run pays less.
	const shortRun, wordsInShortRun, wordsInLongRun = 2000, 1 << 13, 1 << 7
	size := int64(0)
	for _, c := range t.clusters {
		size += int64(c.heap.Top - len(c.prog.Image.Constants) + c.site.Rows())
	}
	s.steps++
	if s.steps <= shortRun {
		s.credit += wordsInShortRun
	} else {
		s.credit += wordsInLongRun
	}
	s.auditDue = s.credit >= size
	if s.auditDue {
		s.credit = 0
	}
	return effects
}

// Audit checks the invariants, if that is due after the last step. transit holds the packets that have not been received.
func (s *Stepper) Audit(transit []*kl1msg.Message) error {
	if !s.auditDue || s.Ended() {
		return nil
	}
	transit = slices.Clip(transit)
	for _, c := range s.task.clusters {
		for _, events := range [...][]event{c.inbox.agenda.events.all(), c.inbox.mail.all()} {
			for _, e := range events {
				if e.m != nil {
					transit = append(transit, e.m)
				}
			}
		}
	}
	return s.task.audit(transit)
}

// Rest is for when no cluster has work and no packet is in transit. It ends the program, or reports that there is more to do.
func (s *Stepper) Rest() (goesOn bool) {
	s.ended, _ = s.task.Review(s.now, 0)
	for _, c := range s.task.clusters {
		c.active = true
	}
	return !s.ended
}

// Finish gives what the task has done.
func (s *Stepper) Finish() *Outcome { return s.task.Finish() }
