// Package growth grows bacteria on a dish in cycles: in each, every bacterium
// spreads to those of its neighbours that are empty. The rule is problem U72212
// of Jutge.org, by Lluís Padró, with walls, wrapping and a choice of neighbours added.
//
//   - To make a dish, use [Read], [NewDish] or [Build], and [Dish.With] to change it.
//   - For one cycle, use [Cycle]. For any cycle at all, use [Grow].
//   - For a birth and survival rule such as Life, see [ParseRule], and then [After] or [Evolve].
//
// A position is an image.Point, with the column in X and the row in Y.
package growth

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"io"
	"iter"
	"slices"
	"strings"
)

// Cell is what a cell holds. Its value is how it is written.
type Cell byte

// The kinds of cell.
const (
	Empty     Cell = '.'
	Bacterium Cell = 'B'
	Newborn   Cell = 'b' // born in the latest cycle
	Wall      Cell = '#'
)

// Alive reports whether the cell holds a bacterium, newborn or not.
func (c Cell) Alive() bool { return c == Bacterium || c == Newborn }

// MaxSide is the most rows or columns that a dish has.
const MaxSide = 4096

var errTooLarge = fmt.Errorf("the size limit of a dish is %d×%d", MaxSide, MaxSide)

// Dish is a grid of cells. It is immutable. A changed dish shares its untouched
// rows with the original, so keeping old versions is cheap.
type Dish struct{ rows [][]Cell }

// NewDish returns an empty dish.
func NewDish(rows, columns int) (Dish, error) {
	if rows < 1 || columns < 1 {
		return Dish{}, fmt.Errorf("a dish needs at least one row and one column, not %d×%d", rows, columns)
	}
	if rows > MaxSide || columns > MaxSide {
		return Dish{}, fmt.Errorf("%d×%d is too large: %w", rows, columns, errTooLarge)
	}
	return Dish{slices.Repeat([][]Cell{slices.Repeat([]Cell{Empty}, columns)}, rows)}, nil
}

// Build returns a dish whose cells are given by a function.
func Build(rows, columns int, cell func(image.Point) Cell) (Dish, error) {
	d, err := NewDish(rows, columns)
	for y := range d.rows {
		row := make([]Cell, columns)
		for x := range row {
			row[x] = cell(image.Pt(x, y))
		}
		d.rows[y] = row
	}
	return d, err
}

// Bounds returns the rectangle of the dish's positions.
func (d Dish) Bounds() image.Rectangle {
	if len(d.rows) == 0 {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, len(d.rows[0]), len(d.rows))
}

// At returns the cell at a position, which must be inside the dish.
func (d Dish) At(p image.Point) Cell { return d.rows[p.Y][p.X] }

// Row returns a row, which the caller must not change.
func (d Dish) Row(y int) []Cell { return d.rows[y] }

// With returns the dish with some cells changed. Positions outside it are ignored.
func (d Dish) With(changes iter.Seq2[image.Point, Cell]) Dish {
	rows, copied, bounds := slices.Clone(d.rows), make([]bool, len(d.rows)), d.Bounds()
	for p, cell := range changes {
		if !p.In(bounds) || rows[p.Y][p.X] == cell {
			continue
		}
		if !copied[p.Y] {
			rows[p.Y], copied[p.Y] = slices.Clone(rows[p.Y]), true
		}
		rows[p.Y][p.X] = cell
	}
	return Dish{rows}
}

// Centred returns the dish in the middle of a larger, empty one.
func (d Dish) Centred(size image.Point) (Dish, error) {
	own := d.Bounds().Size()
	if size.X < own.X || size.Y < own.Y {
		return Dish{}, fmt.Errorf("a %d×%d pattern does not fit in a %d×%d dish", own.Y, own.X, size.Y, size.X)
	}
	return d.placed(own.Div(-2), size) // as Golly places it
}

// Has reports whether any cell is of this kind.
func (d Dish) Has(cell Cell) bool {
	return slices.ContainsFunc(d.rows, func(row []Cell) bool { return slices.Contains(row, cell) })
}

// Equal reports whether two dishes have the same size and cells.
func (d Dish) Equal(other Dish) bool {
	return slices.EqualFunc(d.rows, other.rows, func(a, b []Cell) bool { return &a[0] == &b[0] || slices.Equal(a, b) })
}

// Population counts the bacteria, newborns included.
func (d Dish) Population() int {
	count := 0
	for _, row := range d.rows {
		for _, cell := range row {
			count += int(aliveBit[cell])
		}
	}
	return count
}

// WriteText writes a line for each row, with spaces between the cells.
func (d Dish) WriteText(w io.Writer) error { return d.write(w, "", " ", "\n", "\n") }

// WritePython writes the dish as a list of lists.
func (d Dish) WritePython(w io.Writer) error { return d.write(w, "[['", "', '", "'],\n ['", "']]\n") }

func (d Dish) write(w io.Writer, start, betweenCells, betweenRows, end string) error {
	out, line := bufio.NewWriter(w), []byte(start)
	for y, row := range d.rows {
		if y > 0 {
			line = append(line[:0], betweenRows...)
		}
		for _, cell := range row {
			line = append(append(line, byte(cell)), betweenCells...)
		}
		if _, err := out.Write(line[:len(line)-len(betweenCells)]); err != nil {
			return err
		}
	}
	_, _ = out.WriteString(end) // Flush returns its error
	return out.Flush()
}

// MarshalText writes the rows with nothing between the cells.
func (d Dish) MarshalText() ([]byte, error) {
	var text bytes.Buffer
	err := d.write(&text, "", "", "\n", "")
	return text.Bytes(), err
}

// UnmarshalText reads what [Dish.MarshalText] writes, and nothing else.
func (d *Dish) UnmarshalText(text []byte) error {
	var rows [][]Cell
	for line := range strings.SplitSeq(string(text), "\n") {
		if line == "" || strings.Trim(line, ".Bb#") != "" || rows != nil && len(line) != len(rows[0]) {
			return fmt.Errorf("row %d of the dish is malformed", len(rows))
		}
		if len(line) > MaxSide || len(rows) == MaxSide {
			return errTooLarge
		}
		rows = append(rows, []Cell(line))
	}
	d.rows = rows
	return nil
}
