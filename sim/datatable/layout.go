package datatable

import (
	"fmt"
	"slices"

	"petrilab/gridops"
	"petrilab/gridops/util/lists"
)

// mostSettings is how many rows an instrument may write above its table.
const mostSettings = 200

func namesTime(cell gridops.Value) bool {
	text, isText := cell.Any().(string)
	return isText && (timeName.MatchString(text) || unitName.MatchString(text))
}

// dropSettings leaves out what a plate reader writes above the heading, which has numbers of its own.
func (t *Table) dropSettings() {
	for row := range min(len(t.rows)-1, mostSettings+1) {
		column := slices.IndexFunc(t.rows[row], namesTime)
		if column < 0 || slices.ContainsFunc(t.rows[row], isFigure) {
			continue
		}
		// The row of a setting begins with its name, so it has no time there.
		if below := t.rows[row+1]; isHeading(below) || !isFigure(below[column]) {
			continue
		}
		if row >= mostHeadingRows || slices.ContainsFunc(slices.Concat(t.rows[:row]...), isFigure) && !t.hasTimeHeadingAbove(row) {
			t.dropAbove(row)
		}
		return
	}
}

// hasTimeHeadingAbove is true of a heading that is repeated further down a table.
func (t *Table) hasTimeHeadingAbove(row int) bool {
	return slices.ContainsFunc(t.rows[:row], func(above []gridops.Value) bool { return slices.Equal(above, t.rows[row]) })
}

func (t *Table) dropAbove(row int) {
	if row > 0 {
		t.how += fmt.Sprintf(", and without what stands above line %d", t.lines[row])
	}
	t.rows, t.lines = t.rows[row:], t.lines[row:]
}

// takeTimesAcross turns a table whose times run along a row, with a named row below for each thing that was measured.
// It returns nil for any other table.
func (t *Table) takeTimesAcross() (names []string) {
	const fewestTimes = 3
	start := slices.IndexFunc(t.rows[:min(len(t.rows)-1, mostSettings+1)], func(row []gridops.Value) bool {
		return len(row) > fewestTimes && namesTime(row[0]) && !hasDigit(row[0]) && len(lists.Filter(row[1:], isFigure)) == len(row)-1
	})
	if start < 0 {
		return nil
	}
	firsts := lists.Map(t.rows[start:], func(row []gridops.Value) gridops.Value { return row[0] })
	if slices.ContainsFunc(firsts, isFigure) || slices.Contains(firsts[1:], firsts[0]) {
		return nil
	}
	t.dropAbove(start)
	t.how += fmt.Sprintf(", with the times along line %d", t.lines[0])
	turned := make(gridops.Grid[gridops.Value], len(t.rows[0])-1)
	for i := range turned {
		turned[i] = lists.Map(t.rows, func(row []gridops.Value) gridops.Value { return row[i+1] })
	}
	t.rows, t.linesAcross, t.lines = turned, t.lines, slices.Repeat(t.lines[:1], len(turned))
	return textsOf(firsts)
}
