package sim

import (
	"fmt"
	"math"
	"math/bits"

	"petrilab/gridops/memory"
	"petrilab/sim/internal/chain"
	"petrilab/sim/internal/random"
)

// EngineVersion changes whenever a scenario and seed would give another run.
const EngineVersion = 1

// World is one run of a scenario. It is not safe for concurrent use.
type World struct {
	scenario Scenario
	model    model
	random   random.Source

	cells       []cell
	crowds      []crowd
	spareCrowds []int
	pantry      pantry
	bacteria    pool
	maxBacteria int

	placement *placement   // nil once the starting bacteria are placed
	chain     *chain.Chain // under events timing
	rounds    rounds       // under rounds timing

	now      float64
	events   int64
	last     happening
	lastTime float64 // now may have moved on since
	digest   uint64
	ending   Ending
	history  history

	script  script
	logs    []*Log
	fetched uint64 // gives prefetch's reads a use, or the compiler would drop them
}

// NewWorld returns a run at time 0, before its first bacterium is placed.
// A scenario without a seed is given a random one, which the run's [Record] keeps.
func NewWorld(s Scenario) (*World, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	seed, ok := s.Seed()
	if !ok {
		seed = RandomSeed()
	}
	w := &World{scenario: s.WithSeed(seed), model: compile(s)}
	w.start(seed)
	w.history.keepSeries()
	return w, nil
}

// start sets the world to time 0, in the memory of any earlier run.
func (w *World) start(seed int64) {
	m, cells := &w.model, w.model.side*w.model.side
	entries, delay := m.startingLoad()
	*w = World{
		scenario:    w.scenario,
		model:       w.model,
		random:      random.New(uint64(seed)),
		cells:       zeroed(w.cells, cells),
		pantry:      newPantry(cells, m.foodLimit, w.pantry.fillsAt),
		bacteria:    pool{slots: memory.Grow(w.bacteria.slots[:0], entries)},
		maxBacteria: maxBacteria,
		placement:   newPlacement(m),
		chain:       w.chain,
		history:     newHistory(m),
		script:      script{dueAfter: never},
	}
	if !m.inRounds {
		if w.chain == nil {
			w.chain = chain.New(entries, delay)
		}
		w.chain.Reset(entries, delay)
		w.scheduleRefill()
	}
	if w.placement == nil {
		w.ending = Extinct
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

// Time returns the simulated time.
func (w *World) Time() float64 { return w.now }

// Events returns how many events have happened.
func (w *World) Events() int64 { return w.events }

// Ending says why the run is over, or is [Unfinished].
func (w *World) Ending() Ending { return w.ending }

// Digest identifies the events so far: equal digests mean the same run.
func (w *World) Digest() string { return fmt.Sprintf("%016x", random.Mix(w.digest)) }

// Placing reports whether starting bacteria are still to be placed.
func (w *World) Placing() bool { return w.placement != nil }

// Advance processes the events up to and including time until, but no more
// than maxEvents of them. It reports whether it got there or the run ended.
// How a run is cut into calls makes no difference to it.
func (w *World) Advance(until float64, maxEvents int64) bool {
	if until > w.model.duration {
		until = w.model.duration
	}
	for w.ending == Unfinished {
		if w.placement == nil && !w.model.inRounds {
			maxEvents -= w.followChain(until, maxEvents)
		}
		switch next := w.nextTime(); {
		case w.ending != Unfinished:
		case next > until:
			if until > w.now {
				w.setClock(until)
			}
			if until == w.model.duration {
				w.ending = Finished
			}
			return true
		case maxEvents <= 0:
			return false
		default:
			w.setClock(next)
			w.processOffChain()
			maxEvents--
		}
	}
	return true
}

// Step processes the next event. It returns false if the run ended instead.
func (w *World) Step() (Event, bool) {
	before := w.events
	w.Advance(w.nextTime(), 1)
	if w.events == before {
		return Event{}, false
	}
	return w.LastEvent(), true
}

func (w *World) setClock(time float64) {
	w.now = time
	if time > w.history.bucketEnd {
		w.history.closeBucketsBefore(time, w.pantry.total)
	}
}

// nextTime returns when the next event is due. It draws nothing.
func (w *World) nextTime() float64 {
	switch {
	case w.placement != nil:
		return 0
	case w.events == w.script.dueAfter:
		return w.script.next().Time
	case w.model.inRounds:
		return w.rounds.time
	}
	for {
		entry, err := w.chain.Next()
		if err != nil {
			return math.Inf(1)
		}
		if entry.Key == dishKey || w.bacteria.find(entry.Key) != nil {
			return entry.Time
		}
		_ = w.chain.DeleteFirst() // its bacterium has died; this cannot fail
	}
}

// processOffChain processes a placement, an intervention or a turn.
func (w *World) processOffChain() {
	switch {
	case w.placement != nil:
		w.placeNext()
	case w.events == w.script.dueAfter:
		w.interveneAsScripted()
	default:
		b := w.bacteria.find(w.rounds.actor)
		w.act(b, w.begin(b))
		w.findNextInRound()
	}
	w.conclude()
	w.report()
}

// conclude counts the event in hand. It is small enough to inline.
func (w *World) conclude() {
	w.events++
	w.lastTime = w.now
	w.digest = bits.RotateLeft64(w.digest^math.Float64bits(w.now), 29)*0x9e3779b97f4a7c15 + w.last.fingerprint()
}

// report does what few events need.
func (w *World) report() {
	if w.bacteria.alive == 0 && w.events != w.script.dueAfter {
		w.ending = Extinct
	}
	for _, log := range w.logs {
		log.consider(w)
	}
}
