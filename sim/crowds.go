package sim

// A crowd lists the occupants of a cell that has more than its four places, by
// species. Choosing and removing one takes the same time however large Q is.
type crowd struct {
	count int
	lists [][]slot
}

func (c *crowd) add(b *bacterium) {
	b.position = uint32(len(c.lists[b.species]))
	c.lists[b.species] = append(c.lists[b.species], b.slot())
	c.count++
}

func (w *World) enterCrowd(b *bacterium, c *cell) {
	if c.lanes != crowded {
		number := len(w.crowds)
		if n := len(w.spareCrowds); n > 0 {
			number, w.spareCrowds = w.spareCrowds[n-1], w.spareCrowds[:n-1]
		} else {
			w.crowds = append(w.crowds, crowd{lists: make([][]slot, len(w.model.species))})
		}
		for _, s := range c.slots {
			w.crowds[number].add(w.bacteria.at(s))
		}
		c.lanes, c.slots[0] = crowded, slot(number)
	}
	w.crowds[c.slots[0]].add(b)
}

func (w *World) leaveCrowd(b *bacterium, c *cell) {
	number := int(c.slots[0])
	crowd := &w.crowds[number]
	list := crowd.lists[b.species]
	last := list[len(list)-1]
	list[b.position], w.bacteria.at(last).position = last, b.position
	crowd.lists[b.species] = list[:len(list)-1]
	if crowd.count--; crowd.count > places {
		return
	}
	c.lanes = 0
	for species, list := range crowd.lists {
		for _, s := range list {
			c.seat(w.bacteria.at(s), c.lanes.vacant().first())
		}
		crowd.lists[species] = list[:0]
	}
	crowd.count, w.spareCrowds = 0, append(w.spareCrowds, number)
}

func (w *World) chooseInCrowd(c *crowd, wanted speciesSet, chooser *bacterium, atHome bool) *bacterium {
	n, last := 0, slot(0)
	for species, list := range c.lists {
		if wanted.has(uint8(species)) && len(list) > 0 {
			n, last = n+len(list), list[len(list)-1]
		}
	}
	if atHome && wanted.has(chooser.species) {
		n-- // the last candidate is left out of the draw, and stands in for the chooser
	}
	if n == 0 {
		return nil
	}
	rank := w.random.Below(n)
	for species := uint8(0); ; species++ {
		switch list := c.lists[species]; {
		case !wanted.has(species):
		case rank >= len(list):
			rank -= len(list)
		case list[rank] == chooser.slot():
			return w.bacteria.at(last)
		default:
			return w.bacteria.at(list[rank])
		}
	}
}
