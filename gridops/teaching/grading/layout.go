package grading

import (
	"errors"
	"fmt"
	"petrilab/gridops/teaching/gradebook"
	"regexp"
	"slices"
	"strings"
)

// The headings of the students' numbers. Canvas never translates its own.
const (
	canvasID = "ID"
	moodleID = "Identifier"
)

const moodleMaximum = "Maximum grade"

// A layout is where a site keeps what in its grade sheet.
type layout struct {
	*csvFile
	site     gradebook.Site
	id       int
	students []int // their rows
	grades   []int // the columns that could be filled in
}

var (
	identifier       = regexp.MustCompile(`^(\D*)(\d+)$`) // "Participant 4126", in any language, or 4126
	canvasAssignment = regexp.MustCompile(`^(.+) \(\d+\)$`)
	canvasTotal      = regexp.MustCompile(`(Current|Final|Override) (Score|Points|Grade) \(\d+\)$`) // of a grading period such as 2026
)

func layoutOf(f *csvFile) (layout, error) {
	l := layout{csvFile: f, site: gradebook.Moodle, id: f.column(moodleID)}
	hasCanvasHeading := f.column("Student") >= 0 || f.column("LastName") >= 0 || slices.ContainsFunc(f.headings, canvasAssignment.MatchString)
	switch {
	case l.id >= 0:
	case f.column(canvasID) >= 0 && hasCanvasHeading:
		l.site, l.id = gradebook.Canvas, f.column(canvasID)
	default:
		l.id = slices.IndexFunc(f.headings, func(heading string) bool { return heading != "" })
	}
	for row := range f.rows {
		if l.idOf(row) != "" {
			l.students = append(l.students, row)
		}
	}
	if l.students == nil {
		return l, fmt.Errorf("the column %.100q has no student's number; the sheet must be Moodle's grading worksheet or the export of Canvas's gradebook", f.headings[l.id])
	}
	if l.site == gradebook.Canvas {
		return l, l.findAssignments()
	}
	return l, l.findMoodleGrade()
}

func (l *layout) idOf(row int) string {
	if found := identifier.FindStringSubmatch(l.rows[row].cell(l.id)); found != nil {
		return found[2]
	}
	return ""
}

func (l *layout) findAssignments() error {
	for column, heading := range l.headings {
		if canvasAssignment.MatchString(heading) && !canvasTotal.MatchString(heading) {
			l.grades = append(l.grades, column)
		}
	}
	if l.grades == nil {
		return errors.New("it has no column for the grade, which Canvas heads “Title (number)”")
	}
	return nil
}

// findMoodleGrade goes by the cells if the headings are translated. The grade is followed by its maximum or its scale.
func (l *layout) findMoodleGrade() error {
	if grade := l.column("Grade"); grade >= 0 && l.column(moodleMaximum) >= 0 {
		l.grades = []int{grade}
		return nil
	}
	for column := l.id + 1; column < len(l.headings)-1; column++ {
		if l.isScale(column + 1) {
			return fmt.Errorf("it has no column for the grade in points: %.100q is graded on a scale", l.headings[column])
		}
		if l.isGradeAndMaximum(column) {
			l.grades = append(l.grades, column)
		}
	}
	if l.grades == nil {
		return errors.New("it has no column for the grade, which in Moodle is followed by the maximum grade in points")
	}
	return nil
}

// every reports whether something holds in the row of each student.
func (l *layout) every(holds func(csvRow) bool) bool {
	return !slices.ContainsFunc(l.students, func(row int) bool { return !holds(l.rows[row]) })
}

// isScale looks for the same list in every row, with a choice to a line, after a blank or one of the choices.
func (l *layout) isScale(column int) bool {
	first := l.rows[l.students[0]]
	return column < len(first.cells) && strings.Contains(first.cells[column], "\n") && l.every(func(row csvRow) bool {
		return row.cell(column) == first.cell(column) && row.cell(column-1) != "-" && strings.Contains(row.cell(column), row.cell(column-1))
	})
}

