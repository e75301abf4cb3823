package sim

// act applies b's next rule and notes what came of it.
func (w *World) act(b *bacterium) {
	r := &w.model.species[b.species].rules[b.nextRule]
	w.last = happening{kind: r.kind, who: *b}
	x, y := w.target(b, r)
	w.last.other.x, w.last.other.y = x, y
	switch r.kind {
	case Move:
		w.last.outcome = w.move(b, r, x, y)
	case Reproduce:
		w.last.outcome = w.reproduce(b, r, x, y)
	case Fuse:
		w.last.outcome = w.fuse(b, r, w.cellAt(int(x), int(y)))
	case Feed:
		w.last.outcome = w.feed(b, r, w.cellAt(int(x), int(y)))
	case Kill:
		w.last.outcome = w.kill(b, r, w.cellAt(int(x), int(y)))
	case Replenish:
		w.last.outcome = w.refillCell(w.cellOf(b))
	case Die:
		w.remove(b).Aged++
		w.last.outcome = died
	}
}

// neighbours has the four that share an edge first.
var neighbours = [8][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}

// target picks the cell that a rule acts on.
func (w *World) target(b *bacterium, r *rule) (x, y uint16) {
	var dx, dy int
	switch r.where {
	case Here:
		return b.x, b.y
	case Four, Eight:
		step := neighbours[w.random.Below(4*int(r.where))]
		dx, dy = step[0], step[1]
	case Anywhere:
		return uint16(w.random.Below(w.model.side)), uint16(w.random.Below(w.model.side))
	case Box:
		dx, dy = w.random.Below(2*r.reach+1)-r.reach, w.random.Below(2*r.reach+1)-r.reach
	}
	return w.shift(b.x, dx), w.shift(b.y, dy)
}

func (w *World) move(b *bacterium, r *rule, x, y uint16) outcome {
	c, result := w.cellAt(int(x), int(y)), moved
	switch {
	case x == b.x && y == b.y:
		return stayed
	case w.isFull(c) && !r.swap:
		return cellFull
	case w.isFull(c):
		other := w.chooseOccupant(c, everySpecies, b)
		w.last.other, result = *other, swapped
		w.relocate(other, b.x, b.y)
	}
	w.relocate(b, x, y)
	return result
}

func (w *World) relocate(b *bacterium, x, y uint16) {
	w.leave(b)
	b.x, b.y = x, y
	w.enter(b)
}

// shift moves a coordinate around the edge.
func (w *World) shift(from uint16, by int) uint16 {
	side := w.model.side
	to := int(from) + by
	if uint(to) >= uint(side) {
		to = (to%side + side) % side
	}
	return uint16(to)
}

func (w *World) reproduce(b *bacterium, r *rule, x, y uint16) outcome {
	switch {
	case w.isFull(w.cellAt(int(x), int(y))):
		return cellFull
	case r.partner && !w.hasKin(b):
		return noPartner
	case w.atLimit():
		w.ending = Overgrown
		return overLimit
	}
	w.last.other = *w.spawn(b.species, x, y)
	w.history.species[b.species].Born++
	return hadChild
}

// atLimit leaves enough IDs for every fusion that is still possible.
func (w *World) atLimit() bool {
	return w.bacteria.alive >= w.maxBacteria || w.bacteria.newestID >= lastID-maxBacteria
}

func (w *World) fuse(b *bacterium, r *rule, c *cell) outcome {
	mate := w.chooseOccupant(c, r.targets, b)
	if mate == nil {
		return noPartner
	}
	w.last.other = *mate
	into := &w.history.species[r.into]
	low, emptiedAt := into.Min, into.emptiedAt
	w.remove(b).Fused++
	w.remove(mate).Fused++
	w.spawn(r.into, w.last.who.x, w.last.who.y)
	// If they were of the species that they become, its count dipped only within the event.
	into.Min, into.emptiedAt = min(low, into.Count), emptiedAt
	into.Formed++
	w.last.into = r.into
	return fused
}

func (w *World) feed(b *bacterium, r *rule, c *cell) outcome {
	if r.targets == 0 {
		if w.pantry.add(&c.larder, -1) {
			return ateFood
		}
	} else if prey := w.chooseOccupant(c, r.targets, b); prey != nil {
		w.last.other = *prey
		w.remove(prey).Eaten++
		return atePrey
	}
	if b.store > 0 {
		b.store--
		return ateStore
	}
	w.remove(b).Starved++
	return starved
}

func (w *World) kill(b *bacterium, r *rule, c *cell) outcome {
	prey := w.chooseOccupant(c, r.targets, b)
	if prey == nil {
		return noPrey
	}
	w.last.other = *prey
	w.remove(prey).Killed++
	return killed
}

// refill is the event of the dish's own clock.
func (w *World) refill() {
	w.last = happening{kind: Replenish, outcome: refilledDish}
	if !w.model.refillOneCell {
		w.pantry.refillAll()
		return
	}
	x, y := w.random.Below(w.model.side), w.random.Below(w.model.side)
	w.last.who.x, w.last.who.y = uint16(x), uint16(y)
	w.last.outcome = w.refillCell(w.cellAt(x, y))
}

func (w *World) refillCell(c *cell) outcome {
	if w.pantry.add(&c.larder, 1) {
		return refilledCell
	}
	return foodFull
}

func (w *World) spawn(species uint8, x, y uint16) *bacterium {
	b := w.bacteria.add()
	b.species, b.x, b.y, b.store = species, x, y, w.model.species[species].store
	w.enter(b)
	w.history.species[species].gain(w.now)
	if w.model.inRounds {
		w.rounds.queue = append(w.rounds.queue, b.key)
	} else {
		w.schedule(b)
	}
	return b
}

// remove takes b off the dish, and returns the tally in which to count the cause.
func (w *World) remove(b *bacterium) *Tally {
	census := &w.history.species[b.species]
	census.lose(w.now)
	w.leave(b)
	w.bacteria.remove(b)
	return &census.Tally
}
