package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A reach is how far along its line an unknown can go, to one side of the best place, and still fit the data.
type reach struct {
	length float64
	limit  Limit
}

// A profile finds each reach as if the data had only errors of measurement. It moves one unknown, and lets the others make up for that.
type profile struct {
	best      valley
	allowance float64   // by which the sum of squares may rise
	guesses   []float64 // of each reach, from the curvature at the best place
	leverages []float64 // how much each point draws the curve to itself, from 0 to 1
}

func (s *session) newProfile(best valley, residuals []float64) profile {
	freedom := float64(len(residuals) - len(best.place))
	t := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
	// Residuals that lean the same way for a while are worth fewer than their number.
	persistence := min(max(s.data.persistence(residuals), 0), 0.8)
	p := profile{best: best, allowance: t * t * max(best.squares, s.data.leastSquares()) / freedom * (1 + persistence) / (1 - persistence)}

	slopes := (&worker{session: s}).descentTo(s.data.values, precisely).slopes(best.place, residuals)
	var curvature, inverse mat.SymDense
	curvature.SymOuterK(1, slopes.T())
	ridge := 1e-12*mat.Trace(&curvature) + 1e-100 // which gives a direction that the data do not fix a vast reach
	for i := range best.place {
		curvature.SetSym(i, i, curvature.At(i, i)+ridge)
	}
	var factors mat.Cholesky
	if !factors.Factorize(&curvature) {
		p.guesses, p.leverages = slices.Repeat([]float64{math.Inf(1)}, len(best.place)), make([]float64, len(residuals))
		return p
	}
	_ = factors.InverseTo(&inverse) // its error only says that it is badly conditioned
	for i := range best.place {
		p.guesses = append(p.guesses, math.Sqrt(p.allowance*inverse.At(i, i)))
	}
	for i := range residuals {
		p.leverages = append(p.leverages, mat.Inner(slopes.RowView(i), &inverse, slopes.RowView(i)))
	}
	return p
}

// reach walks out with longer and longer steps, in a direction that is 1 or −1.
func (p profile) reach(w *worker, which int, direction float64) reach {
	const longestFirstStep = 0.25
	u, d := w.unknowns[which], w.descentTo(w.data.values, roughly/100)
	d.held = []int{which}
	from := p.best.place[which]
	last, lastRise := p.best, 0.0
	for length := min(max(p.guesses[which], 1e-9), longestFirstStep); w.ctx.Err() == nil; length = min(1.5*length, length+0.7) {
		place := slices.Clone(last.place)
		place[which] = u.clamp(from + direction*length)
		there := d.from(place)
		rise := math.Sqrt(max(there.squares-p.best.squares, 0) / p.allowance) // about in proportion to the length
		before, now := math.Abs(last.place[which]-from), math.Abs(place[which]-from)
		switch {
		case rise >= 1 && p.hasRunAground(w, there, which):
			return reach{limit: TradesOff}
		case math.IsInf(rise, 1): // the model fails from here on
			return reach{length: now}
		case rise >= 1:
			return reach{length: before + (now-before)*(1-lastRise)/(rise-lastRise)}
		case now < length*(1-1e-9) && u.hasRange:
			return reach{limit: AtItsRange}
		case now < length*(1-1e-9):
			return reach{limit: Unbounded}
		}
		last, lastRise = there, rise
	}
	return reach{}
}

// hasRunAground reports whether the fit got worse only because another unknown, which was making up for this one, came to its end.
func (p profile) hasRunAground(w *worker, there valley, which int) bool {
	if p.guesses[which] < 2 {
		return false
	}
	for i, u := range w.unknowns {
		isAtAnEnd := func(place float64) bool { return place <= u.low || place >= u.high }
		if i != which && isAtAnEnd(there.place[i]) && p.guesses[i] >= 2 {
			return true
		}
	}
	return false
}
