package grading

import (
	"fmt"
	"io"
	"maps"
	"petrilab/gridops/teaching/gradebook"
	"slices"
	"strings"
)

// Sheet is a grade sheet from Moodle or Canvas, matched to a class.
type Sheet struct {
	layout     layout
	recipients map[string][]int // the rows that get each student's grade, by their key
	grade      int              // the column to fill in, or -1 until it is chosen
	maximums   map[int]points   // of each recipient's row
}

// ReadSheet refuses a sheet in which a grade could reach the wrong student.
func ReadSheet(r io.Reader, students []*gradebook.Student) (*Sheet, error) {
	file, err := readCSV(r)
	if err != nil {
		return nil, err
	}
	s := &Sheet{grade: -1, recipients: map[string][]int{}}
	if s.layout, err = layoutOf(file); err != nil {
		return nil, err
	}
	matches, err := s.layout.match(students)
	if err != nil {
		return nil, err
	}
	for student, rows := range matches {
		s.recipients[student.Key] = rows
	}
	if len(s.layout.grades) == 1 {
		return s, s.use(s.layout.grades[0])
	}
	return s, nil
}

// FullNames has the name of each student, by their key, if the sheet is from Canvas, whose zip has only "lastfirst".
func (s *Sheet) FullNames() map[string]string {
	names := map[string]string{}
	for key, rows := range s.recipients {
		if name := s.layout.nameOf(rows[0]); s.layout.site == gradebook.Canvas && len(rows) == 1 && name != "" {
			names[key] = fmt.Sprintf("%.100s", name)
		}
	}
	return names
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
