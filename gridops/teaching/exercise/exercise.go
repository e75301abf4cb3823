// Package exercise is the exercises: their statements, cases, answers and hints.
// Seven are written in Go, and have steps to watch. The rest come from teachers'
// sets, by way of handouts. It serves only the app.
//
// A position is an image.Point, with the column in X and the row in Y.
package exercise

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
	"petrilab/gridops/teaching/internal/hint"
)

// Grid is a grid of Python values. A list is a grid of one row.
type Grid = gridops.Grid[gridops.Value]

// Exercise is one function that a learner writes. It carries all that the
// checker and the window know of it.
type Exercise struct {
	Function  string
	Title     string
	Statement string
	// IsMarkdown says how the statement is written. Otherwise it is plain text.
	IsMarkdown bool
	Inputs     []Input  // the parameters that are grids, which come first
	Numbers    []string // the parameters that are numbers
	// NumbersAreSize means that the two numbers are the rows and columns of the result.
	NumbersAreSize bool
	Output         Kind
	MayBeNone      bool // None is the right result for some inputs
	Example        Case
	More           []Example // further examples
	Levels         []Level   // of practice, easiest first
	Cases          Cases
	Hints          hint.Set // for a learner's code that fails

	// Reference is the right answer.
	Reference func(Case) (Result, error)
	// Plan is our solution in plain words, a line each. Each step of a [Trace] belongs to one of them.
	Plan  []string
	trace func(Case, *Trace)
	// nudge points towards the cell at (row, column) of a practice's result, without giving its value.
	nudge func(c Case, row, column int) string

	// These are empty unless it is from a teacher's set.
	keyPrefix string
	taught    *taught
}

// Example is a case with a remark.
type Example struct {
	Case   Case
	Remark string
}

// All returns the seven built-in exercises in the order in which to take them.
func All() []*Exercise {
	return []*Exercise{Transform, Load, Flatten, Headers, Reshape, Compare, Growth}
}

// Signature returns the first line of the Python function or class.
func (e *Exercise) Signature() string {
	if e.taught != nil {
		return e.taught.signature
	}
	var names []string
	for _, input := range e.Inputs {
		names = append(names, input.Name)
	}
	return fmt.Sprintf("def %s(%s):", e.Function, strings.Join(slices.Concat(names, e.Numbers), ", "))
}

// EmptyBody returns what follows the signature until something is written.
func (e *Exercise) EmptyBody() string {
	if e.taught == nil || e.taught.methods == nil {
		return "    pass\n"
	}
	return "    " + strings.Join(e.taught.methods, "\n        pass\n\n    ") + "\n        pass\n"
}

var groupedOrDecimal = regexp.MustCompile(`^\s*[-+]?[1-9]\d{0,2},\d{3}\s*$`)

// ParseNumber reads one of the exercise's number parameters.
func (e *Exercise) ParseNumber(name, text string) (gridops.Value, error) {
	value := gridops.ParseValue(text)
	switch n, whole := value.Any().(int64); {
	case groupedOrDecimal.MatchString(text):
		return value, fmt.Errorf("%s is unclear: write %s or %v", name, strings.Replace(text, ",", "", 1), value)
	case e.NumbersAreSize && (!whole || n < 1 || n > gridops.MaxCells):
		return value, fmt.Errorf("%s must be a whole number from 1 to %d, not %.20q", name, gridops.MaxCells, text)
	case !value.IsNumber():
		return value, fmt.Errorf("%s must be a number, such as 8 or -0.5, not %.20q", name, text)
	}
	return value, nil
}

// Case is the arguments of one call. It is never changed in place.
type Case struct {
	Grids   []Grid
	Numbers []gridops.Value
	known   *Known
}

// Cells counts the cells of its grids.
func (c Case) Cells() (count int) {
	for _, g := range c.Grids {
		rows, columns := g.Size()
		count += rows * columns
	}
	return count
}

// WithGrid returns the case with one grid replaced.
func (c Case) WithGrid(index int, g Grid) Case {
	c.Grids = slices.Clone(c.Grids)
	c.Grids[index] = g
	c.known = nil
	return c
}

// WithNumber returns the case with one number replaced.
func (c Case) WithNumber(index int, number gridops.Value) Case {
	c.Numbers = slices.Clone(c.Numbers)
	c.Numbers[index] = number
	return c
}

func (c Case) whole(index int) int {
	n, _ := c.Numbers[index].Any().(int64)
	return int(n)
}

type caseDocument struct {
	Grids   []string `json:"grids"`
	Numbers []string `json:"numbers"`
}

