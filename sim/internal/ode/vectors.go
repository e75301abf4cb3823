package ode

import "math"

// allocate makes each of the vectors, with length n.
func allocate(n int, vectors ...*[]float64) {
	for _, vector := range vectors {
		*vector = make([]float64, n)
	}
}

// newVectors returns count vectors of length n.
func newVectors(count, n int) [][]float64 {
	vectors := make([][]float64, count)
	for i := range vectors {
		vectors[i] = make([]float64, n)
	}
	return vectors
}

// weighted returns element i of the weighted sum of the vectors.
func weighted(weights []float64, vectors [][]float64, i int) float64 {
	sum := 0.0
	for k, weight := range weights {
		sum += float64(weight * vectors[k][i])
	}
	return sum
}

func isFinite(x float64) bool {
	return math.Abs(x) <= math.MaxFloat64
}

// firstNotFinite returns the index of the first value that is NaN or infinite, or noUnknown.
func firstNotFinite(values []float64) int {
	for i, value := range values {
		if !isFinite(value) {
			return i
		}
	}
	return noUnknown
}
