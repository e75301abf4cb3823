package exercisetab

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/teaching/trace"
	"petrilab/gui/internal/codeview"
)

// resultSections has what a call should give, if that is known, and what it has printed so far.
func resultSections(e *exercise.Exercise, run *pycheck.Run, step int, wrong []image.Point) (sections []codeview.Section) {
	isLast := step == run.Len()-1
	printed := codeview.Section{Title: "Printed", Text: run.Recording.Printed(step)}
	if isLast {
		printed.Text = run.Printed // which goes on if the steps were cut short
	}
	if text, ok := run.File(e); ok {
		sections = append(sections, codeview.Section{Title: "The file", Text: text})
	}
	if run.IsJudged {
		want := expected(e, run.Want, "Expected")
		want.Reveal = wrong
		if e.Prints() {
			want.Mismatches, printed.Mismatches = run.Mismatches(), run.Mismatches()
			want.MarksMissing, printed.MarksMissing = true, isLast
			want.Text = strings.TrimSuffix(want.Text, "\n")
		}
		sections = append(sections, want)
	}
	if printed.Text != "" || printed.Mismatches != nil {
		sections = append(sections, printed)
	}
	return sections
}

// exampleSections has the examples of a teacher's exercise. Where those are few, a case of each level of practice follows.
func exampleSections(e *exercise.Exercise) (sections []codeview.Section) {
	const fewest = 3
	shown := e.ExampleCases()
	for i, c := range shown {
		sections = append(sections, caseSection(e, c, fmt.Sprint("Example ", i+1)))
	}
	for _, level := range e.Levels {
		c := level.Case(0)
		isShown := slices.ContainsFunc(shown, func(other exercise.Case) bool { return other.Known() == c.Known() })
		if len(shown) < fewest && !isShown {
			shown = append(shown, c)
			sections = append(sections, caseSection(e, c, "Another case"))
		}
	}
	return sections
}

// caseSection shows what the function is given, as grids if it can, and what it gives.
func caseSection(e *exercise.Exercise, c exercise.Case, title string) codeview.Section {
	texts := []string{pycheck.Call(e, c)}
	if len(c.Grids) > 0 {
		texts = e.OtherArguments(c)
	}
	section := codeview.Section{Title: title}
	for _, text := range texts {
		section.Variables = append(section.Variables, trace.Variable{Text: text})
	}
	for i, g := range c.Grids {
		section.Variables = append(section.Variables, trace.Variable{Name: e.Inputs[i].Name, Grid: boardGrid(e.Inputs[i].Kind, g)})
	}
	want, _ := e.Solve(c) // each of its own cases has a result
	result := expected(e, want, "")
	section.Text = result.Text
	for _, value := range result.Variables {
		value.Name, value.IsReturned = resultName(e), true
		section.Variables = append(section.Variables, value)
	}
	return section
}

func resultName(e *exercise.Exercise) string {
	if e.Changes() != "" {
		return "becomes"
	}
	return "returns"
}

// expected shows a result as the board shows a variable.
func expected(e *exercise.Exercise, want exercise.Result, title string) codeview.Section {
	switch {
	case e.Prints():
		return codeview.Section{Title: title, Text: want.Text()}
	case want.Grid == nil:
		return codeview.Section{Title: title, Variables: []trace.Variable{{Text: want.Text()}}}
	}
	return codeview.Section{Title: title, Variables: []trace.Variable{{Grid: boardGrid(e.Output, want.Grid)}}}
}

func boardGrid(kind exercise.Kind, g exercise.Grid) *trace.Grid {
	grid := &trace.Grid{IsFlat: kind == exercise.List}
	for y, values := range g {
		row := trace.Row{Same: y}
		for _, value := range values {
			row.Cells = append(row.Cells, value.Literal())
		}
		grid.Rows = append(grid.Rows, row)
	}
	if grid.IsFlat && len(grid.Rows) == 1 {
		if ofStrings := trace.GridOfStrings(grid.Rows[0].Cells); ofStrings != nil {
			return ofStrings
		}
	}
	return grid
}
