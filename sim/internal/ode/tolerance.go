package ode

import "math"

const (
	// scaleOfZero is the scale of an unknown that starts at 0, until it outgrows it. It is about one molecule, in moles.
	scaleOfZero = 1e-24
	// negligible is the share of its scale down to which an unknown is held to the relative tolerance.
	negligible = 1e-9
)

func (s *Solver) widenScales() {
	for i, y := range s.now.y {
		s.scale[i] = max(s.scale[i], math.Abs(y))
	}
}

// allowed returns the error that unknown i may have in the step being tried, if that takes it to the given value.
// It never asks for more than rounding leaves, of the time or of rates that cancel, since no step would be short enough.
func (s *Solver) allowed(i int, value float64) float64 {
	h := s.proposal.length
	size := max(math.Abs(s.now.y[i]), math.Abs(value), negligible*s.scale[i])
	timeRounding := float64(64 * epsilon * math.Abs(s.now.t*s.now.slope[i]))
	rateRounding := h * s.jacobian.noise[i] / (1 + float64(h*math.Abs(s.jacobian.diagonal(i))))
	return float64(s.options.Tolerance*size) + timeRounding + rateRounding + 1e-300
}

// rates calls f, and reports whether every rate is finite.
//
// An unknown that dies out may end a little below 0, where its root or fractional power is not a number.
// So if a rate fails, it is tried again with 0 for each unknown that is negative by no more than the tolerance.
func (s *Solver) rates(t float64, y, dy []float64) bool {
	s.f(t, y, dy)
	if firstNotFinite(dy) == noUnknown {
		return true
	}
	for i, value := range y {
		if value < 0 && -value <= s.options.Tolerance*s.scale[i] {
			value = 0
		}
		s.clipped[i] = value
	}
	s.f(t, s.clipped, dy)
	s.notFinite = firstNotFinite(dy)
	return s.notFinite == noUnknown
}
