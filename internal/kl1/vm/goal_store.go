package vm

import (
	"github.com/kumiko/kumiko/internal/kl1/compile"
	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/kl1msg"
)

// goalStore holds the goals of a cluster that no PE is working on, and moves them between
// their states: ready, asleep on variables, waiting for a cycle, a module or their foster parent.
type goalStore struct {
	base
	ready readyQueue
	// replies are the waiting reads that can now be answered.
	replies fifo[reply]
	// unloaded holds the goals that wait for a module, and halted those that a halt has stopped.
	unloaded, halted []word

	meter   *meter
	inbox   *inbox
	fosters *fosterTable
}

// reply is a read that waited for a variable, which a PE has now bound.
type reply struct {
	read, binder int32
	at           int64
}

// answer takes up the oldest reply that a PE can have, and reports whether there
// was one. Work takes as long to reach a busy PE from another as to reach an idle one.
func (gs *goalStore) answer(p *pe) bool {
	replies := gs.replies.all()
	for i, r := range replies {
		if int(r.binder) == p.index || r.at+gs.costs.Wake <= p.clock {
			copy(replies[1:], replies[:i])
			gs.replies.pop()
			if gs.explainer != nil {
				gs.explainer.answers(r.read)
			}
			gs.site.Resume(r.read)
			return true
		}
	}
	return false
}

// choose gives a PE the goal that it should work on, and reports whether there is one.
// due says that goals which have been woken need wait no longer.
func (gs *goalStore) choose(p *pe, due bool) bool {
	l := gs.ready.best()
	if l == nil {
		return p.predicate != noGoal
	}
	if p.predicate != noGoal {
		own := gs.fosters.urgencyOf(p.meta)
		if l.priority < own || l.priority == own && (!due || l.woken.len() == 0) {
			return true
		}
		gs.putBack(p)
	}
	if !l.canPeek() {
		gs.ready.unpoolNewest(l)
	}
	gs.give(p, l)
	return true
}

// give hands a PE the first goal of a level.
func (gs *goalStore) give(p *pe, l *level) {
	goal := l.peek()
	l.drop()
	at := heap.Address(goal)
	header, meta := gs.heap.Mem[at], gs.heap.Mem[at+1]
	p.predicate, p.caller = gs.prog.goalNames.split(header)
	p.meta, p.bookmark, p.sliceEnd, p.arity = meta, 0, gs.pes.clock+gs.costs.Slice, arityIn(header)
	p.fewArgs.Set(gs.heap.BlockAt(at+compile.GoalWords), p.arity)
	if p.arity > heap.BlockWords || meta&hasBookmark != 0 || gs.explainer != nil {
		gs.finishGiving(p, goal)
	}
}

// finishGiving does what few goals need.
func (gs *goalStore) finishGiving(p *pe, goal word) {
	r := gs.open(goal)
	p.meta, p.bookmark = r.meta, r.bookmark
	p.setArgs(r.args)
	if gs.explainer != nil {
		gs.explainer.chose(goal, gs.payerFor(p.caller, gs.prog.Predicates[p.predicate].Place))
	}
}

// putBack returns a PE's goal to the queue.
func (gs *goalStore) putBack(p *pe) {
	gs.pes.clock += gs.costs.Preempt
	l := gs.ready.at(gs.fosters.urgencyOf(p.meta))
	l.stack = append(l.stack, gs.noteQueued(gs.putDown(p)))
}

// putDown takes a PE's goal from it, as a record.
func (gs *goalStore) putDown(p *pe) word {
	gs.pes.caller = p.caller
	goal := gs.newRecord(heap.ShapeGoal, &record{p.predicate, p.meta, p.args(), p.bookmark})
	p.predicate, p.bookmark = noGoal, 0
	return goal
}

// newGoal makes a goal that its foster parent counts, but that is in no queue yet.
func (gs *goalStore) newGoal(meta word, predicate int32, args ...word) word {
	gs.fosters.ofGoal(meta).Goals++
	return gs.newRecord(heap.ShapeGoal, &record{predicate, meta, args, 0})
}

// spawn makes a goal and pushes it.
func (gs *goalStore) spawn(meta word, predicate int32, args ...word) {
	gs.enqueue(gs.newGoal(meta, predicate, args...))
}

