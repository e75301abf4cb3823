// Package chain is the chain of pending events, with its five operations:
// [New], [Chain.Add], [Chain.Next], [Chain.DeleteFirst] and [Chain.Show].
//
// It behaves as a list in order of time, then key. Inside, it is a calendar
// queue (Brown, 1988) of three levels, so that an operation costs the same with
// a hundred entries or ten million, and almost never compares two times: the
// processor cannot predict those comparisons, and they are most of a heap's cost.
//
// Time is cut into ticks, and 8192 ticks make a bucket.
//
//   - The ring holds the future buckets. Adding to one only appends.
//   - The wheel holds the current bucket, with a slot for each tick. Ticks are so
//     short that a slot seldom has two entries, and a bitmap finds the next at once.
//   - The front holds the next few dozen entries, in order.
//
// Entries move from level to level in batches. The processor can then work on
// several at once, and no event has to wait for the entry that the last one added.
//
// The chain tunes the length of a tick as it goes. That changes only the speed.
package chain

import (
	"errors"
	"iter"
	"math"
	"slices"

	"petrilab/gridops/util/memory"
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
	front   front
	horizon float64 // the front has the entries up to this time, and no others
	waiting uint    // how many of later are in use
	filed   int     // how many are in the wheel and the ring

	clock
	bucket int64 // the one in the wheel
	pace   pace
	ring   ring
	opened []Entry // the bucket as it came from the ring
	wheel  wheel
	spare  []Entry            // for listing every entry
	later  [mostWaiting]Entry // on their way to the wheel or the ring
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
	c.front.clear()
	c.horizon = math.Inf(-1)
	c.waiting = 0
	c.filed = 0
	c.clock = clock
	c.bucket = 0
	c.pace = newPace(clock.origin, expected)
	c.ring.clear(bucketsFor(expected))
	c.wheel.clear()
}

// Len returns how many entries there are.
func (c *Chain) Len() int { return c.front.len() + int(c.waiting) + c.filed }

// Add puts an entry in its place in time. The time must be finite.
func (c *Chain) Add(e Entry) {
	if e.Time <= c.horizon {
		c.front.add(e)
		c.pace.left--
		return
	}
	if c.waiting == mostWaiting {
		c.fileLater()
	}
	c.later[c.waiting] = e
	c.waiting++
}

// AddQuickly is the part of [Chain.Add] that is small enough to inline. It reports whether it added the entry.
func (c *Chain) AddQuickly(e Entry) bool {
	n := c.waiting
	if e.Time > c.horizon && n < mostWaiting {
		c.later[n] = e
		c.waiting = n + 1
		return true
	}
	return false
}

func (c *Chain) fileLater() {
	if entries := c.later[:c.waiting]; c.filed > longChain {
		// Nearly all of them are for the ring, so it is quicker to offer them there first.
		c.file(c.ring.addFrom(c.endOfBucket(), c.clock, entries))
	} else {
		c.file(entries)
	}
	c.filed += int(c.waiting)
	c.waiting = 0
}

// file puts each entry in the wheel or in the ring. It overwrites the list.
func (c *Chain) file(entries []Entry) {
	end := c.endOfBucket()
	c.ring.addFrom(end, c.clock, c.wheel.addUpTo(end, c.clock, entries))
}

// endOfBucket returns the first tick after those of the wheel.
func (c *Chain) endOfBucket() float64 { return float64((c.bucket + 1) << slotBits) }

// Next returns the first entry and leaves it on the chain.
func (c *Chain) Next() (Entry, error) {
	if c.Len() == 0 {
		return Entry{}, ErrEmpty
	}
	c.fillFront(nil)
	return c.front.first(), nil
}

// DeleteFirst removes the first entry.
func (c *Chain) DeleteFirst() error {
	if !c.BringToHand(math.Inf(1), nil) {
		return ErrEmpty
	}
	c.TakeAtHand()
	return nil
}

// BringToHand readies the first entries for [Chain.TakeAtHand], and reports whether one is due by a time.
// Unless it is nil, soon is shown batches of entries a little before their turn,
// so that it can fetch what they will need from memory all at once.
func (c *Chain) BringToHand(by float64, soon func([]Entry)) bool {
	if c.front.isListEmpty() && c.Len() > 0 {
		c.fillFront(soon)
		if c.front.isListEmpty() {
			c.front.listFirst()
			c.pace.left--
		}
	}
	return c.HasAtHand(by)
}

// HasAtHand reports whether an entry is ready, and due by a time. It is small enough to inline.
func (c *Chain) HasAtHand(by float64) bool {
	return c.front.taken < uint(len(c.front.list)) && c.front.list[c.front.taken].Time <= by
}

// TakeAtHand is Next and DeleteFirst in one, for an entry that is at hand.
func (c *Chain) TakeAtHand() Entry {
	e := c.front.list[c.front.taken]
	c.front.taken++
	return e
}

// fillFront sees that the front has the first entry. There must be one.
func (c *Chain) fillFront(soon func([]Entry)) {
	if c.pace.left <= 0 {
		c.retune()
	}
	if c.front.len() > 0 {
		return
	}
	c.fileLater()
	for c.wheel.empty() {
		c.openNextBucket()
	}
	batch := c.wheel.take(batchFor(c.filed), c.front.list[:0])
	c.filed -= len(batch)
	c.pace.left -= min(len(batch), longestList) // a heap's are counted as they are taken
	c.horizon = c.front.fill(batch)
	if soon != nil {
		soon(batch)
	}
}

// openNextBucket puts back the entries that belong to a later lap of the ring.
func (c *Chain) openNextBucket() {
	c.bucket++
	c.opened = c.ring.take(c.bucket, c.opened[:0])
	c.wheel.clear()
	c.file(c.opened)
	if c.pace.buckets++; c.pace.buckets > 2*len(c.ring.buckets)+c.pace.interval/perBucket*tolerance {
		c.refill(c.entries(), c.wantedClock(c.timeOf(c.bucket<<slotBits)))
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
		c.fileLater()
		if !yieldSorted(c.wheel.appendAll(c.front.appendAll(nil))) {
			return
		}
		var laterLaps []Entry
		for ahead := range int64(len(c.ring.buckets)) {
			var entries []Entry
			bucket := c.bucket + 1 + ahead
			for _, e := range c.ring.appendBucket(nil, *c.ring.at(bucket)) {
				if bucketOf(c.ticks(e.Time)) == bucket {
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
	clone.front = c.front.clone()
	clone.opened = nil
	clone.wheel.nodes = slices.Clone(c.wheel.nodes)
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
	entries := slices.Grow(c.spare[:0], c.Len())
	if c.Len() <= mostKept {
		c.spare = entries
	}
	entries = c.wheel.appendAll(append(c.front.appendAll(entries), c.later[:c.waiting]...))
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
	c.file(entries)
	c.filed = len(entries)
}
