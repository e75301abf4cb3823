package engine

import (
	"iter"
	"math"
)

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
	Alter  // a trait
	Meet
	Send // a signal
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
	Altered
	AlteredOther
	NoOther // it has died
	Met
	Sent
	NoTarget // no cell was in reach, or had any weight
	Waited   // its clock rang at the bound on its rate, and the rate was lower

	outcomeCount // this stays last

	goesAhead = outcomeCount // a verdict, and no outcome
)

// Succeeded reports whether the action was carried out, so that the next of its rule may follow.
func (o Outcome) Succeeded() bool {
	switch o {
	case Stayed, CellFull, NoPartner, OverLimit, AteStore, Starved, FoodFull, NoPrey, TurnedDown, Faulted, Blocked, TooLittle,
		NoOther, NoTarget, Waited:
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
	Trait     uint8      // that it alters
	OfOther   bool       // the trait is the other's
	Adds      bool       // its value is added to the trait
	Signal    uint8      // that it sends, or is on
	Label     Label

	cellmates lanes // in each lane, the species of which it needs one in its own cell; or 0
	tooMany   int   // with this many there, it has no room

	aim           aim
	usual         bool    // the inner loop can do it without [World.attempt]
	roams         bool    // it is a move that no wall or edge can bar
	isPlain       bool    // [World.act] can do all of it
	inSteps       bool    // it can change several counts, or one count several times
	isBrood       bool    // it reproduces, and not as one plain copy of the parent
	becomes       bool    // or an action that follows it does
	picksSomeone  bool    // it acts on an occupant of its target cell
	mayEndActor   bool    // it may die, starve or fuse
	movesNextDoor bool    // it is a plain move on a signal, to a neighbour that nothing can bar
	nextInTurn    int     // the rule that follows it on its signal, or noRule
	changesActor  bool    // so its next event can be drawn only afterwards
	swaysCounts   bool    // it can take a count both up and down
	isLocal       bool    // it acts in its own cell, and only a chance can stop it
	isPlanned     bool    // it is on a signal that is taken together
	asksOther     bool    // its chance does, so that is decided last
	varies        bool    // its rate depends on the state
	drawsDelays   bool    // they are random
	timer         uint8   // its place among those of its species
	bound         float64 // on a rate that varies
	every         float64 // its mean time now; +Inf for never
	Reach         int     // of a Box
	Count         int     // of children, or of those that the dish adds
	Chance        *Formula
	gate          *Formula // takes the place of the Chance of a local rule on a signal, so that a turn can ask it first
	Mutation      *Formula // the chance that a child is a Mutant
	Best, Weight  *Formula // one may score the cells of its place, in place of a uniform choice
	Then          []Rule   // the actions that follow it, which have no clock and no Then

	// A rule has one of these clocks.
	MeanTime, Rate *Formula
	After, Repeat  *Formula   // a timer; After may also delay a When
	IsOnSignal     bool       // for a species alone
	Timetable      *Timetable // for the dish alone
	When           *Formula   // for the dish alone

	Value       *Formula // the share that the dish removes, the value for a parameter or trait, or the amount of a substance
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
	// If a formula was at fault, these say which, and what it came to.
	Faulty      *Formula
	FaultyValue float64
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
	BadTrait
	BadDelay
	BadScore      // of a cell
	BadRate       // one that varies was negative, or no number
	Unbounded     // it could be too high
	EndlessTimers // they set each other off at one instant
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
	case r.varies: // see rates.go
		return true
	case r.Rate != nil:
		rate := r.Rate.Value(parameters)
		r.every = 1 / math.Abs(rate) // −0 is never, too
		return rate >= 0 && rate <= MostRate
	}
	r.every = math.Inf(1)
	return true
}

