package grading

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
)

// Sheet is a grade sheet from Moodle or Canvas, matched to a class.
type Sheet struct {
	layout     layout
	recipients map[*Student][]int // the rows that get the grade for each work
	grade      int                // the column to fill in, or -1 until it is chosen
	maximums   map[int]points     // of each recipient's row
}

// ReadSheet refuses a sheet in which a grade could reach the wrong student.
func ReadSheet(r io.Reader, class *Class) (*Sheet, error) {
	file, err := readCSV(r)
	if err != nil {
		return nil, err
	}
	s := &Sheet{grade: -1}
	if s.layout, err = layoutOf(file); err != nil {
		return nil, err
	}
	if s.recipients, err = s.layout.match(class); err != nil {
		return nil, err
	}
	if len(s.layout.grades) == 1 {
		return s, s.use(s.layout.grades[0])
	}
	return s, nil
}

// Choices are the headings of the columns that could be filled in, if there are several and none is chosen yet.
func (s *Sheet) Choices() []string {
	if s.grade >= 0 {
		return nil
	}
	return s.headings(s.layout.grades)
}

func (s *Sheet) headings(columns []int) (headings []string) {
	for _, column := range columns {
		headings = append(headings, s.layout.headings[column])
	}
	return headings
}

// Choose names the column to fill in. An assignment of Canvas's needs its number only if another has the same title.
func (s *Sheet) Choose(title string) error {
	named := func(form string) []int {
		return slices.DeleteFunc(slices.Clone(s.layout.grades), func(column int) bool {
			return !strings.EqualFold(canvasAssignment.ReplaceAllString(s.layout.headings[column], form), cleanName(strings.TrimSpace(title)))
		})
	}
	const whole, withoutNumber = "$0", "$1"
	columns := named(whole)
	if len(columns) == 0 {
		columns = named(withoutNumber)
	}
	switch len(columns) {
	case 0:
		return fmt.Errorf("the sheet has no assignment called %.100q; it has %.100q", title, s.headings(s.layout.grades))
	case 1:
		return s.use(columns[0])
	}
	return fmt.Errorf("the sheet has several assignments called %.100q, so give the number too: %.100q", title, s.headings(columns))
}

func (s *Sheet) use(column int) error {
	maximums := map[int]points{}
	rows := slices.Concat(slices.Collect(maps.Values(s.recipients))...)
	for _, row := range slices.Sorted(slices.Values(rows)) {
		maximum, err := s.layout.maximum(row, column)
		if err != nil {
			return err
		}
		maximums[row] = maximum
	}
	s.grade, s.maximums = column, maximums
	return nil
}

// Filled is a sheet with a class's grades in it.
type Filled struct {
	Text   string // in which every cell that was not filled in is as it came
	Column string // the heading of the grades
	Count  int    // of the grades that were written

	// Each of these has a sentence for a student.
	Conflicts []string // whose cell had another grade
	Remarks   []string // whose cell was left alone for any other reason, or who has none
}

// Fill gives each student their share of the maximum, once the column is chosen. A grade that is there already stays, unless replace is set.
func (s *Sheet) Fill(r Results, replace bool) Filled {
	f := filling{Sheet: s, results: r, replace: replace, numbers: map[int]string{}, namesakes: map[string]int{}}
	for _, row := range s.layout.students {
		f.namesakes[s.layout.nameOf(row)]++
	}
	for i, student := range r.Students {
		if s.recipients[student] == nil {
			f.remark("%s is not in the grade sheet.", r.Label(student))
		}
		for _, row := range s.recipients[student] {
			f.give(row, r.Grades[i])
		}
	}
	f.Text, f.Column, f.Count = s.layout.with(s.grade, f.numbers), s.layout.headings[s.grade], len(f.numbers)
	return f.Filled
}

type filling struct {
	*Sheet
	Filled
	results Results
	replace bool
	numbers map[int]string // by row

	namesakes map[string]int // how many rows have each name
}

func (f *filling) remark(format string, values ...any) {
	f.Remarks = append(f.Remarks, fmt.Sprintf(format, values...))
}

func (f *filling) give(row int, g *Grade) {
	name, old := fmt.Sprintf("%.100s", f.layout.labelOf(row)), f.layout.rows[row].cell(f.grade)
	if f.namesakes[f.layout.labelOf(row)] > 1 {
		name += " " + f.layout.idOf(row)
	}
	switch {
	case isExempt(old):
		f.remark("%s keeps %s.", name, old)
	case f.layout.isLocked(row):
		f.remark("%s gets no grade, because Moodle has locked it.", name)
	case g == nil:
		f.remark("%s gets no grade, because the grading was stopped.", name)
	case g.IsUnknown():
		unknown := g.Marks[slices.IndexFunc(g.Marks, func(m Mark) bool { return m.Outcome() == Unknown })]
		f.remark("%s needs grading by hand: %s.", name, cleanName(unknown.Unchecked.Obstacle))
	default:
		f.write(row, name, old, f.results.Total(g))
	}
}

func (f *filling) write(row int, name, old string, earned Points) {
	grade := points{value: math.Round(100*float64(earned)) / 100}
	if maximum := f.maximums[row]; maximum.value > 0 {
		grade = maximum.share(earned, f.results.Possible())
	}
	was, err := readPoints(old, f.layout.site)
	switch {
	case old == "":
		f.numbers[row] = grade.String()
	case err == nil && was.value == grade.value:
		f.remark("%s has %s already.", name, old)
	default:
		f.Conflicts = append(f.Conflicts, fmt.Sprintf("%s has %.40s in the sheet, and earned %s here.", name, old, grade))
		if f.replace {
			f.numbers[row] = grade.String()
		}
	}
}
