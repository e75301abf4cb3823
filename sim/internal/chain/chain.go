// Package chain is the chain of pending events, with its five operations:
// [New], [Chain.Add], [Chain.Next], [Chain.DeleteFirst] and [Chain.Show].
//
// It behaves as a list in order of time. Inside, it is a calendar queue
// (Brown, 1988), so that an operation costs the same with a hundred entries or
// ten million:
//
//   - Time is cut into equal buckets, laid around a ring. Adding an entry
//     appends it to its bucket, unsorted.
//   - A bucket is sorted only when it comes due. Entries that belong to a later
//     lap of the ring are put back.
//   - An entry for a bucket that is already due goes to a small heap.
//
// The chain tunes the width of its buckets as it goes. Tuning changes only the
// speed: the order is always by time, then by key.
package chain

import (
	"errors"
	"iter"
	"slices"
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
	size   int
	due    []Entry // what is left of the current bucket, sorted
	late   heap    // added after the current bucket was sorted
	ring   ring
	sorter sorter
	pace   pace
}

// New returns an empty chain. The expected number of entries and their typical
// delay are only hints.
func New(expected int, typicalDelay float64) *Chain {
	c := &Chain{}
	c.ring.reset(bucketsFor(expected), 0, typicalDelay*turnoversPerLap)
	return c
}

// Clear empties the chain for a run from time 0. It keeps its memory and tuning.
func (c *Chain) Clear() {
	c.size, c.due, c.late, c.pace = 0, nil, c.late[:0], pace{}
	c.ring.clear()
}

// Add puts an entry in its place in time. The time must be finite.
func (c *Chain) Add(e Entry) {
	c.size++
	if !c.ring.addIfAhead(e) {
		c.late.push(e)
	}
}

// Next returns the first entry and leaves it on the chain.
func (c *Chain) Next() (Entry, error) {
	if c.size == 0 {
		return Entry{}, ErrEmpty
	}
	if c.firstIsLate() {
		return c.late[0], nil
	}
	return c.due[0], nil
}

// DeleteFirst removes the first entry.
func (c *Chain) DeleteFirst() error {
	if c.size == 0 {
		return ErrEmpty
	}
	late := c.firstIsLate()
	c.size--
	c.pace.served++
	if !late {
		c.due = c.due[1:]
		return nil
	}
	now := c.late.pop().Time
	if c.pace.served > turnoversPerLap*(c.size+minBuckets) {
		c.retune(now)
	}
	return nil
}

// Show yields every entry, in order. It sorts a bucket only on reaching it, so
// the head of a long chain is cheap to see. The chain must not change meanwhile.
func (c *Chain) Show() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		yieldSorted := func(entries []Entry) bool {
			slices.SortFunc(entries, compare)
			return !slices.ContainsFunc(entries, func(e Entry) bool { return !yield(e) })
		}
		if !yieldSorted(slices.Concat(c.due, c.late)) {
			return
		}
		var laterLaps []Entry
		for ahead := range int64(len(c.ring.buckets)) {
			var entries []Entry
			bucket := c.ring.current + 1 + ahead
			for _, e := range c.ring.buckets[c.ring.slot(bucket)].appendAll(nil) {
				if c.ring.bucketOf(e.Time) == bucket {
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

// Copy returns a chain of the entries for which keep is true.
func (c *Chain) Copy(keep func(Entry) bool) *Chain {
	copied := &Chain{pace: c.pace, ring: c.ring}
	copied.ring.buckets, copied.ring.spare = make([]*chunk, len(c.ring.buckets)), nil
	for _, e := range c.entries() {
		if keep(e) {
			copied.Add(e)
		}
	}
	return copied
}

func (c *Chain) entries() []Entry {
	entries := append(append(make([]Entry, 0, c.size), c.due...), c.late...)
	for _, bucket := range c.ring.buckets {
		entries = bucket.appendAll(entries)
	}
	return entries
}

// firstIsLate brings the first entry of a non-empty chain to the front of
// either due or late, and reports which.
func (c *Chain) firstIsLate() bool {
	for len(c.due) == 0 {
		if len(c.late) > 0 {
			return true
		}
		c.openNextBucket()
	}
	return len(c.late) > 0 && c.late[0].before(c.due[0])
}

func (c *Chain) openNextBucket() {
	c.pace.settle(c.size)
	c.sorter.unsorted = c.ring.advance(c.sorter.unsorted[:0])
	c.due = c.sorter.sort(c.ring.start(), c.ring.perTime)
	if c.ring.atLapStart() {
		c.retune(c.ring.start())
	}
}
