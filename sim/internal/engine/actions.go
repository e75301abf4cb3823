package engine

// Kind is what an event attempts. The numbers are stored, so a new one goes at the end.
type Kind uint8

// The kinds of event.
const (
	Placement Kind = iota
	Move
	Reproduce
	Fuse
	Feed
	Kill
	Die
	Replenish
	Intervene
)

// Outcome is what came of an event. The numbers go into the digest, so a new one goes at the end.
type Outcome uint8

// The outcomes.
const (
	Placed Outcome = iota
	Moved
	Stayed
	CellFull
	NoPartner
	OverLimit
	HadChild
	Fused
	AteFood
	AtePrey
	AteStore
	Starved
	Died
	RefilledDish
	RefilledCell
	FoodFull
	Intervened
	Swapped
	Killed
	NoPrey
)

// Rule is something that each bacterium of a species attempts, on a clock of its own.
type Rule struct {
	Kind    Kind
	Place   Place
	Every   float64 // its mean time; +Inf for never
	Reach   int     // of a Box
	Swap    bool
	Partner bool
	Targets SpeciesSet // its mates or prey
	Into    uint8      // the species that it makes

	cutoff uint64 // see species
}

// begin notes b as it is before its event, and returns the rule that is due.
func (w *World) begin(b *Bacterium) *Rule {
	w.last.Actor = *b
	return &w.model.rules[b.nextRule]
}

// act applies the rule that has begun, and notes what came of it. A switch is
// faster here than a function in each rule.
func (w *World) act(b *Bacterium, r *Rule) {
	home := w.cellOf(b)
	target := home
	e := &w.last
	e.Kind = r.Kind
	e.Other.key = noKey
	e.Other.X, e.Other.Y = b.X, b.Y
	if r.Place != Here {
		e.Other.X, e.Other.Y = w.model.target(&e.Actor, r)
		target = w.cellOf(&e.Other)
	}
	switch r.Kind {
	case Move:
		e.Outcome = w.move(b, r, home, target)
	case Reproduce:
		e.Outcome = w.reproduce(b, r, home, target)
	case Fuse:
		e.Outcome = w.fuse(b, r, home, target)
	case Feed:
		e.Outcome = w.feed(b, r, home, target)
	case Kill:
		e.Outcome = w.kill(b, r, home, target)
	case Replenish: // under rounds timing, each bacterium may refill its own cell
		e.Outcome = w.refillCell(home)
	case Die:
		w.remove(b, home).Aged++
		e.Outcome = Died
	}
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
	switch {
	case w.isFull(target):
		return CellFull
	case r.Partner && !w.hasKin(b, home):
		return NoPartner
	case w.atLimit():
		w.ending = Overgrown
		return OverLimit
	}
	w.history.species[b.Species].Born++
	w.last.Other = *w.spawn(b.Species, w.last.Other.X, w.last.Other.Y)
	return HadChild
}

func (w *World) fuse(b *Bacterium, r *Rule, home, target *cell) Outcome {
	mate := w.chooseOccupant(target, r.Targets, b, home)
	if mate == nil {
		return NoPartner
	}
	w.last.Other = *mate
	made := &w.history.species[r.Into]
	lowest, emptiedAt := made.Min, made.EmptiedAt
	w.remove(b, home).Fused++
	w.remove(mate, target).Fused++
	w.spawn(r.Into, w.last.Actor.X, w.last.Actor.Y)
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
		w.last.Other = *prey
		w.remove(prey, target).Eaten++
		return AtePrey
	}
	if b.Store > 0 {
		b.Store--
		return AteStore
	}
	w.remove(b, home).Starved++
	return Starved
}

func (w *World) kill(b *Bacterium, r *Rule, home, target *cell) Outcome {
	prey := w.chooseOccupant(target, r.Targets, b, home)
	if prey == nil {
		return NoPrey
	}
	w.last.Other = *prey
	w.remove(prey, target).Killed++
	return Killed
}
