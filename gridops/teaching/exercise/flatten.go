package exercise

import (
	"fmt"
	"math/rand/v2"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/hint"
)

// Flatten is flatten_grid.
var Flatten = &Exercise{
	Function:  "flatten_grid",
	Title:     "Flatten",
	Statement: "Return one list of all the grid's values: the first row from left to right, then the second, and so on.",
	Inputs:    []Input{{Name: "grid"}},
	Output:    List,
	Example:   caseOf(written("3 1 4|1 5 9")),
	Levels: shapeLevels(func(r *rand.Rand, rows, columns int) Case {
		distinct := r.Perm(10) // so that a wrong order shows
		return caseOf(Fill(rows, columns, func(row, column int) gridops.Value { return number(distinct[row*columns+column]) }))
	}, Level{"Repeats and zeros", func(r *rand.Rand) Case { return caseOf(randomNumbers(r, 3, 3, 0, 3)) }}),
	Cases: Cases{Random: func(_ *rand.Rand, numbers Grid) Case { return caseOf(numbers) }},
	Hints: hint.Set{
		Error: []hint.Diagnosis{hint.SwappedIndices},
		Result: []hint.Diagnosis{
			hint.ReturnedForm,
			hint.ZerosOrRepeats,
			hint.Orientation(isFlattenedByColumns),
			hint.Size(isFlattenedInPart),
		},
	},

	Reference: func(c Case) (Result, error) {
		items := gridops.Flatten(c.Grids[0])
		return Result{Grid: Grid{items}, text: func() string { return gridops.ListLiteral(items) }}, nil
	},
	Plan: []string{
		"start an empty list",
		"for each row:",
		"    for each value in it:",
		"        append the value",
		"return the list",
	},
	trace: func(c Case, t *Trace) {
		rows, columns := c.Grids[0].Size()
		t.begin(1, rows*columns, "Start an empty list, and go through the grid row by row.")
		for r, row := range c.Grids[0] {
			for column, value := range row {
				t.say(4, at(r, column), "grid[%d][%d] is %s. It is appended as item %[1]d × %[4]d + %[2]d = %[5]d.",
					r, column, short(value), columns, r*columns+column).writes(0, r*columns+column, value)
			}
		}
	},
	nudge: func(c Case, _, item int) string {
		return fmt.Sprintf("Finish each row before the next. The rows are %d long, so item %d comes from row %[2]d // %[1]d and column %[2]d %% %[1]d.",
			len(c.Grids[0][0]), item)
	},
}

func isFlattenedByColumns(c *hint.Call) bool {
	return hint.Equal(c.Got, Grid{gridops.Flatten(hint.Transpose(c.Input))})
}

func isFlattenedInPart(c *hint.Call) bool {
	var withoutLastColumn []gridops.Value
	for _, row := range c.Input {
		withoutLastColumn = append(withoutLastColumn, row[:len(row)-1]...)
	}
	return hint.IsCutOrExtended(c) || hint.Equal(c.Got, Grid{withoutLastColumn})
}
