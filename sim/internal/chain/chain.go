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

// Show returns every entry, in order.
func (c *Chain) Show() []Entry {
	entries := c.entries()
	slices.SortFunc(entries, compare)
	return entries
}

func (c *Chain) entries() []Entry {
	entries := make([]Entry, 0, c.size)
	return c.ring.appendAll(append(append(entries, c.due...), c.late...))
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
