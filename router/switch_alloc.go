package router

// The switch allocator is one round of iSLIP in each cycle. Each output port
// grants one of the input ports that request it, and each input port accepts one
// of its grants. Both choose round robin, and a win moves both pointers past the winner.

// pointers are a port's round-robin pointers: as an output, to the input ports;
// as an input, to the output ports and to its own channels. The bits above
// pointerBits may say when they moved: see catchUp.
type pointers struct{ granting, accepting uint64 }

const pointerBits = 18 // mesh.MaxDegree and MaxVCs fit in 11 and 7

func grantAfter(from int16) uint64 { return uint64(from + 1) }

func acceptAfter(to, vc int16) uint64 { return uint64(to+1)<<7 | uint64(vc+1) }

// movePointers moves the switch allocator's pointers past an input that has won.
func (r *Router) movePointers(in *input) {
	in.out.to.granting, in.from.accepting = grantAfter(in.port), acceptAfter(in.out.port, int16(in.vc))
}

// A request is an input channel's request for the switch, and the plan being
// made for it. In its sets of cycles, bit 0 is the present one.
type request struct {
	// noFlit and noCredit hold the cycles in which the input would stall.
	noFlit, noCredit uint64
	// won holds the cycles in which the input has the switch.
	won uint32
	// want counts the flits that have been announced, have a credit, and have no
	// cycle yet. planned counts those of the plan that is being replaced.
	want, planned int32
	from, to, vc  int16
	in            *input
	// rank is the request's place in the present stage of arbitration, lowest first.
	rank                   uint64
	fromArbiter, toArbiter *arbiter
}

// idle accounts for a cycle in which the input sends nothing.
func (q *request) idle() { q.noFlit, q.noCredit = afterIdleCycle(q.noFlit), afterIdleCycle(q.noCredit) }

func (q *request) conflicts(other *request) bool { return q.from == other.from || q.to == other.to }

func (q *request) stalled(cycle uint32) bool {
	return q.want == 0 || uint32(q.noFlit|q.noCredit)&cycle != 0
}

// rankAtOutput orders the input ports that want one output.
func (q *request) rankAtOutput(p *pointers) uint64 {
	return (uint64(q.from) - p.granting) & (1<<pointerBits - 1)
}

// rankAtInput orders the requests of one input port: by output port, then by virtual channel.
func (q *request) rankAtInput(p *pointers) uint64 {
	return (uint64(q.to)<<7-p.accepting&^127)&(1<<pointerBits-1) | (uint64(q.vc)-p.accepting)&127
}

// An arbiter is a copy of a port's pointers for planning, with the best rank so
// far on each side of the port. A later round's ranks are all lower than an
// earlier one's, so the best need not be reset between rounds.
type arbiter struct {
	pointers
	granted, accepted uint64
}

// unranked is the rank of a request that has dropped out of the round.
const unranked = 1 << 63

// allocateAhead plays a round for each cycle from the present one, until the
// budget is spent. It returns the number of cycles. The real pointers do not move.
func (r *Router) allocateAhead(w *Workspace, requests []request, budget int) (cycles int) {
	contenders := w.contenders[:0]
	for k := range requests {
		if q := &requests[k]; q.want > 0 {
			q.fromArbiter, q.toArbiter = &w.arbiters[q.from], &w.arbiters[q.to]
			*q.fromArbiter = arbiter{q.in.from.pointers, unranked - 1, unranked - 1}
			*q.toArbiter = arbiter{q.in.out.to.pointers, unranked - 1, unranked - 1}
			push(&contenders, q)
		}
	}
	for ; len(contenders) > 0 && budget > 0 && cycles < horizon; cycles++ {
		budget -= len(contenders)
		contenders = playRound(contenders, uint(cycles))
		if len(contenders) <= 2 && budget > 0 {
			allocateRest(contenders, cycles+1)
			return horizon
		}
	}
	return cycles
}

// playRound allocates one cycle, and returns the contenders that want more.
func playRound(contenders []*request, cycle uint) []*request {
	round, bit := uint64(horizon-cycle)<<32, uint64(1)<<(cycle&63)
	for _, q := range contenders { // outputs grant
		rank := round | q.rankAtOutput(&q.toArbiter.pointers)
		if (q.noFlit|q.noCredit)&bit != 0 {
			rank = unranked
		}
		q.rank, q.toArbiter.granted = rank, min(q.toArbiter.granted, rank)
	}
	for _, q := range contenders { // inputs accept
		rank := round | q.rankAtInput(&q.fromArbiter.pointers)
		if q.rank != q.toArbiter.granted {
			rank = unranked
		}
		q.rank, q.fromArbiter.accepted = rank, min(q.fromArbiter.accepted, rank)
	}
	for k := len(contenders) - 1; k >= 0; k-- {
		q := contenders[k]
		if q.rank != q.fromArbiter.accepted {
			q.idle()
			continue
		}
		q.toArbiter.granting, q.fromArbiter.accepting = grantAfter(q.from), acceptAfter(q.to, q.vc)
		q.won, q.want = q.won|uint32(bit), q.want-1
		if q.want == 0 {
			contenders[k] = contenders[len(contenders)-1]
			contenders = contenders[:len(contenders)-1]
		}
	}
	return contenders
}

// allocateRest serves the last two contenders or fewer, from a cycle up to the horizon.
func allocateRest(contenders []*request, cycle int) {
	if len(contenders) == 2 && contenders[0].conflicts(contenders[1]) {
		a := contenders[0]
		alternate(a, contenders[1], &a.fromArbiter.pointers, &a.toArbiter.pointers, cycle)
		return
	}
	for _, q := range contenders {
		for bit := uint32(1) << cycle; bit != 0 && q.want > 0; bit <<= 1 {
			if q.stalled(bit) {
				q.idle()
			} else {
				q.won, q.want = q.won|bit, q.want-1
			}
		}
	}
}

// alternate gives the same result as playRound for two requests that conflict,
// more quickly: the one that won last goes second. from and to are the pointers of a's ports.
func alternate(a, b *request, from, to *pointers, cycle int) {
	rankA, rankB := a.rankAtOutput(to), b.rankAtOutput(to)
	if a.from == b.from {
		rankA, rankB = a.rankAtInput(from), b.rankAtInput(from)
	}
	if rankB < rankA {
		a, b = b, a
	}
	// From here on, a is the one that goes first.
	if a.noFlit|a.noCredit|b.noFlit|b.noCredit == 0 && int(a.want+b.want) <= horizon-cycle {
		// With no stalls, they take turns until one is done and the other sends the rest.
		both, all := uint64(1)<<(2*uint(min(a.want, b.want))&63)-1, uint64(1)<<(uint(a.want+b.want)&63)-1
		first := both & 0x5555_5555
		if a.want > b.want {
			first |= all &^ both
		}
		a.won, b.won, a.want, b.want = a.won|uint32(first<<(cycle&63)), b.won|uint32(all&^first<<(cycle&63)), 0, 0
		return
	}
	for bit := uint32(1) << cycle; bit != 0 && a.want|b.want != 0; bit <<= 1 {
		switch {
		case !a.stalled(bit):
			a.won, a.want = a.won|bit, a.want-1
			a, b = b, a
		case !b.stalled(bit):
			b.won, b.want = b.won|bit, b.want-1
		default:
			b.idle()
		}
		a.idle() // the one that did not send
	}
}
