package exercise

import (
	"fmt"
	"math/rand/v2"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/hint"
)

// Transform is transform_grid.
var Transform = &Exercise{
	Function: "transform_grid",
	Title:    "Add to every value",
	Statement: "A grid is a list of rows, and each row is a list of values. Return a grid of the same shape in which " +
		"every value is larger by number.",
	Inputs:  []Input{{Name: "grid"}},
	Numbers: []string{"number"},
	Example: caseOf(written("1 4|2 7"), 8),
	Levels: shapeLevels(func(r *rand.Rand, rows, columns int) Case {
		return caseOf(randomNumbers(r, rows, columns, 0, 9), between(r, 1, 9))
	}, Level{"Negative numbers", func(r *rand.Rand) Case { return caseOf(randomNumbers(r, 3, 3, -5, 9), -between(r, 2, 7)) }}),
	Cases: Cases{Random: func(r *rand.Rand, numbers Grid) Case { return caseOf(numbers, between(r, -9, 9)) }},
	Hints: hint.Set{
		Error: []hint.Diagnosis{hint.SwappedIndices},
		Result: []hint.Diagnosis{
			hint.ReturnedForm,
			hint.ZerosOrRepeats,
			hint.Orientation(hint.IsTransposed),
			hint.Size(hint.IsCutOrExtended),
		},
	},

	Reference: func(c Case) (Result, error) {
		g, err := gridops.Transform(c.Grids[0], c.Numbers[0])
		return Result{Grid: g}, err
	},
	Plan: []string{
		"start a new grid",
		"for each row:",
		"    for each value in it:",
		"        put value + number in its place",
		"return the new grid",
	},
	trace: func(c Case, t *Trace) {
		rows, columns := c.Grids[0].Size()
		t.begin(rows, columns, "Start a new grid of the same shape, and go through the old one row by row.")
		for r, row := range c.Grids[0] {
			for column, value := range row {
				sum, _ := gridops.Transform(Grid{{value}}, c.Numbers[0]) // Solve has vouched for it
				t.say(4, at(r, column), "grid[%d][%d] is %s, and %[3]s + %s = %s goes to the same row and column.",
					r, column, short(value), short(c.Numbers[0]), short(sum[0][0])).writes(r, column, sum[0][0])
			}
		}
	},
	nudge: func(c Case, row, column int) string {
		return fmt.Sprintf("Row %d, column %d of the result comes from the same place in the grid: what is %v + %v?",
			row, column, c.Grids[0][row][column], c.Numbers[0])
	},
}
