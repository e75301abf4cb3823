package sim

import "petrilab/sim/internal/random"

// begin notes b as it is before its event, and returns the rule that is due.
func (w *World) begin(b *bacterium) *rule {
	w.last.who = *b
	return &w.model.rules[b.nextRule]
}

// act applies the rule that has begun, and notes what came of it.
func (w *World) act(b *bacterium, r *rule) {
	home := w.cellOf(b)
	h, target := &w.last, home
	h.kind, h.other.key, h.other.x, h.other.y = r.kind, dishKey, b.x, b.y
	if r.where != Here {
		h.other.x, h.other.y = w.target(&h.who, r)
		target = w.cellOf(&h.other)
	}
	switch r.kind {
	case Move:
		h.outcome = w.move(b, r, home, target)
	case Reproduce:
		h.outcome = w.reproduce(b, r, home, target)
	case Fuse:
		h.outcome = w.fuse(b, r, home, target)
	case Feed:
		h.outcome = w.feed(b, r, home, target)
	case Kill:
		h.outcome = w.kill(b, r, home, target)
	case Replenish:
		h.outcome = w.refillCell(home)
	case Die:
		w.remove(b, home).Aged++
		h.outcome = died
	}
}

// neighbours has the four that share an edge first.
var neighbours = [8][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}

// target picks the cell that a rule acts on. It changes nothing.
func (w *World) target(b *bacterium, r *rule) (x, y uint16) {
	var dx, dy int
	dice := random.New(b.dice)
	switch r.where {
	case Four, Eight:
		step := neighbours[dice.Below(4*int(r.where))]
		dx, dy = step[0], step[1]
	case Anywhere:
		return uint16(dice.Below(w.model.side)), uint16(dice.Below(w.model.side))
	case Box:
		dx, dy = dice.Below(2*r.reach+1)-r.reach, dice.Below(2*r.reach+1)-r.reach
	}
	return w.shift(b.x, dx), w.shift(b.y, dy)
}

func (w *World) move(b *bacterium, r *rule, home, target *cell) outcome {
	x, y, result := w.last.other.x, w.last.other.y, moved
	switch {
	case target == home:
		return stayed
	case !w.isFull(target):
		w.leave(b, home)
	case r.swap:
		other := w.chooseOccupant(target, everySpecies, b, home)
		w.last.other, result = *other, swapped
		w.leave(b, home)
		w.leave(other, target)
		other.x, other.y = b.x, b.y
		w.enter(other, home)
	default:
		return cellFull
	}
	b.x, b.y = x, y
	w.enter(b, target)
	return result
}

// shift moves a coordinate around the edge.
func (w *World) shift(from uint16, by int) uint16 {
	side := w.model.side
	to := int(from) + by
	to += side & (to >> 63)              // if below 0, without an unpredictable branch
	to -= side & ((side - 1 - to) >> 63) // if past the end
	if uint(to) >= uint(side) {          // the reach is more than the side
		to = (to%side + side) % side
	}
	return uint16(to)
}

func (w *World) reproduce(b *bacterium, r *rule, home, target *cell) outcome {
	switch {
	case w.isFull(target):
		return cellFull
	case r.partner && !w.hasKin(b, home):
		return noPartner
	case w.atLimit():
		w.ending = Overgrown
		return overLimit
	}
	w.history.species[b.species].Born++
	w.last.other = *w.spawn(b.species, w.last.other.x, w.last.other.y)
	return hadChild
}

// atLimit leaves enough IDs for every fusion that is still possible.
func (w *World) atLimit() bool {
	return w.bacteria.alive >= w.maxBacteria || w.bacteria.newestID >= lastID-maxBacteria
}

func (w *World) fuse(b *bacterium, r *rule, home, target *cell) outcome {
	mate := w.chooseOccupant(target, r.targets, b, home)
	if mate == nil {
		return noPartner
	}
	w.last.other = *mate
	into := &w.history.species[r.into]
	low, emptiedAt := into.Min, into.emptiedAt
	w.remove(b, home).Fused++
	w.remove(mate, target).Fused++
	w.spawn(r.into, w.last.who.x, w.last.who.y)
	// If they were of the species that they become, its count dipped only within the event.
	into.Min, into.emptiedAt = min(low, into.Count), emptiedAt
	into.Formed++
	w.last.into = r.into
	return fused
}

func (w *World) feed(b *bacterium, r *rule, home, target *cell) outcome {
	if r.targets == 0 {
		if w.pantry.add(&target.larder, -1) {
			return ateFood
		}
	} else if prey := w.chooseOccupant(target, r.targets, b, home); prey != nil {
		w.last.other = *prey
		w.remove(prey, target).Eaten++
		return atePrey
	}
	if b.store > 0 {
		b.store--
		return ateStore
	}
	w.remove(b, home).Starved++
	return starved
}

func (w *World) kill(b *bacterium, r *rule, home, target *cell) outcome {
	prey := w.chooseOccupant(target, r.targets, b, home)
	if prey == nil {
		return noPrey
	}
	w.last.other = *prey
	w.remove(prey, target).Killed++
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
	w.last.outcome = w.refillCell(w.cellOf(&w.last.who))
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
	w.enter(b, w.cellOf(b))
	w.history.species[species].gain(w.now)
	if w.model.inRounds {
		w.rounds.queue = append(w.rounds.queue, b.key)
	} else {
		w.schedule(b)
	}
	return b
}

// remove takes b off the dish, and returns the tally in which to count the cause.
func (w *World) remove(b *bacterium, c *cell) *Tally {
	census := &w.history.species[b.species]
	census.lose(w.now)
	w.leave(b, c)
	w.bacteria.remove(b)
	if w.chain != nil && w.chain.Len() > 2*w.bacteria.alive+fewDead {
		w.dropTheDead()
	}
	return &census.Tally
}
