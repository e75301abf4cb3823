package equations

import (
	"context"
	"fmt"
	"slices"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/sim/model"
	"petrilab/sim/record"
)

// Solution is the equations' values at some times.
type Solution struct {
	Names  []string // the species, and then the derived quantities
	Times  []float64
	Series [][]float64 // by name, and then by time
	// IsHalted means that a rule stopped it, at the time End. Later values repeat those that it had then.
	IsHalted bool
	End      float64 // how far it was followed
}

// Solve follows a flask's equations to TS, with the samples of [record.SampleTimes]. With an
// error, it also returns the solution as far as it got, unless the model has no equations at all.
func Solve(ctx context.Context, s model.Scenario, every float64) (*Solution, error) {
	solver, err := NewSolver(s)
	if err != nil {
		return nil, err
	}
	return solver.Solve(ctx, slices.Collect(record.SampleTimes(s, every)))
}

// Of returns the series of a name, or nil.
func (s *Solution) Of(name string) []float64 {
	if i := slices.Index(s.Names, name); i >= 0 {
		return s.Series[i]
	}
	return nil
}

// Table has the same columns as that of a run.
func (s *Solution) Table() spreadsheet.Table {
	t := record.SampleTable(s.Names, func(yield func(record.Sample) bool) {
		values := make([]float64, len(s.Series))
		for point, time := range s.Times {
			for i, series := range s.Series {
				values[i] = series[point]
			}
			if !yield(record.Sample{Time: time, Values: values}) {
				return
			}
		}
	})
	t.Length = len(s.Times)
	return t
}

// Outcome says in a line how far the equations were followed.
func (s *Solution) Outcome() string {
	if s.IsHalted {
		return fmt.Sprintf("A rule of the flask ended the equations at %s", record.AtTime(s.End))
	}
	return fmt.Sprintf("Solved the equations up to %s", record.AtTime(s.End))
}
