// Package datatable reads a table of counts over time, as people keep them and as programs print them.
// [Table.Match] says what its columns stand for, and [Table.Data] turns it into a model's data. It serves only the app.
package datatable

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/util/lists"
	"petrilab/gridops/util/numeral"
	"petrilab/gridops/util/userfile"
	"petrilab/sim/internal/spelling"
)

const (
	maxColumns      = 100
	maxFileBytes    = 32 << 20
	mostHeadingRows = 20
)

// Table has a heading for each column, and cells that are not yet understood.
type Table struct {
	Names []string // of the columns, all different

	how   string // the file was understood, with the lines of anything that was left out
	shape string // the size and form of the grid that was read
	rows  gridops.Grid[gridops.Value]
	lines []int // of the file, one for each row

	linesAcross []int  // one for each column, if the times run along a line
	other       *Table // with the other meaning of a comma or point, or nil if that is clear
}

// Read reads a table in any form that [gridops.Read] does, with or without a heading.
func Read(r io.Reader) (Table, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
	if err != nil {
		return Table{}, err
	}
	if len(data) > maxFileBytes {
		return Table{}, errors.New("it is over the size limit of 32 MB")
	}
	t, heading, err := readTable(data)
	switch {
	case err != nil:
		return Table{}, err
	case len(heading) < 2 || len(heading) > maxColumns:
		return Table{}, fmt.Errorf("it needs from 2 to %d columns, for time and the counts, but reads as %s", maxColumns, t.shape)
	case len(t.rows) == 0:
		return Table{}, errors.New("it has a heading but no rows")
	}
	t.Names = distinct(heading)
	if t.other != nil {
		t.other.Names = t.Names
	}
	return t, nil
}

// distinct numbers the neighbours that share a heading, as replicates are, and names any other that has none of its own by its place.
func distinct(heading []string) (names []string) {
	repeats := 1
	for i, name := range heading {
		name = strings.TrimSpace(fmt.Sprintf("%.40s", name))
		if repeats++; i == 0 || heading[i] != heading[i-1] || name == "" {
			repeats = 1
		} else {
			name = strings.TrimSpace(fmt.Sprintf("%s %d", withoutUnit(name), repeats))
		}
		if name == "" || slices.Contains(names, name) {
			name = unnamed(i)
		}
		names = append(names, name)
	}
	return names
}

func unnamed(column int) string { return fmt.Sprintf("Column %d", column+1) }

// readTable also returns a name, or "", for each column.
func readTable(data []byte) (Table, []string, error) {
	reading, err := gridops.Read(bytes.NewReader(data))
	if err != nil || hidesNumbers(reading.Grid[len(reading.Grid)/2]) {
		text, _ := userfile.ReadText(bytes.NewReader(data), maxFileBytes) // the grid's reader names any failure
		if t, names, err := readSentences(strings.TrimRight(text, " \n")); names != nil || err != nil {
			return t, names, err
		}
	}
	if err != nil {
		return Table{}, nil, err
	}
	if other := reading.Other; other != nil && isHeading(other.Grid[0]) && len(other.Grid[0]) == len(reading.Grid[0]) && !isHeading(reading.Grid[0]) {
		reading = *other // the heading was taken for a title
	}
	otherReading, isUnclear := otherMarks(reading, data)
	t, heading := tableOf(reading)
	if !isUnclear {
		return t, heading, nil
	}
	if other, otherHeading := tableOf(otherReading); len(other.rows) == len(t.rows) && len(otherHeading) == len(heading) {
		t.other = &other
	}
	return t, heading, nil
}

func tableOf(reading gridops.Reading) (t Table, heading []string) {
	t = Table{how: reading.How, shape: reading.String(), rows: reading.Grid, lines: reading.Lines}
	heading = t.takeHeading(reading.Above)
	return t, heading
}

// takeHeading returns a name, or "", for each column, and leaves only the data in the rows.
func (t *Table) takeHeading(lineAbove string) []string {
	if names := t.takeLabels(); names != nil {
		return names
	}
	if names := t.takeTimesAcross(); names != nil {
		return names
	}
	if t.dropSettings(); isHeading(t.rows[0]) {
		return t.takeHeadingRows()
	}
	if heading := skippedHeading(lineAbove, len(t.rows[0])); heading != nil {
		t.how += "; the line above the numbers names the columns"
		return textsOf(heading)
	}
	return t.dropWordColumns()
}

// takeHeadingRows takes every row above the numbers. The first that is about as full as any has the names, and the others are titles or units.
func (t *Table) takeHeadingRows() []string {
	count := 1
	for count < min(len(t.rows)-1, mostHeadingRows) && isHeading(t.rows[count]) && !t.beginsData(count) {
		count++
	}
	filled := func(row []gridops.Value) int {
		return len(lists.Filter(row, func(cell gridops.Value) bool { return cell.Any() != nil }))
	}
	fullest := slices.Max(lists.Map(t.rows[:count], filled))
	own := slices.IndexFunc(t.rows[:count], func(row []gridops.Value) bool { return filled(row) >= min(max(fullest-1, 2), fullest) })
	isBetter := func(row []gridops.Value) bool {
		return filled(row) > filled(t.rows[own]) && slices.ContainsFunc(row, namesTime)
	}
	own = max(own, slices.IndexFunc(t.rows[:count], isBetter)) // as it is below a heading that spans several columns
	if count > 1 {
		t.how += fmt.Sprintf("; of lines %d to %d, which have no numbers, line %d names the columns", t.lines[0], t.lines[count-1], t.lines[own])
	}
	names := textsOf(t.rows[own])
	for _, row := range t.rows[own+1 : count] {
		for column, text := range textsOf(row) {
			if unit := strings.Trim(text, "()[] "); unitCalled(unit) != (timeUnit{}) {
				names[column] += " (" + unit + ")"
			}
		}
	}
	t.rows, t.lines = t.rows[count:], t.lines[count:]
	return names
}

