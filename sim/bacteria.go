package sim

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

type bacterium struct {
	key      key // dishKey while the slot is free
	store    int32
	position uint32 // in its crowd, or the next free slot
	x, y     uint16
	species  uint8
	nextRule uint8
}

func (b *bacterium) id() int64 { return int64(b.key >> slotBits) }

func (b *bacterium) occupant() occupant {
	return occupant(b.species)<<slotBits | occupant(b.key&slotMask)
}

const pageSize = 1024

// pool stores bacteria in pages, so that growing it never copies or moves one.
type pool struct {
	pages     []*[pageSize]bacterium
	slots     int
	alive     int
	firstFree slot
	newestID  uint64
}

func (p *pool) at(s slot) *bacterium { return &p.pages[s/pageSize][s%pageSize] }

// find returns nil if the bacterium has died.
func (p *pool) find(k key) *bacterium {
	if b := p.at(slot(k & slotMask)); b.key == k {
		return b
	}
	return nil
}

func (p *pool) add() *bacterium {
	s := p.firstFree
	if p.alive < p.slots {
		p.firstFree = slot(p.at(s).position)
	} else {
		if p.slots == len(p.pages)*pageSize {
			p.pages = append(p.pages, new([pageSize]bacterium))
		}
		s = slot(p.slots)
		p.slots++
	}
	p.alive++
	p.newestID++
	b := p.at(s)
	b.key = p.newestID<<slotBits | key(s)
	return b
}

func (p *pool) remove(b *bacterium) {
	b.position, p.firstFree = uint32(p.firstFree), slot(b.key&slotMask)
	b.key = dishKey
	p.alive--
}

// all yields the living, in no particular order.
func (p *pool) all(yield func(*bacterium) bool) {
	for s := range slot(p.slots) {
		if b := p.at(s); b.key != dishKey && !yield(b) {
			return
		}
	}
}
