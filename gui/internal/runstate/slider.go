package runstate

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"petrilab/gridops/util/lists"
	"petrilab/sim"
	"petrilab/sim/model"
	"petrilab/sim/plot"
)

// ChangeInterval is the least time between two changes that one slider makes to a run.
const ChangeInterval = time.Second / 2

// Slider is the values that a parameter's slider stops at, in ascending order.
type Slider struct {
	model.Parameter
	Stops []string
}

// Adjustable returns the parameters that play a part and can change during a run.
func Adjustable(s sim.Scenario) []model.Parameter {
	return lists.Filter(s.Parameters(), func(p model.Parameter) bool { return s.CanChange(p.Symbol) && s.Uses(p.Symbol) })
}

// Sliders returns one for each of them, or for the first [MostFields].
func Sliders(s sim.Scenario) []Slider {
	adjustable := Adjustable(s)
	return lists.Map(adjustable[:min(len(adjustable), MostFields)], func(p model.Parameter) Slider { return Slider{p, stopsFor(s, p)} })
}

// stopsFor goes from a tenth of the parameter's value to ten times it, in steps
// of about 6%, and on to 0 or "never". It leaves out what the parameter cannot take.
func stopsFor(s sim.Scenario, p model.Parameter) (stops []string) {
	const stepsPerDecade = 40
	middle := valueOf(s.Value(p.Symbol))
	switch {
	case math.IsInf(middle, 1):
		middle = s.Duration() / 10
	case middle == 0:
		middle = 0.1
	}
	candidates := []string{s.Value(p.Symbol), "0"}
	if p.IsMeanTime() {
		candidates = append(candidates, "never")
	}
	for step := -stepsPerDecade; step <= stepsPerDecade; step++ {
		candidates = append(candidates, plot.Short(middle*math.Pow(10, float64(step)/stepsPerDecade), 2))
	}
	for _, text := range candidates {
		if changed, err := s.With(p.Symbol, text); err == nil {
			stops = append(stops, changed.Value(p.Symbol))
		}
	}
	slices.SortFunc(stops, func(a, b string) int { return cmp.Compare(valueOf(a), valueOf(b)) })
	return slices.Compact(stops)
}

func valueOf(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil { // never
		return math.Inf(1)
	}
	return value
}

// Place returns the first stop that is not below a value, or else the last.
func (s Slider) Place(value string) int {
	place, _ := slices.BinarySearchFunc(s.Stops, valueOf(value), func(stop string, wanted float64) int { return cmp.Compare(valueOf(stop), wanted) })
	return min(place, len(s.Stops)-1)
}
