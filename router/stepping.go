package router

// stepping is what the stepping router needs beyond a [Router]. It uses the same
// inputs and outputs, but never plans. An input's until and gaps stay 0, its wake
// is the tick in which its present stage ends, and its accept is the next on a list of blocked heads.
//
// A tick is one run of the pipeline. Without internal speed-up there is one in a cycle.
type stepping struct {
	agenda agenda
	steppingSettings
	// tick counts the ticks that have been played. None is left out while a stage is under way.
	tick               int64
	channels, crossbar matcher
	ports              []steppedPort
	// lanes is by input channel.
	lanes []lanes
	// small says that the switch can be allocated by switchBySets.
	small bool
	// These are by the switch's inputs and outputs. nextVC is an input's pointer to its virtual channels.
	inputHeld, outputHeld []bool
	nextVC                []uint8
	// links is by port, and nil if the switch is no faster than the links. stored counts the entries that they store.
	links  []linkQueues
	stored int
	// flitTurn and creditTurn are the first turns on a link for what wins the switch in this tick.
	flitTurn, creditTurn int64
}

type steppedPort struct {
	// taken is the set of output channels that packets hold.
	taken uint64
	// senders is the set of inputs that hold them, and grants that of the outputs
	// that have chosen the port as an input. Only a small switch reads these.
	senders, grants uint64
	// blocked starts the list of heads that wait for one, or is none.
	blocked int16
}

// lanes gives a channel's input of the switch, and which of a port's outputs of the switch it uses.
type lanes struct{ input, output int16 }

// noteFlits is AcceptFlits for the stepping router.
func (r *Router) noteFlits(m *Flits) (wake int64) {
	in := &r.in[m.Channel]
	if in.flits.count == 0 { // otherwise the input comes to these flits after those that it has
		r.stepping.agenda.wakeAt(int16(m.Channel), m.At)
		r.wake = min(r.wake, m.At)
	}
	in.flits.add(m.At, m.Plan)
	if m.Head != nil {
		r.resetHead(m)
		in.enqueue(m.Head)
	}
	return r.wake
}

// noteCredits is AcceptCredits for the stepping router.
func (r *Router) noteCredits(m *Credits) (wake int64) {
	out := &r.out[m.Channel]
	if (out.credits.count == 0 || !r.wormhole) && out.freeAt == Never {
		r.stepping.agenda.wakeAt(out.owner.index, m.At)
		r.wake = min(r.wake, m.At)
	}
	out.credits.add(m.At, m.Plan)
	return r.wake
}

// playCycle is Step for the stepping router.
func (r *Router) playCycle(now int64, w *Workspace) (wake int64) {
	s := r.stepping
	r.now = now
	s.agenda.begin(now)
	if s.links == nil {
		r.playTick(now, w)
	} else {
		r.playFastTicks(now, w)
	}
	r.wake = s.agenda.next(now)
	if s.stored > 0 {
		r.wake = now + 1
	}
	return r.wake
}

// playFastTicks plays a cycle of a router whose switch is faster than its links.
//
// Time is counted here in parts of a tick, from the end of the last whole tick
// before the cycle. A tick belongs to the cycle in which it ends. With a speed-up
// of 1.5, cycle 0 has one tick and ends 500 parts into the next, so cycle 1 has two.
func (r *Router) playFastTicks(now int64, w *Workspace) {
	s := r.stepping
	start := uint32(now%tickParts) * s.tickRate % tickParts
	turn := func(end uint32, ticks int64) int64 {
		return now + int64((end+uint32(ticks)*tickParts-start-1)/s.tickRate) - ticks
	}
	for end := uint32(tickParts); end <= start+s.tickRate && s.agenda.anyAwake(); end += tickParts {
		s.flitTurn, s.creditTurn = turn(end, s.flitTicks), turn(end, s.creditTicks)
		r.playTick(now, w)
	}
	if s.stored > 0 {
		r.announceStored(now, w)
	}
}

// playTick runs every stage once. All bids are made before any is granted, so what a tail frees can be won in the next tick.
func (r *Router) playTick(now int64, w *Workspace) {
	s, b := r.stepping, &w.bids
	s.tick++
	r.gatherBids(now, w)
	if !s.small {
		r.listBids(b)
	}
	if len(b.heads) > 0 {
		r.bidForChannels(b)
		for _, won := range s.channels.match(b.channels, &b.scratch) {
			in, out := &r.in[won.in], &r.out[won.to]
			p := in.first()
			out.freeAt, out.owner, p.state = Never, in, p.nextState
			s.ports[out.port].taken |= 1 << (out.vc & 63)
			s.ports[out.port].senders |= 1 << (won.in & 63)
			in.out, in.left, in.wake, in.flags = out, p.Flits, s.tick+s.vcAllocTicks, headWaits
		}
	}
	if s.small {
		r.switchBySets(now, w)
		return
	}
	for _, i := range b.holders {
		r.useHeldSwitch(now, i, w)
	}
	if len(b.crossbar) > 0 {
		for _, won := range s.crossbar.match(b.crossbar, &b.scratch) {
			r.useSwitch(now, won, w)
		}
	}
}
