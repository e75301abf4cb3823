package sim

// act applies b's next rule and notes what came of it.
func (w *World) act(b *bacterium) {
	r := &w.model.species[b.species].rules[b.nextRule]
	w.last = happening{kind: r.kind, who: *b}
	switch r.kind {
	case Move:
		w.last.outcome = w.move(b, r)
	case Reproduce:
		w.last.outcome = w.reproduce(b, r)
	case Fuse:
		w.last.outcome = w.fuse(b, r)
	case Feed:
		w.last.outcome = w.feed(b, r)
	case Replenish:
		w.last.outcome = w.refillCell(w.cellOf(b))
	case Die:
		w.remove(b).Aged++
		w.last.outcome = died
	}
}

func (w *World) move(b *bacterium, r *rule) outcome {
	x, y := w.shift(b.x, r.reach), w.shift(b.y, r.reach)
	w.last.other.x, w.last.other.y = x, y
	switch {
	case x == b.x && y == b.y:
		return stayed
	case w.isFull(w.cellAt(int(x), int(y))):
		return cellFull
	}
	w.leave(b)
	b.x, b.y = x, y
	w.enter(b)
	return moved
}

// shift moves a coordinate by up to reach either way, around the edge.
func (w *World) shift(from uint16, reach int) uint16 {
	side := w.model.side
	to := int(from) + w.random.Below(2*reach+1) - reach
	if uint(to) >= uint(side) {
		to = (to%side + side) % side
	}
	return uint16(to)
}

func (w *World) reproduce(b *bacterium, r *rule) outcome {
	switch {
	case w.isFull(w.cellOf(b)):
		return cellFull
	case r.partner && !w.hasKin(b):
		return noPartner
	case w.atLimit():
		w.ending = Overgrown
		return overLimit
	}
	w.last.other = *w.spawn(b.species, b.x, b.y)
	w.history.species[b.species].Born++
	return hadChild
}

// atLimit leaves enough IDs for every fusion that is still possible.
func (w *World) atLimit() bool {
	return w.bacteria.alive >= w.maxBacteria || w.bacteria.newestID >= lastID-maxBacteria
}

func (w *World) fuse(b *bacterium, r *rule) outcome {
	mate := w.chooseOccupant(w.cellOf(b), r.targets)
	if mate == nil {
		return noPartner
	}
	w.last.other = *mate
	w.remove(b).Fused++
	w.remove(mate).Fused++
	w.spawn(r.into, w.last.who.x, w.last.who.y)
	w.last.into = r.into
	w.history.species[r.into].Formed++
	return fused
}

func (w *World) feed(b *bacterium, r *rule) outcome {
	c := w.cellOf(b)
	if r.targets == 0 {
		if w.pantry.add(&c.larder, -1) {
			return ateFood
		}
	} else if prey := w.chooseOccupant(c, r.targets); prey != nil {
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
