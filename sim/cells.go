package sim

import "slices"

// A cell is 32 bytes, half a cache line, and answers "who else is here?"
// without touching any bacterium: its first few occupants are stored in place,
// each with its species. A fuller cell keeps them in a crowd, where choosing
// and removing one takes the same time however large Q is.
type cell struct {
	larder larder
	count  uint32
	inline [inlineOccupants]occupant // inline[0] numbers the crowd, if there is one
}

const inlineOccupants = 5

// An occupant is a bacterium's slot with its species in the top byte.
type occupant uint32

func (o occupant) slot() slot     { return slot(o & slotMask) }
func (o occupant) species() uint8 { return uint8(o >> slotBits) }

// A crowd lists a cell's occupants by species.
type crowd [][]occupant

// speciesSet has bit i set for species i.
type speciesSet uint16

const everySpecies = ^speciesSet(0)

func (s speciesSet) has(species uint8) bool { return s>>species&1 != 0 }

func (w *World) cellOf(b *bacterium) *cell { return w.cellAt(int(b.x), int(b.y)) }
func (w *World) cellAt(x, y int) *cell     { return &w.cells[y*w.model.side+x] }
func (w *World) isFull(c *cell) bool       { return int(c.count) >= w.model.capacity }

// enter puts b in the cell that its coordinates name.
func (w *World) enter(b *bacterium) {
	c := w.cellOf(b)
	switch {
	case c.count < inlineOccupants:
		c.inline[c.count] = b.occupant()
	case c.count == inlineOccupants:
		w.gatherCrowd(c)
		fallthrough
	default:
		w.crowds[c.inline[0]].add(b)
	}
	c.count++
}

func (w *World) leave(b *bacterium) {
	c := w.cellOf(b)
	c.count--
	if c.count < inlineOccupants {
		i := 0
		for c.inline[i] != b.occupant() {
			i++
		}
		c.inline[i] = c.inline[c.count]
		return
	}
	list := &w.crowds[c.inline[0]][b.species]
	last := (*list)[len(*list)-1]
	(*list)[b.position], w.bacteria.at(last.slot()).position = last, b.position
	*list = (*list)[:len(*list)-1]
	if c.count == inlineOccupants {
		w.disperseCrowd(c)
	}
}

func (c crowd) add(b *bacterium) {
	b.position = uint32(len(c[b.species]))
	c[b.species] = append(c[b.species], b.occupant())
}

func (w *World) gatherCrowd(c *cell) {
	number := len(w.crowds)
	if n := len(w.spareCrowds); n > 0 {
		number, w.spareCrowds = w.spareCrowds[n-1], w.spareCrowds[:n-1]
	} else {
		w.crowds = append(w.crowds, make(crowd, len(w.model.species)))
	}
	for _, o := range c.inline {
		w.crowds[number].add(w.bacteria.at(o.slot()))
	}
	c.inline[0] = occupant(number)
}

func (w *World) disperseCrowd(c *cell) {
	number, n := int(c.inline[0]), 0
	for species, list := range w.crowds[number] {
		n += copy(c.inline[n:], list)
		w.crowds[number][species] = list[:0]
	}
	w.spareCrowds = append(w.spareCrowds, number)
}

// hasKin reports whether another of b's species shares its cell.
func (w *World) hasKin(b *bacterium) bool {
	c := w.cellOf(b)
	if c.count > inlineOccupants {
		return len(w.crowds[c.inline[0]][b.species]) > 1
	}
	kin := 0
	for _, o := range c.inline[:c.count] {
		if o.species() == b.species {
			kin++
		}
	}
	return kin > 1
}

// chooseOccupant picks uniformly among c's occupants of the wanted species,
// other than the chooser, or returns nil.
func (w *World) chooseOccupant(c *cell, wanted speciesSet, chooser *bacterium) *bacterium {
	if c.count > inlineOccupants {
		return w.chooseInCrowd(w.crowds[c.inline[0]], wanted, chooser)
	}
	var candidates [inlineOccupants]occupant
	n := 0
	for _, o := range c.inline[:c.count] {
		if wanted.has(o.species()) && o != chooser.occupant() {
			candidates[n] = o
			n++
		}
	}
	if n == 0 {
		return nil
	}
	return w.bacteria.at(candidates[w.random.Below(n)].slot())
}

func (w *World) chooseInCrowd(c crowd, wanted speciesSet, chooser *bacterium) *bacterium {
	n, last := 0, occupant(0)
	for species, list := range c {
		if wanted.has(uint8(species)) && len(list) > 0 {
			n, last = n+len(list), list[len(list)-1]
		}
	}
	if own := c[chooser.species]; wanted.has(chooser.species) && int(chooser.position) < len(own) && own[chooser.position] == chooser.occupant() {
		n-- // the last candidate is left out of the draw, and stands in for the chooser
	}
	if n == 0 {
		return nil
	}
	rank := w.random.Below(n)
	for species := uint8(0); ; species++ {
		switch list := c[species]; {
		case !wanted.has(species):
		case rank >= len(list):
			rank -= len(list)
		case list[rank] == chooser.occupant():
			return w.bacteria.at(last.slot())
		default:
			return w.bacteria.at(list[rank].slot())
		}
	}
}

// occupants returns a copy, so that the cell can be emptied while going through it.
func (w *World) occupants(c *cell) []occupant {
	if c.count > inlineOccupants {
		return slices.Concat(w.crowds[c.inline[0]]...)
	}
	return slices.Clone(c.inline[:c.count])
}
