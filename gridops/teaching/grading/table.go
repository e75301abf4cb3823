package grading

import (
	"cmp"
	"slices"
	"strings"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/util/spreadsheet"
)

// Table has a row for each student: student, id, the points earned in each exercise, total, notes. What is unknown is empty.
func (r Results) Table() spreadsheet.Table {
	fixed := []string{"student", "id", "total", "notes"}
	functions := spreadsheet.Titles(exercise.FunctionsOf(r.Exercises), fixed, nil)[:len(r.Exercises)]
	var rows [][]string
	for i, s := range r.Students {
		row, g := make([]string, len(r.Exercises)+len(fixed)), r.Grades[i]
		row[0], row[1], row[len(row)-1] = s.Name, s.ID, "Not graded: the grading was stopped."
		if g != nil {
			for column, m := range g.Marks {
				if m.Outcome() == Passed {
					row[2+column] = Points(r.Exercises[column].Points()).String()
				} else if m.Outcome() != Unknown {
					row[2+column] = "0"
				}
			}
			if !g.IsUnknown() {
				row[len(row)-2] = r.Total(g).String()
			}
			row[len(row)-1] = strings.Join(g.Notes, " ")
		}
		rows = append(rows, row)
	}
	return spreadsheet.Table{
		Columns: slices.Concat(spreadsheet.Words("student"), spreadsheet.Numbers("id"), spreadsheet.Numbers(functions...),
			spreadsheet.Numbers("total"), spreadsheet.Words("notes")),
		Rows:   slices.Values(rows),
		Length: len(rows),
	}
}

// Mistake is the students who went wrong in the same way in one exercise.
type Mistake struct {
	Exercise int // its place among the results' exercises
	Summary  string
	Students []int
}

// Mistakes lists them, the commonest first. It leaves out functions that are not written.
func (r Results) Mistakes() (mistakes []Mistake) {
	for e := range r.Exercises {
		places := map[string]int{}
		for student, g := range r.Grades {
			if g == nil || g.Marks[e].Outcome() != Failed {
				continue
			}
			summary := g.Marks[e].Verdict.Failure.Summary()
			if _, isKnown := places[summary]; !isKnown {
				places[summary] = len(mistakes)
				mistakes = append(mistakes, Mistake{Exercise: e, Summary: summary})
			}
			mistakes[places[summary]].Students = append(mistakes[places[summary]].Students, student)
		}
	}
	slices.SortStableFunc(mistakes, func(a, b Mistake) int { return cmp.Compare(len(b.Students), len(a.Students)) })
	return mistakes
}

// Unchecked counts the students who have a function that could not be run.
func (r Results) Unchecked() (students int) {
	for _, g := range r.Grades {
		if g != nil && g.count(Unloadable) > 0 {
			students++
		}
	}
	return students
}
