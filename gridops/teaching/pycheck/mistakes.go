package pycheck

import (
	"cmp"
	"fmt"
	"strings"
)

// Mistake is the likely cause of a failure, worded as a hint that does not give the solution away.
// Those that have names are in package hint.
type Mistake string

// Finding is what is known of the cause of a failure.
type Finding struct {
	Mistake Mistake // the same for everyone who makes it
	Hint    string  // the mistake, with this learner's names and lines

	insight insight
	slip    *suspect // if the cause is on a known line
}

// An insight is how much a hint says.
type insight int

const (
	looseDescription insight = iota // which many different mistakes fit
	exactDescription                // of how the results are wrong
	namedCause
)

func explained(m Mistake) Finding { return Finding{Mistake: m, Hint: string(m), insight: namedCause} }

func observed(m Mistake, how insight) Finding {
	return Finding{Mistake: m, Hint: string(m), insight: how}
}

// Explanation tells what went wrong, in three sentences, and then gives any hint of the teacher's.
func (f *Failure) Explanation() []string {
	sentences := []string{f.Task(), "It " + f.Did, f.Hint}
	if teachers := f.TeachersHint(); teachers != "" {
		sentences = append(sentences, teachers)
	}
	return sentences
}

// TeachersHint is about the exercise as a whole, so it is left out when the cause is known.
func (f *Failure) TeachersHint() string {
	if f.insight == namedCause || f.exercise.TeachersHint() == "" {
		return ""
	}
	return "Hint: " + f.exercise.TeachersHint()
}

// Brief gives the call, the right answer and the wrong one, each cut short if it would fill a small box.
func (f *Failure) Brief() string {
	did := f.Did
	if f.line == 0 { // an exception's line comes last, and must stay
		did = shortened(did)
	}
	return f.task(shortened(f.Call), shortened(f.Want.Text())) + " It " + did
}

func shortened(text string) string {
	const longest = 120
	if characters := []rune(text); len(characters) > longest {
		return string(characters[:longest]) + "…"
	}
	return text
}

// Task says what the failing call should do.
func (f *Failure) Task() string { return f.task(f.Call, f.Want.Text()) }

func (f *Failure) task(call, text string) string {
	switch e := f.exercise; {
	case f.Input.Raises() != "":
		return fmt.Sprintf("%s should raise %s.", call, text)
	case f.Input.IsScript():
		return fmt.Sprintf("%s should give %s.", call, quotedIfLong(text))
	case e.Accept() != "":
		return fmt.Sprintf("%s may have several right results. One is %s.", call, text)
	case e.Prints():
		return fmt.Sprintf("%s should print %q.", call, text)
	case e.Changes() != "":
		return fmt.Sprintf("%s should leave %s as %s.", call, e.Changes(), text)
	default:
		return fmt.Sprintf("%s should return %s.", call, text)
	}
}

// quotedIfLong writes what a step of a script shows, which may have several lines, on one.
func quotedIfLong(text string) string {
	if strings.Contains(text, "\n") {
		return fmt.Sprintf("%.300q", text)
	}
	return fmt.Sprintf("%.300s", cmp.Or(text, "nothing"))
}

// Summary is the same for two failures that are likely to have one cause: the
// mistake if that has a name, or else the smallest failing call and what it did.
func (f *Failure) Summary() string {
	if f.insight != looseDescription {
		return string(f.Mistake)
	}
	return f.Task() + " It " + f.symptom
}
