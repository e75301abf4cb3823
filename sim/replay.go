package sim

import (
	"errors"
	"fmt"
	"slices"
)

// Replayable says why a record cannot be replayed, or returns nil.
func (r *Record) Replayable() error {
	if r.Engine != EngineVersion {
		return fmt.Errorf("this run was made by engine version %d, and version %d would give other events from its seed, so it cannot be replayed, rewound or continued",
			r.Engine, EngineVersion)
	}
	if r.Trouble.Warnings != nil {
		return r.Divergence()
	}
	return nil
}

// ErrDiverged means that a replay does not give the record's digest.
var ErrDiverged = errors.New("its seed now gives other events")

// Divergence returns the error for a record whose replay has come out differently, with the likely cause. It wraps [ErrDiverged].
func (r *Record) Divergence() error {
	err := fmt.Errorf("this run is shown as it was saved, but it cannot be rewound or continued, because %w", ErrDiverged)
	corrections := r.Scenario.Corrections()
	if r.Trouble.Warnings != nil {
		corrections = append(corrections, NoChanceAboveOne)
	}
	if corrections == nil && r.Scenario.searchesWidely() {
		corrections = append(corrections, QuickFreeCells)
	}
	if corrections == nil {
		return err
	}
	return fmt.Errorf("%w. %s", err, ExplainCorrections(corrections))
}

// Replay returns a world at time 0 that will repeat the record's run,
// interventions and all. Advance(r.Time, r.Events) takes it to the record's
// moment, where its [World.Digest] should be the record's.
func (r *Record) Replay() (*World, error) {
	if err := r.Replayable(); err != nil {
		return nil, err
	}
	w, err := NewWorld(r.Scenario)
	if err != nil {
		return nil, err
	}
	if err := w.checkScript(r.Interventions); err != nil {
		return nil, err
	}
	w.follow(r.Interventions)
	return w, nil
}

// ReplayFrom is [Record.Replay] from a clone of the same run, taken earlier.
// It leaves the clone as it is.
func (r *Record) ReplayFrom(earlier *World) *World {
	w := earlier.Clone()
	w.follow(r.Interventions)
	return w
}

func (w *World) follow(interventions []Intervention) {
	w.script.all = slices.Clone(interventions)
	w.cueNextIntervention()
	w.engine.Revive() // an empty dish may be about to be filled by hand
}

// Clone returns a world with the same past and future, which keeps no [Log].
func (w *World) Clone() *World {
	c := &World{scenario: w.scenario, names: w.names, changeable: w.changeable, substances: w.substances, engine: w.engine.Clone(), script: w.script}
	c.cueNextIntervention()
	return c
}

// Bytes estimates the memory that a [World.Clone] would take.
func (w *World) Bytes() int { return w.engine.Bytes() }

// Work measures what a replay takes to get this far, in events. Steps of the substances add to it.
func (w *World) Work() int64 { return w.engine.Work() }
