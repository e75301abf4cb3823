package exercise

import (
	"fmt"
	"math/rand/v2"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
	"petrilab/gridops/teaching/internal/hint"
)

// Compare is grid_compare.
var Compare = &Exercise{
	Function: "grid_compare",
	Title:    "Compare two grids",
	Statement: "The two grids are the same size. Return a new grid of the same size, holding True where their values are equal " +
		"and False where they are not.",
	Inputs:  []Input{{Name: "grid1"}, {Name: "grid2"}},
	Output:  Booleans,
	Example: Case{Grids: []Grid{written("1 2|2 1"), written("1 1|2 2")}},
	Levels: shapeLevels(func(r *rand.Rand, rows, columns int) Case {
		return pairOf(r, rows, columns, func(n, i int) gridops.Value { return number(n + i%2) })
	}, Level{"Numbers and text", func(r *rand.Rand) Case {
		return pairOf(r, 2, 3, func(n, i int) gridops.Value {
			return []gridops.Value{number(n), number(n + 1), gridops.Float(float64(n)), gridops.Text(fmt.Sprint(n))}[i%4]
		})
	}}),
	Cases: Cases{Random: func(r *rand.Rand, numbers Grid) Case {
		rows, columns := numbers.Size()
		low := 1000 * r.IntN(2) // Python's "is" happens to work on small numbers
		first := randomNumbers(r, rows, columns, low, low+2)
		second := randomNumbers(r, rows, columns, low, low+2)
		return Case{Grids: []Grid{first, second}}
	}},
	Hints: hint.Set{
		Error: []hint.Diagnosis{hint.SwappedIndices},
		Result: []hint.Diagnosis{
			hint.ReturnedForm,
			hint.BooleanLookalikes,
			hint.Orientation(hint.IsTransposed),
			hint.Size(hint.IsCutOrExtended),
		},
	},

	Reference: func(c Case) (Result, error) {
		matches, err := gridops.Compare(c.Grids[0], c.Grids[1])
		return Result{Grid: datum.Map(matches, func(_, _ int, isEqual bool) gridops.Value { return gridops.Bool(isEqual) })}, err
	},
	Plan: []string{
		"start a new grid",
		"for each row:",
		"    for each column:",
		"        are the two values equal?",
		"return the new grid",
	},
	trace: func(c Case, t *Trace) {
		rows, columns := c.Grids[0].Size()
		t.begin(rows, columns, "Start a new grid of the same size, and go through both grids in step.")
		for r, row := range c.Grids[0] {
			for column, a := range row {
				b := c.Grids[1][r][column]
				equal := gridops.Bool(a.Equal(b))
				t.say(4, at(r, column), "In row %d, column %d, %s == %s is %v.", r, column, short(a), short(b), equal).writes(r, column, equal)
			}
		}
	},
	nudge: func(c Case, row, column int) string {
		return fmt.Sprintf("Look only at row %d, column %d of each grid: is %s == %s? Numbers are compared by value, and text never equals a number.",
			row, column, short(c.Grids[0][row][column]), short(c.Grids[1][row][column]))
	},
}

// pairOf gives each cell of the second grid a different i, in random order, so that every variant occurs.
func pairOf(r *rand.Rand, rows, columns int, variant func(n, i int) gridops.Value) Case {
	first, order := randomNumbers(r, rows, columns, 0, 8), r.Perm(rows*columns)
	return Case{Grids: []Grid{first, Fill(rows, columns, func(row, column int) gridops.Value {
		return variant(int(first[row][column].Any().(int64)), order[row*columns+column])
	})}}
}
