package pycheck

import (
	"fmt"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/datum"
	"petrilab/gridops/teaching/internal/hint"
)

// returned is what a call gave, as the harness describes it.
type returned struct {
	Data    datum.Datum `json:"data"`
	Shared  bool        `json:"shared"`  // some of its rows are one and the same list
	Mutated bool        `json:"mutated"` // the call changed its arguments
	// For a teacher's exercise, Exact says that Data is plain and whole, and Returns that the call did not give None.
	Exact   bool `json:"exact"`
	Returns bool `json:"returns"`
}

// outcome is one call, judged.
type outcome struct {
	reply
	hint.Call
	given    exercise.Case
	expected exercise.Result
}

func judge(e *exercise.Exercise, input exercise.Case, r reply) *outcome {
	o := &outcome{reply: r, given: input}
	o.expected, _ = e.Solve(input) // every case has a result
	o.Call = hint.Call{Want: o.expected.Grid, OddRow: o.expected.OddRow, Printed: r.Output}
	o.Rows, o.Columns = e.Size(input)
	if len(input.Grids) > 0 {
		o.Input = input.Grids[0]
	}
	if r.Error != nil {
		o.Raised = r.Error.Type
		o.Message = r.Error.Message
		return o
	}
	o.Returned = r.Value.Data
	o.SharesRows = r.Value.Shared
	switch {
	case e.Prints():
		o.WantText = o.expected.Text()
		o.Right = slices.Equal(hint.PrintedLines(o.Printed), hint.PrintedLines(o.WantText))
		if e.Output == exercise.Table {
			o.Got = printedGrid(o.Printed)
		}
	case e.IsTaught():
		o.Right = r.Value.Exact && datum.Same(o.Returned, input.Known().Answer)
		if o.Want != nil {
			o.Got = exercise.GridOf(o.Returned, e.Output)
		}
	default:
		o.Got = exercise.GridOf(o.Returned, e.Output)
		o.Right = hint.Equal(o.Got, o.Want) && hint.SameShape(o.Got, o.Want) && o.Returned.IsNone() == (o.Want == nil)
	}
	if !o.Right && o.Got != nil && o.Want != nil {
		o.Wrong = hint.Differences(o.Got, o.Want)
	}
	return o
}

func printedGrid(text string) (g exercise.Grid) {
	const most = 40
	for y, line := range hint.PrintedLines(text) {
		var row []gridops.Value
		if y == 0 && strings.HasPrefix(line, " ") {
			row = append(row, gridops.Text(""))
		}
		for _, field := range strings.Fields(line) {
			row = append(row, gridops.ParseValue(field))
		}
		if g = append(g, row[:min(len(row), most)]); y == most {
			break
		}
	}
	return g
}

// Call writes the case as Python.
func Call(e *exercise.Exercise, c exercise.Case) string {
	var arguments []string
	if known := c.Known(); known != nil {
		for _, argument := range known.Arguments {
			arguments = append(arguments, argument.String())
		}
		return fmt.Sprintf("%s(%s)", e.Function, strings.Join(arguments, ", "))
	}
	for i, input := range e.Inputs {
		switch input.Kind {
		case exercise.List:
			arguments = append(arguments, gridops.ListLiteral(c.Grids[i][0]))
		case exercise.File:
			arguments = append(arguments, "a file holding "+gridops.Text(exercise.FileText(c.Grids[i])).Literal())
		default:
			arguments = append(arguments, gridops.Literal(c.Grids[i]))
		}
	}
	for _, number := range c.Numbers {
		arguments = append(arguments, number.Literal())
	}
	return fmt.Sprintf("%s(%s)", e.Function, strings.Join(arguments, ", "))
}

func request(e *exercise.Exercise, c exercise.Case, seconds float64) map[string]any {
	r, arguments := map[string]any{"function": e.Function, "seconds": seconds}, []any{}
	if known := c.Known(); known != nil {
		r["arguments"], r["exact"], r["changes"] = known.JSON, true, e.Changes() != ""
		return r
	}
	for i, input := range e.Inputs {
		rows := datum.Map(c.Grids[i], func(_, _ int, value gridops.Value) any { return value.Any() })
		switch input.Kind {
		case exercise.List:
			arguments = append(arguments, rows[0])
		case exercise.File:
			arguments, r["file"] = append(arguments, caseFile), exercise.FileText(c.Grids[i])
		default:
			arguments = append(arguments, rows)
		}
	}
	for _, number := range c.Numbers {
		arguments = append(arguments, number.Any())
	}
	r["arguments"] = arguments
	return r
}
