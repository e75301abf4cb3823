package plot

import (
	"cmp"
	"context"
	"math"
	"slices"

	"petrilab/gridops/util/lists"
	"petrilab/sim"
	"petrilab/sim/equations"
	"petrilab/sim/experiment"
	"petrilab/sim/model"
	"petrilab/sim/record"
)

// This file draws a flask's equations over the charts of an experiment. With an error, a chart has as much of them as could be solved.

// SolvedSpread adds them to the [Spread] of a point, which has this scenario.
func SolvedSpread(ctx context.Context, l Lines, s sim.Scenario) (Lines, error) {
	const samples = 1000
	solution, err := equations.Solve(ctx, s, s.Duration()/samples)
	if solution == nil {
		return l, err
	}
	return withDashed(l, Equations(s, solution).Series), err
}

// SolvedHistogram marks where they end on the [Histogram] of a point, which has this scenario.
func SolvedHistogram(ctx context.Context, l Lines, s sim.Scenario, name int) (Lines, error) {
	finals, err := equations.Finals(ctx, s)
	if err != nil || len(l.Series) == 0 || math.IsNaN(finals[name]) || math.IsInf(finals[name], 0) {
		return l, err
	}
	final, margin := finals[name], (l.End-l.Start)/50
	l.Marks = append(slices.Clip(l.Marks), Mark{X: final, Label: "equations: " + Short(final, 4)})
	l.Start, l.End = min(l.Start, final-margin), max(l.End, final+margin)
	return l, nil
}

// SolvedSweep adds them to a [Sweep], as a smooth curve. They give no chances, so a chart of those stays as it is.
func SolvedSweep(ctx context.Context, l Lines, p *experiment.Plan, m Measure) (Lines, error) {
	if m.ofEquations == nil {
		return l, nil
	}
	places, scenarios := alongSweep(p)
	names, colours := p.Names(), p.Scenario.ColumnColours()
	values := lists.Map(names, func(string) []float64 { return slices.Repeat([]float64{math.NaN()}, len(places)) })
	var firstErr error
	for i, s := range scenarios {
		if ctx.Err() != nil {
			return l, ctx.Err()
		}
		solved, err := m.ofEquations(ctx, s)
		firstErr = cmp.Or(firstErr, err)
		for name, value := range solved {
			values[name][i] = value
		}
	}
	var curves []Series
	for i, name := range names {
		curves = append(curves, measured(name, colours[i], i, places, values[i]))
	}
	return withDashed(l, curves), firstErr
}

// alongSweep returns the points of a sweep of one parameter, and where its axis has numbers, more between them.
func alongSweep(p *experiment.Plan) (places []float64, scenarios []sim.Scenario) {
	const smooth = 60 // points
	own, isEven := SweepAxis(p.Vary[0])
	for i, point := range p.Points {
		places, scenarios = append(places, own[i]), append(scenarios, point.Scenario)
		if isEven || i == len(own)-1 {
			continue
		}
		steps := int(smooth * (own[i+1] - own[i]) / (own[len(own)-1] - own[0]))
		for step := 1; step < steps; step++ {
			value := own[i] + (own[i+1]-own[i])*float64(step)/float64(steps)
			if between, err := point.Scenario.With(p.Vary[0].Symbol, model.FormatValue(value)); err == nil {
				places, scenarios = append(places, value), append(scenarios, between)
			}
		}
	}
	return places, scenarios
}

// ofPeaks returns how the equations give one figure of each species' peak.
func ofPeaks(figure func(record.Peak) float64) func(context.Context, sim.Scenario) ([]float64, error) {
	return func(ctx context.Context, s sim.Scenario) ([]float64, error) {
		peaks, err := equations.Peaks(ctx, s)
		return lists.Map(peaks, figure), err
	}
}

func withDashed(l Lines, curves []Series) Lines {
	curves = lists.Filter(curves, func(s Series) bool { return len(s.X) > 0 })
	if curves == nil {
		return l
	}
	for i := range curves {
		curves[i].Style = Dashed
	}
	l.Series = slices.Concat(l.Series, curves)
	l.Key += ". Dashed: the equations"
	return l
}
