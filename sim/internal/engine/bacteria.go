package engine

import "petrilab/gridops/util/memory"

// A slot is a place in the pool. Slots are reused; IDs never are.
type slot uint32

const (
	slotBits = 24
	slotMask = 1<<slotBits - 1
	lastID   = 1<<(64-slotBits) - 1
)

// A key is a bacterium's ID above its slot. Keys sort by ID, find their
// bacterium at once, and stop matching when it dies, so the chain never has to
// search for a dead bacterium's entry.
type key = uint64

func slotOf(k key) slot { return slot(k & slotMask) }

// noKey is in a slot that is free. IDs start at 1.
const noKey key = 0

// A Bacterium is 32 bytes, so that none straddles two cache lines.
type Bacterium struct {
	key        key
	targetSeed uint64 // seeds the choice of its next target, so that the cell can be fetched early
	Store      int32  // of food
	position   uint32 // its place in its cell or crowd, or the next free slot
	X, Y       uint16
	Species    uint8
	nextRule   uint8 // in the model's rules
	redrawn    bool  // see [World.redraw]
	founder    uint8 // the last byte of the ID of its earliest ancestor
}

// ID returns its number, from 1, or 0 for none.
func (b *Bacterium) ID() int64 { return int64(b.key >> slotBits) }

func (b *Bacterium) slot() slot { return slotOf(b.key) }

// pool stores the bacteria. Adding one may move them all, so no pointer to one is kept across that.
type pool struct {
	slots     []Bacterium
	alive     int
	firstFree slot
	newestID  uint64
}

func (p *pool) at(s slot) *Bacterium { return &p.slots[s] }

// find returns nil if the bacterium has died.
func (p *pool) find(k key) *Bacterium {
	if b := p.at(slotOf(k)); b.key == k {
		return b
	}
	return nil
}

func (p *pool) add() *Bacterium {
	s := p.firstFree
	if p.alive < len(p.slots) {
		p.firstFree = slot(p.at(s).position)
	} else {
		s = slot(len(p.slots))
		p.slots = append(memory.Grow(p.slots, 1), Bacterium{})
	}
	p.alive++
	p.newestID++
	b := p.at(s)
	b.key = p.newestID<<slotBits | key(s)
	return b
}

func (p *pool) remove(b *Bacterium) {
	b.position = uint32(p.firstFree)
	p.firstFree = b.slot()
	b.key = noKey
	p.alive--
}

// all yields the living, in no particular order.
func (p *pool) all(yield func(*Bacterium) bool) {
	for s := range slot(len(p.slots)) {
		if b := p.at(s); b.key != noKey && !yield(b) {
			return
		}
	}
}
