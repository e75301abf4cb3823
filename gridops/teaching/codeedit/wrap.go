package codeedit

import (
	"cmp"
	"slices"
	"strings"
)

// A Row is a line as it is shown, or a part of one that is wrapped.
type Row struct {
	Line     int
	From, To int // offsets in the line
	Margin   int // the columns before its text
}

// Rows are those of a whole text, in order.
type Rows []Row

// Wrap parts each line that is wider than so many columns, after a space if it can. With 0 columns, it parts none.
func Wrap(lines []string, columns int) Rows {
	rows := make(Rows, 0, len(lines))
	for i, line := range lines {
		row := Row{Line: i, To: len(line)}
		if columns > 0 {
			row.To = fitting(line, columns)
		}
		rows = append(rows, row)
		if row.To < len(line) {
			indentation := Width(line[:len(line)-len(strings.TrimLeft(line, " \t"))])
			row.Margin = min(indentation+len(indent), columns/2)
		}
		for row.To < len(line) {
			row.From = row.To
			row.To += fitting(line[row.From:], columns-row.Margin)
			rows = append(rows, row)
		}
	}
	return rows
}

// fitting returns the length of the start of a text that goes on one row, which has at least one character.
func fitting(text string, columns int) int {
	column, afterSpace, hasWord := 0, 0, false
	for offset, r := range text {
		if column = Advance(column, r); column > columns && offset > 0 {
			return cmp.Or(afterSpace, offset)
		}
		if r == ' ' && hasWord {
			afterSpace = offset + 1
		}
		hasWord = hasWord || r > ' '
	}
	return len(text)
}

// Find returns the index of the row that has a position. One between two rows is at the start of the second.
func (rows Rows) Find(p Position) int {
	i, isStart := slices.BinarySearchFunc(rows, p, func(row Row, p Position) int {
		return cmp.Or(cmp.Compare(row.Line, p.Line), cmp.Compare(row.From, p.Offset))
	})
	if isStart {
		return i
	}
	return max(i-1, 0)
}

// Column returns where an offset of the row's line is shown. One outside the row is at the nearer end.
func (r Row) Column(line string, offset int) int {
	return r.Margin + Width(line[r.From:min(max(offset, r.From), r.To)])
}

// PositionAt returns the position in the row that is nearest to a column.
func (r Row) PositionAt(line string, column int) Position {
	reached, last := 0, 0
	for offset, each := range line[r.From:r.To] {
		if reached, last = Advance(reached, each), offset; r.Margin+reached > column {
			return Position{Line: r.Line, Offset: r.From + offset}
		}
	}
	if r.To < len(line) { // its end is the start of the next row
		return Position{Line: r.Line, Offset: r.From + last}
	}
	return Position{Line: r.Line, Offset: r.To}
}
