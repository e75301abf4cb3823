package ode

import "math"

// radau is the implicit Runge–Kutta method Radau IIA, with three stages and order 5. It is L-stable.
// See Hairer and Wanner, Solving Ordinary Differential Equations II, section IV.8.
//
// A simplified Newton iteration finds the stages. In the basis of the eigenvectors of the method's matrix, its 3n
// equations fall apart into two sets of n: one for the real eigenvalue, and one for the complex pair.
type radau struct {
	changes     [][]float64 // of the unknowns, from the start of the step to each stage
	transformed [][]float64 // the same, in the basis of eigenvectors
	slopes      [][]float64 // at each stage

	single, pair linearSystem
	factoredFor  float64 // the length of step that the two systems are for, or 0

	y, slope []float64 // scratch
}

const (
	sqrt6 = 2.44948974278317809819728407470589139

	// The eigenvalues of the inverse of the method's matrix.
	radauSingle   = 3.637834252744496
	radauPairReal = 2.6810828736277523
	radauPairImag = -3.050430199247411
)

var (
	radauNodes        = []float64{(4 - sqrt6) / 10, (4 + sqrt6) / 10, 1}
	radauEigenvectors = [][]float64{
		{0.09443876248897524, -0.14125529502095421, 0.03002919410514742},
		{0.25021312296533332, 0.20412935229379994, -0.38294211275726192},
		{1, 1, 0},
	}
	radauInverseEigenvectors = [][]float64{
		{4.17871859155190428, 0.32768282076106237, 0.52337644549944951},
		{-4.17871859155190428, -0.32768282076106237, 0.47662355450055044},
		{0.50287263494578682, -2.57192694985560522, 0.59603920482822492},
	}
	// radauDense gives the terms in θ, θ² and θ³ of the collocation polynomial, from the changes.
	radauDense = [][]float64{
		{(13 + 7*sqrt6) / 3, (13 - 7*sqrt6) / 3, 1.0 / 3},
		{(-23 - 22*sqrt6) / 3, (-23 + 22*sqrt6) / 3, -8.0 / 3},
		{10.0/3 + 5*sqrt6, 10.0/3 - 5*sqrt6, 10.0 / 3},
	}
)

func newRadau(n int) radau {
	r := radau{
		changes:     newVectors(len(radauNodes), n),
		transformed: newVectors(len(radauNodes), n),
		slopes:      newVectors(len(radauNodes), n),
		single:      newLinearSystem(n),
		pair:        newLinearSystem(n),
	}
	allocate(n, &r.y, &r.slope)
	return r
}

// try is Solver.try for this method. It keeps a Jacobian for as long as Newton's iteration does well with it.
func (r *radau) try(s *Solver, isShortest bool) (excess, factor float64) {
	if s.jacobian.age == outdated {
		s.jacobian.update(s)
	}
	for !r.factor(s) || !r.findStages(s, isShortest) {
		if s.jacobian.age == 0 {
			return math.NaN(), 0
		}
		s.jacobian.update(s)
	}
	for i, y := range s.now.y {
		s.trial.y[i] = y + r.changes[2][i]
		for power, weights := range radauDense {
			s.proposal.terms[power+1][i] = weighted(weights, r.changes, i)
		}
	}
	clear(s.proposal.terms[4])
	if !s.rates(s.trial.t, s.trial.y, s.trial.slope) {
		return math.NaN(), 0
	}
	excess = r.estimateError(s)
	return excess, safety / math.Sqrt(math.Sqrt(excess))
}

// factor prepares the two linear systems for the step being tried, and reports whether they can be solved.
func (r *radau) factor(s *Solver) bool {
	h := s.proposal.length
	if math.Abs(h-r.factoredFor) < h/1000 {
		return true
	}
	r.factoredFor = 0
	units := r.y
	for i := range units {
		units[i] = s.allowed(i, 0)
	}
	if !r.single.factor(complex(radauSingle/h, 0), s.jacobian.entries, units) ||
		!r.pair.factor(complex(radauPairReal/h, radauPairImag/h), s.jacobian.entries, units) {
		return false
	}
	r.factoredFor = h
	return true
}

