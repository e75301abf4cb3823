package exercise

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/hint"
)

// Load is load_regular_grid. Its input is the file's contents.
var Load = &Exercise{
	Function: "load_regular_grid",
	Title:    "Load a file",
	Statement: "Each line of the file is a row, with spaces between its numbers. Return the grid, holding numbers and not text. " +
		"If the lines do not all have the same number of values, the file is jagged: return None.",
	Inputs:    []Input{{Name: "filename", Kind: File}},
	MayBeNone: true,
	Example:   caseOf(written("1 2 3|4 5 6")),
	More:      []Example{{caseOf(written("1 2 3|4 5")), "This file is jagged."}},
	Levels: []Level{
		loadLevel("A small file", 2, 3, 0), loadLevel("One line", 1, 4, 0), loadLevel("Count with care", 3, 4, 1),
		loadLevel("One value a line", 4, 1, 0), loadLevel("Tall", 5, 2, 0.3), loadLevel("Check every line", 4, 3, 0.7),
	},
	Cases: Cases{Random: randomFile},
	Hints: hint.Set{
		Result: []hint.Diagnosis{
			hint.JaggedFile,
			hint.ReturnedForm,
			hint.UnconvertedText,
			hint.ZerosOrRepeats,
			hint.Orientation(hint.IsTransposed),
			hint.Size(hint.IsCutOrExtended),
		},
	},

	Reference: func(c Case) (Result, error) {
		g, err := gridops.LoadRegular(strings.NewReader(FileText(c.Grids[0])))
		if jagged, ok := errors.AsType[*gridops.JaggedError](err); ok {
			return Result{Note: fmt.Sprintf("The file is jagged: %v.", jagged), OddRow: jagged.Row}, nil
		}
		return Result{Grid: g}, err
	},
	Plan: []string{
		"start an empty grid",
		"for each line of the file:",
		"    split it into pieces",
		"    if their number differs:",
		"        return None",
		"    for each piece:",
		"        add it to the row, as a number",
		"return the grid",
	},
	trace: func(c Case, t *Trace) {
		file := c.Grids[0]
		t.begin(len(file), len(file[0]), "Start an empty grid, and read the file line by line.")
		for r, line := range file {
			pieces := hint.Plural(len(line), "piece")
			switch {
			case r == 0:
				t.say(3, at(r, len(line)-1), "Line 1 splits into %s. Every other line must have as many.", pieces)
			case len(line) != len(file[0]):
				t.say(5, at(r, len(line)-1), "Line %d splits into %s, not %d. The file is jagged, so return None.",
					r+1, pieces, len(file[0])).givesUp = true
				return
			default:
				t.say(3, at(r, len(line)-1), "Line %d splits into %s too.", r+1, pieces)
			}
			for column, value := range line {
				becomes := "is not a number, so it stays text"
				if value.IsNumber() {
					becomes = "becomes the number " + short(value)
				}
				t.say(7, at(r, column), "The text %s %s, in row %d, column %d.", short(gridops.Text(value.String())), becomes, r, column).writes(r, column, value)
			}
		}
	},
	nudge: func(_ Case, row, column int) string {
		if row < 0 {
			return "Count the values on every line, down to the last. The answer is None exactly when the counts differ."
		}
		return fmt.Sprintf("Row %d, column %d is value number %d on line %d of the file, as a number with no quotes.", row, column, column+1, row+1)
	},
}

// loadLevel makes the last line, which careless code never checks, odd with some chance.
func loadLevel(name string, lines, values int, jagged float64) Level {
	return Level{name, func(r *rand.Rand) Case {
		file := randomNumbers(r, lines, values, 0, 20)
		if r.Float64() < jagged {
			file[lines-1] = randomNumbers(r, 1, values-1+2*r.IntN(2), 0, 20)[0]
		}
		return caseOf(file)
	}}
}

// randomFile makes half of the files jagged, most often at the last line.
func randomFile(r *rand.Rand, file Grid) Case {
	lines, values := file.Size()
	odd := []int{0, lines / 2, lines - 1, lines - 1}[r.IntN(4)]
	if lines > 1 && r.IntN(2) == 0 {
		file[odd] = randomNumbers(r, 1, values+1-2*r.IntN(min(values, 2)), 0, 9)[0]
	}
	return caseOf(file)
}
