package vm

// scheduler decides which PE of a cluster takes the next step, and keeps the time of that step.
//
// A step is atomic, and the busy PE with the earliest clock takes the next one.
// For speed, the interpreter runs through many reductions without coming back
// here. That is right only while the same PE would have got each turn anyway, so
// the scheduler keeps a limit: no reduction may begin in that cycle or later.
// Whatever could change the choice lowers the limit. For example, PE 0 is at cycle
// 100 and PE 1 at 400, so the limit is 400. In cycle 150 PE 0 makes a goal, which
// wakes PE 2 for cycle 342. The limit falls to 342, and PE 2 gets its turn in time.
type scheduler struct {
	// clock is the cycle that the running step has reached.
	clock int64
	// until is the first cycle in which something may happen besides the PEs' reductions. limit is no later.
	limit, until int64
	// stepping is the PE that is taking a step. It is nil once the interpreter has ended the step.
	// sliceEnd, urgency and caller are those of the goal that it is reducing.
	stepping *pe
	sliceEnd int64
	urgency  int32
	caller   caller

	all []pe
	// wakeCycles pass before an idle PE takes a step. They begin no sooner than stalledUntil.
	wakeCycles, stalledUntil int64
	// jitter adds to wakeCycles.
	jitter jitter
	// idled is the part of the running step in which its PE has waited.
	idled int64
	// lastStep is when the program last did anything.
	lastStep int64
	meter    *meter

	// Every PE but the one that is taking a step is in one of these. The busy ones are in order of clocks, and the idle ones in the order in which they went idle.
	busy, idle peQueue
}

func newScheduler(pes int, wakeCycles int64, m *meter) *scheduler {
	s := &scheduler{all: make([]pe, pes), wakeCycles: wakeCycles, meter: m}
	s.busy.init()
	s.idle.init()
	for i := range s.all {
		s.all[i] = pe{index: i, predicate: noGoal}
		s.idle.push(&s.all[i])
	}
	return s
}

// nextStep gives the cycle of the next step of any PE but the one that is taking a step, or Never.
func (s *scheduler) nextStep() int64 { return s.busy.first().clock }

// beginStep gives the turn to the earliest PE.
func (s *scheduler) beginStep() *pe {
	p := s.busy.first()
	s.busy.dropFirst()
	s.clock, s.limit, s.stepping = p.clock, min(s.until, p.behind.clock), p
	return p
}

// endStep puts the PE back among the busy ones.
func (s *scheduler) endStep() {
	p := s.stepping
	s.meter.stats.Busy += s.clock - p.clock
	p.clock = s.clock
	s.busy.insert(p)
}

// goIdle ends a step in which the PE found nothing to do.
func (s *scheduler) goIdle() {
	s.idle.push(s.stepping)
}

// stopBy brings the interpreter back before any step in that cycle.
func (s *scheduler) stopBy(cycle int64) { s.until, s.limit = min(s.until, cycle), min(s.limit, cycle) }

// stopAtSliceEnd brings it back when the running goal must give way to woken ones.
func (s *scheduler) stopAtSliceEnd() { s.limit = min(s.limit, s.sliceEnd) }

// noteProgress says that the running step is one of the program's, and so counts towards its time.
func (s *scheduler) noteProgress() { s.lastStep = max(s.lastStep, s.clock) }

// wakeOne makes an idle PE, if there is one, look for work.
func (s *scheduler) wakeOne() {
	if !s.idle.empty() {
		s.wakeIdle()
	}
}

func (s *scheduler) wakeAll() {
	for !s.idle.empty() {
		s.wakeIdle()
	}
}

func (s *scheduler) wakeIdle() {
	p := s.idle.first()
	s.idle.dropFirst()
	p.clock = max(p.clock, s.clock, s.stalledUntil) + s.wakeCycles + s.jitter.draw()
	s.limit = min(s.limit, p.clock)
	s.busy.insert(p)
}

// idleFor lets cycles pass within a step, in which the PE does not count as busy. The step ends with the running clause.
func (s *scheduler) idleFor(cycles int64) {
	s.clock += cycles
	s.idled += cycles
	s.meter.stats.Busy -= cycles
	s.stopBy(0)
}

// outputClock gives the cycle by which the running step's output is ordered. It leaves out the time that the step
// has idled. Other PEs see the step's bindings at once, and what they print because of those must come later.
func (s *scheduler) outputClock() int64 { return s.clock - s.idled }

// stallAll keeps every PE busy for so many cycles, as a collection does.
func (s *scheduler) stallAll(cycles int64) {
	s.clock += cycles
	s.stalledUntil = s.clock
	for p := s.busy.first(); p != &s.busy.back; p = p.behind {
		p.clock += cycles
	}
	s.meter.stats.Busy += cycles * int64(len(s.all)-1)
}

// roots visits the paths in the goals that the PEs hold.
func (s *scheduler) roots(visit func(*word)) {
	for i := range s.all {
		if p := &s.all[i]; p.predicate != noGoal {
			visitEach(p.args(), visit)
			visit(&p.bookmark)
		}
	}
}
