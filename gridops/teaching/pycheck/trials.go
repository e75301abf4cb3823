package pycheck

import (
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/datum"
	"petrilab/gridops/teaching/internal/hint"
)

// trials are the calls as plain data, with the smallest failure among them.
func (q inquiry) trials() (trials []hint.Trial) {
	for _, o := range q.all {
		trials = append(trials, trialOf(q.exercise, o))
	}
	if !slices.Contains(q.all, q.smallest) {
		trials = append(trials, trialOf(q.exercise, q.smallest))
	}
	return trials
}

func trialOf(e *exercise.Exercise, o *outcome) hint.Trial {
	t := hint.Trial{Right: o.Right, HasResult: o.Error == nil && o.given.Raises() == "" && !o.given.IsScript(), Got: o.Returned}
	if known := o.given.Known(); known != nil {
		t.Arguments, t.Want = known.Arguments, known.Answer
	} else {
		for i, input := range e.Inputs {
			t.Arguments = append(t.Arguments, datumOf(o.given.Grids[i], input.Kind))
		}
		for _, number := range o.given.Numbers {
			t.Arguments = append(t.Arguments, datum.Datum{Value: number})
		}
		t.Want = datumOf(o.Want, e.Output)
	}
	if e.Prints() {
		t.Got, t.Want = printout(o.Printed), printout(o.WantText)
	}
	return t
}

func datumOf(g exercise.Grid, kind exercise.Kind) datum.Datum {
	if g == nil {
		return datum.Datum{}
	}
	rows := datum.Datum{Form: datum.List}
	for _, values := range g {
		row := datum.Datum{Form: datum.List}
		for _, value := range values {
			row.Items = append(row.Items, datum.Datum{Value: value})
		}
		rows.Items = append(rows.Items, row)
	}
	if kind == exercise.List && len(g) == 1 {
		return rows.Items[0]
	}
	return rows
}

func printout(text string) datum.Datum {
	return datum.Datum{Value: gridops.Text(strings.Join(hint.PrintedLines(text), "\n"))}
}
