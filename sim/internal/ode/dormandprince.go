package ode

import (
	"math"

	"petrilab/sim/internal/portable"
)

// dormandPrince is the explicit Runge–Kutta pair of orders 5 and 4 by Dormand and Prince (1980),
// with Shampine's dense output of order 4 (1986). Its last stage is the first of the next step.
type dormandPrince struct {
	slopes [][]float64 // at each stage
}

var (
	dormandPrinceNodes  = []float64{0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1}
	dormandPrinceMatrix = [][]float64{
		{},
		{1.0 / 5},
		{3.0 / 40, 9.0 / 40},
		{44.0 / 45, -56.0 / 15, 32.0 / 9},
		{19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
		{9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
		{35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
	}
	dormandPrinceError = []float64{71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40}
	dormandPrinceDense = []float64{
		-12715105075.0 / 11282082432, 0, 87487479700.0 / 32700410799, -10690763975.0 / 1880347072,
		701980252875.0 / 199316789632, -1453857185.0 / 822651844, 69997945.0 / 29380423,
	}
)

func newDormandPrince(n int) dormandPrince {
	return dormandPrince{slopes: newVectors(len(dormandPrinceNodes), n)}
}

// try is Solver.try for this method.
func (d *dormandPrince) try(s *Solver) (excess, factor float64) {
	h := s.proposal.length
	copy(d.slopes[0], s.now.slope)
	for stage := 1; stage < len(d.slopes); stage++ {
		for i, y := range s.now.y {
			s.trial.y[i] = y + float64(h*weighted(dormandPrinceMatrix[stage], d.slopes, i))
		}
		if !s.rates(s.trialTime(dormandPrinceNodes[stage]), s.trial.y, d.slopes[stage]) {
			return math.NaN(), 0
		}
	}
	if firstNotFinite(s.trial.y) != noUnknown {
		return math.NaN(), 0
	}
	copy(s.trial.slope, d.slopes[len(d.slopes)-1])
	for i, y := range s.trial.y {
		excess = max(excess, math.Abs(h*weighted(dormandPrinceError, d.slopes, i))/s.allowed(i, y))
	}
	d.interpolate(s)
	return excess, safety * portable.Pow(excess, -1.0/5)
}

// interpolate proposes Hermite's cubic through both ends, plus a multiple of θ²(1 − θ)² that raises its order.
func (d *dormandPrince) interpolate(s *Solver) {
	h, terms := s.proposal.length, s.proposal.terms
	for i, y := range s.now.y {
		change := s.trial.y[i] - y
		first := float64(h * s.now.slope[i])
		last := float64(h * s.trial.slope[i])
		quartic := float64(h * weighted(dormandPrinceDense, d.slopes, i))
		cubic := (first - change) + (last - change)
		terms[1][i] = first
		terms[2][i] = (change - first) - cubic + quartic
		terms[3][i] = cubic - quartic - quartic
		terms[4][i] = quartic
	}
}

// trialTime returns the time at a share of the step being tried. Rounding never takes it past the end.
func (s *Solver) trialTime(share float64) float64 {
	if share == 1 {
		return s.trial.t
	}
	return min(s.now.t+float64(share*s.proposal.length), s.trial.t)
}
