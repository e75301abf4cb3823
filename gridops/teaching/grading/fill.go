package grading

import (
	"fmt"
	"html"
	"math"
	"strings"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/util/lists"
)

// Filled is a sheet with a class's grades in it.
type Filled struct {
	Text     string // in which every cell that was not filled in is as it came
	Column   string // the heading of the grades
	Count    int    // of the grades that were written
	Comments int    // that were written

	// Each of these has a sentence for a cell.
	Conflicts []string // that had another grade or comment
	Remarks   []string // that was left alone for any other reason, or is missing
}

// Fill gives each student their share of the maximum, once the column is chosen, and on Moodle the teacher's comments.
// A grade or a comment that is there already stays, unless replace is set.
func (s *Sheet) Fill(book gradebook.Book, replace bool) Filled {
	f := filling{Sheet: s, book: book, replace: replace, cells: map[place]string{}, namesakes: map[string]int{}}
	f.comment = s.layout.commentColumn(s.grade)
	for _, row := range s.layout.students {
		f.namesakes[s.layout.nameOf(row)]++
	}
	hasComments := false
	for _, student := range book.Students {
		if s.recipients[student.Key] == nil {
			f.remark("%s is not in the grade sheet.", book.Label(student))
		}
		for _, row := range s.recipients[student.Key] {
			f.give(row, student)
		}
		hasComments = hasComments || book.Comments(student) != nil
	}
	if hasComments && f.comment < 0 && s.layout.site == gradebook.Moodle {
		f.remark("The sheet has no column “Feedback comments”, so your comments are only in the feedback pages.")
	}
	f.Text, f.Column = s.layout.with(f.cells), s.layout.headings[s.grade]
	return f.Filled
}

type filling struct {
	*Sheet
	Filled
	book    gradebook.Book
	replace bool
	comment int // the column, or -1
	cells   map[place]string

	namesakes map[string]int // how many rows have each name
}

func (f *filling) remark(format string, values ...any) {
	f.Remarks = append(f.Remarks, fmt.Sprintf(format, values...))
}

func (f *filling) give(row int, s *gradebook.Student) {
	name, old := fmt.Sprintf("%.100s", f.layout.labelOf(row)), f.layout.rows[row].cell(f.grade)
	if f.namesakes[f.layout.labelOf(row)] > 1 {
		name += " " + f.layout.idOf(row)
	}
	switch total := f.book.Total(s); {
	case isExempt(old):
		f.remark("%s keeps %s.", name, old)
	case f.layout.isLocked(row):
		f.remark("%s gets no grade, because Moodle has locked it.", name)
	case !total.IsKnown:
		f.remark("%s", f.book.WhyNoTotal(s, name))
	default:
		f.writeGrade(row, name, old, total.Points)
		f.writeComments(row, name, s)
	}
}

func (f *filling) writeGrade(row int, name, old string, earned gradebook.Points) {
	grade := points{value: math.Round(100*float64(earned)) / 100}
	if maximum := f.maximums[row]; maximum.value > 0 {
		grade = maximum.share(earned, f.book.Possible())
	}
	if was, err := readPoints(old, f.layout.site); err == nil && was.value == grade.value {
		f.remark("%s has %s already.", name, old)
		return
	}
	if old != "" {
		f.Conflicts = append(f.Conflicts, fmt.Sprintf("%s has %.40s in the sheet, and earned %s here.", name, old, grade))
	}
	if old == "" || f.replace {
		f.cells[place{row, f.grade}] = grade.String()
		f.Count++
	}
}

func (f *filling) writeComments(row int, name string, s *gradebook.Student) {
	comments := f.book.Comments(s)
	if f.book.IsPenalised(s) {
		comments = append(comments, f.book.LateNote(s))
	}
	text, old := asHTML(comments), f.layout.rows[row].cell(f.comment)
	if f.comment < 0 || text == "" || text == old {
		return
	}
	if old != "" {
		f.Conflicts = append(f.Conflicts, fmt.Sprintf("%s has another comment in the sheet.", name))
	}
	if old == "" || f.replace {
		f.cells[place{row, f.comment}] = text
		f.Comments++
	}
}

// asHTML writes lines as Moodle shows a comment. It begins with nothing that a spreadsheet would take for a formula.
func asHTML(comments []string) string {
	lines := strings.Split(strings.Join(comments, "\n"), "\n")
	text := strings.Join(lists.Map(lines, func(line string) string { return html.EscapeString(strings.TrimSpace(cleanName(line))) }), "<br>")
	if text != "" && strings.ContainsRune("=+-@", rune(text[0])) {
		return fmt.Sprintf("&#%d;%s", text[0], text[1:])
	}
	return text
}
