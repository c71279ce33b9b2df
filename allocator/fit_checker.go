package allocator

// A fitChecker is a strategy that can tell whether it would place a request at much
// less cost than that of choosing the place. Backfilling mostly asks only that.
// It finds a place whenever there is one, so it is monotone.
type fitChecker interface {
	// wouldPlace is asked only when enough cells are free.
	wouldPlace(g *Grid, r Request) bool
}

// anyCells is the fitChecker of a strategy that succeeds whenever enough cells are free.
type anyCells struct{}

func (anyCells) wouldPlace(*Grid, Request) bool { return true }

// takesAnyCells marks a strategy for which a timetable need only count the free cells.
func (anyCells) takesAnyCells() {}

// anyRectangle is the fitChecker of a complete contiguous strategy.
type anyRectangle struct{ scan adaptiveScan }

func (a *anyRectangle) wouldPlace(g *Grid, r Request) bool { return a.scan.Place(g, r) != nil }

func (s *bestFit) wouldPlace(g *Grid, r Request) bool { return s.first(g, r.Width, r.Height) != nil }

func (q *Queue) wouldPlace(g *Grid, r Request) bool {
	if q.fitChecker != nil {
		return r.Cells() <= g.free && q.fitChecker.wouldPlace(g, r)
	}
	return q.propose(g, r) != nil
}

// isMonotone reports whether a strategy that refuses a request is known to refuse it also when more cells are busy.
// Frame Slide does not, because its frames begin at the first free cell. Nothing is known of a plug-in.
func isMonotone(s Strategy) bool {
	switch s.(type) {
	case fitChecker, *firstFit, *adaptiveScan, *squareBuddy, *paging, boxBuddy, boxPaging, alignedRun, subtreeBuddy:
		return true
	}
	return false
}

// monotoneTest returns a test that passes whenever the strategy would place a request, and that fails also when
// more cells are busy. It looks only at the grid's bits. It is nil for a plug-in.
func (q *Queue) monotoneTest() func(*Grid, Request) bool {
	if isMonotone(q.strategy) {
		return q.wouldPlace
	}
	switch s := q.strategy.(type) {
	case *frameSlide:
		return func(g *Grid, r Request) bool { return s.first(g, r.Width, r.Height) != nil }
	case boxFrames:
		return boxSearch{space: s.space}.wouldPlace
	}
	return nil
}
