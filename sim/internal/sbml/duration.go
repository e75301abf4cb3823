package sbml

import (
	"context"
	"math"
	"slices"
	"strconv"

	"petrilab/sim/equations"
	"petrilab/sim/model"
)

const usualDuration = 100

// These keep a first look at the equations brief. They count work and not time, so that a file gives the same TS on any machine.
const (
	mostSpeciesToTry = 60
	mostTextToTry    = 30_000 // of the reactions and derived quantities
	mostStepsToTry   = 6000
)

// durationOf chooses TS, which SBML does not state. It is the round time by which the equations settle.
// If they do not, it is as far as a brief look gets, which is some cycles of an oscillation.
func durationOf(s model.Scenario) float64 {
	if !isQuickToTry(s) {
		return usualDuration
	}
	solver, err := equations.NewSolver(s)
	if err != nil {
		return usualDuration
	}
	solver.MostSteps = mostStepsToTry
	solution, err := solver.Solve(context.Background(), roundTimes())
	last, settled, isGrowing := len(solution.Times)-1, 0, false
	if last < 2 {
		return usualDuration
	}
	for _, series := range solution.Series[:len(s.Species())] {
		settled = max(settled, settledFrom(series))
		isGrowing = isGrowing || math.Abs(series[last]) > 1.5*max(slices.Max(series[:last]), -slices.Min(series[:last]))
	}
	switch {
	case settled > 0 && settled < last-1:
		return solution.Times[settled]
	case err == nil || settled == 0 || isGrowing:
		return min(usualDuration, solution.Times[last])
	}
	return solution.Times[last]
}

func isQuickToTry(s model.Scenario) bool {
	size := 0
	for _, r := range s.Reactions() {
		size += len(r.Rate)
	}
	for _, d := range s.Derived() {
		size += len(d.Value)
	}
	return len(s.Species()) <= mostSpeciesToTry && size <= mostTextToTry
}

// roundTimes lists 0, and then 1, 2 and 5 times each power of ten from a thousandth to a million.
func roundTimes() []float64 {
	times := []float64{0}
	for exponent := -3; exponent <= 6; exponent++ {
		for _, digit := range []string{"1", "2", "5"} {
			time, _ := strconv.ParseFloat(digit+"e"+strconv.Itoa(exponent), 64)
			times = append(times, time)
		}
	}
	return times
}

// settledFrom returns the index from which a series stays near its last value.
func settledFrom(series []float64) int {
	last := series[len(series)-1]
	near := max((slices.Max(series)-slices.Min(series))/20, math.Abs(last)/1e6)
	for i, value := range slices.Backward(series) {
		if math.Abs(value-last) > near {
			return i + 1
		}
	}
	return 0
}
