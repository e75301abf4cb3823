package pycheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/hint"
)

// diagnose finds the likely cause of the smallest failure. It tries the surest evidence first.
func (c *checker) diagnose(e *exercise.Exercise, smallest *outcome, all []*outcome, loaded reply) Finding {
	if slices.Contains(loaded.Unwritten, e.Function) {
		return explained(hint.Unwritten)
	}
	if smallest.misuse != nil {
		return explained(smallest.misuse.mistake)
	}
	if smallest.Error == nil && all[0].Right && c.passesAfresh(e, smallest.given) {
		return explained(hint.Remembers)
	}
	inquiry := inquiry{checker: c, exercise: e, smallest: smallest, all: all}
	if slip := inquiry.findSlip(); slip != nil {
		return c.findingOf(slip)
	}
	if mistake := howItStopped(smallest); mistake != "" {
		return explained(mistake)
	}
	if finding, ok := inquiry.withoutOneRightResult(); ok {
		return finding
	}
	if smallest.Error != nil {
		return inquiry.explainException(loaded.Idioms[e.Function])
	}
	if mistake := wrongKindOfResult(e, smallest, all); mistake != "" {
		return explained(mistake)
	}
	return inquiry.explainResult(loaded.Idioms[e.Function])
}

// An inquiry is into one function that has failed.
type inquiry struct {
	*checker
	exercise *exercise.Exercise
	smallest *outcome // that failed
	all      []*outcome
}

// howItStopped is for a call that did not end by itself.
func howItStopped(o *outcome) Mistake {
	switch {
	case o.raised(tooSlow, "RecursionError"):
		return hint.Endless
	case o.raised(hung):
		return hint.Waits
	case o.raised("MemoryError"):
		return hint.Hoards
	case o.raised("SystemExit"):
		return hint.Quits
	case o.raised(askedForInput):
		return hint.AsksForInput
	}
	return ""
}

// withoutOneRightResult is for a case that asks for an exception, is a script, or has several right results.
func (q inquiry) withoutOneRightResult() (_ Finding, ok bool) {
	var finding Finding
	switch o := q.smallest; {
	case o.raised("NameError", "UnboundLocalError", "AttributeError") || o.raised("TypeError") && !o.Error.Entered:
		return Finding{}, false // that is a slip, whatever the case asks for
	case o.given.Raises() != "":
		finding = explained(Mistake("For an input like this, your code has to raise " + o.given.Raises() + ". Check for it first, and use a raise statement."))
	case o.Error != nil:
		return Finding{}, false
	case o.given.IsScript():
		finding = observed("Step through this example, and see how each line changes your variables.", looseDescription)
	case q.exercise.Accept() != "" && o.Value.Returns:
		finding = observed("Your result is not one of the right ones. Test it against each thing that the statement asks of it.", looseDescription)
	default:
		return Finding{}, false
	}
	if nearMiss := q.findNearMiss(); nearMiss != nil {
		return q.findingOf(nearMiss), true
	}
	return finding, true
}

// explainException makes the call again, so that the harness can look at the values on the line.
func (q inquiry) explainException(idioms []string) Finding {
	mistake := q.hintOfExercise(idioms)
	if mistake != hint.Unknown && mistake != hint.OutOfBounds {
		return explained(mistake)
	}
	var known *explanation
	if !q.smallest.endedPython() {
		again := request(q.exercise, q.smallest.given, q.seconds)
		again["explain"] = q.exercise.Statement
		if o := q.judge(q.exercise, q.smallest.given, q.ask(again, callPatience)); o.raised(q.smallest.Raised) {
			known = o.Error.Explanation
		}
	}
	switch {
	case known != nil && mistake == hint.OutOfBounds:
		return Finding{Mistake: mistake, Hint: known.Text, insight: namedCause}
	case known != nil:
		return Finding{Mistake: known.General, Hint: known.Text, insight: namedCause}
	case mistake == hint.OutOfBounds:
		return explained(mistake)
	case q.smallest.raised("TypeError") && !q.smallest.Error.Entered:
		return explained(hint.Signature)
	}
	return q.describeFailures()
}

func (q inquiry) explainResult(idioms []string) Finding {
	mistake := q.hintOfExercise(idioms)
	if mistake != hint.Unknown && mistake != hint.WrongSize {
		return explained(mistake)
	}
	if symptom := hint.Symptom(q.trials()); symptom != "" {
		return observed(Mistake(symptom), exactDescription)
	}
	if mistake == hint.WrongSize {
		return observed(mistake, exactDescription)
	}
	return q.describeFailures()
}

// describeFailures says what it can when no cause is known.
func (q inquiry) describeFailures() Finding {
	if nearMiss := q.findNearMiss(); nearMiss != nil {
		return q.findingOf(nearMiss)
	}
	trials := q.trials()
	if pattern := cmp.Or(hint.FailingInputs(trials), q.refusal(), hint.Tendency(trials)); pattern != "" {
		return observed(Mistake(pattern), looseDescription)
	}
	if q.exercise.IsTaught() {
		return observed(unnamed, looseDescription)
	}
	return observed(hint.Unknown, looseDescription)
}

// refusal is for an exception that the code raises on purpose.
func (q inquiry) refusal() string {
	if q.smallest.Error == nil {
		return ""
	}
	if at, _ := q.place(q.smallest.Error.Line); strings.HasPrefix(at.code, "raise ") || strings.HasPrefix(at.code, "assert ") {
		return hint.Refuses
	}
	return ""
}

func (q inquiry) hintOfExercise(idioms []string) Mistake {
	evidence := hint.Evidence{
		Smallest: &q.smallest.Call,
		Idioms:   idioms,
		Try: func(g exercise.Grid) *hint.Call {
			return &q.try(q.exercise, q.smallest.given.WithGrid(0, g)).Call
		},
	}
	for _, o := range q.all {
		evidence.All = append(evidence.All, &o.Call)
	}
	return Mistake(q.exercise.Hints.Diagnose(evidence))
}

// unnamed is [hint.Unknown] for an exercise that has no solution to watch.
const unnamed Mistake = "Work this input through by hand, and compare each step with your code."

// wrongKindOfResult is for a teacher's exercise, whose result may be of any type, or printed, or left in its argument.
func wrongKindOfResult(e *exercise.Exercise, smallest *outcome, all []*outcome) Mistake {
	if !e.IsTaught() {
		return ""
	}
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
