package chain

import (
	"iter"
	"math/bits"
)

const (
	slotBits = 12
	slots    = 1 << slotBits
)

// wheel holds one bucket, as a list of entries for each tick.
type wheel struct {
	words    uint64             // bit i says that occupied[i] is not 0
	nodes    []node             // filled once for each bucket, and never freed; 0 stands for none
	occupied [slots / 64]uint64 // a bit for each slot
	heads    [slots]uint32
}

type node struct {
	Entry
	next uint32
}

func (w *wheel) clear() {
	for !w.empty() {
		w.vacate(w.first())
	}
	w.nodes = append(w.nodes[:0], node{})
}

func (w *wheel) empty() bool { return w.words == 0 }

func (w *wheel) add(e Entry, tick uint) {
	slot := tick % slots
	w.nodes = append(w.nodes, node{e, w.heads[slot]})
	w.heads[slot] = uint32(len(w.nodes) - 1)
	w.occupied[slot/64] |= 1 << (slot % 64)
	w.words |= 1 << (slot / 64)
}

// first returns the first occupied slot. There must be one.
func (w *wheel) first() uint {
	word := uint(bits.TrailingZeros64(w.words)) % 64
	return word*64 + uint(bits.TrailingZeros64(w.occupied[word]))%64
}

func (w *wheel) head(slot uint) *node { return &w.nodes[w.heads[slot%slots]] }

// vacate empties the first occupied slot.
func (w *wheel) vacate(slot uint) {
	word, words := &w.occupied[slot/64%64], w.words
	w.heads[slot%slots] = 0
	if *word &= *word - 1; *word == 0 { // compiles to a conditional move
		words &= words - 1
	}
	w.words = words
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
