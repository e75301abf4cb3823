package engine

// act applies a rule to the event's actor, and notes what came of it. A switch is
// faster here than a function in each rule.
func (w *World) act(b *Bacterium, r *Rule, home *cell) {
	target := home
	e := &w.last
	e.Kind = r.Kind
	e.Other.key = noKey
	e.Other.X, e.Other.Y = b.X, b.Y
	switch r.aim {
	case openDish:
		e.Other.X, e.Other.Y = w.model.target(&e.Actor, r)
		target = w.cellOf(&e.Other)
	case withinWalls:
		if target = w.aimWithinWalls(r); target == nil {
			e.Outcome = Blocked
			r.Outcomes[Blocked]++
			return
		}
	}
	var outcome Outcome
	switch r.Kind {
	case Move:
		outcome = w.move(b, r, home, target)
	case Reproduce:
		outcome = w.reproduce(b, r, home, target)
	case Fuse:
		outcome = w.fuse(b, w.chooseOccupant(target, r.Targets, b, home), r, home, target)
	case Feed:
		outcome = w.feed(b, r, home, target)
	case Kill:
		outcome = w.kill(w.chooseOccupant(target, r.Targets, b, home), target)
	case Replenish: // under rounds timing, each bacterium may refill its own cell
		outcome = w.refillCell(home)
	case Die:
		outcome = w.die(b, home)
	case Become:
		outcome = w.become(b, r, home)
	case Convert:
		outcome = w.convert(w.chooseOccupant(target, r.Targets, b, home), r, target)
	}
	e.Outcome = outcome
	r.Outcomes[outcome]++
}

func (w *World) move(b *Bacterium, r *Rule, home, target *cell) Outcome {
	x, y := w.last.Other.X, w.last.Other.Y
	outcome := Moved
	switch {
	case target == home:
		return Stayed
	case !w.isFull(target):
		w.leave(b, home)
	case r.Swap:
		other := w.chooseOccupant(target, EverySpecies, b, home)
		w.last.Other = *other
		outcome = Swapped
		w.leave(b, home)
		w.leave(other, target)
		other.X, other.Y = b.X, b.Y
		w.enter(other, home)
	default:
		return CellFull
	}
	b.X, b.Y = x, y
	w.enter(b, target)
	return outcome
}

func (w *World) reproduce(b *Bacterium, r *Rule, home, target *cell) Outcome {
	// The processor can predict neither obstacle, so one branch serves for both.
	full, alone := w.isFull(target), false
	if r.Partner {
		alone = !w.hasKin(b, home)
	}
	if bit(full)|bit(alone) != 0 {
		return [2]Outcome{NoPartner, CellFull}[bit(full)]
	}
	if w.atLimit() {
		w.ending = Overgrown
		return OverLimit
	}
	w.history.species[b.Species].Born++
	w.last.Other = *w.spawnChild(b.Species)
	return HadChild
}

// bit is 1 for true and 0 for false. It compiles to no branch.
func bit(condition bool) uint8 {
	if condition {
		return 1
	}
	return 0
}

func (w *World) die(b *Bacterium, home *cell) Outcome {
	w.remove(b, home).Aged++
	return Died
}

func (w *World) become(b *Bacterium, r *Rule, home *cell) Outcome {
	w.changeSpecies(b, home, r.Into)
	w.last.Made = r.Into
	return Became
}

func (w *World) fuse(b, mate *Bacterium, r *Rule, home, target *cell) Outcome {
	if mate == nil {
		return NoPartner
	}
	w.last.Other = *mate
	made := &w.history.species[r.Into]
	lowest, emptiedAt := made.Min, made.EmptiedAt
	w.remove(b, home).Fused++
	w.remove(mate, target).Fused++
	w.fusedInto = w.spawn(r.Into, w.last.Actor.X, w.last.Actor.Y, false).key
	// If they were of the species that they become, its count dipped only within the event.
	made.Min = min(lowest, made.Count)
	made.EmptiedAt = emptiedAt
	made.Formed++
	w.last.Made = r.Into
	return Fused
}

func (w *World) feed(b *Bacterium, r *Rule, home, target *cell) Outcome {
	if r.Targets == 0 {
		if w.food.add(&target.food, -1) {
			return AteFood
		}
	} else if prey := w.chooseOccupant(target, r.Targets, b, home); prey != nil {
		return w.eat(prey, target)
	}
	return w.goHungry(b, home)
}

func (w *World) eat(prey *Bacterium, target *cell) Outcome {
	w.last.Other = *prey
	w.remove(prey, target).Eaten++
	return AtePrey
}

func (w *World) goHungry(b *Bacterium, home *cell) Outcome {
	if b.Store > 0 {
		b.Store--
		return AteStore
	}
	w.remove(b, home).Starved++
	return Starved
}

func (w *World) kill(prey *Bacterium, target *cell) Outcome {
	if prey == nil {
		return NoPrey
	}
	w.last.Other = *prey
	w.remove(prey, target).Killed++
	return Killed
}

func (w *World) convert(prey *Bacterium, r *Rule, target *cell) Outcome {
	if prey == nil {
		return NoPrey
	}
	w.last.Other = *prey
	w.last.Made = r.Into
	if w.ahead.atFronts {
		w.fetchAround(prey, r)
	}
	before := prey.Species
	w.changeSpecies(prey, target, r.Into)
	if before != r.Into || w.model.species[before].clocks != someTimers { // or its timer would get a second entry
		w.followChange(prey, before)
	}
	return Converted
}