// spawnAt makes a goal that can run from a later cycle on.
func (gs *goalStore) spawnAt(at int64, meta word, predicate int32, args ...word) (goal word) {
	at, goal = max(at, gs.pes.clock), gs.noteQueued(gs.newGoal(meta, predicate, args...))
	gs.fosters.ofGoal(meta).addTimer(gs.inbox.agenda.addTimer(at, goal))
	gs.pes.stopBy(at)
	return goal
}

// bindAt makes a goal that binds a variable to [] in a later cycle.
func (gs *goalStore) bindAt(at int64, meta, variable word, cause kl1msg.Cause) (goal word) {
	return gs.spawnAt(at, meta, gs.prog.unify, variable, heap.Nil, heap.Int(int64(cause)))
}

// unifyGoal makes a goal of a = b.
func (gs *goalStore) unifyGoal(meta, a, b word, cause kl1msg.Cause) word {
	return gs.newGoal(meta, gs.prog.unify, a, b, heap.Int(int64(cause)))
}

func (gs *goalStore) enqueue(goal word) {
	l := gs.levelFor(goal)
	l.stack = append(l.stack, goal)
}

func (gs *goalStore) enqueueWoken(goal word) {
	gs.levelFor(goal).woken.push(goal)
	gs.pes.stopAtSliceEnd()
}

// levelFor gives the level for a goal that can run, and sees that a PE will look at it.
func (gs *goalStore) levelFor(goal word) *level {
	gs.noteQueued(goal)
	gs.pes.wakeOne()
	urgency := gs.fosters.urgencyOf(gs.heap.Mem[heap.Address(goal)+1])
	if urgency > gs.pes.urgency {
		gs.pes.stopBy(0)
	}
	return gs.ready.at(urgency)
}

func (gs *goalStore) noteQueued(goal word) word {
	if gs.explainer != nil {
		gs.explainer.queued(goal)
	}
	return goal
}

// wakeWaiters queues what has waited for the variables just bound.
func (gs *goalStore) wakeWaiters() {
	for _, waiter := range gs.heap.Woken {
		if heap.IsPointer(waiter) {
			gs.enqueueWoken(waiter)
			continue
		}
		gs.replies.push(reply{int32(heap.IntOf(waiter)), int32(gs.pes.stepping.index), gs.pes.clock})
		if gs.explainer != nil {
			gs.explainer.replied(int32(heap.IntOf(waiter)))
		}
		gs.pes.stopAtSliceEnd()
		gs.pes.wakeOne()
	}
	gs.heap.Woken = gs.heap.Woken[:0]
}

// sleep hooks a goal, which its foster parent already counts, on variables, and reads those that are imports.
func (gs *goalStore) sleep(r *record, variables ...word) {
	goal := gs.newRecord(heap.ShapeSleeper, r)
	gs.noteSleeper(gs.fosters.ofGoal(r.meta), goal)
	for _, v := range variables {
		gs.heap.Hook(v, goal)
		if gs.heap.IsImport(v) {
			gs.site.Demand(v, len(variables) == 1, gs.payer(gs.prog.Predicates[r.predicate].Place))
		}
	}
	if len(gs.heap.Woken) > 0 {
		gs.wakeWaiters()
	}
}

// noteSleeper pays for a suspension, and lists the goal with its foster parent.
func (gs *goalStore) noteSleeper(fp *fosterParent, goal word) {
	gs.pes.clock += gs.costs.Suspend
	gs.meter.stats.Suspensions++
	fp.sleepers = append(fp.sleepers, goal)
}

// asleep lists the sleeping goals, those of each foster parent oldest first.
func (gs *goalStore) asleep() (goals []word) {
	for _, fp := range gs.fosters.numbered {
		if fp != nil {
			goals = append(goals, fp.asleep(gs.heap)...)
		}
	}
	return goals
}

// roots visits every goal that no PE holds.
func (gs *goalStore) roots(visit func(*word)) {
	gs.ready.prune()
	gs.ready.each(visit)
	for _, fp := range gs.fosters.numbered {
		if fp != nil {
			visitEach(fp.asleep(gs.heap), visit)
			visitEach(fp.parked, visit)
		}
	}
	visitEach(gs.unloaded, visit)
	visitEach(gs.halted, visit)
	gs.inbox.roots(visit)
}

// moduleLoaded lets every goal that waits for a module try again.
func (gs *goalStore) moduleLoaded() {
	for _, goal := range gs.unloaded {
		gs.enqueueWoken(goal)
	}
	gs.unloaded = gs.unloaded[:0]
}
