package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A valley is a place, and the sum of the squares of its residuals. That is infinite where the model fails.
type valley struct {
	place   []float64
	squares float64
}

// A descent goes downhill by the method of Levenberg and Marquardt.
type descent struct {
	*worker
	target    []float64 // a value for each point
	until     float64   // later points are left out
	held      []int     // the unknowns that do not move
	tolerance float64   // it ends when a step gains less than this share
}

func (w *worker) descentTo(target []float64, tolerance float64) descent {
	return descent{worker: w, target: target, until: math.Inf(1), tolerance: tolerance}
}

// residuals returns nil where the model fails.
func (d descent) residuals(place []float64) []float64 {
	g := d.data.times
	samples, _ := slices.BinarySearch(g.times, d.until)
	samples = max(samples, 1)
	c := d.solve(d.valuesAt(place, unknown.value), g.times[:samples])
	if c == nil {
		return nil
	}
	residuals := make([]float64, len(d.target))
	for i, p := range d.data.points {
		if g.samples[i] < samples {
			residuals[i] = d.target[i] - c[p.column][g.samples[i]]
		}
	}
	if !isFinite(floats.Dot(residuals, residuals)) {
		return nil
	}
	return residuals
}

func squaresOf(residuals []float64) float64 {
	if residuals == nil {
		return math.Inf(1)
	}
	return floats.Dot(residuals, residuals)
}

// slopes has a column for each unknown, with how fast the model's value for each point rises with it.
func (d descent) slopes(place, residuals []float64) *mat.Dense {
	const step = 1e-4 // well above the error of the solver
	slopes := mat.NewDense(len(residuals), len(place), nil)
	for i, u := range d.unknowns {
		if slices.Contains(d.held, i) {
			continue
		}
		moved, by := slices.Clone(place), step
		if place[i]+step > u.high {
			by = -step
		}
		moved[i] += by
		if beside := d.residuals(moved); beside != nil {
			column := minus(residuals, beside)
			floats.Scale(1/by, column)
			slopes.SetCol(i, column)
		}
	}
	return slopes
}

// from returns the bottom of the valley that a place is in.
func (d descent) from(place []float64) valley {
	const mostRounds, mostTries = 60, 9
	residuals := d.residuals(place)
	best, damping := valley{place, squaresOf(residuals)}, 1e-3
	for round := 0; round < mostRounds && residuals != nil; round++ {
		slope, before := d.slopeAt(best.place, residuals), best.squares
		for range mostTries {
			next := slope.step(damping)
			if there := d.residuals(next); squaresOf(there) < best.squares {
				best, residuals = valley{next, squaresOf(there)}, there
				damping /= 6
				break
			}
			damping *= 8
		}
		if before-best.squares <= d.tolerance*before {
			break
		}
	}
	return best
}

// A slope is the lie of the land around a place.
type slope struct {
	unknowns  []unknown
	place     []float64
	downhill  *mat.VecDense
	curvature *mat.SymDense
}

func (d descent) slopeAt(place, residuals []float64) slope {
	slopes := d.slopes(place, residuals)
	s := slope{unknowns: d.unknowns, place: place, downhill: &mat.VecDense{}, curvature: &mat.SymDense{}}
	s.downhill.MulVec(slopes.T(), mat.NewVecDense(len(residuals), residuals))
	for i, u := range d.unknowns {
		if pull := s.downhill.AtVec(i); place[i] <= u.low && pull < 0 || place[i] >= u.high && pull > 0 { // it stays at its end
			slopes.SetCol(i, make([]float64, len(residuals)))
			s.downhill.SetVec(i, 0)
		}
	}
	s.curvature.SymOuterK(1, slopes.T())
	return s
}

// step returns the next place. With more damping it is nearer, and more directly downhill.
func (s slope) step(damping float64) []float64 {
	const longest = 2.0 // a longer step may land on a plain, where nothing happens and there is no way back
	n := len(s.place)
	damped, typical := mat.NewSymDense(n, nil), mat.Trace(s.curvature)/float64(n)
	damped.CopySym(s.curvature)
	for i := range n {
		damped.SetSym(i, i, damped.At(i, i)+damping*typical)
	}
	var factors mat.Cholesky
	var move mat.VecDense
	if !factors.Factorize(damped) || factors.SolveVecTo(&move, s.downhill) != nil {
		return s.place
	}
	shrink := min(longest/mat.Norm(&move, math.Inf(1)), 1)
	next := make([]float64, n)
	for i, u := range s.unknowns {
		next[i] = u.clamp(s.place[i] + shrink*move.AtVec(i))
	}
	return next
}
