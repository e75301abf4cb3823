// Package chain is the chain of pending events, with its five operations:
// [New], [Chain.Add], [Chain.Next], [Chain.DeleteFirst] and [Chain.Show].
//
// It behaves as a list in order of time, then key. Inside, it is a calendar
// queue (Brown, 1988) of three levels, so that an operation costs the same with
// a hundred entries or ten million, and almost never compares two times: the
// processor cannot predict those comparisons, and they are most of a heap's cost.
//
// Time is cut into ticks, and 4096 ticks make a bucket.
//
//   - The ring holds the future buckets. Adding to one only appends.
//   - The wheel holds the current bucket, with a slot for each tick. Ticks are so
//     short that a slot seldom has two entries, and a bitmap finds the next at once.
//   - A small heap orders the entries of a tick that does have several. It also
//     keeps every operation logarithmic if the ticks are badly chosen.
//
// The chain tunes the length of a tick as it goes. That changes only the speed.
package chain

import (
	"errors"
	"iter"
	"math"
	"slices"

	"petrilab/gridops/memory"
)

// ErrEmpty is returned by Next and DeleteFirst on an empty chain.
var ErrEmpty = errors.New("the chain of pending events is empty")

// Entry is a pending event. Key says whose it is, and orders equal times.
type Entry struct {
	Time float64
	Key  uint64
}

func (e Entry) before(other Entry) bool {
	return e.Time < other.Time || e.Time == other.Time && e.Key < other.Key
}

func compare(a, b Entry) int {
	switch {
	case a.before(b):
		return -1
	case b.before(a):
		return 1
	}
	return 0
}

// Chain holds pending events in order of time.
type Chain struct {
	size int
	clock
	now    int64 // the heap has the entries up to this tick, and the wheel those after
	bucket int64 // the one in the wheel
	heap   heap
	pace   pace
	later  []Entry // on their way to the ring
	ring   ring
	opened []Entry // the bucket as it came from the ring
	wheel  wheel
	spare  []Entry // for listing every entry
}

// New returns an empty chain. The expected number of entries and their typical
// delay are only hints.
func New(expected int, typicalDelay float64) *Chain {
	c := &Chain{}
	c.Reset(expected, typicalDelay)
	return c
}

// Reset is [New] in the chain's own memory.
func (c *Chain) Reset(expected int, typicalDelay float64) {
	c.clear(expected, clockFor(0, typicalDelay/float64(max(expected, 1))))
}

func (c *Chain) clear(expected int, clock clock) {
	c.size, c.clock, c.now, c.bucket, c.heap = 0, clock, -1, 0, c.heap[:0]
	c.pace, c.later = newPace(clock.origin, expected), c.later[:0]
	c.ring.clear(bucketsFor(expected))
	c.wheel.clear()
}

// Len returns how many entries there are.
func (c *Chain) Len() int { return c.size }

// Add puts an entry in its place in time. The time must be finite.
func (c *Chain) Add(e Entry) {
	c.size++
	switch tick := c.tick(e.Time); {
	case tick <= c.now:
		c.heap.push(e)
	case tick>>slotBits == c.bucket:
		c.wheel.add(e, uint(tick))
	case len(c.ring.buckets) == fewestBuckets: // so small a ring is in the cache
		c.ring.add(e, tick>>slotBits)
	default:
		if c.later = append(c.later, e); len(c.later) > 2*perBucket {
			c.fileLater()
		}
	}
}

// fileLater writes to the ring in one go, so that the trips to memory overlap.
func (c *Chain) fileLater() {
	for _, e := range c.later {
		c.ring.add(e, c.tick(e.Time)>>slotBits)
	}
	c.later = c.later[:0]
}

// Next returns the first entry and leaves it on the chain.
func (c *Chain) Next() (Entry, error) {
	if c.size == 0 {
		return Entry{}, ErrEmpty
	}
	c.bringFirstToHeap(nil)
	return c.heap[0], nil
}

// DeleteFirst removes the first entry.
func (c *Chain) DeleteFirst() error {
	if _, ok := c.Take(math.Inf(1), nil); !ok {
		return ErrEmpty
	}
	return nil
}

