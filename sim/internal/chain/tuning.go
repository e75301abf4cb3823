package chain

import (
	"math/bits"
	"slices"
)

// A turnover is the time in which as many entries are served as the chain
// holds. A lap of the ring should last several, so that few entries are put
// back. A turnover does not depend on the population, and the number of buckets
// is capped, so a large chain is seldom rebuilt.
const (
	turnoversPerLap = 8
	minBuckets      = 32
	maxBuckets      = 4096
	tolerance       = 4 // how far off the ring may be before it is rebuilt
)

func bucketsFor(entries int) int {
	return min(max(1<<bits.Len(uint(entries/32)), minBuckets), maxBuckets)
}

// pace measures the turnovers since the last tuning.
type pace struct {
	since     float64
	turnovers float64
	served    int // not yet counted in turnovers
}

func (p *pace) settle(size int) {
	p.turnovers += float64(p.served) / float64(size+1)
	p.served = 0
}

func (c *Chain) retune(now float64) {
	c.pace.settle(c.size)
	elapsed, turnovers := now-c.pace.since, c.pace.turnovers
	c.pace = pace{since: now}
	if elapsed <= 0 || c.size == 0 {
		return
	}
	const longestLap = 1e100
	lap := min(elapsed*turnoversPerLap/max(turnovers, 1.0/turnoversPerLap), longestLap)
	buckets := bucketsFor(c.size)
	if turnovers > 0 && near(lap, c.ring.lap()) && near(float64(buckets), float64(len(c.ring.buckets))) {
		return
	}
	entries := c.entries()
	first := slices.MinFunc(entries, compare).Time
	c.ring.reset(buckets, first, lap)
	c.size, c.due, c.late, c.pace.since = 0, nil, c.late[:0], first
	for _, e := range entries {
		c.Add(e)
	}
}

func near(a, b float64) bool { return a < b*tolerance && b < a*tolerance }
