package router

import "maps"

// With speed-up, the switch can be faster than a link, so flits and credits
// queue at their ports. In a cycle a link takes one flit, and the credits of one
// tick. The queues need no limit: each flit has taken a credit, and each credit stands for a slot.
//
// A queue is first in, first out, so an entry's turn is known as it joins. It is
// nearly always announced at once, and is stored only if its turn is too far ahead for that.

// linkQueues are a port's two queues.
type linkQueues struct {
	flits, credits linkQueue
	// creditTick is the tick of the latest credit.
	creditTick int64
}

type linkQueue struct {
	// free is the first turn that is not taken. A turn is counted like a win of the switch without speed-up.
	free int64
	// notice is how many cycles before its turn an entry may be announced.
	notice int64
	// The stored entries are in a ring whose size is a power of two.
	ring       []departure
	first, end uint32
}

type departure struct {
	head *Packet
	turn int64
	vc   uint8
}

// newLinkQueues gives each queue as much notice as keeps its messages within MaxLead.
// On a link too slow for that, all have the same lead, so that they stay in order.
func (r *Router) newLinkQueues(s *steppingSettings) []linkQueues {
	links := make([]linkQueues, len(r.ports))
	for i := range links {
		p := &r.ports[i]
		lead := int64(p.flitDelay)
		if p.toNode {
			lead = r.ejectionLoop(p)
		}
		links[i].flits = linkQueue{free: -s.flitTicks, notice: max(MaxLead-lead, -s.flitTicks)}
		links[i].credits = linkQueue{free: -s.creditTicks, notice: max(MaxLead-int64(p.creditDelay), -s.creditTicks)}
	}
	return links
}

// queueForLinks gives a flit that has crossed the switch, and its credit, their turns.
func (r *Router) queueForLinks(in *input, out *output, head *Packet, w *Workspace) {
	s := r.stepping
	q := &s.links[out.port].flits
	turn := max(s.flitTurn, q.free)
	q.free = turn + 1
	if q.first == q.end && turn-q.notice <= r.now {
		r.sendFlit(turn, out.port, out.vc, head, w)
	} else {
		q.store(departure{head, turn, out.vc})
		s.stored++
	}

	from := &s.links[in.port]
	q = &from.credits
	turn = max(s.creditTurn, q.free)
	if from.creditTick == s.tick {
		turn = q.free - 1
	}
	q.free, from.creditTick = turn+1, s.tick
	if q.first == q.end && turn-q.notice <= r.now {
		r.sendCredit(turn, in.port, in.vc, w)
	} else {
		q.store(departure{nil, turn, in.vc})
		s.stored++
	}
}

func (q *linkQueue) at(i uint32) *departure { return &q.ring[i&uint32(len(q.ring)-1)] }

func (q *linkQueue) store(d departure) {
	if int(q.end-q.first) == len(q.ring) {
		old := *q
		q.ring = make([]departure, max(4, 2*len(q.ring)))
		for i := q.first; i != q.end; i++ {
			*q.at(i) = *old.at(i)
		}
	}
	*q.at(q.end) = d
	q.end++
}

func (q *linkQueue) due(now int64) bool {
	return q.first != q.end && q.at(q.first).turn-q.notice <= now
}

// announceStored sends the stored flits and credits whose turns are now near enough.
func (r *Router) announceStored(now int64, w *Workspace) {
	s := r.stepping
	for port := range s.links {
		for q := &s.links[port].flits; q.due(now); q.first++ {
			d := q.at(q.first)
			r.sendFlit(d.turn, int16(port), d.vc, d.head, w)
			s.stored--
		}
		for q := &s.links[port].credits; q.due(now); q.first++ {
			d := q.at(q.first)
			r.sendCredit(d.turn, int16(port), d.vc, w)
			s.stored--
		}
	}
}

// queuedFrom counts the flits that have crossed the switch to a port, but whose turns are in cycle now or later.
func (r *Router) queuedFrom(now int64, port int) int64 {
	if r.stepping == nil || r.stepping.links == nil {
		return 0
	}
	return max(r.stepping.links[port].flits.free-now, 0)
}

// addQueued counts what is stored in the routers' queues as if it had been sent. It copies the maps, which are its caller's.
func (n *Network) addQueued(f *InFlight) {
	f.flits, f.credits, f.toSources = maps.Clone(f.flits), maps.Clone(f.credits), maps.Clone(f.toSources)
	for _, r := range n.Routers {
		if r.stepping == nil || r.stepping.stored == 0 {
			continue
		}
		for port := range r.stepping.links {
			l := &r.stepping.links[port]
			for _, q := range []*linkQueue{&l.flits, &l.credits} {
				for i := q.first; i != q.end; i++ {
					r.addDeparture(f, int16(port), q == &l.flits, q.at(i))
				}
			}
		}
	}
}

func (r *Router) addDeparture(f *InFlight, port int16, isFlit bool, d *departure) {
	channel := int32(r.ports[port].peer) + int32(d.vc)
	flits, credits := &Flits{Head: d.head, Channel: channel, Plan: single}, &Credits{Channel: channel, Plan: single}
	switch {
	case r.ports[port].toNode && isFlit:
		f.AddNodeFlits(flits)
	case r.ports[port].toNode:
		f.AddNodeCredits(r.topology.Terminal(r.ID(), int(port-r.links)), credits)
	case isFlit:
		f.AddFlits(int(r.topology.Ports(r.ID())[port].To), flits)
	default:
		f.AddCredits(int(r.topology.Ports(r.ID())[port].From), credits)
	}
}
