package sim

import "petrilab/sim/record"

// Replay returns a world at time 0 that will repeat a record's run, interventions and all.
// Advance(r.Time, r.Events) takes it to the record's moment, where [World.CheckAgainst] should pass.
func Replay(r *Record) (*World, error) {
	if err := r.Replayable(); err != nil {
		return nil, err
	}
	w, err := NewWorld(r.Scenario)
	if err != nil {
		return nil, err
	}
	if err := w.process.Follow(r.Interventions); err != nil {
		return nil, err
	}
	return w, nil
}

// ReplayFrom is [Replay] from a clone of the same run, taken earlier. It leaves the clone as it is.
func ReplayFrom(r *Record, earlier *World) *World {
	w := earlier.Clone()
	_ = w.process.Follow(r.Interventions) // the run has made or followed them before
	return w
}

// CheckAgainst says why a replay has not come to a record's last event, or returns nil. The error wraps [record.ErrDiverged].
func (w *World) CheckAgainst(r *Record) error {
	if w.Digest() == r.Digest && w.Events() == r.Events {
		return nil
	}
	return record.Diverged(w.program.LikelyCauses())
}

// Clone returns a world with the same past and future, which keeps no log.
func (w *World) Clone() *World {
	run := w.process.clone()
	return &World{Inspector: run, process: run, program: w.program}
}
