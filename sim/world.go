package sim

import (
	"context"
	"fmt"
	"slices"

	"petrilab/sim/internal/engine"
)

// EngineVersion changes whenever a scenario and seed would give another run.
const EngineVersion = 1

// World is one run of a scenario. It is not safe for concurrent use.
type World struct {
	scenario   Scenario
	names      []string // of the species, which the engine knows only by number
	changeable []string // the same for its parameters
	substances []string // and for its substances
	engine     engine.World
	script     script
	logs       []*Log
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
	return startWorld(s.WithSeed(seed), compile(s)), nil
}

func startWorld(s Scenario, m engine.Model) *World {
	w := &World{scenario: s, names: s.SpeciesNames(), changeable: s.binder().changeable, substances: s.SubstanceNames()}
	w.engine.Start(m, s.seed)
	w.engine.KeepRecord()
	return w
}

// speciesNumber returns -1 if there is no such species.
func (w *World) speciesNumber(name string) int { return slices.Index(w.names, name) }

// Time returns the simulated time.
func (w *World) Time() float64 { return w.engine.Time() }

// Events returns how many events have happened.
func (w *World) Events() int64 { return w.engine.Events() }

var endings = [...]Ending{
	engine.Unfinished: Unfinished,
	engine.Finished:   Finished,
	engine.Extinct:    Extinct,
	engine.Overgrown:  Overgrown,
	engine.Halted:     Halted,
	engine.Failed:     Failed,
}

// Ending says why the run is over, or is [Unfinished].
func (w *World) Ending() Ending { return endings[w.engine.Ending()] }

// Digest identifies the events so far: equal digests mean the same run.
func (w *World) Digest() string { return fmt.Sprintf("%016x", w.engine.Digest()) }

// Placing reports whether starting bacteria are still to be placed.
func (w *World) Placing() bool { return w.engine.Placing() }

// Advance processes the events up to and including time until, but no more
// than maxEvents of them. It reports whether it got there or the run ended.
// How a run is cut into calls makes no difference to it.
func (w *World) Advance(until float64, maxEvents int64) bool {
	return w.engine.Advance(until, maxEvents)
}

// AdvanceBriefly is like [World.Advance], but also returns false early after events that
// took long, such as those that go through the whole dish. It suits a caller that must stay responsive.
func (w *World) AdvanceBriefly(until float64, maxEvents int64) bool {
	return w.engine.AdvanceBriefly(until, maxEvents)
}

// Step processes the next event. It returns false if the run ended instead.
func (w *World) Step() (Event, bool) {
	before := w.Events()
	w.Advance(w.engine.NextTime(), 1)
	if w.Events() == before {
		return Event{}, false
	}
	return w.LastEvent(), true
}

// StepContext is [World.Step] that returns false if ctx ends first. Substances may take long to reach the next event.
func (w *World) StepContext(ctx context.Context) (Event, bool) {
	for len(w.substances) > 0 && ctx.Err() == nil {
		before := w.Time()
		if w.AdvanceBriefly(w.engine.NextTime(), 0) || w.Time() == before {
			break
		}
	}
	if ctx.Err() != nil {
		return Event{}, false
	}
	return w.Step()
}
