package allocator

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// benchmarkChurn times one allocation on a full machine: the oldest tasks leave
// until the next fits. Sides are uniform up to longest.
func benchmarkChurn(b *testing.B, longest int, take func(Request) []Rect, release func([]Rect)) {
	r := rand.New(rand.NewPCG(1, 1))
	var held [][]Rect
	allocate := func() (evicted bool) {
		request := shape(1+r.IntN(longest), 1+r.IntN(longest))
		rects := take(request)
		for ; rects == nil; rects, evicted = take(request), true {
			release(held[0])
			held = held[1:]
		}
		held = append(held, rects)
		return evicted
	}
	for full := false; !full; {
		full = allocate()
	}
	for b.Loop() {
		allocate()
	}
}

func BenchmarkAllocate(b *testing.B) {
	for side := 32; side <= 1024; side *= 2 {
		for _, longest := range []int{side, side / 4} {
			prefix := fmt.Sprintf("grid=%d/longest=%d/", side, longest)
			for _, f := range Strategies() {
				b.Run(prefix+f.Name, func(b *testing.B) {
					q := NewQueue(side, side, named(b, f.Name, Setup{Width: side, Height: side}))
					benchmarkChurn(b, longest, func(r Request) []Rect {
						rects := q.propose(q.grid, r)
						if err := q.grid.Take(rects); err != nil {
							b.Fatal(err)
						}
						return rects
					}, q.grid.Release)
				})
			}
			b.Run(prefix+"plain-scan", func(b *testing.B) {
				m, free := newModel(side, side), side*side
				mark := func(r Rect, busy bool) {
					for y := r.Y; y < r.top(); y++ {
						for x := r.X; x < r.right(); x++ {
							m.busy[y*side+x] = busy
						}
					}
				}
				benchmarkChurn(b, longest, func(r Request) (rects []Rect) {
					if r.Cells() <= free {
						rects = m.scan(r)
						if rects != nil {
							mark(rects[0], true)
							free -= r.Cells()
						}
					}
					return rects
				}, func(rects []Rect) { mark(rects[0], false); free += rects[0].Area() })
			})
		}
	}
}

// BenchmarkConservative plays an overloaded queue whose estimates are up to four times the run times.
// With late, a tenth of the jobs run past their estimates instead.
func BenchmarkConservative(b *testing.B) {
	for _, name := range []string{"as-mb", "first-fit"} {
		for _, late := range []bool{false, true} {
			for _, count := range []int{300, 3000} {
				b.Run(fmt.Sprintf("%s/late=%t/jobs=%d", name, late, count), func(b *testing.B) {
					jobs := overloaded(rand.New(rand.NewPCG(1, 1)), count, 8, 1000, late)
					for b.Loop() {
						playEvents(b, conservativeQueue(16, 15, named(b, name, Setup{Width: 16, Height: 15})), jobs)
					}
				})
			}
		}
	}
}
