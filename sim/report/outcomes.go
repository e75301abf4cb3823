package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"petrilab/sim"
	"petrilab/sim/experiment"
	"petrilab/sim/plot"
)

func (e Entry) isSweep() bool { return e.Run == nil && len(e.Experiment.Vary) > 0 }

// A curve is how an entry's runs end at each value of a parameter.
type curve struct {
	label    string
	values   []string
	outcomes [][]experiment.Outcome // by value, then species
}

// curveOf follows a sweep's first variation, with any others at their first values.
// An entry that is no sweep has one point, at its own value of symbol.
func curveOf(e Entry, symbol string) curve {
	c := curve{label: e.Name}
	switch r := e.Experiment; {
	case e.isSweep():
		for value := range r.Vary[0].Values {
			point := plot.PointWith(r.Plan, 0, 0, value)
			c.values = append(c.values, r.Points[point].Values[0])
			c.outcomes = append(c.outcomes, r.Outcomes(point))
		}
		var others []string
		for i, v := range r.Vary[1:] {
			others = append(others, v.Symbol+"="+r.Points[0].Values[1+i])
		}
		if others != nil {
			c.label = fmt.Sprintf("at %s: %s", strings.Join(others, ", "), e.Name)
		}
	case e.scenario().Value(symbol) == "":
	case e.Run == nil:
		c.values, c.outcomes = []string{e.scenario().Value(symbol)}, [][]experiment.Outcome{r.Outcomes(0)}
	default:
		c.values, c.outcomes = []string{e.scenario().Value(symbol)}, [][]experiment.Outcome{outcomesOf(e.Run)}
	}
	return c
}

func outcomesOf(r *sim.Record) (outcomes []experiment.Outcome) {
	for i, s := range r.Species {
		count := s.Final().Count
		o := experiment.Outcome{Largest: experiment.Share{Count: min(count, 1), Of: 1}}
		o.Runs, o.Mean, o.Extinct = 1, float64(count), experiment.Share{Count: 1 - min(count, 1), Of: 1}
		for j, other := range r.Species {
			if j != i && other.Final().Count >= count {
				o.Largest.Count = 0
			}
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

// addOutcomes draws the curves on one axis, which has the values of them all.
func (c *Comparison) addOutcomes(entries []Entry, m plot.Measure) {
	var symbols []string
	for _, e := range entries {
		if e.isSweep() && !slices.Contains(symbols, e.Experiment.Vary[0].Symbol) {
			symbols = append(symbols, e.Experiment.Vary[0].Symbol)
		}
	}
	curves, axis := make([]curve, len(entries)), experiment.Variation{Symbol: strings.Join(symbols, " or ")}
	for i, e := range entries {
		curves[i] = curveOf(e, symbols[0])
		axis.Values = append(axis.Values, curves[i].values...)
	}
	slices.SortFunc(axis.Values, byValue)
	axis.Values = slices.Compact(axis.Values)
	blank, places := plot.SweepAxes(axis, m)
	for i, e := range entries {
		for species, name := range e.scenario().SpeciesNames() {
			s := curves[i].series(axis.Values, places, species, m)
			s.Name, s.Nudge = name, 0.25*(float64(i)-float64(len(entries)-1)/2)
			c.add(blank, i, curves[i].label, s)
		}
	}
}

// byValue puts numbers in order, and then words such as "never".
func byValue(a, b string) int {
	number := func(text string) float64 {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return math.Inf(1)
		}
		return value
	}
	return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(a, b))
}

// series has a point for each of the axis's values at which the curve's measure is known.
func (c curve) series(values []string, places []float64, species int, m plot.Measure) plot.Series {
	var reached []float64
	var outcomes []experiment.Outcome
	for i, value := range values {
		if point := slices.Index(c.values, value); point >= 0 {
			reached = append(reached, places[i])
			outcomes = append(outcomes, c.outcomes[point][species])
		}
	}
	return m.Bars(reached, outcomes)
}

// Captions says how to repeat each entry, and how they differ.
func (c Comparison) Captions(entries []Entry) (captions []string) {
	var differences []string
	for _, row := range c.Differences {
		differences = append(differences, row[0]+": "+strings.Join(row[1:], " / "))
	}
	if differences != nil {
		captions = append(captions, "They differ in "+strings.Join(differences, "; ")+".")
	}
	for i, e := range entries {
		if e.Run != nil {
			captions = append(captions, fmt.Sprintf("%d. %s", i+1, plot.Recipe(e.Run)[0]))
		} else {
			captions = append(captions, fmt.Sprintf("%d. %s", i+1, plot.ExperimentSettings(e.Experiment)))
		}
	}
	return captions
}
