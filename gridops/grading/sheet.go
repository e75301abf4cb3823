package grading

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"petrilab/gridops/internal/charset"
	"petrilab/gridops/userfile"
)

const maxSheetBytes = 16 << 20

// Sheet is a grade sheet from Moodle or Canvas, matched to a class.
type Sheet struct {
	// Choices are the titles of Canvas's assignments, if it is not clear which one to fill in. See [Sheet.Choose].
	Choices []string

	rows      [][]string
	separator rune
	rowOf     map[*Student]int
	id        int // the column with the students' numbers
	grade     int // the column to fill in
	isCanvas  bool
}

// ReadSheet finds the students by the values of its cells, since Moodle translates its headings.
func ReadSheet(r io.Reader, class *Class) (*Sheet, error) {
	data, err := charset.ReadAll(r, maxSheetBytes)
	if err != nil {
		return nil, err
	}
	text, _, err := charset.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("a grade sheet must be the CSV file from the course site: %w", err)
	}
	s := &Sheet{}
	if err := s.parse(charset.PlainLineEnds(text)); err != nil {
		return nil, err
	}
	if err := s.match(class); err != nil {
		return nil, err
	}
	if s.isCanvas = slices.ContainsFunc(s.rows[0], canvasAssignment.MatchString); s.isCanvas {
		s.findAssignment()
		return s, nil
	}
	return s, s.findMoodleGrade()
}

// parse takes the separator that gives the most headings.
func (s *Sheet) parse(text string) error {
	for _, separator := range ",;\t" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord = separator, -1
		rows, err := reader.ReadAll()
		if err == nil && len(rows) > 1 && (s.rows == nil || len(rows[0]) > len(s.rows[0])) {
			s.rows, s.separator = rows, separator
		}
	}
	if s.rows == nil || len(s.rows[0]) < 2 {
		return errors.New("a grade sheet must be the CSV file from the course site, with its headings and a row for each student")
	}
	return nil
}

func (s *Sheet) cell(row, column int) string {
	if column >= len(s.rows[row]) {
		return ""
	}
	return strings.TrimSpace(s.rows[row][column])
}

var (
	identifier       = regexp.MustCompile(`^\D*(\d+)\D*$`) // "Participant 4126", in any language, or 4126
	canvasAssignment = regexp.MustCompile(`^(.+) \(\d+\)\s*$`)
)

// match takes the first of the columns that hold the most of the students' numbers.
func (s *Sheet) match(class *Class) error {
	byID := map[string]*Student{}
	for _, student := range class.Students {
		byID[student.ID] = student
	}
	for column := range s.rows[0] {
		rowOf := map[*Student]int{}
		for row := 1; row < len(s.rows); row++ {
			if found := identifier.FindStringSubmatch(s.cell(row, column)); found != nil && byID[found[1]] != nil {
				rowOf[byID[found[1]]] = row
			}
		}
		if len(rowOf) > len(s.rowOf) {
			s.rowOf, s.id = rowOf, column
		}
	}
	if len(s.rowOf) == 0 {
		return errors.New("no row has the number of any student in the class; the sheet and the zip must come from the same assignment in Moodle or Canvas")
	}
	return nil
}

func (s *Sheet) firstRow() int { return slices.Min(slices.Collect(maps.Values(s.rowOf))) }

func number(cell string) (value float64, ok bool) {
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return value, err == nil && value >= 0 && !math.IsInf(value, 0)
}

// findMoodleGrade relies on the maximum grade, which is the same in every row and follows the grade.
func (s *Sheet) findMoodleGrade() error {
	for column := len(s.rows[0]) - 1; column > 1; column-- {
		fits := true
		for _, row := range s.rowOf {
			most, _ := number(s.cell(row, column))
			_, isGraded := number(s.cell(row, column-1))
			fits = fits && most > 0 && s.cell(row, column) == s.cell(s.firstRow(), column) && (isGraded || s.cell(row, column-1) == "")
		}
		if fits {
			s.grade = column - 1
			return nil
		}
	}
	return errors.New("it has no column for the grade: from Moodle, one followed by the maximum grade in points; from Canvas, one headed “Title (number)”")
}