// beginsData is true of a row with a number, just below the heading of the time. It is data even if its other cells are words.
func (t *Table) beginsData(row int) bool {
	above := t.rows[row-1]
	return slices.ContainsFunc(t.rows[row], isFigure) && slices.ContainsFunc(above, namesTime) && !slices.ContainsFunc(above, isFigure)
}

func textsOf(row []gridops.Value) []string {
	texts := make([]string, len(row))
	for i, cell := range row {
		if cell.Any() != nil {
			texts[i] = cell.String()
		}
	}
	return texts
}

// skippedHeading finds one that the grid's reader passed over: numpy writes it as
// a comment, pandas leaves its first field empty, and a last column may have no values.
func skippedHeading(line string, columns int) []gridops.Value {
	const separators = ",;\t"
	line = strings.TrimLeft(line, "# ")
	reading, err := gridops.Read(strings.NewReader(line))
	if err != nil || !isHeading(reading.Grid[0]) {
		return nil
	}
	switch names := reading.Grid[0]; {
	case len(names) == columns || len(names) > columns && strings.ContainsAny(line, separators):
		return names[:columns]
	case len(names) == columns-1 && strings.TrimLeft(line, separators) != line:
		return slices.Insert(names, 0, gridops.Text(""))
	}
	return nil
}

func isHeading(row []gridops.Value) bool {
	numbers := 0
	for _, cell := range row {
		if isFigure(cell) {
			numbers++
		}
	}
	return numbers == 0 || !isFigure(row[0]) && 2*numbers < len(row) && numbers < 2
}

// Rows counts those above any total or remark, which says that it is one, or has no digit where the time belongs.
func (t Table) Rows(timeColumn int) int {
	end := len(t.rows)
	if isTotal(t.rows[end-1]) && slices.IndexFunc(t.rows, isTotal) == end-1 && end > 1 { // if there are more, they are a series
		end--
	}
	for end > 1 && hasDigit(t.rows[0][timeColumn]) && !hasDigit(t.rows[end-1][timeColumn]) {
		end--
	}
	return end
}

var totalName = regexp.MustCompile(`(?i)^((grand )?totals?|sum|mean|average):?$`)

func isTotal(row []gridops.Value) bool {
	return totalName.MatchString(strings.TrimSpace(row[0].String()))
}

func hasDigit(cell gridops.Value) bool { return strings.ContainsAny(cell.String(), "0123456789") }

// Text returns a cell as it was written.
func (t Table) Text(row, column int) string { return textsOf(t.rows[row][column : column+1])[0] }

// Line returns where a row is in the file.
func (t Table) Line(row int) int { return t.lines[row] }

// Describe says how the file was read, and names every line that was left out.
func (t Table) Describe(timeColumn int) string {
	text := "It was read as " + t.how + "."
	switch end, last := t.Rows(timeColumn), len(t.rows)-1; {
	case end == last && hasDigit(t.rows[last][timeColumn]):
		text += fmt.Sprintf(" Line %d sums up the others, so it is left out.", t.lines[last])
	case end == last:
		text += fmt.Sprintf(" Line %d has no time, so it is left out.", t.lines[last])
	case end < last:
		text += fmt.Sprintf(" Lines %d to %d have no time, so they are left out.", t.lines[end], t.lines[last])
	}
	return text
}

// Number returns that of a cell, or NaN if it has none.
func (t Table) Number(row, column int) float64 { return numberIn(t.rows[row][column]) }

func numberIn(cell gridops.Value) float64 {
	switch value := cell.Any().(type) {
	case int64:
		return float64(value)
	case float64:
		return value
	case string: // from a program that quotes everything, or a sheet with a proper minus sign
		if number, ok := spelling.Number(strings.Replace(value, "−", "-", 1)); ok {
			return number
		}
		if number, ok := numeral.TimesTen(value); ok {
			return number
		}
	}
	return math.NaN()
}

func (t Table) lineOf(row, column int) int {
	if t.linesAcross != nil {
		return t.linesAcross[column]
	}
	return t.lines[row]
}

// Refusal is the error for a cell that is not what belongs in its place.
func (t Table) Refusal(row, column int, wanted string) error {
	found := "nothing"
	if text := t.Text(row, column); text != "" {
		found = spelling.Quote(text)
	}
	return fmt.Errorf("line %d: row %d of the data has %s under %s, where %s belongs", t.lineOf(row, column), row+1, found, spelling.Quote(t.Names[column]), wanted)
}
