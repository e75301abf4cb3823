package plot

import (
	"slices"
	"strings"

	"petrilab/sim/record"
)

// Under draws the lines of some equations, dashed, with each series of a run's chart that they have.
func (l Lines) Under(curves Lines) Lines {
	shown := l.Legend()
	l.Series = slices.Clone(l.Series)
	for i, entry := range shown {
		if found := slices.IndexFunc(curves.Series, func(s Series) bool { return s.Name == entry.Name }); found >= 0 {
			curve := curves.Series[found]
			curve.Style = Dashed
			l.Series = slices.Insert(l.Series, min(len(shown)+i, len(l.Series)), curve) // in front of any faint lines
		}
	}
	l.End = max(l.End, curves.End)
	l.Marks = slices.Concat(l.Marks, curves.Marks)
	l.Key = strings.TrimSuffix("Dashed: the equations. "+l.Key, ". ")
	return l
}

// EndOfEquations marks the time past which they could not be followed.
func EndOfEquations(time float64) Mark {
	return Mark{X: time, Label: "The equations end at " + record.AtTime(time)}
}

// FiringColumns heads the rows of [Firings].
var FiringColumns = []string{"Reaction", "Rate", "Times it has happened"}

// Firings returns a table of how often each reaction of a flask has happened.
func Firings(r *record.Record) (rows [][]Cell) {
	for i, reaction := range r.Scenario.Reactions() {
		times := NoValue
		if i < len(r.Firings) {
			times = withShare(r.Firings[i], r.Events)
		}
		rows = append(rows, []Cell{Plain(reaction.Scheme()), Plain(reaction.Rate), times})
	}
	return rows
}
