package exercise

import (
	"fmt"
	"image"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
)

// MaxTraceCells is the most cells, in the inputs or in the result, that can be watched.
const MaxTraceCells = 10_000

// Trace is an operation, one cell at a time.
type Trace struct {
	Steps []Step
	start Board
}

// Step is one moment of a trace.
type Step struct {
	Sentence string
	Line     int          // of the exercise's Plan, from 1
	Read     *image.Point // in every input
	Look     *image.Point // a neighbour that is being tested, in the result; it may be outside
	Write    *image.Point // in the result
	value    gridops.Value
	givesUp  bool // the function returns None
}

// Board is a result in the making. A nil cell is not written yet.
type Board = gridops.Grid[*gridops.Value]

// Trace works a case through.
func (e *Exercise) Trace(c Case) (*Trace, error) {
	if e.Work(c) > MaxTraceCells {
		return nil, fmt.Errorf("steps are shown for up to %d cells, as in 100×100; make the grid smaller in Try", MaxTraceCells)
	}
	if _, err := e.Solve(c); err != nil {
		return nil, err
	}
	if e.trace == nil {
		return nil, fmt.Errorf("%s has no steps to show", e.Function)
	}
	t := &Trace{}
	e.trace(c, t)
	return t, nil
}

// Board returns the result as it stands after a step, or nil for None.
func (t *Trace) Board(step int) Board {
	board := datum.Map(t.start, func(_, _ int, value *gridops.Value) *gridops.Value { return value })
	for i := range t.Steps[:step+1] {
		if s := &t.Steps[i]; s.givesUp {
			return nil
		} else if s.Write != nil {
			board[s.Write.Y][s.Write.X] = &s.value
		}
	}
	return board
}

func (t *Trace) begin(rows, columns int, sentence string) {
	t.start = Fill(rows, columns, func(int, int) *gridops.Value { return nil })
	t.say(1, nil, "%s", sentence)
}

// say adds a step that belongs to a line of the plan.
func (t *Trace) say(line int, read *image.Point, format string, args ...any) *Step {
	t.Steps = append(t.Steps, Step{Line: line, Read: read, Sentence: fmt.Sprintf(format, args...)})
	return &t.Steps[len(t.Steps)-1]
}

func (s *Step) writes(row, column int, value gridops.Value) {
	s.Write, s.value = at(row, column), value
}

func at(row, column int) *image.Point { return &image.Point{X: column, Y: row} }

// short is a value's literal, cut to fit a sentence.
func short(v gridops.Value) string {
	const longest = 24
	if literal := v.Literal(); len([]rune(literal)) > longest {
		return fmt.Sprintf("%.*s…", longest, literal)
	}
	return v.Literal()
}