// findAssignment takes the only one, or else the only one that has no grades yet.
func (s *Sheet) findAssignment() {
	var all, blank []string
	for column, title := range s.rows[0] {
		if !canvasAssignment.MatchString(title) {
			continue
		}
		isBlank := true
		for _, row := range s.rowOf {
			isBlank = isBlank && s.cell(row, column) == ""
		}
		if all = append(all, title); isBlank {
			blank = append(blank, title)
		}
	}
	switch {
	case len(all) == 1:
		s.grade = slices.Index(s.rows[0], all[0])
	case len(blank) == 1:
		s.grade = slices.Index(s.rows[0], blank[0])
	default:
		s.Choices = all
	}
}

// Choose names the assignment to fill in, with or without its number.
func (s *Sheet) Choose(title string) error {
	var titles []string
	for column, each := range s.rows[0] {
		found := canvasAssignment.FindStringSubmatch(each)
		if found != nil && (strings.EqualFold(title, each) || strings.EqualFold(title, found[1])) {
			s.grade, s.Choices = column, nil
			return nil
		} else if found != nil {
			titles = append(titles, each)
		}
	}
	return fmt.Errorf("the sheet has no assignment called %.100q; it has %.2000q", title, titles)
}

// Column is the heading of the column that is filled in.
func (s *Sheet) Column() string { return s.rows[0][s.grade] }

// maximum is the text of the cell with the grade for passing everything, or "" if the sheet has none.
func (s *Sheet) maximum() string {
	if !s.isCanvas {
		return s.cell(s.firstRow(), s.grade+1)
	}
	// Points Possible is the one row above the students that has a number there and no ID.
	for row := 1; row < min(len(s.rows), 4); row++ {
		if most, _ := number(s.cell(row, s.grade)); most > 0 && s.cell(row, s.id) == "" {
			return s.cell(row, s.grade)
		}
	}
	return ""
}

// Remarks tells of the students whom the sheet lacks.
func (s *Sheet) Remarks(class *Class) (remarks []string) {
	for _, student := range class.Students {
		if s.rowOf[student] == 0 {
			remarks = append(remarks, class.Label(student)+" is not in the grade sheet.")
		}
	}
	return remarks
}

// Write writes the sheet with each grade as that share of the maximum. Every other cell stays as it was, unless a spreadsheet would run it.
func (s *Sheet) Write(w io.Writer, r Results) error {
	var rows [][]string
	for _, row := range s.rows {
		row = slices.Clone(row)
		for column, cell := range row {
			if !harmless.MatchString(cell) {
				row[column] = userfile.SpreadsheetText(cell)
			}
		}
		rows = append(rows, row)
	}
	for i, student := range r.Students {
		if row := s.rowOf[student]; row > 0 && r.Grades[i] != nil {
			rows[row] = append(rows[row], make([]string, max(s.grade+1-len(rows[row]), 0))...)
			rows[row][s.grade] = s.gradeFor(r.Grades[i].Total(), len(r.Exercises))
		}
	}
	out := csv.NewWriter(w)
	out.Comma = s.separator
	return out.WriteAll(rows)
}

// harmless is a number, or the dash that Moodle has for no date and must get back.
var harmless = regexp.MustCompile(`^\s*[-+]?[\d.,]*\s*$`)

func (s *Sheet) gradeFor(passed, exercises int) string {
	most, ok := number(s.maximum())
	if !ok {
		return strconv.Itoa(passed)
	}
	grade := strconv.FormatFloat(math.Round(100*most*float64(passed)/float64(exercises))/100, 'f', -1, 64)
	if strings.Contains(s.maximum(), ",") {
		return strings.Replace(grade, ".", ",", 1)
	}
	return grade
}
