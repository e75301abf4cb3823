package hint

import (
	"image"
	"slices"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
)

// Differences returns the cells that fail [datum.SameValue], and those that only one of the grids has.
func Differences(got, want Grid) (cells []image.Point) {
	row := func(g Grid, y int) []gridops.Value {
		if y < len(g) {
			return g[y]
		}
		return nil
	}
	for y := range max(len(got), len(want)) {
		a, b := row(got, y), row(want, y)
		for x := range max(len(a), len(b)) {
			if x >= len(a) || x >= len(b) || !datum.SameValue(a[x], b[x]) {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

// Equal reports whether two grids have no [Differences].
func Equal(a, b Grid) bool { return len(Differences(a, b)) == 0 }

// SameShape reports whether two grids have rows of the same lengths.
func SameShape(a, b Grid) bool {
	return slices.EqualFunc(a, b, func(x, y []gridops.Value) bool { return len(x) == len(y) })
}

// Transpose returns a grid's columns as rows.
func Transpose(g Grid) Grid {
	_, columns := g.Size()
	transposed := make(Grid, columns)
	for _, row := range g {
		for x, value := range row {
			transposed[x] = append(transposed[x], value)
		}
	}
	return transposed
}
