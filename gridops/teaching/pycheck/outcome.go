package pycheck

import (
	"cmp"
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
	// Script has what each step did, in place of all those.
	Script []stepResult `json:"script"`
}

// outcome is one call, judged.
type outcome struct {
	reply
	hint.Call
	given    exercise.Case
	expected exercise.Result
	misuse   *misuse // if its result is right
}

// judge also asks the teacher's own test, if there is one, about a result that is not the known one.
func (c *checker) judge(e *exercise.Exercise, input exercise.Case, r reply) *outcome {
	if input.IsScript() && r.Error == nil {
		return judgeScript(e, input, r)
	}
	o := judgeCall(e, input, r)
	if e.Accept() != "" && !o.Right && o.Error == nil && o.Value.Exact && input.Raises() == "" {
		o.Right, o.Obstacle = c.accepts(e, input, o.Returned)
		o.Obstacle = cmp.Or(r.Obstacle, o.Obstacle)
		o.Want, o.Got, o.Wrong = nil, nil, nil // a difference from one right result says nothing
	}
	if o.Right && o.Value != nil {
		o.misuse = misuseIn(e, o)
		o.Right = o.misuse == nil
	}
	return o
}

// A misuse is a way of treating the arguments that the statement forbids.
type misuse struct {
	did     string
	mistake Mistake
}

func misuseIn(e *exercise.Exercise, o *outcome) *misuse {
	if e.MustKeepArguments() && o.Value.Mutated {
		return &misuse{"changes what it was given", "The statement says to leave the arguments unchanged. Make a copy, and change that."}
	}
	if known := o.given.Known(); e.IsInPlace() && !o.Value.Mutated && len(known.Arguments) > 0 && !datum.Same(known.Arguments[0], known.Answer) {
		return &misuse{"leaves " + known.Names[0] + " as it was", "The statement says to work in place. Change the argument itself, and return that."}
	}
	return nil
}

func judgeCall(e *exercise.Exercise, input exercise.Case, r reply) *outcome {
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
		o.Right = o.Raised == input.Raises() && !input.IsScript()
		return o
	}
	o.Returned = r.Value.Data
	o.SharesRows = r.Value.Shared
	switch {
	case input.Raises() != "" || input.IsScript():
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
	if known := c.Known(); known != nil {
		return known.Text(e.Function)
	}
	var arguments []string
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
		addKnown(r, e, known)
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

func addKnown(r map[string]any, e *exercise.Exercise, known *exercise.Known) {
	if known.Script != nil {
		var sources []string
		for _, step := range known.Script {
			sources = append(sources, step.Source+"\n")
		}
		r["arguments"], r["script"], r["given"] = []any{}, sources, e.Given()
		return
	}
	r["arguments"], r["exact"] = known.JSON, true
	if len(known.Keywords) > 0 {
		r["keywords"] = known.Keywords
	}
	if e.Changes() != "" {
		r["changed"] = slices.Index(known.Names, e.Changes())
	}
	if known.View != (exercise.View{}) {
		r["view"] = known.View
	}
}
