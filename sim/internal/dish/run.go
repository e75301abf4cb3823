package dish

import (
	"fmt"
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/model"
	"petrilab/sim/record"
)

// Run is one run of a [Program]. Package sim says what its methods do.
type Run struct {
	scenario   model.Scenario
	model      *engine.Model // as it is before any run
	names      []string      // of the species, which the engine knows only by number
	changeable []string      // the same for its parameters
	substances []string      // and for its substances
	engine     engine.World
	script     script
	logs       []*eventLog
}

// NewRun builds the dish. s is the program's scenario, but for its name and seed. The run needs a [Run.Start].
func (p *Program) NewRun(s model.Scenario) *Run {
	return &Run{scenario: s, model: new(p.build()), names: s.SpeciesNames(), changeable: p.Changeable, substances: s.SubstanceNames()}
}

// Start sets the run to time 0. It reuses the memory of any earlier run.
func (w *Run) Start(seed int64, keepsRecord bool) {
	w.scenario = w.scenario.WithSeed(seed)
	w.engine.Start(*w.model, seed)
	if keepsRecord {
		w.engine.KeepRecord()
	}
}

// speciesNumber returns -1 if there is no such species.
func (w *Run) speciesNumber(name string) int { return slices.Index(w.names, name) }

var endings = [...]record.Ending{
	engine.Unfinished: record.Unfinished,
	engine.Finished:   record.Finished,
	engine.Extinct:    record.Extinct,
	engine.Overgrown:  record.Overgrown,
	engine.Halted:     record.Halted,
	engine.Failed:     record.Failed,
}

// Progress says how far it has got.
func (w *Run) Progress() record.Progress {
	e := &w.engine
	return record.Progress{Time: e.Time(), Events: e.Events(), Ending: endings[e.Ending()], Placing: e.Placing()}
}

// Advance processes events, for a few milliseconds at most.
func (w *Run) Advance(until float64, maxEvents int64) bool {
	return w.engine.AdvanceBriefly(until, maxEvents)
}

// NextTime returns when the next event is due.
func (w *Run) NextTime() float64 { return w.engine.NextTime() }

// AppendCounts appends that of each species.
func (w *Run) AppendCounts(counts []int32) []int32 {
	for i := range w.names {
		counts = append(counts, int32(w.engine.Census(i).Count))
	}
	return counts
}

// AppendValues appends the total of each substance, and then the value of each quantity.
func (w *Run) AppendValues(values []float64) []float64 {
	return w.engine.AppendDerived(append(values, w.engine.Totals()...))
}

// Peaks returns that of each species so far.
func (w *Run) Peaks() []record.Peak {
	peaks := make([]record.Peak, len(w.names))
	for i := range peaks {
		census := w.engine.Census(i)
		peaks[i] = record.Peak{Height: float64(census.Peak), Time: census.PeakTime}
	}
	return peaks
}

func (w *Run) counts() []int {
	counts := make([]int, len(w.names))
	for i := range counts {
		counts[i] = w.engine.Census(i).Count
	}
	return counts
}

// Sample returns the counts and totals as they stand.
func (w *Run) Sample() record.Sample {
	return record.Sample{Time: w.engine.Time(), Counts: w.counts(), Totals: slices.Clone(w.engine.Totals()), Values: w.engine.AppendDerived(nil)}
}

// Digest identifies the events so far.
func (w *Run) Digest() string { return fmt.Sprintf("%016x", w.engine.Digest()) }

// Bytes returns the memory that a clone would take.
func (w *Run) Bytes() int { return w.engine.Bytes() }

// Work returns that of getting this far.
func (w *Run) Work() int64 { return w.engine.Work() }

// Clone returns a run with the same past and future, which keeps no log.
func (w *Run) Clone() *Run {
	c := *w
	c.engine = w.engine.Clone()
	c.logs = nil
	c.cueNextIntervention()
	return &c
}
