package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/critical"
	"github.com/kumiko/kumiko/kl1msg"
)

// An activity is a path, and what its time is being spent on. The path is brought up to the clock only when that changes, or when it is copied.
type activity struct {
	path
	work critical.Label
}

// noPlace is equal to no place of a program.
const noPlace kl1msg.Cause = -1

// explainer gives each piece of work on a cluster the path of the step that made it ready.
//
// That step made the goal, bound the variable that woke it, or sent the message. The time until a PE takes up
// the work is waking or waiting. For example, a goal that is woken in cycle 100 and taken in cycle 292 gets
// the binder's path up to 100, then 192 cycles of waking, and then its own time.
type explainer struct {
	// entered is the place of the running goal's last Enter instruction. A loop in one clause costs only the comparison with it.
	entered kl1msg.Cause
	*taskPaths
	pes  *scheduler
	rank int32
	// longestWake is the most that an idle PE takes to come. Work that waits longer, and leaves no PE idle, has found them all busy.
	longestWake int64

	// running is that of the running step. It is the PE's own in held, or aside if the PE has a goal that must wait for the step.
	running *activity
	held    []activity
	aside   activity
	// goals has the paths of the goals that are queued or wait for a cycle, and replies those of the reads that can be answered.
	goals   *cellTable[path]
	replies map[int32]path
	// taken is a goal that the interpreter has taken from the queue for the next PE.
	taken    activity
	hasTaken bool
	// alarm is that of the step that last set one, and last that of the cluster's latest step that counts towards the task's time.
	alarm, last path
	// spent is the last charge of the site. A send follows its charge at once.
	spent int64
	// stalledFrom is when the last collection began.
	stalledFrom int64
}

func newExplainer(b *base) *explainer {
	x := &explainer{
		taskPaths: b.prog.paths, pes: b.pes, rank: int32(b.rank), longestWake: b.costs.Wake + b.cfg.WakeJitter,
		held: make([]activity, len(b.pes.all)), goals: newCellTable[path](b.heap), replies: map[int32]path{},
	}
	x.running, x.explainers[b.rank] = &x.aside, x
	return x
}

func (x *explainer) eachPath(visit func(*critical.Path)) {
	for _, p := range [...]*path{&x.aside.path, &x.taken.path, &x.alarm, &x.last} {
		visit(&p.Path)
	}
	for i := range x.held {
		visit(&x.held[i].Path)
	}
	for i := range x.goals.rows {
		visit(&x.goals.rows[i].value.Path)
	}
	visitValues(x.replies, func(p *path) { visit(&p.Path) })
}

// now brings the running step's path up to the clock.
func (x *explainer) now() *path {
	x.Extend(&x.running.Path, x.running.work, x.pes.clock)
	return &x.running.path
}

func (x *explainer) label(kind critical.Kind, place int32) critical.Label {
	return critical.Label{Kind: kind, Place: place, Cluster: x.rank}
}

// begin starts work that became ready at the end of the running path. It has waited since, for a PE or for a collection.
func (x *explainer) begin(work critical.Label) {
	p, clock := &x.running.Path, x.pes.clock
	x.running.work, x.entered = work, noPlace
	if p.End >= clock {
		return
	}
	waiting, collecting := work, work
	waiting.Kind, collecting.Kind = critical.Waiting, critical.Collecting
	if clock-max(p.End, x.pes.stalledUntil) <= x.longestWake || !x.pes.idle.empty() {
		waiting.Kind = critical.Waking
	} else {
		waiting.Place = x.waitingPlace
	}
	if x.pes.stalledUntil > p.End {
		x.Extend(p, waiting, min(x.stalledFrom, clock))
		x.Extend(p, collecting, min(x.pes.stalledUntil, clock))
	}
	x.Extend(p, waiting, clock)
}

// beginStep goes on with the path of the PE's goal, until it is known what the step does.
func (x *explainer) beginStep() {
	x.running = &x.held[x.pes.stepping.index]
	x.begin(x.label(critical.Switching, x.running.Label().Place))
}

// beginAside starts a step that is not for the PE's goal.
func (x *explainer) beginAside(p path, work critical.Label) {
	if x.pes.stepping.predicate != noGoal {
		x.running = &x.aside
	}
	x.running.path = p
	x.begin(work)
}

func (x *explainer) endStep() {
	x.now()
	if x.running == &x.aside {
		interruption := x.aside.work
		interruption.Kind = critical.Interrupted
		x.Extend(&x.held[x.pes.stepping.index].Path, interruption, x.pes.clock)
	}
	x.noteLast()
	if x.NeedsFolding() {
		x.Fold(x.taskPaths.eachPath)
	}
}

// noteLast is for the end of a step. Some of the step, such as a collection, may come after its progress.
func (x *explainer) noteLast() {
	if at := x.pes.lastStep; at > x.last.End && at <= x.running.End {
		x.last = x.running.path
		if x.last.End > at {
			x.Cut(&x.last.Path, at)
		}
	}
}

func (x *explainer) queued(goal word) { x.goals.set(goal, x.now()) }

