package plot

import (
	"slices"

	"petrilab/sim"
)

// Earlier holds the last few runs of one model, to draw faintly behind the present one. The zero Earlier has none.
type Earlier struct {
	of   sim.Scenario
	runs []outline
}

// An outline is all that is kept of a run, whose dish may be large.
type outline struct {
	seed   int64
	series []Series
}

// More than these would only blur the chart, and slow it.
const (
	mostEarlierRuns  = 10
	mostEarlierLines = 48
)

// Add keeps a run, and forgets those of any other model. One that was changed by hand is no longer a run of its model.
func (e *Earlier) Add(r *sim.Record) {
	if r.Time == 0 || len(r.Interventions) > 0 {
		return
	}
	if !e.of.Same(r.Scenario) {
		*e = Earlier{of: r.Scenario}
	}
	var added outline
	added.seed, _ = r.Scenario.Seed()
	for _, s := range Populations(r).Series {
		values := make([]float64, len(s.X))
		for i := range values {
			values[i], _, _ = s.At(i)
		}
		s.At, s.Style, s.Faint = Exact(func(i int) float64 { return values[i] }), Backdrop, true
		added.series = append(added.series, s)
	}
	e.runs = append(slices.DeleteFunc(e.runs, func(o outline) bool { return o.seed == added.seed }), added)
	e.runs = slices.Delete(e.runs, 0, max(len(e.runs)-mostEarlierRuns, 0))
}

// Count returns how many runs there are.
func (e *Earlier) Count() int { return len(e.runs) }

// KeepFor forgets the runs, unless they are of this model with these values.
func (e *Earlier) KeepFor(s sim.Scenario) {
	if e.runs != nil && !e.of.Same(s) {
		*e = Earlier{}
	}
}

// Behind adds the runs to the chart of another, for each series that it has. The newest come first.
func (e *Earlier) Behind(l Lines, r *sim.Record) Lines {
	if len(e.runs) == 0 || r.Parent != nil || !e.of.Same(r.Scenario) {
		return l
	}
	shown := l.Legend()
	l.Series = slices.Clone(l.Series)
	for _, run := range slices.Backward(e.runs[max(len(e.runs)-mostEarlierLines/max(len(shown), 1), 0):]) {
		for _, s := range run.series {
			if slices.ContainsFunc(shown, func(entry Series) bool { return entry.Name == s.Name }) {
				l.Series = append(l.Series, s)
				l.End = max(l.End, s.X[len(s.X)-1])
				l.Key = "Faint: earlier runs"
			}
		}
	}
	return l
}
