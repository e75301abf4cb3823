package pycheck

import (
	"fmt"

	"petrilab/gridops/teaching/internal/hint"
)

// Mistake is the likely cause of a failure, worded as a hint that does not give the solution away.
// Those that have names are in package hint.
type Mistake string

// Finding is what is known of the cause of a failure.
type Finding struct {
	Mistake Mistake // the same for everyone who makes it
	Hint    string  // the mistake, with this learner's names and lines

	isExplained bool     // the hint names a cause, and does not only describe the failures
	slip        *suspect // if the cause is on a known line
}

func explained(m Mistake) Finding { return Finding{Mistake: m, Hint: string(m), isExplained: true} }

func observed(m Mistake) Finding { return Finding{Mistake: m, Hint: string(m)} }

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
	if f.isExplained || f.exercise.TeachersHint() == "" {
		return ""
	}
	return "Hint: " + f.exercise.TeachersHint()
}

// Task says what the failing call should do.
func (f *Failure) Task() string {
	switch text, e := f.Want.Text(), f.exercise; {
	case e.Prints():
		return fmt.Sprintf("%s should print %q.", f.Call, text)
	case e.Changes() != "":
		return fmt.Sprintf("%s should leave %s as %s.", f.Call, e.Changes(), text)
	default:
		return fmt.Sprintf("%s should return %s.", f.Call, text)
	}
}

// Summary is the same for two failures that are likely to have one cause: the
// mistake if that has a name, or else the smallest failing call and what it did.
func (f *Failure) Summary() string {
	if f.Mistake != hint.Unknown && f.Mistake != unnamed {
		return string(f.Mistake)
	}
	return f.Task() + " It " + f.symptom
}
