package router

import (
	"fmt"

	"github.com/kumiko/kumiko/mesh"
)

// A channelID names an input or an output of a router.
type channelID struct {
	router  int32
	channel int16
}

// InFlight sums up the messages that have been sent and not yet
// accepted, which is those on slow links. The zero value is empty.
type InFlight struct {
	flits, credits map[channelID]int32
	heads          int64
	// ejected counts the flits on their way to nodes, and toSources the credits, by node and VC.
	ejected   int64
	toSources map[channelID]int32
}

// AddFlits counts a message to a router.
func (f *InFlight) AddFlits(router int, m *Flits) {
	addTo(&f.flits, channelID{int32(router), int16(m.Channel)}, m.Count)
	if m.Head != nil {
		f.heads++
	}
}

// AddCredits counts a message to a router.
func (f *InFlight) AddCredits(router int, m *Credits) {
	addTo(&f.credits, channelID{int32(router), int16(m.Channel)}, m.Count)
}

// AddNodeFlits counts a message to a node.
func (f *InFlight) AddNodeFlits(m *Flits) {
	f.ejected += int64(m.Count)
	if m.Head != nil {
		f.heads++
	}
}

// AddNodeCredits counts a message to a node.
func (f *InFlight) AddNodeCredits(node int, m *Credits) {
	addTo(&f.toSources, channelID{int32(node), int16(m.Channel)}, m.Count)
}

func addTo(counts *map[channelID]int32, id channelID, count int32) {
	if *counts == nil {
		*counts = map[channelID]int32{}
	}
	(*counts)[id] += count
}

// Audit checks that no flit, packet or credit has been lost or made up.
//
// Each slot of a buffer is either a credit upstream or a flit downstream, even
// while it is only planned. If a router with 8 credits plans to send 20 flits,
// it counts -12 credits and the next router counts 20 flits, which still makes 8.
func (n *Network) Audit(inFlight InFlight) error {
	n.addQueued(&inFlight)
	var sent, found struct{ flits, packets int64 }
	found.flits, found.packets = inFlight.ejected, inFlight.heads
	for _, count := range inFlight.flits {
		found.flits += int64(count)
	}
	for node, source := range n.Sources {
		sent.flits += source.flits
		sent.packets += source.packets
		found.flits += n.Sinks[node].flits
		found.packets += n.Sinks[node].held()
	}
	var unbalanced error
	for _, r := range n.Routers {
		for c := range r.in {
			in := &r.in[c]
			found.flits += int64(in.flits.count - r.announcedEarly(int16(c)))
			found.packets += in.heads()
			from, credits := n.creditsFor(r, in, inFlight)
			slots := credits + in.flits.count + inFlight.flits[channelID{r.id, int16(c)}]
			if slots != r.buffer && unbalanced == nil {
				unbalanced = fmt.Errorf("the flits and credits of channel %v add up to %d, but its buffer holds %d",
					Channel{int(from), r.ID(), int(in.vc)}, slots, r.buffer)
			}
		}
	}
	switch {
	case unbalanced != nil:
		return unbalanced
	case sent.flits != found.flits:
		return fmt.Errorf("flits received or in transit differ from flits sent by %d", found.flits-sent.flits)
	case sent.packets != found.packets:
		return fmt.Errorf("%d packets were sent, but %d are received or in transit", sent.packets, found.packets)
	}
	return nil
}

// creditsFor returns the router that feeds an input, and the credits that its sender has or will get.
// Flits that are announced early count as if they had spent theirs. An input that nothing feeds has all its credits.
func (n *Network) creditsFor(r *Router, in *input, inFlight InFlight) (from, credits int32) {
	if in.from.toNode {
		node := n.topology.Terminal(r.ID(), int(in.port-r.links))
		if n.topology.Entry(node).Router != r.id {
			return r.id, r.buffer
		}
		return r.id, n.Sources[node].credits[in.vc].count + inFlight.toSources[channelID{int32(node), int16(in.vc)}]
	}
	from = n.topology.Ports(r.ID())[in.port].From
	if from == mesh.Unwired {
		return r.id, r.buffer
	}
	out := in.from.peer + int16(in.vc)
	sender := n.Routers[from]
	return from, sender.out[out].credits.count - sender.announcedEarly(out) + inFlight.credits[channelID{from, out}]
}

// heads counts the packets whose heads are in an input.
func (in *input) heads() (count int64) {
	for p := in.last; p != nil && (count == 0 || p != in.last); p = p.next {
		count++
	}
	return count
}

// held counts the packets whose heads have reached the sink.
func (s *Sink) held() int64 {
	packets := s.packets + int64(len(s.due))
	for _, a := range s.arriving {
		if a.flits.count < 0 {
			packets++
		}
	}
	return packets
}

// A Channel is one virtual channel of a link, from one router to another. From equals
// To for the channels by which a node enters a router.
type Channel struct{ From, To, VC int }

func (c Channel) String() string { return fmt.Sprintf("%d->%d vc %d", c.From, c.To, c.VC) }
