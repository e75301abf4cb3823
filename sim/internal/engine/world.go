package engine

import (
	"math"
	"math/bits"
	"slices"

	"petrilab/gridops/util/memory"
	"petrilab/sim/internal/chain"
	"petrilab/sim/internal/random"
)

// Ending is why a run is over.
type Ending uint8

// The ways a run ends.
const (
	Unfinished Ending = iota
	Finished          // it reached its duration
	Extinct           // no bacterium is left
	Overgrown         // a birth would have passed the population limit
	Halted            // a rule of the dish stopped it
	Failed            // a rule has a [Fault]
)

// World is one run of a model. It is not safe for concurrent use.
type World struct {
	// OnEvent, if set, is called after each event.
	OnEvent func()

	model  Model
	random random.Source

	cells       []cell
	crowds      []crowd
	spareCrowds []int
	food        foodSupply
	bacteria    pool
	vacancies   vacancies

	placement *placement   // nil once the starting bacteria are placed
	chain     *chain.Chain // under events timing
	rounds    rounds       // under rounds timing
	cue       cue
	cascade   cascade // of the dish's rules
	rung      cascade // of the species' timers
	turns     turns

	workLeft    int64 // see AdvanceBriefly
	lastWanted  int64 // the number of the event after which the inner loop returns
	reportUpTo  int   // it reports an event that leaves no more than this many alive
	isUnwatched bool  // nothing looks at single events; see hurry.go

	now      float64
	events   int64
	last     Event
	lastTime float64 // now may have moved on since
	digest   uint64
	ending   Ending
	history  history

	isRecorded bool // see KeepRecord

	steps     steps
	step      Step // in hand
	fusedInto key  // the bacterium that the latest fusion made

	solution solution

	rows        []float64 // see traits.go
	moments     []moments // for each species, those of each column before the timers
	momentsUsed int       // since they were last summed afresh
	met         encounter
	envelope    envelope
	misuse      Misuse
	traitFault  *TraitFault

	spareKeys []key
	ahead     lookahead

	// These point into the model. Finding one by a byte takes no check and no multiplication.
	rules   [maxSpecies * maxRules]*Rule
	species [maxSpecies]*species
}

// Start sets the world to time 0, before its first bacterium is placed. It reuses the memory of any earlier run.
func (w *World) Start(m Model, seed int64) {
	entries, delay := m.startingLoad()
	*w = World{
		model:     m.copyOver(&w.model),
		steps:     steps{done: w.steps.done[:0]},
		random:    random.New(uint64(seed)),
		cells:     zeroed(w.cells, m.Cells()),
		food:      newFoodSupply(m.OpenCells(), m.FoodLimit, w.food.fillsAt),
		bacteria:  pool{slots: memory.Grow(w.bacteria.slots[:0], entries)},
		placement: &placement{later: m.placingOrder},
		chain:     w.chain,
		cue:       cue{after: never},
		history:   newHistory(&m),
		solution:  newSolution(m.medium, w.solution, m.medium == w.model.medium),
		rows:      memory.Grow(w.rows[:0], entries*m.columns),
		turns:     turns{waiting: w.turns.waiting[:0], plans: plans{all: w.turns.plans.all[:0]}},
		envelope:  newEnvelope(&m),
	}
	w.indexModel()
	if m.keepsMoments {
		w.moments = make([]moments, len(m.species)*m.firstTimer)
	}
	if m.signals != nil && !m.hasVaryingRates { // whose bounds must be kept after each event
		w.turns.scripts = w.model.writeScripts()
	}
	w.buildWalls()
	w.beginNextSpecies()
	if !m.InRounds {
		if w.chain == nil {
			w.chain = chain.New(entries, delay)
		}
		w.chain.Reset(entries, delay)
		for i := range m.dishRules {
			w.scheduleClock(i)
		}
	}
	if w.placement == nil {
		w.startDishTimers()
		w.report()
	}
}

func (w *World) indexModel() {
	for i := range w.model.rules {
		w.rules[i] = &w.model.rules[i]
	}
	for i := range w.model.species {
		w.species[i] = &w.model.species[i]
	}
}

// zeroed returns n zero values, in old's memory if that has the size.
func zeroed[T any](old []T, n int) []T {
	if len(old) != n {
		return memory.Make[T](n)
	}
	clear(old)
	return old
}

// Geometry returns the shape of the dish.
func (w *World) Geometry() *Geometry { return &w.model.Geometry }

// OpenCells returns how many cells are not walls.
func (w *World) OpenCells() int { return w.model.OpenCells() }

// Time returns the simulated time.
func (w *World) Time() float64 { return w.now }

// Events returns how many events have happened.
func (w *World) Events() int64 { return w.events }

// Ending says why the run is over, or is [Unfinished].
func (w *World) Ending() Ending { return w.ending }

// Digest identifies the events so far. It needs [World.KeepRecord].
func (w *World) Digest() uint64 { return random.Mix(w.digest) }

// Placing reports whether starting bacteria are still to be placed.
func (w *World) Placing() bool { return w.placement != nil }

// Advance processes the events up to and including time until, but no more
// than maxEvents of them. It reports whether it got there or the run ended.
// How a run is cut into calls makes no difference to it.
func (w *World) Advance(until float64, maxEvents int64) bool {
	w.workLeft = math.MaxInt64
	return w.advance(until, maxEvents)
}

