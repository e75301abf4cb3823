package ode

import (
	"math"
	"slices"
)

// samples is the number of equal parts into which a step is cut, to look inside it.
const samples = 8

// A polynomial is the solution during one step, in powers of θ, the share of the step that has passed.
type polynomial struct {
	start, length float64
	terms         [][]float64 // for each power up to the fourth, its coefficient in each unknown
}

func newPolynomial(n int) polynomial {
	return polynomial{terms: newVectors(5, n)}
}

func (p *polynomial) at(t float64, y []float64) {
	p.atShare((t-p.start)/p.length, y)
}

func (p *polynomial) atShare(share float64, y []float64) {
	for i := range p.terms[0] {
		sum := 0.0
		for _, term := range slices.Backward(p.terms) {
			sum = term[i] + float64(share*sum)
		}
		y[i] = sum
	}
}

// slope returns the derivative by time of unknown i.
func (p *polynomial) slope(i int, share float64) float64 {
	sum := 0.0
	for power := len(p.terms) - 1; power > 0; power-- {
		sum = float64(float64(power)*p.terms[power][i]) + float64(share*sum)
	}
	return sum / p.length
}

// turningPoint returns the time at which unknown i turns, if it rises at one end of the step and falls at the other.
func (p *polynomial) turningPoint(i int) (t float64, found bool) {
	rises := p.slope(i, 0) > 0
	hasTurned := func(share float64) bool { return (p.slope(i, share) > 0) != rises }
	if !hasTurned(1) || p.slope(i, 0) == 0 {
		return 0, false
	}
	return p.start + float64(bisect(0, 1, hasTurned)*p.length), true
}

// At writes into y the solution at a time within the last step.
func (s *Solver) At(t float64, y []float64) {
	if t >= s.now.t || s.last.length == 0 {
		copy(y, s.now.y)
		return
	}
	s.last.at(t, y)
}

// FirstChange returns the first time after from, in the last step, at which the condition is not what it is at from.
// At the float64 before that time, it has not yet changed. The condition must not change or keep y.
//
// It looks at evenly spaced times, and wherever an unknown turns, so it finds a threshold that a peak only just passes.
// Any other condition that changes back within an eighth of a step may be missed.
func (s *Solver) FirstChange(from float64, condition func(t float64, y []float64) bool) (t float64, found bool) {
	if from >= s.now.t {
		return 0, false
	}
	holds := func(t float64) bool {
		s.At(t, s.probe)
		return condition(t, s.probe)
	}
	held := holds(from)
	hasChanged := func(t float64) bool { return holds(t) != held }
	for _, moment := range s.momentsAfter(from) {
		if hasChanged(moment) {
			return bisect(from, moment, hasChanged), true
		}
		from = moment
	}
	return 0, false
}

// momentsAfter returns, in order, the times at which FirstChange looks.
func (s *Solver) momentsAfter(from float64) []float64 {
	moments := s.moments[:0]
	for k := 1; k <= samples; k++ {
		moments = append(moments, sampleTime(from, s.now.t, k))
	}
	for i := range s.now.y {
		if t, found := s.last.turningPoint(i); found && t > from && t < s.now.t {
			moments = append(moments, t)
		}
	}
	slices.Sort(moments)
	return moments
}

func sampleTime(from, to float64, k int) float64 {
	if k >= samples {
		return to
	}
	return from + float64((to-from)*float64(max(k, 0))/samples)
}

// bisect returns the number at which a test that fails at low and passes at high begins to pass.
func bisect(low, high float64, passes func(float64) bool) float64 {
	for {
		middle := low + float64((high-low)/2)
		if middle <= low || middle >= high {
			return high
		}
		if passes(middle) {
			high = middle
		} else {
			low = middle
		}
	}
}

// Maximum returns when a function is greatest between two times in the last step, and its value then.
// If it is level, that is the earliest time. The function must not change or keep y.
func (s *Solver) Maximum(from, to float64, f func(t float64, y []float64) float64) (t, value float64) {
	height := func(t float64) float64 {
		s.At(t, s.probe)
		return f(t, s.probe)
	}
	best := 0
	t, value = from, height(from)
	for k := 1; k <= samples; k++ {
		moment := sampleTime(from, to, k)
		if here := height(moment); here > value || math.IsNaN(value) {
			best, t, value = k, moment, here
		}
	}
	// Most steps hold no peak, which a look just inside the higher end shows.
	nudge := (to - from) / 1e6
	if best == 0 && height(from+nudge) <= value || best == samples && height(to-nudge) <= value {
		return t, value
	}
	peak := goldenSection(sampleTime(from, to, best-1), sampleTime(from, to, best+1), height)
	if top := height(peak); top > value {
		return peak, top
	}
	return t, value
}

// goldenSection returns where a function with one peak between low and high has it, by golden-section search.
func goldenSection(low, high float64, height func(float64) float64) float64 {
	const (
		ratio  = math.Phi - 1
		rounds = 40 // beyond these, a smooth peak is level to within rounding
	)
	left, right := high-float64(ratio*(high-low)), low+float64(ratio*(high-low))
	leftHeight, rightHeight := height(left), height(right)
	for range rounds {
		if leftHeight >= rightHeight {
			high, right, rightHeight = right, left, leftHeight
			left = high - float64(ratio*(high-low))
			leftHeight = height(left)
		} else {
			low, left, leftHeight = left, right, rightHeight
			right = low + float64(ratio*(high-low))
			rightHeight = height(right)
		}
	}
	return left
}