func (l *layout) isGradeAndMaximum(column int) bool {
	isNumber := func(cell string) bool {
		_, err := readPoints(cell, gradebook.Moodle)
		return !errors.Is(err, errNotPoints)
	}
	maximum := l.rows[l.students[0]].cell(column + 1)
	return isNumber(maximum) && l.every(func(row csvRow) bool {
		isGrade := row.cell(column) == "" || isNumber(row.cell(column)) || isExempt(row.cell(column))
		return isGrade && row.cell(column+1) == maximum && !isNumber(row.cell(column+2))
	})
}

// isExempt reports whether a cell says that the student is excused, or was not given the assignment.
func isExempt(cell string) bool {
	return slices.Contains([]string{"EX", "EXCUSED", "N/A"}, strings.ToUpper(cell))
}

// isLocked goes by Moodle's English headings. In another language, Moodle itself passes over such a grade.
func (l *layout) isLocked(row int) bool {
	return strings.EqualFold(l.rows[row].cell(l.column("Grade can be changed")), "No")
}

// maximum returns the grade for passing everything, or 0 for an assignment that Canvas gives no points.
func (l *layout) maximum(row, grade int) (points, error) {
	holder, column := l.rows[row], l.column(moodleMaximum)
	if column < 0 {
		column = grade + 1
	}
	if l.site == gradebook.Canvas {
		possible := l.pointsPossible()
		if possible < 0 {
			return points{}, fmt.Errorf("it has no row “Points Possible”, so the maximum of %.100q is not known", l.headings[grade])
		}
		if holder, column = l.rows[possible], grade; holder.cell(column) == "" {
			return points{}, nil
		}
	}
	maximum, err := readPoints(holder.cell(column), l.site)
	if err == nil && maximum.value == 0 {
		err = errors.New("so every grade would be 0; give the assignment its points on the site")
	}
	if err != nil {
		return points{}, fmt.Errorf("line %d: the maximum of %.100q is %.40q, %w", holder.line, l.headings[grade], holder.cell(column), err)
	}
	return maximum, nil
}

// pointsPossible returns that row, or -1. The row above it, which says how grades are posted, has no label.
func (l *layout) pointsPossible() int {
	for i, row := range l.rows {
		label := l.nameOf(i)
		if row.cell(l.id) == "" && (strings.EqualFold(label, "Points Possible") || label != "" && i < l.students[0]) {
			return i
		}
	}
	return -1
}

// nameOf returns the name in a row. On Moodle, blind marking leaves it out, and the status is then in its place.
func (l *layout) nameOf(row int) string {
	cell := l.rows[row].cell
	switch {
	case l.site == gradebook.Canvas && l.column("LastName") >= 0:
		return strings.Trim(cell(l.column("LastName"))+", "+cell(l.column("FirstName")), ", ")
	case l.site == gradebook.Canvas && l.column("Student") >= 0:
		return cell(l.column("Student"))
	case l.site == gradebook.Canvas:
		return cell(l.id - 1)
	case l.column("Full name") >= 0:
		return cell(l.column("Full name"))
	case l.id+1 == l.column("Status") || l.id+1 >= l.grades[0]:
		return ""
	}
	return cell(l.id + 1)
}

// commentColumn returns Moodle's column for feedback, or -1. If the headings are translated, it goes by the cells:
// the column is the last, and follows the date of the grade, which is never empty.
func (l *layout) commentColumn(grade int) int {
	const fewestAfterGrade = 5 // the maximum, whether it can be changed, and two dates come first
	last := len(l.headings) - 1
	switch {
	case l.site != gradebook.Moodle:
		return -1
	case l.column(moodleID) >= 0:
		return l.column("Feedback comments")
	}
	isFull := func(column int) bool { return l.every(func(row csvRow) bool { return row.cell(column) != "" }) }
	if last-grade >= fewestAfterGrade && isFull(last-1) && !isFull(last) {
		return last
	}
	return -1
}

// groupColumns returns those that could name a group. Moodle's comes before the grade, or before the marker.
func (l *layout) groupColumns() (columns []int) {
	if group := l.column("Group"); group >= 0 {
		return []int{group}
	}
	for column := max(l.grades[0]-2, l.id+2); l.site == gradebook.Moodle && column < l.grades[0]; column++ {
		columns = append(columns, column)
	}
	return columns
}
