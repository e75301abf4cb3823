package pycheck

import (
	"fmt"

	"petrilab/gridops/teaching/internal/hint"
)

// Mistake is the likely cause of a failure, worded as a hint that does not give the solution away.
// Those that have names are in package hint.
type Mistake string

// Explanation tells what went wrong, in three sentences, and then gives any hint of the teacher's.
func (f *Failure) Explanation() []string {
	sentences := []string{f.Task(), "It " + f.Did, string(f.Mistake)}
	if f.exercise.TeachersHint() != "" {
		sentences = append(sentences, "Hint: "+f.exercise.TeachersHint())
	}
	return sentences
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
