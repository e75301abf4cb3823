package sim

import "petrilab/gridops/memory"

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

// dishKey stands for the dish's own clock. IDs start at 1.
const dishKey key = 0

// A bacterium is 32 bytes, so that none straddles two cache lines.
type bacterium struct {
	key      key    // dishKey while the slot is free
	dice     uint64 // seeds the choice of its next target, so that the cell can be fetched early
	store    int32
	position uint32 // its place in its cell or crowd, or the next free slot
	x, y     uint16
	species  uint8
	nextRule uint8 // in the model's rules
}

func (b *bacterium) id() int64 { return int64(b.key >> slotBits) }

func (b *bacterium) slot() slot { return slot(b.key & slotMask) }

// pool stores the bacteria. Adding one may move them all, so no pointer to one is kept across that.
type pool struct {
	slots     []bacterium
	alive     int
	firstFree slot
	newestID  uint64
}

func (p *pool) at(s slot) *bacterium { return &p.slots[s] }

// find returns nil if the bacterium has died.
func (p *pool) find(k key) *bacterium {
	if b := p.at(slot(k & slotMask)); b.key == k {
		return b
	}
	return nil
}

func (p *pool) add() *bacterium {
	s := p.firstFree
	if p.alive < len(p.slots) {
		p.firstFree = slot(p.at(s).position)
	} else {
		s, p.slots = slot(len(p.slots)), append(memory.Grow(p.slots, 1), bacterium{})
	}
	p.alive++
	p.newestID++
	b := p.at(s)
	b.key = p.newestID<<slotBits | key(s)
	return b
}

func (p *pool) remove(b *bacterium) {
	b.position, p.firstFree = uint32(p.firstFree), b.slot()
	b.key = dishKey
	p.alive--
}

// all yields the living, in no particular order.
func (p *pool) all(yield func(*bacterium) bool) {
	for s := range slot(len(p.slots)) {
		if b := p.at(s); b.key != dishKey && !yield(b) {
			return
		}
	}
}
