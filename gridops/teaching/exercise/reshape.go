package exercise

import (
	"fmt"
	"math/rand/v2"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/hint"
)

// Reshape is reshape_grid.
var Reshape = &Exercise{
	Function: "reshape_grid",
	Title:    "Reshape a list",
	Statement: "Return a grid of num_rows rows and num_columns columns, filled with the items row by row. " +
		"When the items run out, the remaining slots hold None.",
	Inputs:         []Input{{Name: "items", Kind: List}},
	Numbers:        []string{"num_rows", "num_columns"},
	NumbersAreSize: true,
	Example:        caseOf(written("A1 B1 C1 D1 A2 B2 C2 D2 A3"), 3, 4),
	Levels: []Level{
		reshapeLevel("An exact fit", 2, 3, 0), reshapeLevel("Leftover slots", 2, 4, 2), reshapeLevel("One row", 1, 5, 1),
		reshapeLevel("One column", 4, 1, 1), reshapeLevel("Tall", 4, 2, 1), reshapeLevel("A whole row left over", 3, 3, 4),
	},
	Cases: Cases{
		Random: randomItems,
		Allows: func(c Case) bool { return c.Cells() <= c.whole(0)*c.whole(1) }, // the statement says nothing of surplus items
	},
	Hints: hint.Set{
		Error: []hint.Diagnosis{hint.SwappedIndices},
		Result: []hint.Diagnosis{
			hint.ReturnedForm,
			hint.ZeroAsNone,
			hint.ZerosOrRepeats,
			hint.Orientation(isFilledByColumns),
			hint.Size(hint.IsCutOrExtended),
		},
	},

	Reference: func(c Case) (Result, error) {
		g, surplus, err := gridops.Reshape(c.Grids[0][0], c.whole(0), c.whole(1))
		return Result{Grid: g, Note: surplusNote(surplus)}, err
	},
	Plan: []string{
		"start a new grid",
		"for each slot, row by row:",
		"    if an item is left:",
		"        put it in the slot",
		"    otherwise:",
		"        put None in the slot",
		"return the grid",
	},
	trace: func(c Case, t *Trace) {
		items, rows, columns := c.Grids[0][0], c.whole(0), c.whole(1)
		t.begin(rows, columns, fmt.Sprintf("Start a %d×%d grid. Every row must be a list of its own.", rows, columns))
		for i := range rows * columns {
			r, column := i/columns, i%columns
			if i < len(items) {
				t.say(4, at(0, i), "Item %d goes to row %[1]d // %d = %d, column %[1]d %% %[2]d = %[4]d.", i, columns, r, column).writes(r, column, items[i])
			} else {
				t.say(6, nil, "There is no item %d, so row %d, column %d holds None.", i, r, column).writes(r, column, gridops.Value{})
			}
		}
		if surplus := len(items) - rows*columns; surplus > 0 {
			t.say(7, at(0, rows*columns), "The grid is full. %s", surplusNote(surplus))
		}
	},
	nudge: func(c Case, row, column int) string {
		return fmt.Sprintf("Row %d, column %d takes item %[1]d × %[3]d + %[2]d, counting from 0. It is None only if there is no such item: 0 is an item like any other.",
			row, column, c.whole(1))
	},
}

func surplusNote(surplus int) string {
	switch surplus {
	case 0:
		return ""
	case 1:
		return "1 item did not fit, and is left out."
	}
	return fmt.Sprint(surplus, " items did not fit, and are left out.")
}

// reshapeLevel always has a 0 among the items, which "item or None" would lose.
func reshapeLevel(name string, rows, columns, leftover int) Level {
	return Level{name, func(r *rand.Rand) Case {
		count := rows*columns - leftover
		digits, zero := r.Perm(9), r.IntN(count)
		digits[zero] = -1
		return caseOf(Fill(1, count, func(_, i int) gridops.Value { return number(digits[i] + 1) }), rows, columns)
	}}
}

// randomItems has fewer items than slots in about half of its cases.
func randomItems(r *rand.Rand, numbers Grid) Case {
	rows, columns := numbers.Size()
	missing := r.IntN(2) * r.IntN(rows*columns)
	return caseOf(randomNumbers(r, 1, rows*columns-missing, 0, 5), rows, columns)
}

func isFilledByColumns(c *hint.Call) bool {
	swapped, _, _ := gridops.Reshape(c.Input[0], c.Columns, c.Rows)
	return hint.Equal(c.Got, hint.Transpose(swapped)) || hint.Equal(c.Got, swapped) || hint.IsTransposed(c)
}
