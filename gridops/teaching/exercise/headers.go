package exercise

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/hint"
)

// Headers is print_with_headers.
var Headers = &Exercise{
	Function: "print_with_headers",
	Title:    "Print with headers",
	Statement: "Print a grid of single digits, with a space between them. Above it goes a line of column numbers, and each row " +
		"begins with its row number. Both count from 0. The function prints, and returns nothing.",
	Inputs:  []Input{{Name: "grid"}},
	Output:  Table,
	Example: caseOf(written("3 1 4|1 5 9")),
	Levels: shapeLevels(func(r *rand.Rand, rows, columns int) Case { return caseOf(randomNumbers(r, rows, columns, 4, 9)) },
		Level{"Values that look like headers", func(r *rand.Rand) Case { return caseOf(randomNumbers(r, 3, 4, 0, 3)) }}),
	Cases: Cases{Random: func(r *rand.Rand, numbers Grid) Case {
		rows, columns := numbers.Size()
		return caseOf(randomNumbers(r, rows, columns, 0, 9))
	}},
	Hints: hint.Set{
		Error: []hint.Diagnosis{hint.SwappedIndices},
		Result: []hint.Diagnosis{
			hint.PrintedForm,
			hint.ZerosOrRepeats,
			hint.Orientation(hint.IsTransposed),
			hint.Size(hint.IsCutOrExtended),
		},
	},

	Reference: func(c Case) (Result, error) {
		g := c.Grids[0]
		rows, columns := g.Size()
		table := Fill(rows+1, columns+1, func(r, column int) gridops.Value {
			switch {
			case r > 0 && column > 0:
				return g[r-1][column-1]
			case r == 0 && column == 0:
				return corner
			}
			return number(r + column - 1)
		})
		return Result{Grid: table, text: func() string {
			var text strings.Builder
			_ = gridops.PrintWithHeaders(&text, g) // a Builder cannot fail
			return text.String()
		}}, nil
	},
	Plan: []string{
		"start on a new line",
		"print a blank",
		"for each column:",
		"    print its number",
		"for each row, on a new line:",
		"    print its number",
		"    for each value in it:",
		"        print the value",
	},
	trace: func(c Case, t *Trace) {
		rows, columns := c.Grids[0].Size()
		t.begin(rows+1, columns+1, "The table has one line more than the grid has rows, and one column more.")
		t.say(2, nil, "The first line starts with a blank, above the row numbers.").writes(0, 0, corner)
		for column := range columns {
			t.say(4, nil, "Print the column number %d.", column).writes(0, column+1, number(column))
		}
		for r, row := range c.Grids[0] {
			t.say(6, nil, "Start a new line with the row number %d.", r).writes(r+1, 0, number(r))
			for column, value := range row {
				t.say(8, at(r, column), "grid[%d][%d] is %s. Print it beside %[1]d and under %[2]d.", r, column, short(value)).writes(r+1, column+1, value)
			}
		}
	},
	nudge: func(_ Case, row, column int) string {
		switch {
		case row == 0:
			return "The top line numbers the grid's columns, and Python counts from 0."
		case column == 0:
			return "Each line after the first begins with the number of its row in the grid, counting from 0."
		}
		return fmt.Sprintf("The headers push the values one place down and one to the right, so the first wrong cell shows grid[%d][%d].", row-1, column-1)
	},
}

// corner is the blank at the top left of a table.
var corner = gridops.Text("")
