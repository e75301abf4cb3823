package pycheck

import (
	"fmt"
	"slices"

	"petrilab/gridops/teaching/exercise"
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
	}
	if e.IsTaught() && smallest.Error == nil {
		if mistake := wrongKindOfResult(e, smallest, all); mistake != "" {
			return mistake
		}
	}
	evidence := hint.Evidence{
		Smallest: &smallest.Call,
		Idioms:   idioms,
		Try: func(g exercise.Grid) *hint.Call {
			return &c.try(e, smallest.given.WithGrid(0, g)).Call
		},
	}
	for _, o := range all {
		evidence.All = append(evidence.All, &o.Call)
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
	got := smallest.Returned
	switch want := smallest.given.Known().Answer; {
	case e.Prints() && smallest.Value.Returns && always(func(o *outcome) bool { return o.Printed == "" }):
		return "It returns its result. This function has to print it."
	case e.Prints():
		return ""
	case e.Changes() != "" && smallest.Value.Returns && always(func(o *outcome) bool { return !o.Value.Mutated }):
		return Mistake("It returns a new value. This function has to change " + e.Changes() + " itself.")
	case e.Changes() != "":
		return ""
	case !always(func(o *outcome) bool { return !o.Value.Returns }):
		if smallest.Value.Exact && smallest.Value.Returns && !want.IsNone() && got.Kind() != want.Kind() {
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
