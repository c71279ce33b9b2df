package vm

import "github.com/kumiko/kumiko/kl1msg"

// PE gives the number of the PE that is taking a step.
func (c *Cluster) PE() int { return c.pes.stepping.index }

// step lets the earliest PE take one step, and then any further reductions that begin before until.
func (c *Cluster) step(until int64) {
	c.pes.until = until
	p := c.pes.beginStep()
	if c.explainer != nil {
		c.explainer.beginStep()
	}
	goalFirst := c.boost.boosted != nil && !c.memory.paused() && c.boost.hasBoostedGoal(p)
	switch due := p.predicate == noGoal || p.clock >= p.sliceEnd; {
	case c.balancer.wantsReview() && p.clock >= c.balancer.reviewAt:
		c.balancer.review(p)
	case c.inbox.mail.len() > 0 && !goalFirst:
		c.handle(p, c.inbox.mail.pop())
	case due && c.goals.replies.len() > 0 && !goalFirst && c.goals.answer(p):
		c.pes.noteProgress()
		c.memory.collected = false
	case c.memory.paused() && p.predicate != noGoal:
		c.goals.putBack(p)
	case !c.memory.paused() && c.goals.choose(p, due):
		c.balancer.noteWork()
		c.site.NoteWork()
		c.work(p)
	case c.balancer.wantsReview():
		c.balancer.review(p)
	case p.foster != nil:
		c.goals.switchTo(p, nil)
	default:
		c.pes.goIdle()
		return
	}
	c.pes.idled = 0
	c.finishStep()
	if c.explainer != nil {
		c.explainer.endStep()
	}
	if c.pes.stepping != nil { // or else the interpreter has ended the step
		c.pes.endStep()
	}
}

// work reduces a PE's goal, or deals with what stands in the way.
func (c *Cluster) work(p *pe) {
	fp := c.fosters.ofGoal(p.meta)
	c.pes.caller = p.caller
	switch f := fp.Foster; {
	case c.ending.halted && !c.prog.outlivesHalt(p.predicate):
		c.goals.halted = append(c.goals.halted, c.goals.putDown(p))
	case f.Aborted():
		c.pes.clock += c.costs.Preempt
		c.goals.discard(record{p.predicate, p.meta, p.args(), 0})
		p.predicate, p.bookmark = noGoal, 0
	case f.Stopped() || f.Resource() <= 0:
		fp.parked = append(fp.parked, c.goals.putDown(p))
		c.fosters.noteChange(fp)
	case p.foster != fp:
		c.goals.switchTo(p, fp)
	case c.interp.entries[p.predicate] == nil && !c.load(p.predicate):
		c.goals.unloaded = append(c.goals.unloaded, c.goals.putDown(p))
	default:
		if c.inbox.mail.len() > 0 {
			// A boost has put this reduction before the messages. Stop after it, so that they get their turn.
			c.pes.stopBy(0)
		}
		c.interp.reduce(p, fp)
	}
}

// load reports whether a predicate's module is here, and otherwise asks for it.
func (c *Cluster) load(predicate int32) bool {
	pred := &c.prog.Predicates[predicate]
	here := c.site.NeedModule(pred.Module, pred.Place)
	if here {
		c.interp.entries[predicate] = &c.prog.Code[pred.Entry]
	}
	return here
}

// finishStep finishes a step with what must not happen inside the site or the interpreter.
func (c *Cluster) finishStep() {
	for len(c.heap.Woken)+len(c.fosters.changed) > 0 {
		c.goals.wakeWaiters()
		c.goals.actOnFosterChanges()
	}
	if c.memory.isDue() {
		c.memory.collect()
		c.goals.actOnFosterChanges()
	} else if c.heap.Top > c.heap.Soft {
		c.heap.Collect(false, c.roots)
	}
}

func (c *Cluster) fire(e event) {
	c.pes.clock = e.at
	if e.kind == timerEvent {
		if c.explainer != nil {
			c.explainer.rang(e.goal)
		}
		c.goals.enqueueWoken(e.goal)
		return
	}
	c.inbox.mail.push(e)
	c.pes.wakeOne()
}

func (c *Cluster) handle(p *pe, e event) {
	if c.explainer != nil {
		c.explainer.handles(e)
	}
	c.pes.caller = 0
	switch e.kind {
	case packetEvent:
		c.chargeTo(e.m.Cause)
		c.memory.collected = c.memory.collected && e.m.Type == kl1msg.SynchroGC
		c.findFoster(p, e.m)
		background := e.m.Background()
		c.receive(e.m)
		if background {
			return
		}
	case alarmEvent:
		c.site.Ring(c.pes.clock)
		return
	case bootEvent:
		root, f := c.site.NewRoot(0, maxPriority)
		c.shoens.root = root
		c.goals.spawn(c.fosters.metaOf(f, maxPriority-1), c.prog.main)
	case postmortemEvent:
		c.goals.startPostmortem()
	case recallEvent:
		c.site.Recall()
	case roundEvent:
		c.memory.announcePause(c.memory.pause | 1)
	case resumeEvent:
		c.memory.announcePause(c.memory.pause + 1)
	default:
		c.exceptions.raiseDeadlock(e.goal)
	}
	c.balancer.noteWork()
	c.pes.noteProgress()
}

func (c *Cluster) receive(m *kl1msg.Message) {
	if c.sharing != nil {
		c.sharing.receives(m)
	}
	began, top := c.pes.clock, c.heap.Top
	c.site.Receive(m)
	c.interp.noteWork(began, top)
	if c.cfg.Audit {
		c.packets.handled = append(c.packets.handled, m)
	} else {
		c.site.Recycle(m)
	}
}
