package engine

import "petrilab/sim/internal/random"

// attempt is the event of a rule that is not usual.
func (w *World) attempt(b *Bacterium, r *Rule) {
	actor := b.key
	if !r.changesActor { // as in the inner loop, this is quicker before the action than after it
		w.schedule(b)
	}
	switch {
	case r.inSteps:
		w.actInSteps(b, r)
	case r.isPlain():
		w.act(b, r)
	default:
		w.try(b, r)
	}
	if !r.changesActor {
		return
	}
	if b := w.bacteria.find(actor); b != nil {
		w.schedule(b)
	}
}

// try is [World.act] with the keys that the inner loop leaves out.
func (w *World) try(b *Bacterium, r *Rule) {
	e := &w.last
	e.Kind = r.Kind
	target := w.aim(r)
	if target == nil && r.isBrood && r.Count > 1 && !r.Free { // each child has a target of its own
		target = &aWall
	}
	switch {
	case target == nil && r.Free:
		e.Outcome = CellFull
	case target == nil:
		e.Outcome = Blocked
	case r.Chance != nil && !w.happens(r, r.Chance, b, target):
		e.Outcome = w.turnedDown()
	case r.isBrood:
		e.Outcome = w.bear(r, target)
	case r.exchanges():
		e.Outcome = w.exchange(r)
	case r.Free:
		e.Outcome = w.move(b, r, w.cellOf(b), target)
	default:
		w.act(b, r) // it aims at the same cell, as the seed in the event's copy of the actor decides that
		return
	}
	r.Outcomes[e.Outcome]++
}

// aim picks the actor's target cell, and notes it in the event. It returns nil if something
// is in the way, or if the target must have room and none has.
func (w *World) aim(r *Rule) *cell {
	e := &w.last
	e.Other.key = noKey
	e.Other.X, e.Other.Y = e.Actor.X, e.Actor.Y
	switch {
	case r.Free:
		x, y, found := w.freeCell(e.Actor.X, e.Actor.Y, r.Place, r.Reach)
		if !found {
			return nil
		}
		e.Other.X, e.Other.Y = x, y
	case r.aim == withinWalls:
		return w.aimWithinWalls(r)
	case r.aim == openDish:
		e.Other.X, e.Other.Y = w.model.target(&e.Actor, r)
	}
	return w.cellOf(&e.Other)
}

// roundingError is how far above 1 a chance may be, and still count as 1.
const roundingError = 1e-9

// happens decides a chance of a rule. Turning attempts down in this way is
// thinning (Lewis and Shedler, 1979), and keeps the simulation exact.
func (w *World) happens(r *Rule, chance *Formula, actor *Bacterium, target *cell) bool {
	value := w.evaluate(chance, actor, target)
	if value <= 1+roundingError {
		return random.Unit(w.random.Uint64()) < value
	}
	r.FaultyChance, r.FaultyValue = chance, value
	if value > 1 {
		w.fail(r, AboveOne)
	} else {
		w.fail(r, NotANumber)
	}
	return false
}

// turnedDown is the outcome of an attempt that did not happen.
func (w *World) turnedDown() Outcome {
	if w.ending == Failed {
		return Faulted
	}
	return TurnedDown
}

// actInSteps does a rule's action, and then each that follows, for as long as they succeed.
func (w *World) actInSteps(b *Bacterium, r *Rule) {
	first := b.key
	actor := first
	w.beginSteps()
	for i, step := 0, r; ; i++ {
		w.try(b, step)
		w.endStep()
		if w.last.Outcome == Fused {
			actor = w.fusedInto
		}
		b = w.bacteria.find(actor)
		if i == len(r.Then) || !w.last.Outcome.Succeeded() || w.ending != Unfinished {
			break
		}
		step = &r.Then[i]
		w.last.Actor = *b
		w.last.Actor.targetSeed = w.random.Uint64()
	}
	if b != nil && actor != first && r.does(Become) {
		w.redraw(b) // its next event was drawn when it was formed
	}
	w.endSteps()
}

// bear gives the actor its children. The first goes to a target that is picked already.
func (w *World) bear(r *Rule, target *cell) Outcome {
	e := &w.last
	if r.Partner && !w.hasKin(&e.Actor, w.cellOf(&e.Actor)) {
		return NoPartner
	}
	w.workLeft -= int64(r.Count)
	var child Bacterium
	for i := 0; i < r.Count && (target != nil || !r.Free) && w.ending == Unfinished; i++ {
		if i > 0 {
			e.Actor.targetSeed = w.random.Uint64()
			target = w.aim(r)
		}
		if born := w.placeChild(r, target); born != nil {
			child = *born
			w.step.Count++
			w.step.Species |= 1 << child.Species
		}
	}
	switch {
	case w.ending == Failed:
		return Faulted
	case w.step.Count == 1:
		e.Other = child
		return HadChild
	case w.step.Count > 1 || r.Count == 0:
		return HadChildren
	case w.ending == Overgrown:
		return OverLimit
	}
	return CellFull
}

// placeChild returns nil if there is no room for one.
func (w *World) placeChild(r *Rule, target *cell) *Bacterium {
	if target == nil || target.isWall() {
		return nil
	}
	parent := w.bacteria.find(w.last.Actor.key)
	var displaced *Bacterium
	if w.isFull(target) {
		if !r.Replace {
			return nil
		}
		displaced = w.chooseOccupant(target, EverySpecies, parent, w.cellOf(parent))
		if displaced == nil {
			return nil
		}
	}
	species := r.Into
	if r.Mutation != nil && w.happens(r, r.Mutation, parent, target) {
		species = r.Mutant
	}
	if displaced != nil {
		w.step.Displaced++
		w.takeAway(displaced).Displaced++
	}
	if w.atLimit() {
		w.ending = Overgrown
		return nil
	}
	w.history.species[species].Born++
	return w.spawn(species, w.last.Other.X, w.last.Other.Y)
}
