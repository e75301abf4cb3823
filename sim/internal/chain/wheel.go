package chain

import (
	"iter"
	"math/bits"
	"slices"
)

const (
	slotBits = 13
	slots    = 1 << slotBits
)

// wheel holds one bucket, as a list of entries for each tick.
type wheel struct {
	count    int                // of entries
	first    uint               // the words of occupied before this one are 0
	nodes    []node             // filled once for each bucket, and never freed; 0 stands for none
	occupied [slots / 64]uint64 // a bit for each slot
	heads    [slots]uint32
}

type node struct {
	Entry
	next uint32
}

func (w *wheel) clear() {
	if !w.empty() {
		*w = wheel{nodes: w.nodes}
	}
	w.nodes = append(w.nodes[:0], node{})
	w.first = 0
}

func (w *wheel) empty() bool { return w.count == 0 }

// addUpTo adds the entries that come before a tick, and returns the others in the same memory.
// None may be earlier than an entry that has been taken.
func (w *wheel) addUpTo(end float64, clock clock, entries []Entry) []Entry {
	used, others := len(w.nodes), 0
	nodes := slices.Grow(w.nodes, len(entries))[:used+len(entries)]
	for _, e := range entries {
		ticks := clock.ticks(e.Time)
		if ticks >= end {
			entries[others] = e
			others++
			continue
		}
		slot := uint(max(int64(ticks), 0)) % slots
		nodes[used] = node{e, w.heads[slot]}
		w.heads[slot] = uint32(used)
		used++
		w.occupied[slot/64] |= 1 << (slot % 64)
	}
	w.count += used - len(w.nodes)
	w.nodes = nodes[:used]
	return entries[:others]
}

// take moves the first entries to an empty batch, until that has enough or the wheel has no more.
// The batch is in order, unless it is longer than longestList.
func (w *wheel) take(enough int, batch []Entry) []Entry {
	enough = min(enough, w.count)
	nodes := w.nodes
	for word := w.first; len(batch) < enough; word++ {
		w.first = word
		heads := (*[64]uint32)(w.heads[word*64:])
		for occupied := w.occupied[word]; occupied != 0; occupied &= occupied - 1 {
			head := &heads[uint(bits.TrailingZeros64(occupied))%64]
			n := &nodes[*head]
			*head = 0
			batch = append(batch, n.Entry)
			for n.next != 0 {
				n = &nodes[n.next]
				if len(batch) < longestList {
					batch = insert(batch, 0, n.Entry)
				} else {
					batch = append(batch, n.Entry)
				}
			}
		}
		w.occupied[word] = 0
	}
	w.count -= len(batch)
	return batch
}

func (w *wheel) entriesAt(slot uint) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for i := w.heads[slot]; i != 0 && yield(w.nodes[i].Entry); {
			i = w.nodes[i].next
		}
	}
}

func (w *wheel) appendAll(entries []Entry) []Entry {
	for i, word := range w.occupied {
		for ; word != 0; word &= word - 1 {
			for e := range w.entriesAt(uint(64*i + bits.TrailingZeros64(word))) {
				entries = append(entries, e)
			}
		}
	}
	return entries
}
