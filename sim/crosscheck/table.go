// Package crosscheck sets one run of a student's own simulator against an
// experiment. It serves only the app.
package crosscheck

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
	"petrilab/gridops/util/userfile"
	"petrilab/sim/internal/spelling"
)

const (
	maxColumns   = 100
	maxFileBytes = 32 << 20
)

// Table is a program's output.
type Table struct {
	Names []string // of the columns, all different

	how   string // the file was understood, with the lines of anything that was left out
	shape string // the size and form of the grid that was read
	rows  gridops.Grid[gridops.Value]
	lines []int // of the file, one for each row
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
	for i, name := range heading {
		name = strings.TrimSpace(fmt.Sprintf("%.40s", name))
		if name == "" || slices.Contains(t.Names, name) {
			name = fmt.Sprintf("Column %d", i+1)
		}
		t.Names = append(t.Names, name)
	}
	return t, nil
}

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
	t := Table{how: reading.How, shape: reading.String(), rows: reading.Grid, lines: reading.Lines}
	heading := t.takeHeading(reading.Above)
	return t, heading, nil
}

// takeHeading returns a name, or "", for each column, and leaves only the data in the rows.
func (t *Table) takeHeading(lineAbove string) []string {
	if names := t.takeLabels(); names != nil {
		return names
	}
	if heading := t.rows[0]; isHeading(heading) {
		t.rows, t.lines = t.rows[1:], t.lines[1:]
		return textsOf(heading)
	}
	if heading := skippedHeading(lineAbove, len(t.rows[0])); heading != nil {
		t.how += "; the line above the numbers names the columns"
		return textsOf(heading)
	}
	return t.dropWordColumns()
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
		if cell.IsNumber() {
			numbers++
		}
	}
	return numbers == 0 || !row[0].IsNumber() && 2*numbers < len(row) && numbers < 2
}

// Columns says where things are in a table. None stands for what is not there.
type Columns struct {
	Time    int
	Species []int
}

// None is no column.
const None = -1

var (
	timeName = regexp.MustCompile(`(?i)^#?\s*(t|time|tempo|tiempo|temps|zeit|clock|now|tick|step|round|sim_?time|current_?time)\b`)
	// trimmings surround a species' name, as in n_A, count(A) or "A bacteria".
	trimmings = regexp.MustCompile(`(?i)^(n|num|number( of)?|count|pop|population|total|species|bacteria|#)[ _.(\[]*|[ _.]*(count|pop|population|total|bacteria|[)\]])$`)
)

// Guess matches columns by name, or where no name helps, by their order.
func (t Table) Guess(species []string) Columns {
	c := Columns{Time: t.guessTime(), Species: slices.Repeat([]int{None}, len(species))}
	for _, same := range []func(column, name string) bool{
		func(column, name string) bool { return column == name },
		strings.EqualFold,
		func(column, name string) bool { return strings.EqualFold(trimmings.ReplaceAllString(column, ""), name) },
	} {
		for i, name := range species {
			for column, heading := range t.Names {
				if c.Species[i] == None && column != c.Time && !slices.Contains(c.Species, column) && same(heading, name) {
					c.Species[i] = column
				}
			}
		}
	}
	if len(species) > 0 && slices.Max(c.Species) == None {
		next := 0
		for column := c.Time + 1; column < len(t.Names) && next < len(species); column++ {
			if t.hasNumbers(column) {
				c.Species[next] = column
				next++
			}
		}
	}
	return c
}

func (t Table) guessTime() int {
	if named := slices.IndexFunc(t.Names, timeName.MatchString); named >= 0 {
		return named
	}
	for column := range t.Names {
		if t.hasNumbers(column) {
			return column
		}
	}
	return 0
}

// Run is a table's numbers, in order of time.
type Run struct {
	Times  []float64
	Counts [][]float64 // by species, then time; nil for a species with no column
}

// Run picks out the columns. Of several rows at one time it keeps the last.
func (t Table) Run(c Columns) (run Run, err error) {
	if slices.Max(c.Species) == None {
		return run, errors.New("choose a column for at least one species")
	}
	run.Counts = make([][]float64, len(c.Species))
	for row := range t.dataRows(c) {
		time, err := t.number(row, c.Time)
		if err != nil {
			return Run{}, err
		}
		n := len(run.Times)
		if n > 0 && time < run.Times[n-1] {
			return Run{}, fmt.Errorf("time goes back from %v to %v in row %d of the data, on line %d; give one run, and check which column is time",
				run.Times[n-1], time, row+1, t.lines[row])
		} else if n > 0 && time == run.Times[n-1] {
			n--
		}
		run.Times = append(run.Times[:n], time)
		for species, column := range c.Species {
			if column == None {
				continue
			}
			count, err := t.number(row, column)
			if err != nil {
				return Run{}, err
			}
			run.Counts[species] = append(run.Counts[species][:n], count)
		}
	}
	return run, nil
}

// dataRows counts the rows above any total or remark, which has no digit where the time belongs.
func (t Table) dataRows(c Columns) int {
	end := len(t.rows)
	for end > 1 && t.rows[0][c.Time].IsNumber() && !strings.ContainsAny(t.rows[end-1][c.Time].String(), "0123456789") {
		end--
	}
	return end
}

// Describe says how the file was read with these columns, and names every line that was left out.
func (t Table) Describe(c Columns) string {
	text := "It was read as " + t.how + "."
	switch end, last := t.dataRows(c), len(t.rows)-1; {
	case end == last:
		text += fmt.Sprintf(" Line %d has no time, so it is left out.", t.lines[last])
	case end < last:
		text += fmt.Sprintf(" Lines %d to %d have no time, so they are left out.", t.lines[end], t.lines[last])
	}
	return text
}

func (t Table) number(row, column int) (float64, error) {
	number, cell := math.NaN(), t.rows[row][column]
	switch value := cell.Any().(type) {
	case int64:
		number = float64(value)
	case float64:
		number = value
	case string: // a program that quotes everything
		if read, ok := spelling.Number(value); ok {
			number = read
		}
	}
	if !(number >= 0 && number <= 1e12) {
		return 0, fmt.Errorf("line %d: row %d of the data has %s under %s, where a number from 0 to 10¹² belongs",
			t.lines[row], row+1, spelling.Quote(cell.String()), spelling.Quote(t.Names[column]))
	}
	return number, nil
}
