package pycheck

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/datum"
	"petrilab/gridops/teaching/internal/hint"
)

// node is a Python value of any shape, as the harness describes it.
type node struct {
	Type    string `json:"type"`
	Text    string `json:"text"`
	Items   []node `json:"items"`   // nil for a list that is too long or too deep
	Shared  bool   `json:"shared"`  // some of its rows are one and the same list
	Mutated bool   `json:"mutated"` // the call changed its arguments
	// For a teacher's exercise, Exact is all of the value unless it is no plain data, and Returns says that the call did not give None.
	Exact   json.RawMessage `json:"exact"`
	Returns bool            `json:"returns"`
}

func (n node) isList() bool { return n.Items != nil }

// value turns what is not a plain value into text that says so.
func (n node) value() gridops.Value {
	switch n.Type {
	case "str":
		return gridops.Text(n.Text)
	case "int", "float", "bool", "NoneType":
		return gridops.ParseValue(n.Text)
	}
	return gridops.Text("<" + n.Type + ">")
}

func (n node) String() string {
	if whole, err := datum.Decode(n.Exact); err == nil {
		return whole.String()
	}
	if n.Type == "str" {
		return n.value().Literal()
	}
	if !n.isList() {
		return n.Text + n.typeNote()
	}
	items := make([]string, len(n.Items))
	for i, item := range n.Items {
		items[i] = item.String()
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// typeNote tells an object from the list or number that it may print like.
func (n node) typeNote() string {
	builtIn := []string{"int", "float", "bool", "NoneType", "list", "tuple", "dict", "set"}
	if slices.Contains(builtIn, n.Type) || strings.Contains(n.Text, n.Type) {
		return ""
	}
	return " (of type " + n.Type + ")"
}

// grid returns nil unless the value is a list of lists, or for a List a flat one.
func (n node) grid(kind exercise.Kind) (g exercise.Grid) {
	rows := n.Items
	if kind == exercise.List && n.isList() && !slices.ContainsFunc(n.Items, node.isList) {
		rows = []node{n}
	} else if kind == exercise.List {
		return nil
	}
	for _, row := range rows {
		if !row.isList() {
			return nil
		}
		values := make([]gridops.Value, len(row.Items))
		for i, item := range row.Items {
			values[i] = item.value()
		}
		g = append(g, values)
	}
	return g
}

// outcome is one call, judged.
type outcome struct {
	reply
	input exercise.Case
	want  exercise.Result
	got   exercise.Grid
	wrong []image.Point
	right bool
}

func judge(e *exercise.Exercise, input exercise.Case, r reply) *outcome {
	o := &outcome{reply: r, input: input}
	o.want, _ = e.Solve(input) // every case has a result
	switch {
	case r.Error != nil:
	case e.Prints():
		o.right = slices.Equal(hint.PrintedLines(r.Printed), hint.PrintedLines(o.want.Text()))
		if e.Output == exercise.Table {
			o.got = printedGrid(r.Printed)
		}
	case e.IsTaught():
		got, err := datum.Decode(r.Value.Exact)
		o.right = err == nil && datum.Same(got, input.Known().Answer)
		if o.want.Grid != nil {
			o.got = r.Value.grid(e.Output)
		}
	case o.want.Grid == nil:
		o.got = r.Value.grid(e.Output)
		o.right = r.Value.Type == "NoneType"
	default:
		o.got = r.Value.grid(e.Output)
		o.right = hint.Equal(o.got, o.want.Grid) && hint.SameShape(o.got, o.want.Grid)
	}
	if !o.right && o.got != nil && o.want.Grid != nil {
		o.wrong = hint.Differences(o.got, o.want.Grid)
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
		var rows [][]any
		for _, row := range c.Grids[i] {
			rows = append(rows, plain(row))
		}
		switch input.Kind {
		case exercise.List:
			arguments = append(arguments, rows[0])
		case exercise.File:
			arguments, r["file"] = append(arguments, "grid.txt"), exercise.FileText(c.Grids[i])
		default:
			arguments = append(arguments, rows)
		}
	}
	r["arguments"] = append(arguments, plain(c.Numbers)...)
	return r
}

func plain(values []gridops.Value) (out []any) {
	for _, value := range values {
		out = append(out, value.Any())
	}
	return out
}
