package plot

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"petrilab/sim/experiment"
)

// Overview returns the one chart that says most about an experiment.
func Overview(r experiment.Results) Chart {
	switch len(r.Vary) {
	case 0:
		return Spread(r, 0, false)
	case 1:
		return Sweep(r, Measures[0])
	}
	return SweepMap(r, 0, Measures[0], 0)
}

// Spread charts each species against time at one point: the median and its 5–95%
// band, or the mean and its confidence interval.
func Spread(r experiment.Results, point int, ofMean bool) Lines {
	times, colours := r.Points[point].Times, r.Scenario.SpeciesColours()
	l := Lines{XName: "time", YName: countName(r.Scenario), End: times[len(times)-1], Key: "Median, and the band that holds 5–95% of runs"}
	if ofMean {
		l.Key = "Mean, and its 95% confidence interval"
	}
	for i, curve := range r.Curves(point) {
		if ofMean && slices.ContainsFunc(curve, isDoubtful) {
			l.Key = strings.TrimSuffix(l.Key, narrowMark) + narrowMark
		}
		values := make([][3]float64, len(curve))
		for sample, s := range curve {
			if values[sample] = [3]float64{s.Median, s.P05, s.P95}; ofMean {
				low, high := s.MeanInterval()
				values[sample] = [3]float64{s.Mean, low, high}
			}
		}
		l.Series = append(l.Series, Series{Name: r.Species[i], Colour: Colour(colours[i]), Shape: i, Style: Band, X: times[:len(curve)], At: listed(values)})
	}
	return l
}

func listed(values [][3]float64) func(int) (float64, float64, float64) {
	return func(i int) (float64, float64, float64) { return values[i][0], values[i][1], values[i][2] }
}

// Histogram charts how many runs end with each count of a species.
func Histogram(r experiment.Results, point, species int) Lines {
	var finals []int
	for _, replicate := range r.At(point) {
		if final := r.Final(replicate); final != nil {
			finals = append(finals, int(final[species]))
		}
	}
	if finals == nil {
		return Lines{}
	}
	lowest, highest, width := slices.Min(finals), slices.Max(finals), 1
	if edges := Ticks(0, float64(highest-lowest), 30, 1); len(edges) > 1 {
		width = int(edges[1])
	}
	first := lowest / width
	runs, middles := make([]int, max(highest/width-first+1, 5)), []float64{}
	for _, count := range finals {
		runs[count/width-first]++
	}
	for bin := range runs {
		middles = append(middles, float64((first+bin)*width)+float64(width-1)/2)
	}
	l := Lines{XName: "final count", YName: "runs", Whole: true, Start: float64(first*width) - 0.5, End: float64((first+len(runs))*width) - 0.5}
	if width > 1 {
		l.Key = fmt.Sprintf("Each column spans %d", width)
	}
	l.Series = []Series{{
		Name: r.Species[species], Colour: Colour(r.Scenario.SpeciesColours()[species]), Shape: species,
		Style: Columns, X: middles, At: Exact(func(i int) int { return runs[i] }),
	}}
	return l
}

// Measure is a figure of how a species ends, with its 95% interval.
type Measure struct {
	Name    string
	Percent bool
	Of      func(experiment.Outcome) (value, low, high float64)
}

// Measures lists what a sweep can chart.
var Measures = []Measure{
	{"Mean final count", false, func(o experiment.Outcome) (float64, float64, float64) {
		low, high := o.MeanInterval()
		return o.Mean, low, high
	}},
	{"Chance of extinction", true, func(o experiment.Outcome) (float64, float64, float64) { return percent(o.Extinct) }},
	{"Chance of being largest", true, func(o experiment.Outcome) (float64, float64, float64) { return percent(o.Largest) }},
}

func percent(s experiment.Share) (value, low, high float64) {
	low, high = s.Interval()
	return 100 * s.Fraction(), 100 * low, 100 * high
}

// Text writes the measure and its interval, as "39% (36–42)".
func (m Measure) Text(o experiment.Outcome) string {
	value, low, high := m.Of(o)
	switch {
	case o.Runs == 0:
		return "–"
	case m.Percent:
		return fmt.Sprintf("%.1f%% (%.1f–%.1f)", value, low, high)
	}
	return fmt.Sprintf("%s (%s–%s)", Figures(value), Figures(low), Figures(high))
}

func (m Measure) axis() string {
	if m.Percent {
		return m.Name + ", %"
	}
	return m.Name
}

// PointWith returns the point that is like another but for one variation's value.
func PointWith(p *experiment.Plan, point, variation, value int) int {
	stride := 1
	for _, v := range p.Vary[variation+1:] {
		stride *= len(v.Values)
	}
	return point + (value-point/stride%len(p.Vary[variation].Values))*stride
}

