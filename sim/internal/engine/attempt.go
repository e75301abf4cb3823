package engine

import "petrilab/sim/internal/random"

// attempt is the event of a rule that is not usual.
func (w *World) attempt(b *Bacterium, r *Rule) {
	actor := b.key
	switch {
	case r.After != nil:
		w.ringTimer(b, r)
	case r.changesActor:
		w.perform(b, r)
		if b := w.bacteria.find(actor); b != nil {
			w.schedule(b)
		}
	default:
		w.schedule(b) // as in the inner loop, this is quicker before the action than after it
		w.perform(b, r)
	}
}

// perform does all of a rule, whatever set it off.
func (w *World) perform(b *Bacterium, r *Rule) {
	switch {
	case r.isPlain:
		w.act(b, r, w.cellOf(b))
		return
	case r.inSteps:
		w.actInSteps(b, r)
	default:
		w.try(b, r)
	}
	w.met.forget()
}

// try is [World.act] with all that the inner loop leaves out.
func (w *World) try(b *Bacterium, r *Rule) {
	e := &w.last
	e.Kind = r.Kind
	var target *cell
	outcome := goesAhead
	switch {
	case r.isLocal: // what follows is all that decide would do
		e.Other.key, e.Other.X, e.Other.Y = noKey, b.X, b.Y
		if target = w.cellOf(b); r.Chance != nil && !w.happens(r, r.Chance, b, target) {
			outcome = w.unlessFailed(TurnedDown)
		}
	case r.isPlanned:
		target, outcome = w.recall(r)
	default:
		target, outcome = w.decide(b, r)
	}
	switch {
	case outcome != goesAhead:
	case r.Kind == Alter && !r.asksOther:
		outcome = w.alter(b, r, target)
	default:
		outcome = w.carryOut(b, r, target)
	}
	e.Outcome = outcome
	r.Outcomes[outcome]++
}

// decide picks an action's target. Its verdict is goesAhead, or else the outcome.
func (w *World) decide(b *Bacterium, r *Rule) (target *cell, verdict Outcome) {
	target = w.aim(r)
	if target == nil && r.isBrood && r.Count > 1 && !r.Free && r.aim != steered { // each child has a target of its own
		target = &aWall
	}
	switch {
	case target == nil && r.aim == steered:
		return nil, w.unlessFailed(NoTarget)
	case target == nil && r.Free:
		return nil, CellFull
	case target == nil:
		return nil, Blocked
	case r.varies && !w.isDue(r, b, target):
		return nil, w.unlessFailed(Waited)
	case r.Chance != nil && !r.asksOther && !w.happens(r, r.Chance, b, target):
		return nil, w.unlessFailed(TurnedDown)
	}
	return target, goesAhead
}

func (w *World) carryOut(b *Bacterium, r *Rule, target *cell) Outcome {
	home := w.cellOf(b)
	switch {
	case r.picksSomeone:
		return w.actOn(b, w.chooseOccupant(target, r.Targets, b, home), r, target)
	case r.asksOther && !w.happens(r, r.Chance, b, target):
		return w.unlessFailed(TurnedDown)
	case r.isBrood:
		return w.bear(r, target)
	}
	switch r.Kind {
	case Alter:
		return w.alter(b, r, home)
	case Move:
		return w.move(b, r, home, target)
	case Reproduce:
		outcome := w.reproduce(b, r, home, target)
		if outcome == HadChild {
			w.meet(&w.last.Other)
		}
		return outcome
	case Feed:
		return w.feed(b, r, home, target)
	case Die:
		return w.die(b, home)
	case Become:
		return w.become(b, r, home)
	}
	return w.exchange(b, r, target)
}

// actOn is for an action that picks someone. other is nil if there was nobody to pick.
func (w *World) actOn(b, other *Bacterium, r *Rule, target *cell) Outcome {
	if other != nil {
		w.meet(other)
		if r.asksOther && !w.happens(r, r.Chance, b, target) {
			return w.unlessFailed(TurnedDown)
		}
	}
	switch {
	case r.Kind == Fuse:
		return w.fuse(b, other, r, w.cellOf(b), target)
	case r.Kind == Kill:
		return w.kill(other, target)
	case r.Kind == Convert:
		return w.convert(other, r, target)
	case r.Kind == Feed && other == nil:
		return w.goHungry(b, w.cellOf(b))
	case r.Kind == Feed:
		return w.eat(other, target)
	case other == nil:
		return NoPartner
	}
	w.last.Other = *other
	return Met
}

// aim picks the actor's target cell, and notes it in the event. It returns nil if something
// is in the way, or if the target must have room and none has.
func (w *World) aim(r *Rule) (target *cell) {
	e := &w.last
	e.Other.key = noKey
	e.Other.X, e.Other.Y = e.Actor.X, e.Actor.Y
	switch {
	case r.aim == steered:
		return w.steer(r)
	case r.Free:
		if x, y, found := w.freeCell(e.Actor.X, e.Actor.Y, r.Place, r.Reach); found {
			e.Other.X, e.Other.Y = x, y
			target = w.cellOf(&e.Other)
		}
	case r.aim == ownCell:
		return w.cellOf(&e.Other)
	case r.aim == bouncing:
		return w.bounce(r)
	case r.aim == withinWalls:
		target = w.aimWithinWalls(r)
	default:
		e.Other.X, e.Other.Y = w.model.target(&e.Actor, r)
		target = w.cellOf(&e.Other)
	}
	if w.model.asksOffset {
		w.noteOffset()
	}
	return target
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
	if value > 1 {
		w.failWith(r, AboveOne, chance, value)
	} else {
		w.failWith(r, NotANumber, chance, value)
	}
	return false
}

// unlessFailed gives the outcome of an attempt that did not happen.
func (w *World) unlessFailed(outcome Outcome) Outcome {
	if w.ending == Failed {
		return Faulted
	}
	return outcome
}

// actInSteps does a rule's action, and then each that follows, for as long as they succeed.
func (w *World) actInSteps(b *Bacterium, r *Rule) {
	first := b.key
	actor := first
	w.beginSteps(r.swaysCounts)
	for i, step := 0, r; ; i++ {
		w.try(b, step)
		w.endStep()
		if w.last.Outcome == Fused {
			actor = w.fusedInto
		}
		if i == len(r.Then) || !w.last.Outcome.Succeeded() || w.ending != Unfinished {
			break
		}
		b = w.bacteria.find(actor)
		step = &r.Then[i]
		w.last.Actor = *b
		w.last.Actor.targetSeed = w.random.Uint64()
	}
	if actor != first && r.becomes {
		if formed := w.bacteria.find(actor); formed != nil {
			w.redraw(formed) // its next event was drawn when it was formed
		}
	}
	w.endSteps()
}

// bear gives the actor its children. The first goes to a target that is picked already.
func (w *World) bear(r *Rule, target *cell) Outcome {
	e := &w.last
	if r.Partner && !w.hasKin(&e.Actor, w.cellOf(&e.Actor)) {
		return NoPartner
	}
	if r.Partner && w.model.asksOther && w.met.other == noKey {
		home := w.cellOf(&e.Actor)
		w.meet(w.chooseOccupant(home, 1<<e.Actor.Species, &e.Actor, home))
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
	if child.key != noKey {
		w.meet(&child)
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
	return w.spawnChild(species)
}
