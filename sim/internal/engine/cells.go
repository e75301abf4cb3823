package engine

import "math/bits"

// A cell is 32 bytes, half a cache line, and answers "who else is here?" with
// one AND, without a loop and without touching any bacterium.
//
// It has four places. Each has 16 bits of lanes, in which its occupant's species
// is the one bit that is set. A bacterium knows its place, so leaving searches
// for nothing and moves nobody. A fuller cell keeps its occupants in a [crowd].
type cell struct {
	food  cellFood
	lanes lanes
	slots [places]slot // if it is crowded, the first numbers its crowd
}

const places = 4

type lanes uint64

const (
	laneBits       = 16
	crowded        = ^lanes(0)
	eachLane lanes = 0x0001_0001_0001_0001
)

func lane(place uint32) lanes { return 0xffff << (place % places * laneBits) }

func (l lanes) count() int    { return bits.OnesCount64(uint64(l)) }
func (l lanes) first() uint32 { return uint32(bits.TrailingZeros64(uint64(l))) / laneBits % places }

// vacant has a bit in each empty lane. An occupied one overflows into its top bit.
func (l lanes) vacant() lanes {
	const top = eachLane << (laneBits - 1)
	return ^(l | (l&^top + (top - eachLane))) & top
}

// SpeciesSet has bit i set for species i.
type SpeciesSet uint16

// EverySpecies is the set of them all.
const EverySpecies = ^SpeciesSet(0)

// Has reports whether a species is in the set.
func (s SpeciesSet) Has(species uint8) bool { return s>>species&1 != 0 }

func (s SpeciesSet) inEachLane() lanes { return lanes(s) * eachLane }

func (w *World) cellOf(b *Bacterium) *cell { return w.cellAt(b.X, b.Y) }
func (w *World) cellAt(x, y uint16) *cell  { return &w.cells[w.model.Number(int(x), int(y))] }

func (w *World) isFull(c *cell) bool {
	if c.lanes == crowded {
		return w.crowds[c.slots[0]].count >= w.model.Capacity
	}
	return c.lanes.count() >= w.model.Capacity
}

// enter puts b in c, which its coordinates name.
func (w *World) enter(b *Bacterium, c *cell) {
	vacant := c.lanes.vacant()
	if vacant == 0 {
		w.enterCrowd(b, c)
		return
	}
	c.seat(b, vacant.first())
}

func (c *cell) seat(b *Bacterium, place uint32) {
	b.position = place
	c.slots[place] = b.slot()
	c.lanes |= 1 << ((place*laneBits + uint32(b.Species)) % 64)
}

func (w *World) leave(b *Bacterium, c *cell) {
	if c.lanes == crowded || w.vacancies.lists != nil {
		w.leaveSlowly(b, c)
		return
	}
	c.lanes &^= lane(b.position)
}

// leaveSlowly keeps what few runs need out of leave, which is then small enough to inline.
func (w *World) leaveSlowly(b *Bacterium, c *cell) {
	w.vacancies.note(w.model.Number(int(b.X), int(b.Y)))
	if c.lanes == crowded {
		w.leaveCrowd(b, c)
		return
	}
	c.lanes &^= lane(b.position)
}

// hasKin reports whether another of b's species shares its cell.
func (w *World) hasKin(b *Bacterium, home *cell) bool {
	if home.lanes == crowded {
		return len(w.crowds[home.slots[0]].lists[b.Species]) > 1
	}
	return home.lanes&^lane(b.position)&(eachLane<<(b.Species%laneBits)) != 0
}

// chooseOccupant picks uniformly among c's occupants of the wanted species,
// other than the chooser, or returns nil.
func (w *World) chooseOccupant(c *cell, wanted SpeciesSet, chooser *Bacterium, home *cell) *Bacterium {
	if c.lanes == crowded {
		return w.chooseInCrowd(&w.crowds[c.slots[0]], wanted, chooser, c == home)
	}
	candidates := c.lanes & wanted.inEachLane()
	if c == home {
		candidates &^= lane(chooser.position)
	}
	if candidates == 0 {
		return nil
	}
	if candidates&(candidates-1) != 0 {
		for range w.random.Below(candidates.count()) {
			candidates &= candidates - 1
		}
	}
	return w.bacteria.at(c.slots[candidates.first()])
}

// occupants returns a copy, so that the cell can be emptied while going through it.
func (w *World) occupants(c *cell) (all []slot) {
	if c.lanes == crowded {
		for _, list := range w.crowds[c.slots[0]].lists {
			all = append(all, list...)
		}
		return all
	}
	for l := c.lanes; l != 0; l &= l - 1 {
		all = append(all, c.slots[l.first()])
	}
	return all
}
