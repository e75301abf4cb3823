package sim

import (
	"fmt"
	"slices"

	"petrilab/gridops/memory"
)

// Replayable says why a record cannot be replayed, or returns nil.
func (r *Record) Replayable() error {
	if r.Engine != EngineVersion {
		return fmt.Errorf("this run was made by engine version %d, and version %d would give other events from its seed, so it cannot be replayed, rewound or continued",
			r.Engine, EngineVersion)
	}
	return nil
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
	if w.script.cue(); w.script.dueAfter == w.events {
		w.ending = Unfinished // an empty dish is about to be filled by hand
	}
}

// Clone returns a world with the same past and future, which keeps no [Log].
func (w *World) Clone() *World {
	c := *w
	c.logs = nil
	c.cells, c.spareCrowds = memory.Clone(w.cells), slices.Clone(w.spareCrowds)
	c.crowds = cloneEach(w.crowds, func(c crowd) crowd { return crowd{c.count, cloneEach(c.lists, slices.Clone)} })
	c.pantry.fillsAt = slices.Clone(w.pantry.fillsAt)
	c.bacteria.slots = memory.Clone(w.bacteria.slots)
	c.rounds.queue = slices.Clone(w.rounds.queue)
	c.history = w.history.clone()
	if w.placement != nil {
		c.placement = new(*w.placement)
		c.placement.open = slices.Clone(w.placement.open)
	}
	if w.chain != nil {
		c.chain = w.chain.Clone()
	}
	return &c
}

func cloneEach[T any](items []T, clone func(T) T) []T {
	clones := make([]T, len(items))
	for i, item := range items {
		clones[i] = clone(item)
	}
	return clones
}

const bytesPerCell, bytesPerBacterium = 32, 56

// Bytes estimates the memory that a [World.Clone] would take.
func (w *World) Bytes() int {
	const chainBytes, perList = 128 << 10, 48
	species := len(w.model.species)
	return bytesPerCell*len(w.cells) + chainBytes + bytesPerBacterium*len(w.bacteria.slots) + perList*species*len(w.crowds) +
		4*len(w.pantry.fillsAt)
}
