package vm

import (
	"math"
	"slices"

	"github.com/kumiko/kumiko/internal/kl1/heap"
	"github.com/kumiko/kumiko/kl1msg"
)

type word = heap.Word

// Never is the cycle of the next step of a cluster that waits for mail.
const Never = math.MaxInt64

// Sender queues a packet for another cluster of the task, in a cycle that is not in the past.
type Sender func(at int64, m *kl1msg.Message)

// Cluster is a task's share of one node. It is not safe for concurrent use.
//
// Its own methods only take steps, and pass each on to one of its parts. The
// parts are listed from the bottom up: each uses only some of those before it.
type Cluster struct {
	base
	meter      meter
	inbox      inbox
	nesting    nesting
	fosters    fosterTable
	goals      goalStore
	ending     endState
	exceptions exceptions
	shoens     shoenTable
	io         inputOutput
	memory     collector
	boost      booster
	interp     interpreter
	// balancer is nil if goals run as written.
	balancer *balancer

	// sharing is nil unless the program's is set.
	sharing *sharingTracker

	send    Sender
	packets packetLog
	started bool
	// alone says that all other clusters wait for a packet, and that none is on its way. So nothing
	// can arrive here until this cluster has sent one, and it can run to the end of the epoch.
	alone bool
	// horizon is the cycle before which runUntil takes steps. Sending a packet may lower it.
	horizon int64
	// active says that the next review must look at it, and bytes is its host memory, as measured at its last review.
	active bool
	bytes  int64
}

// NewCluster makes the cluster of that rank. It may be called for several at once.
func (p *Program) NewCluster(rank int, send Sender) *Cluster {
	cfg := &p.cfg
	c := &Cluster{send: send}
	c.meter.init(len(p.Predicates), cfg.MeasureFrom, cfg.MeasureTo)
	pes := newScheduler(cfg.PEs, cfg.Costs.Wake, &c.meter)
	c.base = base{heap: p.newHeap(), pes: pes, costs: &cfg.Costs, prog: p, cfg: cfg, rank: rank}
	c.site = kl1msg.NewSite(&cfg.Protocol, rank, c.heap, (*siteView)(c))
	c.site.Measure(false)
	c.heap.Site = c.site
	if p.paths != nil {
		c.explainer = newExplainer(&c.base)
	}

	c.inbox = inbox{pes: c.pes, rank: rank, jitter: packetJitter(cfg, rank)}
	c.pes.jitter = wakeJitter(cfg, rank)
	c.nesting = newNesting(c.pes, c.costs)
	c.fosters = fosterTable{predicates: len(p.Predicates), nesting: &c.nesting}
	c.goals = goalStore{base: c.base, meter: &c.meter, inbox: &c.inbox, fosters: &c.fosters}
	c.ending = endState{base: c.base, goals: &c.goals}
	c.exceptions = exceptions{base: c.base, fosters: &c.fosters, goals: &c.goals, ending: &c.ending}
	c.shoens = shoenTable{base: c.base, nesting: &c.nesting, goals: &c.goals}
	c.io = inputOutput{base: c.base, fosters: &c.fosters, goals: &c.goals, ending: &c.ending}
	c.memory = collector{base: c.base, meter: &c.meter, inbox: &c.inbox, fosters: &c.fosters, ending: &c.ending, roots: c.roots}
	c.boost = booster{base: c.base, inbox: &c.inbox, nesting: &c.nesting, fosters: &c.fosters, goals: &c.goals}
	c.balancer = newBalancer(c)
	c.started = rank != 0 && c.balancer == nil
	c.interp = interpreter{
		base: c.base, fosters: &c.fosters, goals: &c.goals, ending: &c.ending, exceptions: &c.exceptions,
		shoens: &c.shoens, io: &c.io, memory: &c.memory, balancer: c.balancer, watched: c.explainer != nil || c.balancer != nil,
		placer: placer{clusters: cfg.Protocol.Clusters, lastDealt: rank}, entries: make([]*instr, len(p.Predicates)),
	}
	if p.sharing != nil {
		c.sharing = newSharingTracker(c)
	}
	if len(cfg.Watch.events()) > 0 {
		c.interp.watcher = newWatcher(c)
	}
	return c
}

func (p *Program) newHeap() *heap.Heap {
	// The nurseries of a task together should fit the host's cache.
	const cacheWords, leastNursery, mostNursery = 1 << 18, 1 << 12, 1 << 16
	h := new(heap.Heap)
	h.Init(p.Image, p.Reserve, min(max(cacheWords/p.cfg.Protocol.Clusters, leastNursery), mostNursery))
	h.Full, h.MayHoldNaN = p.cfg.HeapWords, p.makesNaN
	h.UseTrees(p.widestPattern)
	return h
}

