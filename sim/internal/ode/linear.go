package ode

import "math"

// A linearSystem solves (shift·I − J)·x = b, by LU decomposition with scaled partial pivoting.
// It skips zeros, of which a network of reactions has many. Gonum has no complex LU, and its bits vary with the machine.
type linearSystem struct {
	x []complex128 // b before solve, and the solution after it

	rows         [][]complex128 // L below the diagonal, the inverses of the pivots on it, and U above it
	swaps        []int          // the row that was swapped with each row
	lower, upper [][]int32      // the columns of each row that are not zero, on either side of the diagonal
	units        []float64      // of each row
}

func newLinearSystem(n int) linearSystem {
	l := linearSystem{
		x:     make([]complex128, n),
		rows:  make([][]complex128, n),
		swaps: make([]int, n),
		lower: make([][]int32, n),
		upper: make([][]int32, n),
		units: make([]float64, n),
	}
	for i := range n {
		l.rows[i] = make([]complex128, n)
		l.lower[i] = make([]int32, 0, i)
		l.upper[i] = make([]int32, 0, n-1-i)
	}
	return l
}

// factor decomposes the matrix, and reports whether it is regular. Pivots are compared in the units of their rows,
// so that the rounding of a large unknown does not swamp a small one.
func (l *linearSystem) factor(shift complex128, jacobian, units []float64) bool {
	n := len(l.rows)
	copy(l.units, units)
	for i, row := range l.rows {
		for k := range row {
			row[k] = complex(-jacobian[i*n+k], 0)
		}
		row[i] += shift
	}
	for k := range n {
		l.choosePivot(k)
		pivotRow := l.rows[k]
		if size := magnitude(pivotRow[k]); size == 0 || !isFinite(size) {
			return false
		}
		pivotRow[k] = reciprocal(pivotRow[k])
		l.lower[k] = nonzeroColumns(l.lower[k][:0], pivotRow, 0, k)
		l.upper[k] = nonzeroColumns(l.upper[k][:0], pivotRow, k+1, n)
		for _, row := range l.rows[k+1:] {
			if row[k] == 0 {
				continue
			}
			multiple := multiply(row[k], pivotRow[k])
			row[k] = multiple
			for _, column := range l.upper[k] {
				row[column] -= multiply(multiple, pivotRow[column])
			}
		}
	}
	return true
}

// choosePivot swaps the best of the remaining rows into row k.
func (l *linearSystem) choosePivot(k int) {
	best, largest := k, 0.0
	for i := k; i < len(l.rows); i++ {
		if size := magnitude(l.rows[i][k]) / l.units[i]; size > largest {
			best, largest = i, size
		}
	}
	l.swaps[k] = best
	l.rows[k], l.rows[best] = l.rows[best], l.rows[k]
	l.units[k], l.units[best] = l.units[best], l.units[k]
}

func (l *linearSystem) solve() {
	x := l.x
	for i, other := range l.swaps {
		x[i], x[other] = x[other], x[i]
		x[i] -= sparseDot(l.rows[i], x, l.lower[i])
	}
	for i := len(x) - 1; i >= 0; i-- {
		x[i] = multiply(x[i]-sparseDot(l.rows[i], x, l.upper[i]), l.rows[i][i])
	}
}

func nonzeroColumns(columns []int32, row []complex128, from, to int) []int32 {
	for column := from; column < to; column++ {
		if row[column] != 0 {
			columns = append(columns, int32(column))
		}
	}
	return columns
}

func sparseDot(row, x []complex128, columns []int32) complex128 {
	var sum complex128
	for _, column := range columns {
		sum += multiply(row[column], x[column])
	}
	return sum
}

// multiply is a·b, without the fused operations that the compiler may use for that.
func multiply(a, b complex128) complex128 {
	return complex(
		float64(real(a)*real(b))-float64(imag(a)*imag(b)),
		float64(real(a)*imag(b))+float64(imag(a)*real(b)),
	)
}

// reciprocal is 1/z, scaled so that no square overflows.
func reciprocal(z complex128) complex128 {
	size := magnitude(z)
	re, im := real(z)/size, imag(z)/size
	divisor := (float64(re*re) + float64(im*im)) * size
	return complex(re/divisor, -im/divisor)
}

func magnitude(z complex128) float64 {
	return math.Abs(real(z)) + math.Abs(imag(z))
}
