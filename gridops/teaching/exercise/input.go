package exercise

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/growth"
	"petrilab/gridops/teaching/internal/datum"
)

// Kind is what a grid stands for.
type Kind int

// The kinds.
const (
	Values   Kind = iota
	List          // one row
	File          // lines of a text file, which may be jagged
	Dish          // B, b, # and .
	Table         // printed, with a row and a column of headers
	Booleans      // True and False
	Printout      // any printed text
	Picture       // strings of one length, with a character in each cell
	Other         // a result that is not drawn as a grid
)

// Input is a parameter that is edited as a grid. Its methods never change the grid that they are given.
type Input struct {
	Name string
	Kind Kind
}

// Read reads a file or a paste with the forgiving reader, into the input's form.
func (in Input) Read(r io.Reader) (gridops.Reading, error) {
	switch in.Kind {
	case Dish:
		reading, err := growth.Read(r)
		if err != nil {
			return gridops.Reading{}, err
		}
		return fromDishReading(reading)
	case List, File:
		reading, err := readRows(r)
		for each := &reading; each != nil && err == nil; each = each.Other {
			if each.Grid, err = in.conform(each.Grid); in.Kind == File {
				each.How += ", and rewrote it with single spaces and no blank lines"
			}
		}
		return reading, err
	}
	return gridops.Read(r)
}

// readRows lets jagged rows through.
func readRows(r io.Reader) (gridops.Reading, error) {
	reading, err := gridops.Read(r)
	if jagged, ok := errors.AsType[*gridops.JaggedError](err); ok {
		return gridops.Reading{Grid: jagged.Rows, How: "rows of different lengths, of " + jagged.How}, nil
	}
	return reading, err
}

func (in Input) conform(g Grid) (Grid, error) {
	if in.Kind == List {
		return Grid{gridops.Flatten(g)}, nil
	}
	// A file's values are what load_regular_grid would find in it.
	g, err := gridops.LoadRegular(strings.NewReader(FileText(g)))
	if jagged, ok := errors.AsType[*gridops.JaggedError](err); ok {
		return jagged.Rows, nil
	}
	if err == nil && len(g) == 0 {
		err = errors.New("there are no values in it")
	}
	return g, err
}

// FileText writes the lines of a file. It ends the last only if there is an odd number of them, as files come both ways.
func FileText(g Grid) string {
	var lines []string
	for _, row := range g {
		var fields []string
		for _, value := range row {
			if value != (gridops.Value{}) {
				fields = append(fields, value.String())
			}
		}
		lines = append(lines, strings.Join(fields, " "))
	}
	return strings.Join(lines, "\n") + strings.Repeat("\n", len(g)%2)
}

func fromDishReading(r growth.Reading) (gridops.Reading, error) {
	size := r.Dish.Bounds().Size()
	if err := CheckSize(size.Y, size.X); err != nil {
		return gridops.Reading{}, fmt.Errorf("%w; the Growth tab takes larger dishes", err)
	}
	reading := gridops.Reading{Grid: fromDish(r.Dish), How: r.How}
	if r.Other != nil {
		if other, err := fromDishReading(*r.Other); err == nil {
			reading.Other = &other
		}
	}
	return reading, nil
}

// CheckSize refuses a size that a grid cannot have.
func CheckSize(rows, columns int) error {
	_, _, err := gridops.Reshape([]struct{}{}, rows, columns)
	return err
}

// Parse reads what is typed in a cell.
func (in Input) Parse(text string) (gridops.Value, error) {
	switch in.Kind {
	case Dish:
		if text == "" {
			return empty, nil
		}
		if !isCell(text) {
			return empty, fmt.Errorf("a cell of a dish is B, b, # or . and not %.20q", text)
		}
		return gridops.Text(text), nil
	case File:
		if g, err := gridops.LoadRegular(strings.NewReader(strings.Join(strings.Fields(text), ""))); err == nil && len(g) > 0 {
			return g[0][0], nil
		}
		return gridops.Value{}, nil
	}
	return gridops.ParseValue(text), nil
}

// Set changes a cell. In a file, None takes the value out of its line, and a
// cell past the end of a line adds to it.
func (in Input) Set(g Grid, at image.Point, value gridops.Value) Grid {
	g, row := slices.Clone(g), slices.Clone(g[at.Y])
	switch remove := in.Kind == File && value == (gridops.Value{}); {
	case remove && at.X < len(row) && len(row) > 1:
		row = slices.Delete(row, at.X, at.X+1)
	case remove:
	case at.X >= len(row):
		row = append(row, value)
	default:
		row[at.X] = value
	}
	g[at.Y] = row
	return g
}

func (in Input) blank() gridops.Value {
	if in.Kind == Dish {
		return empty
	}
	return number(0)
}

func (in Input) checkSize(rows, columns int) error {
	if in.Kind == List && rows != 1 {
		return errors.New("a list has one row")
	}
	if in.Kind == Dish {
		if _, err := growth.NewDish(rows, columns); err != nil {
			return err
		}
	}
	return CheckSize(rows, columns)
}

// Resize keeps the top left of the grid.
func (in Input) Resize(g Grid, rows, columns int) (Grid, error) {
	if err := in.checkSize(rows, columns); err != nil {
		return nil, err
	}
	return Fill(rows, columns, func(r, c int) gridops.Value {
		if r < len(g) && c < len(g[r]) {
			return g[r][c]
		}
		return in.blank()
	}), nil
}

// Splice is a change to a grid's shape, at a cell.
type Splice int

// The splices. A row or column is added after the cell.
const (
	AddRow Splice = iota
	RemoveRow
	AddColumn
	RemoveColumn
)

// Splice adds or removes a row or column.
func (in Input) Splice(g Grid, how Splice, at image.Point) (Grid, error) {
	rows, columns := g.Size()
	change := [...]image.Point{AddRow: {Y: 1}, RemoveRow: {Y: -1}, AddColumn: {X: 1}, RemoveColumn: {X: -1}}[how]
	if err := in.checkSize(rows+change.Y, columns+change.X); err != nil {
		return nil, err
	}
	g, at = slices.Clone(g), image.Pt(min(at.X, columns-1), min(at.Y, rows-1))
	switch how {
	case AddRow:
		return slices.Insert(g, at.Y+1, slices.Repeat([]gridops.Value{in.blank()}, columns)), nil
	case RemoveRow:
		return slices.Delete(g, at.Y, at.Y+1), nil
	}
	for r, row := range g {
		if how == AddColumn {
			g[r] = slices.Insert(slices.Clone(row), min(at.X+1, len(row)), in.blank())
		} else if at.X < len(row) && len(row) > 1 {
			g[r] = slices.Delete(slices.Clone(row), at.X, at.X+1)
		}
	}
	return g, nil
}

// Randomise keeps the shape of each grid of a case, and draws new values.
func (e *Exercise) Randomise(c Case, r *rand.Rand) Case {
	for i, input := range e.Inputs {
		c = c.WithGrid(i, datum.Map(c.Grids[i], func(int, int, gridops.Value) gridops.Value {
			switch {
			case input.Kind == Dish:
				return cellOf(r.Float64() < 0.15)
			case e.Output == Booleans:
				return number(between(r, 1, 3)) // few values, so that some match
			}
			return number(r.IntN(10))
		}))
	}
	return c
}
