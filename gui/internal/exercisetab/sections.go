package exercisetab

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"petrilab/gridops"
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
		want := expected(e, run.Input, run.Want)
		want.Reveal = wrong
		if e.Prints() && want.Lines == nil {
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
		title := fmt.Sprint("Example ", i+1)
		if len(shown) == 1 && c.IsScript() {
			title = "Examples"
		}
		sections = append(sections, caseSection(e, c, title))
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
	section := codeview.Section{Title: title}
	if c.IsScript() {
		section.Lines = strings.Split(c.Known().Transcript(), "\n")
		return section
	}
	texts, view := []string{pycheck.Call(e, c)}, exercise.View{} // a call shows its own view
	if hasGrids(c) {
		texts, view = e.OtherArguments(c), c.View()
		for i, g := range c.Grids {
			section.Variables = append(section.Variables, trace.Variable{Name: e.Inputs[i].Name, Grid: boardGrid(e.Inputs[i].Kind, g)})
		}
	}
	for _, text := range texts {
		section.Variables = append(section.Variables, trace.Variable{Text: text})
	}
	want, _ := e.Solve(c) // each of its own cases has a result
	result := trace.Variable{Name: resultName(e, c, view), IsReturned: true}
	switch {
	case c.Raises() != "":
		result.Text = c.Raises()
	case e.Prints():
		section.Lines = strings.Split(strings.TrimSuffix(want.Text(), "\n"), "\n")
	default:
		addResult(&section, result, e.Output, want)
		return section
	}
	section.Variables = append(section.Variables, result)
	return section
}

// resultName is the words before a case's result.
func resultName(e *exercise.Exercise, c exercise.Case, view exercise.View) string {
	switch {
	case c.Raises() != "":
		return "raises"
	case e.Prints():
		return "prints"
	case e.Accept() != "":
		return "one right result is"
	case view != exercise.View{}:
		return view.Around("result") + " is"
	case c.View() != exercise.View{}:
		return "is"
	case e.Changes() != "":
		return e.Changes() + " becomes"
	}
	return "returns"
}

// expected shows the right outcome of a call, or of the last step of a script.
func expected(e *exercise.Exercise, c exercise.Case, want exercise.Result) codeview.Section {
	section := codeview.Section{Title: "Expected"}
	switch {
	case c.IsScript():
		script := c.Known().Script
		section.Lines = strings.Split(script[len(script)-1].String(), "\n")
		return section
	case c.Raises() != "":
		section.Lines = []string{"raises " + c.Raises()}
		return section
	case e.Accept() != "":
		section.Title = "One right result"
	case c.View() != exercise.View{}:
		section.Title = "Expected of " + c.View().Around("result")
	}
	if e.Prints() {
		section.Text = want.Text()
	} else {
		addResult(&section, trace.Variable{}, e.Output, want)
	}
	return section
}

// addResult gives a variable a result as its value, and adds it to a section.
func addResult(section *codeview.Section, variable trace.Variable, kind exercise.Kind, want exercise.Result) {
	switch {
	case isWorthDrawing(want.Grid):
		variable.Grid = boardGrid(kind, want.Grid)
	case kind == exercise.Picture && len(want.Grid) > 1: // a wide table, whose columns must line up
		section.Lines = pictureLines(want.Grid)
	default:
		variable.Text = want.Text()
	}
	if section.Lines == nil || variable.Name != "" {
		section.Variables = append(section.Variables, variable)
	}
}

// pictureLines writes a list of strings as Python, with one on each line.
func pictureLines(g exercise.Grid) []string {
	var literals []string
	for _, row := range g {
		var line strings.Builder
		for _, character := range row {
			line.WriteString(character.String())
		}
		literals = append(literals, gridops.Text(line.String()).Literal())
	}
	return strings.Split("["+strings.Join(literals, ",\n ")+"]", "\n")
}

func boardGrid(kind exercise.Kind, g exercise.Grid) *trace.Grid {
	grid := &trace.Grid{IsFlat: kind == exercise.List, IsStrings: kind == exercise.Picture}
	for y, values := range g {
		row := trace.Row{Same: y}
		for _, value := range values {
			if grid.IsStrings {
				row.Cells = append(row.Cells, value.String())
			} else {
				row.Cells = append(row.Cells, value.Literal())
			}
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}
