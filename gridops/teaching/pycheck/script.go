package pycheck

import (
	"regexp"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/datum"
	"petrilab/gridops/teaching/internal/hint"
)

// stepResult is what one step of a script did.
type stepResult struct {
	Printed string  `json:"printed"`
	Shown   string  `json:"shown"` // the part of that which shows its value
	Error   *raised `json:"error"`
}

// defaultRepr is how Python shows an object with no __repr__. Its address would tell two equal mistakes apart.
var defaultRepr = regexp.MustCompile(`<(?:\w+\.)*(\w+) object at 0x[0-9a-fA-F]+>`)

// judgeScript gives the outcome of the first step that is wrong, as if the script ended there, or else of the last.
func judgeScript(e *exercise.Exercise, input exercise.Case, r reply) *outcome {
	steps, results := input.Known().Script, r.Value.Script
	if len(results) == 0 || len(results) > len(steps) {
		return judgeCall(e, input, reply{Error: &raised{Type: crashed}})
	}
	last := 0
	for last < len(results)-1 && results[last].isRightFor(steps[last]) {
		last++
	}
	result := results[last]
	text := result.Shown
	if steps[last].Prints || text == "" {
		text = result.Printed
	}
	text = defaultRepr.ReplaceAllString(text, "<$1 object>")
	r.Error, r.Output = result.Error, ""
	r.Value = &returned{Data: datum.Datum{Form: datum.Object, Value: gridops.Text(strings.TrimRight(text, "\n"))}}
	o := judgeCall(e, input.UpTo(last), r)
	o.Right = last == len(steps)-1 && result.isRightFor(steps[last])
	return o
}

func (r stepResult) isRightFor(step exercise.Doctest) bool {
	switch {
	case step.Unchecked:
		return r.Error == nil || r.Error.Type == step.Raises
	case r.Error != nil:
		return r.Error.Type == step.Raises
	case step.Raises != "":
		return false
	case step.Prints:
		return isAsWanted(r.Printed, step)
	}
	got, gotErr := datum.Parse(r.Shown)
	want, wantErr := datum.Parse(step.Want)
	return isAsWanted(r.Shown, step) || r.Shown != "" && step.Want != "" && gotErr == nil && wantErr == nil && datum.Same(got, want)
}

func isAsWanted(text string, step exercise.Doctest) bool {
	if !step.AnySpacing {
		return slices.Equal(hint.PrintedLines(text), hint.PrintedLines(step.Want))
	}
	pattern := regexp.QuoteMeta(strings.Join(strings.Fields(step.Want), " "))
	if step.IsAbridged {
		pattern = strings.ReplaceAll(pattern, `\.\.\.`, ".*")
	}
	matches, _ := regexp.MatchString("^"+pattern+"$", strings.Join(strings.Fields(text), " ")) // it is quoted
	return matches
}
