package runstate

import (
	"context"
	"reflect"

	"petrilab/sim"
	"petrilab/sim/equations"
	"petrilab/sim/plot"
	"petrilab/sim/record"
)

// A Question is a flask whose equations are to be solved, and what has been done to its run by hand.
type Question struct {
	Scenario sim.Scenario
	Changes  []record.Intervention
}

// Same reports whether two questions have the same answer.
func (q Question) Same(other Question) bool {
	return q.Scenario.Same(other.Scenario) && (len(q.Changes)+len(other.Changes) == 0 || reflect.DeepEqual(q.Changes, other.Changes))
}

// Curves are the answer to a [Question]. The zero Curves are none.
type Curves struct {
	Question
	Solution *equations.Solution // as far as it could be followed, or nil
	Lines    plot.Lines
	Problem  error
}

// Solve may be called in the background.
func (q Question) Solve(ctx context.Context) Curves {
	const samples = 600 // enough for a smooth line across the window
	curves := Curves{Question: q}
	changed, err := equations.WithChanges(q.Scenario, q.Changes)
	if err == nil {
		curves.Solution, err = equations.Solve(ctx, changed, changed.Duration()/samples)
	}
	if curves.Problem = err; curves.Solution == nil {
		return curves
	}
	curves.Lines = plot.Equations(q.Scenario, curves.Solution)
	if err != nil {
		curves.Lines.Marks = append(curves.Lines.Marks, plot.EndOfEquations(curves.Solution.End))
	}
	return curves
}
