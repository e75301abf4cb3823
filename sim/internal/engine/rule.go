package engine

import "math"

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
	Become
	Convert
	Add
	Remove
	Set
	Stop
	Release
	Consume
	Supply // the dish's Release
	React  // only a flask does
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
	Became
	Converted
	TurnedDown
	HadChildren // any number but one
	Arrived
	Departed
	ParameterSet
	Stopped
	Faulted
	Blocked   // by a wall or a closed edge
	Exchanged // it released or consumed
	TooLittle // of a substance

	outcomeCount // this stays last
)

// Succeeded reports whether the action was carried out, so that the next of its rule may follow.
func (o Outcome) Succeeded() bool {
	switch o {
	case Stayed, CellFull, NoPartner, OverLimit, AteStore, Starved, FoodFull, NoPrey, TurnedDown, Faulted, Blocked, TooLittle:
		return false
	}
	return true
}

// Rule is something that each bacterium of a species, or the dish, attempts on a clock of its own.
// Each world has its own copy, in which it keeps count.
type Rule struct {
	Kind      Kind
	Place     Place
	Swap      bool
	Partner   bool
	Free      bool       // its target is one that has room
	Replace   bool       // its child displaces another from a full cell
	Targets   SpeciesSet // its mates or prey, or those that the dish adds or removes
	Into      uint8      // the species that it makes
	Mutant    uint8      // what a child may be instead
	Substance uint8      // that it releases or consumes
	Label     Label

	aim          aim
	usual        bool    // the inner loop can do it without [World.attempt]
	inSteps      bool    // it can change several counts, or one count several times
	isBrood      bool    // it reproduces, and not as one plain copy of the parent
	changesActor bool    // so its next event can be drawn only afterwards
	every        float64 // its mean time now; +Inf for never
	Reach        int     // of a Box
	Count        int     // of children, or of those that the dish adds
	Chance       *Formula
	Mutation     *Formula // the chance that a child is a Mutant
	Then         []Rule   // the actions that follow it, which have no clock and no Then

	// A rule has one of these four clocks, and the last two are for the dish alone.
	MeanTime, Rate *Formula
	Timetable      *Timetable
	When           *Formula

	Value       *Formula // the share that the dish removes, the value that it sets, or the amount of a substance
	Parameter   int      // that it sets
	Allows      func(value float64) bool
	Region      *Formula // where the dish adds or removes, or nil for everywhere
	regionCells []uint32

	dishClock
	Account
}

// Timetable says at which times a rule of the dish acts.
type Timetable struct {
	At     float64
	Repeat float64 // +Inf for once only
}

// Label is a rule's place in its model. The engine only hands it back.
type Label struct{ Species, Rule, Step uint8 }

// Account is what has come of a rule so far.
type Account struct {
	Outcomes [outcomeCount]int64
	Fault    Fault
	// If a chance was at fault, these say which, and what it came to.
	FaultyChance *Formula
	FaultyValue  float64
}

// Fault is a mistake in a model that shows only as it runs, and ends the run.
type Fault uint8

// The faults.
const (
	NoFault    Fault = iota
	NotANumber       // a chance or condition
	BadClock         // a rate or mean time went out of range when a parameter was set
	BadValue         // a share, an amount, or the value for a parameter
	Endless          // rules of the dish set each other off
	AboveOne         // a chance
)

// The fastest that a clock may run.
const (
	LeastMeanTime = 1e-6
	MostRate      = 1e6
)

// setClock works out the rule's mean time, and reports whether that is in range.
func (r *Rule) setClock(parameters []float64) (ok bool) {
	switch {
	case r.MeanTime != nil:
		r.every = r.MeanTime.Value(parameters)
		return r.Kind == Replenish || r.every >= LeastMeanTime // one clock may stand for every cell's
	case r.Rate != nil:
		rate := r.Rate.Value(parameters)
		r.every = 1 / math.Abs(rate) // −0 is never, too
		return rate >= 0 && rate <= MostRate
	}
	r.every = math.Inf(1)
	return true
}

// classify notes which of the slower paths the rule needs, if any. It belongs to a species, or follows one that does.
func (r *Rule) classify(species uint8, hasBounds bool) {
	r.chooseAim(hasBounds)
	r.isBrood = r.Kind == Reproduce &&
		(r.Count != 1 || r.Into != species || r.Mutation != nil || r.Replace || r.Free)
	r.inSteps = r.isBrood || len(r.Then) > 0
	r.usual = !r.inSteps && r.isPlain() && r.Kind != Become
	r.changesActor = r.does(Become) || r.does(Die)
	for i := range r.Then {
		r.Then[i].isBrood = r.Then[i].Kind == Reproduce
		r.Then[i].chooseAim(hasBounds)
	}
}

// aim is how a rule finds its target cell.
type aim uint8

const (
	ownCell  aim = iota
	openDish     // nothing can be in the way
	withinWalls
)

func (r *Rule) chooseAim(hasBounds bool) {
	switch {
	case r.Place == Here:
		r.aim = ownCell
	case hasBounds:
		r.aim = withinWalls
	default:
		r.aim = openDish
	}
}

// isPlain reports whether [World.act] can do the rule's own action by itself.
func (r *Rule) isPlain() bool { return r.Chance == nil && !r.Free && !r.isBrood && !r.exchanges() }

func (r *Rule) exchanges() bool { return r.Kind == Release || r.Kind == Consume }

// does reports whether the rule, or an action that follows it, is of a kind.
func (r *Rule) does(kind Kind) bool {
	for i := range r.Then {
		if r.Then[i].Kind == kind {
			return true
		}
	}
	return r.Kind == kind
}

// fail ends the run.
func (w *World) fail(r *Rule, fault Fault) Outcome {
	r.Fault = fault
	w.ending = Failed
	return Faulted
}

// Rules yields each rule and each action that follows one: those of the species, and then those of the dish.
func (w *World) Rules(yield func(*Rule) bool) {
	for _, rules := range [][]Rule{w.model.rules, w.model.dishRules} {
		for i := range rules {
			if !yield(&rules[i]) {
				return
			}
			for j := range rules[i].Then {
				if !yield(&rules[i].Then[j]) {
					return
				}
			}
		}
	}
}
