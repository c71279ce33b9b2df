package vm

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func testScheduler(pes int) (*scheduler, *Stats) {
	m := new(meter)
	m.init(0, 0, Never)
	s := newScheduler(pes, 192, m)
	s.until = Never
	return s, m.stats
}

// take has the next PE take a step of that length, and gives its number and the cycle in which it began.
func (s *scheduler) take(cycles int64) [2]int64 {
	p := s.beginStep()
	began := s.clock
	s.clock += cycles
	s.endStep()
	return [2]int64{int64(p.index), began}
}

func TestTheEarliestPETakesTheNextStepAndTheLowerNumberBreaksATie(t *testing.T) {
	s, stats := testScheduler(2)
	assert.Equal(t, int64(Never), s.nextStep())
	s.wakeAll()
	assert.Equal(t, [][2]int64{{0, 192}, {1, 192}, {1, 242}, {0, 292}, {1, 292}},
		[][2]int64{s.take(100), s.take(50), s.take(50), s.take(10), s.take(1)})
	assert.Equal(t, int64(211), stats.Busy)
}

// This is the example in the comment on scheduler.
func TestWakingAPELowersTheLimit(t *testing.T) {
	s, _ := testScheduler(3)
	s.clock = -92
	s.stalledUntil = -92
	s.all[0].clock = -92
	s.wakeOne()
	s.clock = 208
	s.wakeOne()

	assert.Equal(t, 0, s.beginStep().index)
	assert.Equal(t, [2]int64{100, 400}, [2]int64{s.clock, s.limit})
	s.clock = 150
	s.wakeOne()
	assert.Equal(t, int64(342), s.limit)
	s.stopBy(300)
	assert.Equal(t, int64(300), s.limit)
	s.endStep()

	s.beginStep()
	assert.Equal(t, int64(300), s.limit, "a stop holds for the steps that follow")
}

func TestAnIdlePEWaitsUntilItIsWoken(t *testing.T) {
	s, _ := testScheduler(1)
	s.wakeOne()
	s.beginStep()
	s.goIdle()
	assert.Equal(t, int64(Never), s.nextStep())
	s.clock = 1000
	s.wakeOne()
	s.wakeOne()
	assert.Equal(t, [2]int64{0, 1192}, s.take(1))
	assert.True(t, s.idle.empty())
	assert.Same(t, s.busy.first(), s.busy.back.ahead, "it is in the queue once")
}

func TestAStallDelaysBusyAndIdlePEsAlike(t *testing.T) {
	s, stats := testScheduler(3)
	s.wakeOne()
	s.wakeOne()
	s.beginStep()
	s.stallAll(1000)
	s.endStep()
	assert.Equal(t, int64(3000), stats.Busy)

	s.clock = 500 // a packet arrives during the stall
	s.wakeOne()
	assert.Equal(t, [][2]int64{{0, 1192}, {1, 1192}, {2, 1384}}, [][2]int64{s.take(999), s.take(999), s.take(999)})
}
