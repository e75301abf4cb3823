package exercise

import (
	"fmt"
	"math/rand/v2"

	"petrilab/gridops"
)

// Reshape is reshape_grid.
var Reshape = &Exercise{
	Function: "reshape_grid", Title: "Reshape a list",
	Statement: "Return a grid of num_rows rows and num_columns columns, filled with the items row by row. " +
		"When the items run out, the remaining slots hold None.",
	Inputs: []Input{{Name: "items", Kind: List}}, Numbers: []string{"num_rows", "num_columns"},
	Example: caseOf(written("A1 B1 C1 D1 A2 B2 C2 D2 A3"), 3, 4),
	Levels: []Level{
		reshapeLevel("An exact fit", 2, 3, 0), reshapeLevel("Leftover slots", 2, 4, 2), reshapeLevel("One row", 1, 5, 1),
		reshapeLevel("One column", 4, 1, 1), reshapeLevel("Tall", 4, 2, 1), reshapeLevel("A whole row left over", 3, 3, 4),
	},

	solve: func(c Case) (Result, error) {
		g, surplus, err := gridops.Reshape(c.Grids[0][0], c.whole(0), c.whole(1))
		return Result{Grid: g, Note: surplusNote(surplus)}, err
	},
	trace: func(c Case, t *Trace) {
		items, rows, columns := c.Grids[0][0], c.whole(0), c.whole(1)
		t.begin(rows, columns, fmt.Sprintf("Start a %d×%d grid. Every row must be a list of its own.", rows, columns))
		for i := range rows * columns {
			r, column := i/columns, i%columns
			if i < len(items) {
				t.say(at(0, i), "Item %d goes to row %[1]d // %d = %d, column %[1]d %% %[2]d = %[4]d.", i, columns, r, column).writes(r, column, items[i])
			} else {
				t.say(nil, "There is no item %d, so row %d, column %d holds None.", i, r, column).writes(r, column, gridops.Value{})
			}
		}
		if surplus := len(items) - rows*columns; surplus > 0 {
			t.say(at(0, rows*columns), "The grid is full. %s", surplusNote(surplus))
		}
	},
	hint: func(c Case, row, column int) string {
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