// Site gives the cluster's side of the protocol.
func (c *Cluster) Site() *kl1msg.Site { return c.site }

// Deliver hands over a packet that arrived in cycle now.
func (c *Cluster) Deliver(now int64, m *kl1msg.Message) {
	c.active = true
	c.inbox.expect(now+c.costs.Handover, m)
}

// Advance takes steps that no packet still to come can affect, and that begin
// before epochEnd. It gives the cycle in which it must be called again.
//
// The steps are the same whenever it is called. It saves them up for every
// multiple of the batch period, when the host can take many with a warm cache.
func (c *Cluster) Advance(now, epochEnd int64) (wake int64) {
	c.start(now)
	if c.cfg.Protocol.Clusters == 1 {
		return c.StepUntil(epochEnd, epochEnd)
	}
	c.active = true
	if c.alone {
		c.StepUntil(now, epochEnd) // a lone cluster goes past that horizon
	}
	period, next := c.prog.BatchPeriod(), c.NextStep()
	if next < min(now-now%period+period, epochEnd) {
		next = c.StepUntil(min(now+1+c.costs.Handover, epochEnd), epochEnd)
	}
	if next == Never {
		return Never
	}
	wake = next - next%period
	if wake <= now {
		return min(next, epochEnd)
	}
	return wake
}

// StepUntil takes the steps that begin before horizon, or more if no packet can come, and gives NextStep.
func (c *Cluster) StepUntil(horizon, epochEnd int64) (next int64) {
	c.interp.epochEnd, c.active = epochEnd, true
	if c.alone {
		c.runUntil(epochEnd)
	}
	return c.runUntil(horizon)
}

// NextStep gives the cycle of the cluster's next step, or Never.
func (c *Cluster) NextStep() int64 {
	if c.ending.frozen {
		return Never
	}
	return min(c.inbox.agenda.next(), c.pes.nextStep())
}

// start schedules the first goal, or on another cluster the first review of the load, unless that has been done.
func (c *Cluster) start(now int64) {
	if c.started {
		return
	}
	c.started = true
	if c.rank != 0 {
		c.balancer.start(now)
		return
	}
	c.inbox.schedule(event{at: now, kind: bootEvent})
	if c.explainer != nil {
		c.explainer.boot(now)
	}
}

// runUntil takes the steps that begin before horizon, and gives the cycle of the next.
func (c *Cluster) runUntil(horizon int64) (next int64) {
	c.horizon = horizon
	for {
		eventAt, stepAt := c.inbox.agenda.next(), c.pes.nextStep()
		next = min(eventAt, stepAt)
		if next >= c.horizon || c.ending.frozen {
			break
		}
		for next >= c.meter.edge {
			c.measure(c.meter.crossEdge())
		}
		if next >= c.nesting.nextCheck {
			c.boost.checkStarvation(next)
		}
		if eventAt <= stepAt {
			c.fire(c.inbox.agenda.pop())
		} else {
			c.step(min(c.horizon, eventAt, c.meter.edge, c.nesting.nextCheck))
		}
	}
	if c.interp.x != nil {
		c.interp.returnRegisters()
	}
	if c.ending.frozen {
		return Never
	}
	return next
}

// quiet reports whether nothing happens here until a packet comes.
func (c *Cluster) quiet() bool {
	return c.ending.frozen || c.started && c.pes.busy.empty() && c.inbox.agenda.len() == 0
}

// occupied reports whether the cluster has work that waits for no timer.
func (c *Cluster) occupied() bool {
	return !c.ending.frozen && (!c.pes.busy.empty() || slices.ContainsFunc(c.inbox.agenda.events.all(), func(e event) bool { return e.kind != alarmEvent }))
}

// mayRunGoals reports whether a goal may yet run, here or elsewhere, because of what this cluster has to do.
// It differs from not being quiet in the plug-ins' timers that hold nothing back.
func (c *Cluster) mayRunGoals() bool {
	return !c.quiet() && (!c.started || c.occupied() || len(c.inbox.agenda.timers) > 0 || c.site.HoldsBack() || c.site.Lingers())
}

// roots visits every path that is outside the heap and the site's tables, once.
func (c *Cluster) roots(visit func(*word)) {
	c.goals.roots(visit)
	c.io.prints.roots(visit)
	c.pes.roots(visit)
	c.shoens.roots(visit)
}

// measure turns the counters on or off.
func (c *Cluster) measure(on bool) {
	c.meter.measure(on, c.fosters.numbered)
	c.site.Measure(on)
}
