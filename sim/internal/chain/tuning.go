package chain

import (
	"math/bits"
)

const (
	// perBucket is how many entries a bucket should serve. With more, ticks would
	// often share a slot. With fewer, a small chain would pass more through the ring.
	perBucket = 2048
	// A lap of the ring lasts several times an entry's typical wait, so that few are put back.
	waitsPerLap   = 4
	fewestBuckets = 16
	longChain     = 2 * perBucket
	mostWaiting   = 256 // to be filed
	tolerance     = 2   // how far off the tuning may be before the chain is rebuilt
)

func bucketsFor(entries int) int {
	return max(1<<bits.Len(uint(waitsPerLap*entries/perBucket)), fewestBuckets)
}

// batchFor returns how many entries to bring to the front. A long batch shares its
// fixed costs, but more new entries fall within it and must be put in order one by one.
func batchFor(entries int) int { return min(1+entries/16, longestList/2) }

// A clock turns times into ticks.
type clock struct {
	origin, perTime float64
}

// clockFor suits entries that come a typical gap apart.
func clockFor(origin, gap float64) clock {
	return clock{origin, slots / (perBucket * min(max(gap, 1e-100), 1e100))}
}

func (c clock) ticks(time float64) float64 { return (time - c.origin) * c.perTime }

// bucketOf keeps a distant tick from overflowing.
func bucketOf(ticks float64) int64 {
	const farthest = 1 << 62
	if ticks < farthest {
		return int64(ticks) >> slotBits
	}
	return farthest >> slotBits
}

func (c clock) timeOf(tick int64) float64 { return c.origin + float64(tick)/c.perTime }

// pace measures how fast entries are served. It is judged once in an interval of
// as many entries as the chain holds, so a rebuild costs little for each.
type pace struct {
	since          float64
	interval, left int
	buckets        int // opened
}

func newPace(now float64, size int) pace {
	interval := max(size, perBucket)
	return pace{since: now, interval: interval, left: interval}
}

func (c *Chain) wantedClock(now float64) clock {
	return clockFor(now, (now-c.pace.since)/float64(max(c.pace.interval-c.pace.left, 1)))
}

func (c *Chain) retune() {
	now := c.horizon
	if c.front.len() > 0 {
		now = c.front.first().Time
	}
	tuned := near(c.wantedClock(now).perTime, c.perTime) && len(c.ring.buckets)*tolerance >= bucketsFor(c.Len())
	if tuned || now <= c.pace.since {
		c.pace = newPace(now, c.Len())
	} else {
		c.refill(c.entries(), c.wantedClock(now))
	}
}

func near(a, b float64) bool { return a < b*tolerance && b < a*tolerance }