// made is for an unfinished object. It keeps the path of its maker, as a queued goal does, for those that wait for it.
func (x *explainer) made(object word) { x.queued(object) }

// waitsFor is for a timer that rings when an object is finished.
func (x *explainer) waitsFor(timer, object word) {
	maker := *x.goals.find(object)
	x.goals.set(timer, &maker)
}

// waitedFor is for a PE that has waited until an object was finished.
func (x *explainer) waitedFor(object word) { x.running.path = *x.goals.find(object) }

// chose is for a goal that the scheduler gives to a PE.
func (x *explainer) chose(goal word, place kl1msg.Cause) {
	x.goals.take(goal, &x.running.path)
	x.begin(x.label(critical.Switching, int32(place)))
}

// popped is for a goal that the interpreter takes itself. If that is for another PE, passed follows.
func (x *explainer) popped(goal word, place kl1msg.Cause, byOtherPE bool) {
	work := x.label(critical.Computing, int32(place))
	if byOtherPE {
		x.goals.take(goal, &x.taken.path)
		x.taken.work, x.hasTaken = work, true
		return
	}
	x.goals.take(goal, &x.running.path)
	x.begin(work)
}

// passed says that the interpreter has gone on from one PE to the next by itself.
func (x *explainer) passed(from *pe) {
	x.Extend(&x.running.Path, x.running.work, from.clock)
	x.noteLast()
	x.running = &x.held[x.pes.stepping.index]
	if x.hasTaken {
		*x.running, x.hasTaken = x.taken, false
	}
	x.begin(x.running.work)
}

// enter is for an Enter instruction at a place, whose time payer pays for.
func (x *explainer) enter(place, payer kl1msg.Cause) {
	x.entered = place
	if work := x.label(critical.Computing, int32(payer)); work != x.running.work {
		x.now()
		x.running.work = work
	}
}

// rang is for a goal that has waited for this cycle. One that the task has woken between epochs has no path of its own.
func (x *explainer) rang(goal word) {
	p := x.reviewed
	if own := x.goals.find(goal); own != nil {
		p = *own
	}
	x.aside, x.running = activity{p, x.label(critical.Delay, p.Label().Place)}, &x.aside
}

func (x *explainer) messageLabel(kind critical.Kind, t kl1msg.Type, place int32) critical.Label {
	return critical.Label{Kind: kind, Message: 1 + uint16(t), Place: place, Cluster: x.rank}
}

func (x *explainer) sent(m *kl1msg.Message) {
	p := &x.running.Path
	x.Extend(p, x.running.work, x.pes.clock-x.spent)
	x.Extend(p, x.messageLabel(critical.Messages, m.Type, int32(m.Cause)), x.pes.clock)
	x.messages[m] = *p
}

// handles begins the work for an event that fell due in cycle e.at.
func (x *explainer) handles(e event) {
	if m := e.m; e.kind == packetEvent {
		p := path{x.messages[m], m.Mark}
		delete(x.messages, m)
		x.Extend(&p.Path, x.messageLabel(critical.Network, m.Type, int32(m.Cause)), e.at)
		x.beginAside(p, x.messageLabel(critical.Messages, m.Type, int32(m.Cause)))
		return
	}
	p := x.reviewed
	if e.kind == alarmEvent {
		p = x.alarm
	} else if x.last.End > p.End {
		p = x.last
	}
	x.Extend(&p.Path, x.label(critical.Delay, p.Label().Place), e.at)
	x.beginAside(p, x.label(critical.Messages, 0))
}

func (x *explainer) replied(read int32) { x.replies[read] = *x.now() }

// answers begins the answer to a read that has waited.
func (x *explainer) answers(read int32) {
	p := x.replies[read]
	delete(x.replies, read)
	x.beginAside(p, x.messageLabel(critical.Messages, kl1msg.AnswerValue, p.Label().Place))
}

// stalls books a collection that is about to begin.
func (x *explainer) stalls(cycles int64) {
	x.stalledFrom = x.pes.clock
	x.Extend(&x.now().Path, x.label(critical.Collecting, x.running.work.Place), x.pes.clock+cycles)
}

// startsIdle is for a cluster whose first step is its balancer's, so that no message brings it a path.
func (x *explainer) startsIdle(now int64) {
	for i := range x.held {
		x.held[i].Path = critical.Begin(now)
	}
}

// reviews begins a balancer's review of the load.
func (x *explainer) reviews() {
	x.beginAside(*x.now(), x.label(critical.Messages, x.running.work.Place))
}

// givesAway lets the throw of a pooled goal go on with the path of that goal, and not that of the request for it.
// resume returns to the step's own path.
func (x *explainer) givesAway(goal word, cause kl1msg.Cause) (resume func()) {
	x.now()
	step := *x.running
	x.goals.take(goal, &x.running.path)
	// Its time in the pool is a wait for a PE, which the message ends and has not caused.
	x.begin(x.label(critical.Switching, int32(cause)))
	x.running.work = x.messageLabel(critical.Messages, kl1msg.ThrowGoal, int32(cause))
	return func() { *x.running = step }
}