// MarshalJSON writes each argument as a Python literal.
func (c Case) MarshalJSON() ([]byte, error) {
	var d caseDocument
	for _, g := range c.Grids {
		d.Grids = append(d.Grids, gridops.Literal(g))
	}
	for _, number := range c.Numbers {
		d.Numbers = append(d.Numbers, number.Literal())
	}
	return json.Marshal(d)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (c *Case) UnmarshalJSON(data []byte) error {
	var d caseDocument
	if err := json.Unmarshal(data, &d); err != nil {
		return err
	}
	var read Case
	for _, literal := range d.Grids {
		reading, err := readRows(strings.NewReader(literal))
		if err != nil {
			return err
		}
		read.Grids = append(read.Grids, reading.Grid)
	}
	for _, number := range d.Numbers {
		read.Numbers = append(read.Numbers, gridops.ParseValue(number))
	}
	*c = read
	return nil
}

// Fits reports whether a case has the exercise's arguments.
func (e *Exercise) Fits(c Case) bool {
	if e.taught != nil {
		return c.known != nil && slices.ContainsFunc(e.taught.cases, func(own Case) bool { return own.known == c.known.whole })
	}
	return len(c.Grids) == len(e.Inputs) && len(c.Numbers) == len(e.Numbers)
}

// Size returns the size of the grid that a case is about.
func (e *Exercise) Size(c Case) (rows, columns int) {
	if e.NumbersAreSize {
		return c.whole(0), c.whole(1)
	}
	if len(c.Grids) == 0 {
		return 0, 0
	}
	return c.Grids[0].Size()
}

// Work returns about how many cells solving a case reads or writes.
func (e *Exercise) Work(c Case) int {
	if c.known != nil {
		return datum.Datum{Form: datum.List, Items: c.known.Arguments}.Size()
	}
	if e.NumbersAreSize {
		return max(c.Cells(), c.whole(0)*c.whole(1))
	}
	return c.Cells() / len(c.Grids)
}

// Result is what the function returns or prints.
type Result struct {
	Grid   Grid // nil for None, or for what is no grid. A printed table includes its headers.
	Note   string
	OddRow int // of a jagged file; 0 if there is none
	text   func() string
}

// Text returns the Python literal, or the printed text. It takes a moment for a large grid.
func (r Result) Text() string {
	if r.text != nil {
		return r.text()
	}
	if r.Grid == nil {
		return "None"
	}
	return gridops.Literal(r.Grid)
}

// Solve returns the result of a case.
func (e *Exercise) Solve(c Case) (Result, error) {
	if !e.Fits(c) {
		return Result{}, errors.New("these are not the arguments of " + e.Function)
	}
	return e.Reference(c)
}

// Level is one kind of practice case.
type Level struct {
	Name     string
	generate func(*rand.Rand) Case
}

// Case returns the level's case for a seed.
func (l Level) Case(seed int64) Case { return l.generate(rand.New(rand.NewPCG(uint64(seed), 18))) }

// Fill returns a grid whose values are given by a function.
func Fill[T any](rows, columns int, value func(row, column int) T) gridops.Grid[T] {
	g := make(gridops.Grid[T], rows)
	for r := range g {
		g[r] = make([]T, columns)
		for c := range g[r] {
			g[r][c] = value(r, c)
		}
	}
	return g
}

func number(n int) gridops.Value { return gridops.Int(int64(n)) }

func between(r *rand.Rand, low, high int) int { return low + r.IntN(high-low+1) }

func randomNumbers(r *rand.Rand, rows, columns, low, high int) Grid {
	return Fill(rows, columns, func(int, int) gridops.Value { return number(between(r, low, high)) })
}

// written builds an example from rows separated by |.
func written(rows string) (g Grid) {
	for line := range strings.SplitSeq(rows, "|") {
		var row []gridops.Value
		for field := range strings.FieldsSeq(line) {
			row = append(row, gridops.ParseValue(field))
		}
		g = append(g, row)
	}
	return g
}

func caseOf(g Grid, numbers ...int) Case {
	c := Case{Grids: []Grid{g}}
	for _, n := range numbers {
		c.Numbers = append(c.Numbers, number(n))
	}
	return c
}

// shapeLevels are the shapes that catch people, for any exercise that takes a grid.
func shapeLevels(generate func(r *rand.Rand, rows, columns int) Case, last Level) []Level {
	level := func(name string, rows, columns int) Level {
		return Level{name, func(r *rand.Rand) Case { return generate(r, rows, columns) }}
	}
	return []Level{level("A small square", 2, 2), level("Wide", 2, 4), level("One row", 1, 4), level("One column", 4, 1), level("Tall", 4, 2), last}
}
