package pycheck

import (
	"fmt"
	"slices"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/datum"
	"petrilab/gridops/teaching/internal/hint"
)

// diagnose names the mistake behind the smallest failure. What is not about
// running the code at all is left to the exercise's own hints.
func (c *checker) diagnose(e *exercise.Exercise, smallest *outcome, all []*outcome, idioms []string) Mistake {
	switch {
	case smallest.raised(tooSlow, "RecursionError"):
		return hint.Endless
	case smallest.raised(hung):
		return hint.Waits
	case smallest.raised("MemoryError"):
		return hint.Hoards
	case smallest.raised("SystemExit"):
		return hint.Quits
	case smallest.raised(askedForInput):
		return hint.AsksForInput
	case smallest.raised("TypeError") && !smallest.Error.Entered:
		return hint.Signature
	case smallest.Error != nil && hint.ForError(smallest.Error.Message) != hint.Unknown:
		return Mistake(hint.ForError(smallest.Error.Message))
	}
	if e.IsTaught() && smallest.Error == nil {
		if mistake := wrongKindOfResult(e, smallest, all); mistake != "" {
			return mistake
		}
	}
	evidence := hint.Evidence{
		Smallest: smallest.asEvidence(e),
		Idioms:   idioms,
		Try: func(g exercise.Grid) *hint.Call {
			return c.try(e, smallest.input.WithGrid(0, g)).asEvidence(e)
		},
	}
	for _, o := range all {
		evidence.All = append(evidence.All, o.asEvidence(e))
	}
	if mistake := Mistake(e.Hints.Diagnose(evidence)); mistake != hint.Unknown || !e.IsTaught() {
		return mistake
	}
	return unnamed
}

// unnamed is [hint.Unknown] for an exercise that has no solution to watch.
const unnamed Mistake = "Work this input through by hand, and compare each step with your code."

// wrongKindOfResult is for a teacher's exercise, whose result may be of any type, or printed, or left in its argument.
func wrongKindOfResult(e *exercise.Exercise, smallest *outcome, all []*outcome) Mistake {
	always := func(holds func(*outcome) bool) bool {
		return !slices.ContainsFunc(all, func(o *outcome) bool { return o.Error == nil && !holds(o) })
	}
	got, err := datum.Decode(smallest.Value.Exact)
	switch want := smallest.input.Known().Answer; {
	case e.Prints() && smallest.Value.Returns && always(func(o *outcome) bool { return o.Printed == "" }):
		return "It returns its result. This function has to print it."
	case e.Prints():
		return ""
	case e.Changes() != "" && smallest.Value.Returns && always(func(o *outcome) bool { return !o.Value.Mutated }):
		return Mistake("It returns a new value. This function has to change " + e.Changes() + " itself.")
	case e.Changes() != "":
		return ""
	case !always(func(o *outcome) bool { return !o.Value.Returns }):
		if err == nil && smallest.Value.Returns && want.Kind() != "None" && got.Kind() != want.Kind() {
			return Mistake(fmt.Sprintf("It gives %s, where the result should be %s.", got.Kind(), want.Kind()))
		}
		return ""
	case smallest.Printed != "":
		return hint.Prints
	case slices.ContainsFunc(all, func(o *outcome) bool { return o.Value != nil && o.Value.Mutated }):
		return "It changes its argument, and returns nothing. It has to return the result."
	}
	return "It gives no result. Does every path reach a return?"
}

func (o *outcome) asEvidence(e *exercise.Exercise) *hint.Call {
	call := &hint.Call{
		Want:     o.want.Grid,
		WantText: o.want.Text(),
		OddRow:   o.want.OddRow,
		Right:    o.right,
		Got:      o.got,
		Wrong:    o.wrong,
		Printed:  o.Printed,
	}
	if len(o.input.Grids) > 0 {
		call.Input = o.input.Grids[0]
	}
	call.Rows, call.Columns = e.Size(o.input)
	if o.Error != nil {
		call.Raised = o.Error.Type
		call.Message = o.Error.Message
		return call
	}
	call.Returned = o.Value.Type
	call.IsList = o.Value.isList()
	call.SharesRows = o.Value.Shared
	if len(o.Value.Items) > 0 {
		call.FirstItem = o.Value.Items[0].Type
	}
	return call
}
