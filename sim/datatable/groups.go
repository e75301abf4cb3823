package datatable

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/sim/internal/spelling"
)

// A Group is a column, such as "strain", that says which of several series a row belongs to.
type Group struct {
	Column       int
	Values       []string // in their order in the table
	IsReplicates bool     // by its heading, so that all its rows are taken unless one value is chosen
}

// AllRows is the value in [Match.Only] that takes every series of a group as replicates.
const AllRows = "*"

// MixedRowsError means that a table has several series, and nobody has said which to take.
type MixedRowsError struct {
	Heading string
	Values  []string
}

func (e *MixedRowsError) Error() string {
	return fmt.Sprintf("the table has several series, which differ in %s: %s", spelling.Quote(e.Heading), listed(e.Values, ""))
}

var replicateName = regexp.MustCompile(`(?i)^(rep|repl|replicate|repeat|repetition|run|trial)s?\b`)

// mostSeries is as many as anyone can choose among.
const mostSeries = 400

// Groups returns the columns whose values each last over many times, and tell apart the rows of one time.
// It leaves out any with too many values to offer.
func (t Table) Groups(timeColumn int) []Group { return t.groupsUpTo(mostSeries, timeColumn) }

func (t Table) groupsUpTo(most, timeColumn int) (groups []Group) {
	rows, times := t.Rows(timeColumn), map[gridops.Value]bool{}
	for _, row := range t.rows[:rows] {
		times[row[timeColumn]] = true
	}
	if len(times) == rows || len(times) < 2 {
		return nil
	}
	for column, heading := range t.Names {
		if values := t.seriesIn(column, timeColumn, len(times), most); len(values) > 1 {
			groups = append(groups, Group{column, values, replicateName.MatchString(heading)})
		}
	}
	return groups
}

// seriesIn returns the values of a column, or nil if it is one of measurements, which do not last from time to time.
func (t Table) seriesIn(column, timeColumn, times, most int) (values []string) {
	type point struct{ series, time gridops.Value }
	points, series := map[point]bool{}, map[gridops.Value]bool{}
	for row, cells := range t.rows[:t.Rows(timeColumn)] {
		if !series[cells[column]] {
			values = append(values, t.Text(row, column))
		}
		if cells[column].Any() == nil || len(values) > most {
			return nil
		}
		series[cells[column]], points[point{cells[column], cells[timeColumn]}] = true, true
	}
	length := float64(len(points)) / float64(len(values))
	isLasting := length >= float64(times)*2/3 || length >= 3 && !t.HasNumbers(column) // words measure nothing, so they need not last as long
	if len(points) == times || !isLasting {
		return nil
	}
	return values
}

// only returns the rows that a match chooses, and a sentence on each choice.
func (t Table) only(m Match) (_ Table, remarks []string, err error) {
	chosen := t
	for column, heading := range t.Names {
		wanted, isChosen := m.Only[column]
		if !isChosen || wanted == AllRows {
			continue
		}
		all := chosen
		chosen.rows, chosen.lines = nil, nil
		for row, cells := range all.rows {
			if isSameCell(cells[column], wanted) {
				chosen.rows, chosen.lines = append(chosen.rows, cells), append(chosen.lines, all.lines[row])
			}
		}
		if chosen.rows == nil {
			return t, nil, fmt.Errorf("none of the rows that are taken has %s under %s", spelling.Quote(wanted), spelling.Quote(heading))
		}
		remarks = append(remarks, fmt.Sprintf("Only the rows with %s under %s are taken.", wanted, spelling.Quote(heading)))
	}
	for _, group := range chosen.groupsUpTo(len(t.rows), m.Time) {
		switch _, isChosen := m.Only[group.Column]; {
		case isChosen || group.IsReplicates || m.Names[group.Column] != "":
		case len(group.Values) > mostSeries:
			return t, nil, fmt.Errorf("the table has %d series, which differ in %s, and the limit is %d; keep only the rows that you need",
				len(group.Values), spelling.Quote(t.Names[group.Column]), mostSeries)
		default:
			return t, nil, &MixedRowsError{t.Names[group.Column], group.Values}
		}
	}
	return chosen, remarks, nil
}

func isSameCell(cell gridops.Value, text string) bool {
	return strings.TrimSpace(cell.String()) == strings.TrimSpace(text) || numberIn(cell) == numberIn(gridops.Text(text))
}

// numberingName heads a column that says when or from what a row was measured.
var numberingName = regexp.MustCompile(`(?i)^(#|no\.|nr\.?|id|index|row|year|month|(sample|tube|well|rep|replicate|run|trial)([ _.]?(#|no\.?|nr\.?|number|id))?)$`)

// measuredColumns lists those that have numbers, apart from times, dates, groups and the numbers of rows or samples.
func (t Table) measuredColumns(timeColumn int) []int {
	groups := t.groupsUpTo(len(t.rows), timeColumn)
	return slices.DeleteFunc(t.ValueColumns(timeColumn), func(column int) bool {
		isGroup := slices.ContainsFunc(groups, func(g Group) bool { return g.Column == column })
		isTime := t.namesElapsedTime(column) || dateName.MatchString(t.Names[column])
		isNumbering := numberingName.MatchString(t.Names[column]) || t.Names[column] == unnamed(0)
		return isGroup || isTime || isNumbering
	})
}