// findStages runs Newton's iteration, and reports whether it converged. It gives up early if a shorter step can be tried.
func (r *radau) findStages(s *Solver, isShortest bool) bool {
	const (
		closeEnough     = 0.01 // as a share of the error allowed
		slow            = 0.03 // a rate of convergence at which a new Jacobian is worth its cost
		usualIterations = 7
		mostIterations  = 40
	)
	r.guess(s, isShortest)
	previous := 0.0
	for iteration := range mostIterations {
		correction := r.iterate(s)
		if correction == 0 || !isFinite(correction) {
			return correction == 0
		}
		if iteration > 0 {
			rate := correction / previous
			converged := rate < 1 && correction*max(rate/(1-rate), slow) < closeEnough
			// With a new Jacobian, tiny corrections that do not shrink are only rounding.
			if converged || s.jacobian.age == 0 && correction < closeEnough {
				if rate > slow && iteration > 1 {
					s.jacobian.expire()
				}
				return true
			}
			if !isShortest && (rate >= 1 || iteration >= usualIterations) {
				return false
			}
		}
		previous = correction
	}
	return false
}

// guess starts the stages on the polynomial of the last step, if that is a fair guide, and otherwise at no change.
func (r *radau) guess(s *Solver, isShortest bool) {
	isGuide := !isShortest && s.proposal.length <= 2*mostGrowth*s.last.length
	for stage, change := range r.changes {
		if !isGuide {
			clear(change)
			continue
		}
		s.last.at(s.trialTime(radauNodes[stage]), change)
		for i, y := range s.now.y {
			change[i] -= y
		}
	}
	for k, weights := range radauInverseEigenvectors {
		for i := range s.now.y {
			r.transformed[k][i] = weighted(weights, r.changes, i)
		}
	}
}

// iterate corrects the stages once. It returns the largest correction, as a multiple of the error allowed.
func (r *radau) iterate(s *Solver) float64 {
	for stage, change := range r.changes {
		for i, y := range s.now.y {
			r.y[i] = y + change[i]
		}
		if !s.rates(s.trialTime(radauNodes[stage]), r.y, r.slopes[stage]) {
			return math.NaN()
		}
	}
	h, w, inverse := s.proposal.length, r.transformed, radauInverseEigenvectors
	pairShift := complex(radauPairReal/h, radauPairImag/h)
	for i := range s.now.y {
		r.single.x[i] = complex(weighted(inverse[0], r.slopes, i)-float64(radauSingle/h*w[0][i]), 0)
		pairSlope := complex(weighted(inverse[1], r.slopes, i), weighted(inverse[2], r.slopes, i))
		r.pair.x[i] = pairSlope - multiply(pairShift, complex(w[1][i], w[2][i]))
	}
	r.single.solve()
	r.pair.solve()

	largest := 0.0
	for i, y := range s.now.y {
		w[0][i] += real(r.single.x[i])
		w[1][i] += real(r.pair.x[i])
		w[2][i] += imag(r.pair.x[i])
		correction := 0.0
		for stage, weights := range radauEigenvectors {
			change := weighted(weights, w, i)
			correction = max(correction, math.Abs(change-r.changes[stage][i]))
			r.changes[stage][i] = change
		}
		largest = max(largest, correction/s.allowed(i, y+r.changes[2][i]))
	}
	return largest
}

// estimateError measures how far the proposal misses the equations, at the start of the step and inside it.
// The first is the method's usual estimate. Alone, it lets a stiff unknown take steps that are right only at their ends.
func (r *radau) estimateError(s *Solver) float64 {
	const inside = 0.86 // where the error of the collocation polynomial is greatest
	t := s.trialTime(inside)
	copy(s.proposal.terms[0], s.now.y)
	s.proposal.atShare(inside, r.y)
	if !s.rates(t, r.y, r.slope) {
		return math.NaN()
	}
	return max(r.errorOfDefect(s, 0, s.now.slope), r.errorOfDefect(s, inside, r.slope))
}

// errorOfDefect turns the gap between the true slopes and the proposal's, at a share of the step, into an error.
func (r *radau) errorOfDefect(s *Solver, share float64, slopes []float64) float64 {
	for i, slope := range slopes {
		r.single.x[i] = complex(slope-s.proposal.slope(i, share), 0)
	}
	r.single.solve()
	excess := 0.0
	for i, y := range s.trial.y {
		excess = max(excess, math.Abs(real(r.single.x[i]))/s.allowed(i, y))
	}
	return excess
}
