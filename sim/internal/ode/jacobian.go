package ode

import "math"

// outdated is the age, in steps, at which a Jacobian is not used again.
const outdated = 30

// A jacobian holds the derivative of each rate by each unknown, and what follows from those.
type jacobian struct {
	n       int
	entries []float64 // a row for each rate
	age     int       // in steps
	radius  float64   // about the inverse of the fastest time scale
	noise   []float64 // how much of each rate may be rounding

	y, slope, roughness []float64   // scratch
	nearby              [][]float64 // scratch for the rates at a row of points
}

func newJacobian(n int) jacobian {
	j := jacobian{n: n, entries: make([]float64, n*n), nearby: newVectors(6, n)}
	allocate(n, &j.noise, &j.y, &j.slope, &j.roughness)
	return j
}

func (j *jacobian) row(i int) []float64 { return j.entries[i*j.n : (i+1)*j.n] }

func (j *jacobian) diagonal(i int) float64 { return j.entries[i*j.n+i] }

// expire asks for a new Jacobian before the next try, unless this one is of the present step.
func (j *jacobian) expire() {
	if j.age > 0 {
		j.age = outdated
	}
}

// update finds the Jacobian at the end of the last step, by forward differences.
func (j *jacobian) update(s *Solver) {
	const sqrtEpsilon = 0x1p-26
	copy(j.y, s.now.y)
	for k, y := range s.now.y {
		nudge := float64(sqrtEpsilon * max(math.Abs(y), negligible*s.scale[k], 1e-290))
		// At the edge of a rate's domain, only one side can be used. With neither, the unknown counts as having no effect.
		ok := j.ratesWith(s, k, y+nudge) || j.ratesWith(s, k, y-nudge)
		for i, slope := range s.now.slope {
			j.entries[i*j.n+k] = 0
			if ok {
				j.entries[i*j.n+k] = (j.slope[i] - slope) / (j.y[k] - y)
			}
		}
		j.y[k] = y
	}
	j.estimateNoise(s)
	j.age = 0
	j.radius = j.spectralRadius()
	s.implicit.factoredFor = 0
}

func (j *jacobian) ratesWith(s *Solver, k int, value float64) bool {
	j.y[k] = value
	return s.rates(s.now.t, j.y, j.slope)
}

// estimateNoise finds how much of each rate may be rounding. The Jacobian shows the size of most terms, but not of
// those that cancel for every y, so the rounding is also measured. A true jump in a rate would show on one side only.
func (j *jacobian) estimateNoise(s *Solver) {
	const spacing = 1.2345e-9
	j.measureRoughness(s, spacing, j.noise)
	j.measureRoughness(s, -spacing, j.roughness)
	for i := range j.noise {
		j.noise[i] = 64 * max(epsilon*absoluteDot(j.row(i), s.now.y), min(j.noise[i], j.roughness[i]))
	}
}

// measureRoughness finds each rate's largest second difference, over points so close that it is all rounding.
func (j *jacobian) measureRoughness(s *Solver, spacing float64, roughness []float64) {
	secondDifference := []float64{1, -2, 1}
	clear(roughness)
	for k, slope := range j.nearby {
		for i, y := range s.now.y {
			j.y[i] = y + float64(y*spacing*float64(k+1))
		}
		if !s.rates(s.now.t, j.y, slope) {
			return
		}
	}
	for k := range len(j.nearby) - 2 {
		for i := range roughness {
			roughness[i] = max(roughness[i], math.Abs(weighted(secondDifference, j.nearby[k:], i)))
		}
	}
}

// spectralRadius estimates a bound on the eigenvalues, by power iteration on the sizes of the entries.
// Unlike a norm, it does not depend on the units of the unknowns.
func (j *jacobian) spectralRadius() float64 {
	const settling, measured = 4, 8
	vector, next := j.y, j.slope
	fastest := 0.0
	for i := range vector {
		vector[i] = 1
		fastest = max(fastest, math.Abs(j.diagonal(i)))
	}
	mean := 1.0 // the geometric mean of the growth, since in a cycle the growth itself never settles
	for round := range settling + measured {
		growth := 0.0
		for i := range next {
			next[i] = absoluteDot(j.row(i), vector)
			growth = max(growth, next[i])
		}
		if growth == 0 || !isFinite(growth) {
			return fastest
		}
		for i := range vector {
			vector[i] = next[i] / growth
		}
		if round >= settling {
			mean *= math.Sqrt(math.Sqrt(math.Sqrt(growth)))
		}
	}
	return max(mean, fastest)
}

func absoluteDot(a, b []float64) float64 {
	sum := 0.0
	for i := range a {
		sum += math.Abs(float64(a[i] * b[i]))
	}
	return sum
}
