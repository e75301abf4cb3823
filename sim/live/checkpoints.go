package live

import (
	"math"
	"slices"
	"time"

	"petrilab/sim"
	"petrilab/sim/record"
)

const (
	checkpointBudget = 512 << 20 // bytes
	// Replaying this many events takes some milliseconds.
	shortestInterval = 1 << 16
	// Working this many times as long as a checkpoint took, before the next, leaves most of the time to the simulation.
	workPerCheckpoint = 50
)

// checkpoints are clones of a world, in order. When they outgrow the budget,
// every other one goes and the interval doubles, so they stay evenly spread.
type checkpoints struct {
	worlds   []*sim.World
	interval int64
	budget   int
	rest     time.Duration // as a multiple of the time that a clone took
	rested   time.Time
}

func newCheckpoints() checkpoints {
	return checkpoints{interval: shortestInterval, budget: checkpointBudget, rest: workPerCheckpoint}
}

// offer keeps a clone of w if one is due.
func (c *checkpoints) offer(w *sim.World) {
	since := w.Work()
	if n := len(c.worlds); n > 0 {
		since -= c.worlds[n-1].Work()
	}
	if since < c.interval || w.Ending() != record.Unfinished || time.Now().Before(c.rested) || w.Bytes() > c.budget {
		return
	}
	for c.bytes()+w.Bytes() > c.budget {
		var kept []*sim.World
		for i := 1; i < len(c.worlds); i += 2 {
			kept = append(kept, c.worlds[i])
		}
		c.worlds, c.interval = kept, 2*since
	}
	began := time.Now()
	c.worlds = append(c.worlds, w.Clone())
	c.rested = time.Now().Add(c.rest * time.Since(began))
}

func (c *checkpoints) bytes() (total int) {
	for _, w := range c.worlds {
		total += w.Bytes()
	}
	return total
}

// before returns how many checkpoints come before a moment.
func (c *checkpoints) before(m moment) int {
	isLate := func(w *sim.World) bool {
		isOnTheWay := w.Events() == m.events && w.Time() < m.time && !math.IsInf(m.time, 1) // only substances are left to change
		return (w.Events() >= m.events || w.Time() > m.time) && !isOnTheWay
	}
	if i := slices.IndexFunc(c.worlds, isLate); i >= 0 {
		return i
	}
	return len(c.worlds)
}

func (c *checkpoints) dropFrom(m moment) {
	c.worlds = slices.Delete(c.worlds, c.before(m), len(c.worlds))
}
