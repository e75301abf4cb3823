package equations

import (
	"context"
	"strconv"

	"petrilab/sim/expression"
	"petrilab/sim/model"
	"petrilab/sim/record"
)

// Finals returns the value at TS of each species, and then of each derived quantity.
func Finals(ctx context.Context, s model.Scenario) ([]float64, error) {
	solver, err := NewSolver(s)
	if err != nil {
		return nil, err
	}
	solution, err := solver.Solve(ctx, []float64{s.Duration()})
	if err != nil {
		return nil, err
	}
	finals := make([]float64, len(solution.Series))
	for i, series := range solution.Series {
		finals[i] = series[0]
	}
	return finals, nil
}

// Peaks returns that of each species up to TS. The solver finds them, so they need not fall on a sample.
func Peaks(ctx context.Context, s model.Scenario) ([]record.Peak, error) {
	m, first := s.Model(), len(s.ColumnNames())
	for _, species := range s.SpeciesNames() {
		for _, function := range []string{expression.Peak, expression.PeakTime} {
			name := function + strconv.Itoa(len(m.Derived))
			for s.IsOwnName(name) {
				name += "_"
			}
			m.Derived = append(m.Derived, model.Setting{Name: name, Value: expression.Apply(function, expression.Named(species)).String()})
		}
	}
	watched, err := s.WithModel(m)
	if err != nil {
		return nil, err
	}
	finals, err := Finals(ctx, watched)
	var peaks []record.Peak
	for i := first; i < len(finals); i += 2 {
		peaks = append(peaks, record.Peak{Height: finals[i], Time: finals[i+1]})
	}
	return peaks, err
}