// classify notes which of the slower paths a species' rule needs, if any.
func (r *Rule) classify(species uint8, m *Model) {
	r.isBrood = r.Kind == Reproduce &&
		(r.Count != 1 || r.Into != species || r.Mutation != nil || r.Replace || r.Free || m.asksOther)
	r.inSteps = r.isBrood || len(r.Then) > 0
	r.becomes = r.does(Become)
	r.mayEndActor = r.does(Die) || r.does(Feed) || r.does(Fuse)
	r.changesActor = r.becomes || r.does(Die)
	counting := 0
	for i, action := 0, r; ; i++ {
		action.chooseAim(m)
		action.isPlanned = r.IsOnSignal && m.signals[r.Signal].together
		action.picksSomeone = action.Targets != 0 // which only its mates or prey are
		action.asksOther = action.Chance.Uses(OpOther)
		action.isLocal = action.aim == ownCell && !action.Free && !action.varies && !action.isPlanned && !action.asksOther
		if action.changesCounts() {
			counting++
		}
		if i == len(r.Then) {
			break
		}
		action = &r.Then[i]
		action.isBrood = action.Kind == Reproduce
		r.swaysCounts = r.swaysCounts || action.Replace
	}
	r.swaysCounts = (r.swaysCounts || r.Replace || counting > 1) && !r.IsOnSignal
	if r.IsOnSignal && r.isLocal {
		r.gate, r.Chance = r.Chance, nil
	}
	r.isPlain = !r.inSteps && r.needsOnlyAct() && !m.asksOther && !m.asksOffset
	r.movesNextDoor = r.IsOnSignal && r.isPlain && r.Kind == Move && r.aim == openDish && (r.Place == Four || r.Place == Eight)
	r.usual = r.isPlain && r.Kind != Become && r.After == nil
	r.roams = r.Kind == Move && r.aim == openDish
	r.noteCellmates(species, m.Capacity)
}

// noteCellmates is for [Rule.isInVain].
func (r *Rule) noteCellmates(species uint8, capacity int) {
	r.tooMany = math.MaxInt
	switch {
	case r.aim != ownCell:
	case r.Kind == Fuse || r.Kind == Kill || r.Kind == Convert:
		r.cellmates = r.Targets.inEachLane()
	case r.Kind == Reproduce && r.Partner:
		r.cellmates = eachLane << species
		if capacity <= places { // or the lanes cannot tell
			r.tooMany = capacity
		}
	}
}

func (r *Rule) changesCounts() bool {
	return r.Kind != Move && r.Kind != Alter && r.Kind != Meet && !r.exchanges()
}

// aim is how a rule finds its target cell.
type aim uint8

const (
	ownCell  aim = iota
	openDish     // nothing can be in the way
	withinWalls
	bouncing
	steered
)

func (r *Rule) chooseAim(m *Model) {
	switch {
	case r.Place == Here:
		r.aim = ownCell
	case r.score() != nil:
		r.aim = steered
	case m.Mirrors && r.Kind == Move && r.Place != Anywhere:
		r.aim = bouncing
	case m.hasBounds():
		r.aim = withinWalls
	default:
		r.aim = openDish
	}
}

func (r *Rule) needsOnlyAct() bool {
	isKnownKind := !r.exchanges() && r.Kind != Alter && r.Kind != Meet
	return isKnownKind && r.Chance == nil && !r.Free && !r.varies && !r.isPlanned && r.aim <= withinWalls
}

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
func (w *World) fail(r *Rule, fault Fault) Outcome { return w.failWith(r, fault, nil, 0) }

// failWith also notes what one of the rule's formulas came to. Only the first fault of a run counts.
func (w *World) failWith(r *Rule, fault Fault, faulty *Formula, value float64) Outcome {
	if w.ending != Failed {
		r.Fault, r.Faulty, r.FaultyValue = fault, faulty, value
		w.ending = Failed
	}
	return Faulted
}

// Rules yields each rule and each action that follows one: those of the species, and then those of the dish.
func (w *World) Rules(yield func(*Rule) bool) {
	actionsOf(w.model.rules, w.model.dishRules)(yield)
}

func actionsOf(lists ...[]Rule) iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		for _, rules := range lists {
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
}