// Take is Next and DeleteFirst in one, if the first entry is due by a time.
// Unless it is nil, soon is shown batches of entries a little before their turn,
// so that it can fetch what they will need from memory all at once.
func (c *Chain) Take(by float64, soon func([]Entry)) (Entry, bool) {
	if len(c.heap) == 0 && !c.wheel.empty() && c.pace.left > 0 {
		slot := c.wheel.first()
		if n := c.wheel.head(slot); n.next == 0 && n.Time <= by {
			c.wheel.vacate(slot)
			c.size, c.now, c.pace.left = c.size-1, c.bucket<<slotBits|int64(slot), c.pace.left-1
			return n.Entry, true
		}
	}
	if c.size == 0 {
		return Entry{}, false
	}
	if c.bringFirstToHeap(soon); c.heap[0].Time > by {
		return Entry{}, false
	}
	c.size, c.pace.left = c.size-1, c.pace.left-1
	return c.heap.pop(), true
}

func (c *Chain) bringFirstToHeap(soon func([]Entry)) {
	for len(c.heap) == 0 || c.pace.left <= 0 {
		switch {
		case len(c.heap) > 0:
			c.retune(c.heap[0].Time)
		case c.wheel.empty():
			c.openNextBucket(soon)
		default:
			slot := c.wheel.first()
			c.now = c.bucket<<slotBits | int64(slot)
			for e := range c.wheel.entriesAt(slot) {
				c.heap.push(e)
			}
			c.wheel.vacate(slot)
		}
	}
}

// openNextBucket puts back the entries that belong to a later lap of the ring.
func (c *Chain) openNextBucket(soon func([]Entry)) {
	c.fileLater()
	c.bucket++
	c.now, c.opened = c.bucket<<slotBits-1, c.ring.take(c.bucket, c.opened[:0])
	c.wheel.clear()
	if soon != nil {
		soon(c.opened)
	}
	for _, e := range c.opened {
		if tick := c.tick(e.Time); tick>>slotBits == c.bucket {
			c.wheel.add(e, uint(tick))
		} else {
			c.ring.add(e, tick>>slotBits)
		}
	}
	if c.pace.buckets++; c.pace.buckets > 2*len(c.ring.buckets)+c.pace.interval/perBucket*tolerance {
		c.refill(c.entries(), c.wantedClock(c.timeOf(c.now)))
	}
}

// Show yields every entry, in order. It sorts a bucket only on reaching it, so
// the head of a long chain is cheap to see. The chain must not change meanwhile.
func (c *Chain) Show() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		yieldSorted := func(entries []Entry) bool {
			slices.SortFunc(entries, compare)
			return !slices.ContainsFunc(entries, func(e Entry) bool { return !yield(e) })
		}
		if !yieldSorted(c.wheel.appendAll(slices.Clone(c.heap))) {
			return
		}
		c.fileLater()
		var laterLaps []Entry
		for ahead := range int64(len(c.ring.buckets)) {
			var entries []Entry
			bucket := c.bucket + 1 + ahead
			for _, e := range c.ring.appendBucket(nil, *c.ring.at(bucket)) {
				if c.tick(e.Time)>>slotBits == bucket {
					entries = append(entries, e)
				} else {
					laterLaps = append(laterLaps, e)
				}
			}
			if !yieldSorted(entries) {
				return
			}
		}
		yieldSorted(laterLaps)
	}
}

// Clone returns a chain with the same entries.
func (c *Chain) Clone() *Chain {
	clone := *c
	clone.heap, clone.later, clone.opened, clone.wheel.nodes = slices.Clone(c.heap), slices.Clone(c.later), nil, slices.Clone(c.wheel.nodes)
	clone.spare = nil
	clone.ring = ring{slices.Clone(c.ring.buckets), memory.Clone(c.ring.arena), slices.Clone(c.ring.older), c.ring.spare}
	return &clone
}

// DeleteFunc removes the entries for which doomed is true.
func (c *Chain) DeleteFunc(doomed func(Entry) bool) {
	c.refill(slices.DeleteFunc(c.entries(), doomed), c.clock)
}

func (c *Chain) entries() []Entry {
	const mostKept = 1 << 16 // a longer list would hold much memory, and is seldom needed
	entries := slices.Grow(c.spare[:0], c.size)
	if c.size <= mostKept {
		c.spare = entries
	}
	entries = c.wheel.appendAll(append(append(entries, c.heap...), c.later...))
	for _, b := range c.ring.buckets {
		entries = c.ring.appendBucket(entries, b)
	}
	return entries
}

// refill starts the clock at the first entry, so it also skips any empty stretch.
func (c *Chain) refill(entries []Entry, clock clock) {
	if len(entries) > 0 {
		clock.origin = slices.MinFunc(entries, compare).Time
	}
	c.clear(len(entries), clock)
	for _, e := range entries {
		c.Add(e)
	}
}
