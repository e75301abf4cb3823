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

// otherLanes has all but the lane of each place. Looking one up is quicker than a shift.
var otherLanes = [places]lanes{
	0xffff_ffff_ffff_0000,
	0xffff_ffff_0000_ffff,
	0xffff_0000_ffff_ffff,
	0x0000_ffff_ffff_ffff,
}

// without empties the lane of one of the cell's occupants.
func (l lanes) without(b *Bacterium) lanes { return l & otherLanes[b.position%places] }

func (l lanes) count() int    { return bits.OnesCount64(uint64(l)) }
func (l lanes) first() uint32 { return uint32(bits.TrailingZeros64(uint64(l))) / laneBits % places }

// vacant has its lowest bit in the first empty lane, which is the first that must borrow. It is 0 if there is none.
func (l lanes) vacant() lanes {
	const top = eachLane << (laneBits - 1)
	return (l - eachLane) &^ l & top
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

func (w *World) isFull(c *cell) bool { return w.occupancy(c) >= w.model.Capacity }

func (w *World) occupancy(c *cell) int {
	if c.lanes == crowded {
		return w.crowds[c.slots[0]].count
	}
	return c.lanes.count()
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
	c.lanes = c.lanes.without(b)
}

// leaveSlowly keeps what few runs need out of leave, which is then small enough to inline.
func (w *World) leaveSlowly(b *Bacterium, c *cell) {
	w.vacancies.note(w.model.Number(int(b.X), int(b.Y)))
	if c.lanes == crowded {
		w.leaveCrowd(b, c)
		return
	}
	c.lanes = c.lanes.without(b)
}

// hasKin reports whether another of b's species shares its cell.
func (w *World) hasKin(b *Bacterium, home *cell) bool {
	if home.lanes == crowded {
		return len(w.crowds[home.slots[0]].lists[b.Species]) > 1
	}
	return home.lanes.without(b)&(eachLane<<(b.Species%laneBits)) != 0
}

// chooseOccupant picks uniformly among c's occupants of the wanted species,
// other than the chooser, or returns nil.
func (w *World) chooseOccupant(c *cell, wanted SpeciesSet, chooser *Bacterium, home *cell) *Bacterium {
	if c.lanes == crowded {
		return w.chooseInCrowd(&w.crowds[c.slots[0]], wanted, chooser, c == home)
	}
	candidates := c.lanes & wanted.inEachLane()
	if c == home {
		candidates = candidates.without(chooser)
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