// AdvanceBriefly is like [World.Advance], but also returns early after events
// that took much work, such as those that go through the whole dish.
func (w *World) AdvanceBriefly(until float64, maxEvents int64) bool {
	const fewMilliseconds = 1 << 16
	w.workLeft = fewMilliseconds
	return w.advance(until, maxEvents)
}

func (w *World) advance(until float64, maxEvents int64) bool {
	if until > w.model.Duration {
		until = w.model.Duration
	}
	for w.ending == Unfinished {
		switch {
		case w.placement != nil || w.model.InRounds || w.isTired():
		case !w.turns.areOn:
			maxEvents -= w.followChain(min(until, math.Nextafter(w.solution.nextStep, 0)), maxEvents)
		case w.now <= until:
			maxEvents -= w.followTurns(maxEvents)
		}
		switch next := w.NextTime(); {
		case w.ending != Unfinished:
		case w.solution.nextStep <= min(next, until):
			if w.isTired() || maxEvents <= 0 && next < until {
				return false
			}
			w.diffuse()
		case next > until:
			if until > w.now {
				w.setTime(until)
			}
			if until == w.model.Duration {
				w.ending = Finished
			}
			return true
		case maxEvents <= 0 || w.isTired():
			return false
		case w.placement != nil || w.model.InRounds || w.events == w.cue.after:
			w.setTime(next)
			w.processOffChain()
			maxEvents--
		}
	}
	return true
}

func (w *World) setTime(time float64) {
	w.now = time
	if time > w.history.bucketEnd {
		w.closeBuckets()
	}
}

// NextTime returns when the next event is due. It draws nothing.
func (w *World) NextTime() float64 {
	switch {
	case w.placement != nil:
		return 0
	case w.events == w.cue.after:
		return w.cue.time
	case w.model.InRounds:
		return w.rounds.time
	case w.turns.areOn:
		return w.now
	}
	for {
		entry, err := w.chain.Next()
		if err != nil {
			return math.Inf(1)
		}
		if !w.isStale(entry) {
			return entry.Time
		}
		_ = w.chain.DeleteFirst() // this cannot fail
	}
}

// processOffChain processes a placement, a change by hand or a turn.
func (w *World) processOffChain() {
	switch {
	case w.placement != nil:
		w.placeNext()
	case w.events == w.cue.after:
		w.makeCuedChange()
	default:
		b := w.bacteria.find(w.rounds.actor)
		w.last.Actor = *b
		w.act(b, w.rules[b.nextRule], w.cellOf(b))
		w.findNextInRound()
	}
	w.conclude()
	if w.bacteria.alive == 0 || w.OnEvent != nil || w.model.conditional != nil || w.model.hasVaryingRates {
		w.report()
	}
}

// conclude counts the event in hand. It is small enough to inline.
func (w *World) conclude() {
	w.events++
	if w.isRecorded {
		w.lastTime = w.now
		w.digest = bits.RotateLeft64(w.digest^math.Float64bits(w.now), 29)*digestFactor + w.last.fingerprint()
	}
}

const digestFactor = 0x9e3779b97f4a7c15

// report does what few events need.
func (w *World) report() {
	if w.placement == nil && w.ending == Unfinished {
		if w.model.hasVaryingRates {
			w.keepBounds()
		}
		if !w.turns.areOn {
			w.checkConditions()
		}
	}
	if w.bacteria.alive == 0 && w.ending == Unfinished && w.events != w.cue.after && !w.goesOnEmpty() {
		w.ending = Extinct
	}
	if w.OnEvent != nil {
		w.OnEvent()
	}
}

// Clone returns a world with the same past and future. It has no OnEvent, and no change is cued in it.
func (w *World) Clone() World {
	c := *w
	c.OnEvent = nil
	c.cue = cue{after: never}
	c.model = w.model.copyOver(&Model{})
	c.indexModel()
	c.steps.done = slices.Clone(w.steps.done)
	c.steps.gone = nil
	c.spareKeys = nil
	c.cells = memory.Clone(w.cells)
	c.crowds = cloneEach(w.crowds, crowd.clone)
	c.spareCrowds = slices.Clone(w.spareCrowds)
	c.food.fillsAt = slices.Clone(w.food.fillsAt)
	c.bacteria.slots = memory.Clone(w.bacteria.slots)
	c.vacancies = w.vacancies.clone()
	c.rounds.queue = slices.Clone(w.rounds.queue)
	c.history = w.history.clone()
	c.solution = w.solution.clone()
	c.rows = memory.Clone(w.rows)
	c.moments = slices.Clone(w.moments)
	c.turns = w.turns.clone()
	if w.placement != nil {
		c.placement = new(*w.placement)
		c.placement.open = slices.Clone(w.placement.open)
	}
	if w.chain != nil {
		c.chain = w.chain.Clone()
	}
	return c
}

func cloneEach[T any](items []T, clone func(T) T) []T {
	clones := make([]T, len(items))
	for i, item := range items {
		clones[i] = clone(item)
	}
	return clones
}

// Bytes estimates the memory that a [World.Clone] would take.
func (w *World) Bytes() int {
	const chainBytes, perList, perRefill, perRule = 128 << 10, 48, 4, 512
	return chainBytes +
		perRule*len(w.model.rules) +
		bytesPerCell*len(w.cells) +
		bytesPerBacterium*len(w.bacteria.slots) +
		perList*len(w.model.species)*len(w.crowds) +
		perRefill*len(w.food.fillsAt) +
		8*len(w.rows) +
		w.turns.bytes() +
		w.vacancies.bytes() +
		w.model.medium.bytes()
}
