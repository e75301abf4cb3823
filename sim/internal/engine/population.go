package engine

import "petrilab/sim/record/tally"

// spawn puts a new bacterium on the dish. Its caller counts the cause.
func (w *World) spawn(species uint8, x, y uint16, isFounder bool) *Bacterium {
	b := w.bacteria.add()
	b.Species = species
	b.redrawn = false
	b.founder = w.last.Actor.founder
	b.X, b.Y = x, y
	b.Store = w.model.species[species].store
	w.enter(b, w.cellOf(b))
	w.history.species[species].gain(w.now)
	if w.model.columns > 0 {
		w.endow(b, isFounder)
	}
	if w.model.InRounds {
		w.rounds.queue = append(w.rounds.queue, b.key)
	} else {
		w.schedule(b)
	}
	return b
}

// spawnChild is spawn for a child of the event's actor, in its target cell.
func (w *World) spawnChild(species uint8) *Bacterium {
	return w.spawn(species, w.last.Other.X, w.last.Other.Y, false)
}

// spawnFounder is spawn for a bacterium that has no parent.
func (w *World) spawnFounder(species uint8, x, y uint16) *Bacterium {
	b := w.spawn(species, x, y, true)
	b.founder = uint8(b.ID())
	return b
}

// remove takes b off the dish, and returns the tally in which to count the cause.
func (w *World) remove(b *Bacterium, c *cell) *tally.Tally {
	census := &w.history.species[b.Species]
	census.lose(w.now)
	if w.model.keepsMoments {
		w.countInMoments(b, -1)
	}
	w.leave(b, c)
	w.bacteria.remove(b)
	if w.chain != nil && w.hasManyStale() {
		w.dropStale()
	}
	return &census.Tally
}

// changeSpecies leaves a bacterium its ID, cell, store and traits. Its caller sees to its next event.
func (w *World) changeSpecies(b *Bacterium, c *cell, species uint8) {
	if species == b.Species {
		return
	}
	from, to := &w.history.species[b.Species], &w.history.species[species]
	from.lose(w.now)
	from.ChangedOut++
	to.gain(w.now)
	to.ChangedIn++
	if w.model.keepsMoments {
		w.countInMoments(b, -1)
	}
	if c.lanes == crowded {
		w.leaveCrowd(b, c)
		b.Species = species
		w.enter(b, c)
	} else {
		c.lanes = c.lanes.without(b)
		b.Species = species
		c.seat(b, b.position)
	}
	if w.model.columns > 0 {
		w.join(b)
	}
}

// join follows a bacterium's change of species, in a model that has rows.
func (w *World) join(b *Bacterium) {
	if w.model.keepsMoments {
		w.countInMoments(b, 1)
	}
	w.startTimers(b)
}

// atLimit leaves enough IDs for every fusion that is still possible.
func (w *World) atLimit() bool {
	return w.bacteria.alive >= w.model.MaxBacteria || w.bacteria.newestID >= lastID-uint64(w.model.MaxBacteria)
}