// SweepAxis returns where each value goes along x: at itself, or if the values are
// not ascending numbers that stay apart, evenly spaced.
func SweepAxis(v experiment.Variation) (places []float64, even bool) {
	for i, text := range v.Values {
		value, err := strconv.ParseFloat(text, 64)
		even = even || err != nil || i > 0 && value <= places[i-1]
		places = append(places, value)
	}
	n := len(places)
	if even = even || n == 1 || n < 20 && 40*(places[1]-places[0]) < places[n-1]-places[0]; even {
		for i := range places {
			places[i] = float64(i)
		}
	}
	return places, even
}

// SweepAxes returns an empty chart of a measure against a parameter, and where each value goes along x.
func SweepAxes(v experiment.Variation, m Measure) (Lines, []float64) {
	places, even := SweepAxis(v)
	first, last := places[0], places[len(places)-1]
	l := Lines{XName: v.Symbol, YName: m.axis(), Key: "Bars: 95% intervals", Start: first - (last-first)/25, End: last + (last-first)/25}
	if even {
		l.Labels, l.Whole, l.Start, l.End = v.Values, true, -0.4, last+0.4
	}
	return l, places
}

// Sweep charts a measure of each species against the one varied parameter, with error bars.
func Sweep(r experiment.Results, m Measure) Lines {
	l, places := SweepAxes(r.Vary[0], m)
	values, reached := make([][][3]float64, len(r.Species)), []float64{}
	for point, place := range places {
		if outcomes := r.Outcomes(point); outcomes[0].Runs > 0 {
			reached = append(reached, place)
			for i, o := range outcomes {
				l.NoteDoubt(m, o)
				value, low, high := m.Of(o)
				values[i] = append(values[i], [3]float64{value, low, high})
			}
		}
	}
	for i, colour := range r.Scenario.SpeciesColours() {
		nudge := (float64(i) - float64(len(values)-1)/2) * min(0.35, 1.5/float64(len(values)))
		l.Series = append(l.Series, Series{Name: r.Species[i], Colour: Colour(colour), Shape: i, Style: Bars, Nudge: nudge, X: reached, At: listed(values[i])})
	}
	return l
}

// SweepMap charts a measure of one species against the first two varied
// parameters. Any others keep the values that they have at point.
func SweepMap(r experiment.Results, point int, m Measure, species int) HeatMap {
	h := HeatMap{
		XName: r.Vary[0].Symbol, YName: r.Vary[1].Symbol, Name: r.Species[species] + ": " + m.axis(),
		Columns: r.Vary[0].Values, Rows: r.Vary[1].Values, Colour: Colour(r.Scenario.SpeciesColours()[species]),
	}
	for i, v := range r.Vary[2:] {
		h.Name += fmt.Sprintf(", at %s=%s", v.Symbol, r.Points[point].Values[2+i])
	}
	for row := range h.Rows {
		for column := range h.Columns {
			value := math.NaN()
			if o := r.Outcomes(PointWith(r.Plan, PointWith(r.Plan, point, 0, column), 1, row))[species]; o.Runs > 0 {
				value, _, _ = m.Of(o)
			}
			h.Values = append(h.Values, value)
		}
	}
	return h
}

// OutcomeColumns heads the texts of [OutcomeTexts].
var OutcomeColumns = []string{"Mean final count", "SD", "Median (5–95%)", "Extinct", "Largest"}

// OutcomeKey explains a table of outcomes.
const OutcomeKey = "Brackets after a mean or a chance hold its 95% confidence interval."

// IntervalWarning says which species have too few runs, for how skewed their
// counts are, to trust the interval of the mean. It is empty if none has.
// It is given the outcomes of one point, or of several points one after another.
func IntervalWarning(species []string, outcomes []experiment.Outcome) string {
	var names []string
	needed := 0
	for i, o := range outcomes {
		if !isDoubtful(o.Statistics) {
			continue
		}
		needed = max(needed, o.RunsNeeded())
		if name := species[i%len(species)]; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf("Warning: the interval of the mean may be too narrow for %s, because the runs are few and their counts may be skewed. "+
		"Do %s runs or more, or use the median.", strings.Join(names, ", "), Count(100*(needed/100+1)))
}

func isDoubtful(s experiment.Statistics) bool { return s.Runs > 0 && s.Runs < s.RunsNeeded() }

// NoteDoubt warns in the chart's key if an outcome's interval may be too narrow.
func (l *Lines) NoteDoubt(m Measure, o experiment.Outcome) {
	if !m.Percent && isDoubtful(o.Statistics) {
		l.Key = strings.TrimSuffix(l.Key, narrowMark) + narrowMark
	}
}

// narrowMark ends the key of a chart that shows such an interval.
const narrowMark = " (may be too narrow: few, skewed runs)"

// OutcomeTexts writes a species' row of a table.
func OutcomeTexts(o experiment.Outcome) []string {
	if o.Runs == 0 {
		return slices.Repeat([]string{"–"}, len(OutcomeColumns))
	}
	median := fmt.Sprintf("%s (%s–%s)", Figures(o.Median), Figures(o.P05), Figures(o.P95))
	return []string{Measures[0].Text(o), Figures(o.SD), median, Measures[1].Text(o), Measures[2].Text(o)}
}
