// Package gridops has the six grid operations of Lab 18 of BYU's CS 110, and
// reads grids as people write them. No operation changes its input.
//
//   - The operations are [Transform], [LoadRegular], [Flatten],
//     [PrintWithHeaders], [Reshape] and [Compare].
//   - [Read] reads almost any file into a grid of [Value], which behaves as
//     Python's values do.
package gridops

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// MaxCells is the most cells in a grid that is read or reshaped.
const MaxCells = 1_000_000

var errTooLarge = fmt.Errorf("the size limit of a grid is %d cells, as in 1000×1000", MaxCells)

// Grid is a list of rows.
type Grid[T any] [][]T

// Size returns the number of rows, and the length of the longest.
func (g Grid[T]) Size() (rows, columns int) {
	for _, row := range g {
		columns = max(columns, len(row))
	}
	return len(g), columns
}

// Transform adds a number to every value. Text, or a sum that overflows, is an error naming the cell.
func Transform[T int | int64 | float64 | Value](g Grid[T], number T) (Grid[T], error) {
	out := make(Grid[T], len(g))
	for r, row := range g {
		out[r] = make([]T, len(row))
		for c := range row {
			var err error
			if out[r][c], err = add(row[c], number); err != nil {
				return nil, fmt.Errorf("row %d, column %d: %w", r, c, err)
			}
		}
	}
	return out, nil
}

func add[T int | int64 | float64 | Value](a, b T) (sum T, err error) {
	switch into := any(&sum).(type) {
	case *int:
		*into, err = addWhole(any(a).(int), any(b).(int))
	case *int64:
		*into, err = addWhole(any(a).(int64), any(b).(int64))
	case *float64:
		*into, err = addFloats(any(a).(float64), any(b).(float64))
	case *Value:
		*into, err = any(a).(Value).plus(any(b).(Value))
	}
	return sum, err
}

// Flatten joins the rows into one list.
func Flatten[T any](g Grid[T]) []T { return slices.Concat(g...) }

// Reshape fills a new grid with items, row by row, and leaves zero values in the
// slots that remain. It returns how many items did not fit.
func Reshape[T any](items []T, rows, columns int) (g Grid[T], surplus int, err error) {
	switch {
	case rows < 1 || columns < 1:
		return nil, 0, fmt.Errorf("a grid needs at least one row and one column, not %d×%d", rows, columns)
	case rows > MaxCells/columns:
		return nil, 0, fmt.Errorf("%d×%d is too large: %w", rows, columns, errTooLarge)
	}
	slots := make([]T, rows*columns)
	surplus = len(items) - copy(slots, items)
	return slices.Collect(slices.Chunk(slots, columns)), surplus, nil
}

// Compare reports where two grids of one size match. Values are compared with [Value.Equal].
func Compare[T comparable](a, b Grid[T]) (Grid[bool], error) {
	if !slices.EqualFunc(a, b, func(x, y []T) bool { return len(x) == len(y) }) {
		rowsA, columnsA := a.Size()
		rowsB, columnsB := b.Size()
		return nil, fmt.Errorf("the grids must be the same size, but the first is %d×%d and the second is %d×%d", rowsA, columnsA, rowsB, columnsB)
	}
	out := make(Grid[bool], len(a))
	for r, row := range a {
		out[r] = make([]bool, len(row))
		for c := range row {
			if value, ok := any(&row[c]).(*Value); ok {
				out[r][c] = value.Equal(*any(&b[r][c]).(*Value))
			} else {
				out[r][c] = row[c] == b[r][c]
			}
		}
	}
	return out, nil
}

// PrintWithHeaders prints the values under column numbers and beside row
// numbers, both from 0. Columns are right-aligned, and no line ends in a space.
func PrintWithHeaders[T any](w io.Writer, g Grid[T]) error {
	rows, columns := g.Size()
	lines, widths := make([][]string, rows+1), make([]int, columns+1)
	lines[0] = []string{""}
	for c := range columns {
		lines[0] = append(lines[0], strconv.Itoa(c))
	}
	for r, row := range g {
		lines[r+1] = append(make([]string, 0, len(row)+1), strconv.Itoa(r))
		for _, value := range row {
			lines[r+1] = append(lines[r+1], fmt.Sprint(value))
		}
	}
	for _, line := range lines {
		for c, text := range line {
			widths[c] = max(widths[c], utf8.RuneCountInString(text))
		}
	}
	out := bufio.NewWriter(w)
	for _, line := range lines {
		for c, text := range line {
			line[c] = strings.Repeat(" ", widths[c]-utf8.RuneCountInString(text)) + text
		}
		if _, err := out.WriteString(strings.TrimRight(strings.Join(line, " "), " ") + "\n"); err != nil {
			return err
		}
	}
	return out.Flush()
}
