package mesh

import (
	"math/bits"
)

// dimensionOrder corrects the lowest dimension first. Coordinates are packed
// into bit fields, so that routing needs no division.
type dimensionOrder struct {
	places []uint64
	fields []field
	// fieldAt gives the field that a bit of a place belongs to.
	fieldAt    [64]uint8
	torus      bool
	vcs, ports int
}

type field struct {
	axis
	shift uint8
	// mask covers a coordinate, and bits its place.
	mask, bits uint64
}

func newDimensionOrder(t *Topology, vcs int) (*dimensionOrder, error) {
	r := &dimensionOrder{places: make([]uint64, t.Nodes()), torus: t.kind == Torus, vcs: vcs}
	if r.torus {
		if err := needVCs("dimension-order", t, vcs, 2); err != nil {
			return nil, err
		}
	}
	axes, ports := t.axes()
	r.ports = ports
	shift := 0
	for i, a := range axes {
		width := bits.Len(uint(a.side - 1))
		r.fields = append(r.fields, field{a, uint8(shift), 1<<width - 1, (1<<width - 1) << shift})
		for node := range r.places {
			r.places[node] |= uint64(node/a.stride%a.side) << shift
		}
		for range width {
			r.fieldAt[shift] = uint8(i)
			shift++
		}
	}
	return r, nil
}

// toward returns the port that shortens the way along dimension d, and the
// coordinates of the hop's node and destination there.
func (r *dimensionOrder) toward(hop *Hop, d uint8) (port, here, there int) {
	f := &r.fields[d]
	here = int(r.places[hop.Node] >> (f.shift & 63) & f.mask)
	there = int(r.places[hop.Dest] >> (f.shift & 63) & f.mask)
	ahead := there - here
	if r.torus {
		// Positive if going up is shorter. The coin settles a tie.
		if ahead < 0 {
			ahead += f.side
		}
		ahead = f.side - 2*ahead - int(hop.Coin>>d&1)
	}
	return f.up + (f.down-f.up)&(ahead>>63), here, there
}

// lowest returns the lowest dimension in which the hop is not yet at its destination.
func (r *dimensionOrder) lowest(hop *Hop) uint8 {
	return r.fieldAt[bits.TrailingZeros64(r.places[hop.Node]^r.places[hop.Dest])&63]
}

func (r *dimensionOrder) Route(hop *Hop, choices []Choice) []Choice {
	port, here, there := r.toward(hop, r.lowest(hop))
	first, last := 0, r.vcs-1
	if r.torus {
		// As in BookSim, a packet picks its class on entering a ring and keeps it.
		upper := here > there
		if hop.InPort == port^1 {
			upper = hop.InVC >= r.vcs/2
		}
		if upper {
			first = r.vcs / 2
		} else {
			last = r.vcs/2 - 1
		}
	}
	return append(choices, Choice{Port: port, FirstVC: first, LastVC: last})
}

// Direct is dimension-order routing on a mesh or hypercube. It allows every
// virtual channel, so a router need only ask for the port.
type Direct struct {
	places []uint64
	// ways is by the lowest bit in which two places differ. The last is for equal places.
	ways [64]struct {
		field    uint64
		up, down int32
	}
}

// AsDirect returns a routing function's Direct form, or nil if it has none.
func AsDirect(routing Routing) *Direct {
	r, ok := routing.(*dimensionOrder)
	if !ok || r.torus {
		return nil
	}
	d := &Direct{places: r.places}
	for bit := range d.ways {
		way := &d.ways[bit]
		way.up, way.down = int32(r.ports), int32(r.ports)
		for _, f := range r.fields {
			if f.bits>>bit&1 != 0 {
				way.field, way.up, way.down = f.bits, int32(f.up), int32(f.down)
			}
		}
	}
	return d
}

// Port returns the way from a node to dest. At dest that is the port after the links, which leads to the node.
func (d *Direct) Port(node, dest int) int {
	here, there := d.places[node], d.places[dest]
	way := &d.ways[bits.TrailingZeros64(here^there|1<<63)&63]
	return int(way.up + (way.down-way.up)&int32(int64(there&way.field-here&way.field)>>63))
}
