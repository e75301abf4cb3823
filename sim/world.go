package sim

import (
	"fmt"
	"math"
	"math/bits"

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

	script script
	logs   []*Log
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
	*w = World{
		scenario:    w.scenario,
		model:       w.model,
		random:      random.New(uint64(seed)),
		cells:       zeroed(w.cells, cells),
		pantry:      newPantry(cells, m.foodLimit, w.pantry.fillsAt),
		bacteria:    pool{pages: w.bacteria.pages},
		maxBacteria: maxBacteria,
		placement:   newPlacement(m),
		chain:       w.chain,
		history:     newHistory(m),
		script:      script{dueAfter: never},
	}
	if !m.inRounds {
		if w.chain == nil {
			w.chain = chain.New(m.startingLoad())
		}
		w.chain.Clear()
		w.scheduleRefill()
	}
	if w.placement == nil {
		w.ending = Extinct
	}
}

// zeroed returns n zero values, in old's memory if that has the size.
func zeroed[T any](old []T, n int) []T {
	if len(old) != n {
		return make([]T, n)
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
	for ; w.ending == Unfinished; maxEvents-- {
		next, who := w.peek()
		if next <= until {
			if maxEvents <= 0 {
				return false
			}
			w.setClock(next)
			w.process(who)
			continue
		}
		if until > w.now {
			w.setClock(until)
		}
		if until == w.model.duration {
			w.ending = Finished
		}
		break
	}
	return true
}

// Step processes the next event. It returns false if the run ended instead.
func (w *World) Step() (Event, bool) {
	before := w.events
	next, _ := w.peek()
	w.Advance(next, 1)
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

// peek returns when the next event is due and whose it is. It draws nothing.
func (w *World) peek() (time float64, who *bacterium) {
	switch {
	case w.placement != nil:
		return 0, nil
	case w.events == w.script.dueAfter:
		return w.script.next().Time, nil
	case w.model.inRounds:
		return w.rounds.time, w.bacteria.find(w.rounds.actor)
	}
	for {
		entry, err := w.chain.Next()
		if err != nil {
			return math.Inf(1), nil
		}
		if entry.Key == dishKey {
			return entry.Time, nil
		}
		if b := w.bacteria.find(entry.Key); b != nil {
			return entry.Time, b
		}
		w.dropFirstEntry() // it was eaten, or taken in another's fusion
	}
}

func (w *World) dropFirstEntry() {
	_ = w.chain.DeleteFirst() // cannot fail: peek has just seen the entry
}

func (w *World) process(who *bacterium) {
	switch {
	case w.placement != nil:
		w.placeNext()
	case w.events == w.script.dueAfter:
		w.interveneAsScripted()
	case w.model.inRounds:
		w.act(who)
		w.findNextInRound()
	case who == nil:
		w.dropFirstEntry()
		w.refill()
		w.scheduleRefill()
	default:
		w.dropFirstEntry()
		w.act(who)
		if who.key == w.last.who.key { // its slot may be free, or another's by now
			w.schedule(who)
		}
	}
	w.events++
	w.lastTime = w.now
	w.digest = bits.RotateLeft64(w.digest^math.Float64bits(w.now), 29)*0x9e3779b97f4a7c15 + w.last.fingerprint()
	if w.bacteria.alive == 0 && w.events != w.script.dueAfter {
		w.ending = Extinct
	}
	for _, log := range w.logs {
		log.consider(w)
	}
}

func (w *World) schedule(b *bacterium) {
	s := &w.model.species[b.species]
	if isNever(s.every) {
		return
	}
	word, rule := w.random.Uint64(), uint8(0)
	for _, cutoff := range s.cutoffs {
		_, below := bits.Sub64(word, cutoff, 0) // a branch here would be unpredictable
		rule += uint8(1 - below)
	}
	b.nextRule = rule
	w.chain.Add(chain.Entry{Time: w.after(s.every), Key: b.key})
}

func (w *World) scheduleRefill() {
	if !isNever(w.model.refillEvery) {
		w.chain.Add(chain.Entry{Time: w.after(w.model.refillEvery), Key: dishKey})
	}
}

// after draws when a clock rings. The conversion forbids a fused multiply-add.
func (w *World) after(mean float64) float64 {
	return w.now + float64(mean*w.random.Exponential())
}
