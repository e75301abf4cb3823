package pycheck

import (
	"fmt"
	"strings"

	"petrilab/gridops/teaching/internal/hint"
)

// Mistake is the likely cause of a failure, worded as a hint that does not give the solution away.
type Mistake string

// The mistakes that have names. An exercise's own hints may be others.
const (
	Unwritten     Mistake = hint.Unwritten
	Unknown       Mistake = hint.Unknown
	Endless       Mistake = hint.Endless
	Hoards        Mistake = hint.Hoards
	Quits         Mistake = hint.Quits
	AsksForInput  Mistake = hint.AsksForInput
	Signature     Mistake = hint.Signature
	Remembers     Mistake = hint.Remembers
	Swapped       Mistake = hint.Swapped
	OutOfBounds   Mistake = hint.OutOfBounds
	EdgeMissed    Mistake = hint.EdgeMissed
	Wraps         Mistake = hint.Wraps
	SpreadsAtOnce Mistake = hint.SpreadsAtOnce
	Overwrites    Mistake = hint.Overwrites
	NewbornAsB    Mistake = hint.NewbornAsB
	NotDiagonal   Mistake = hint.NotDiagonal
	SharedRows    Mistake = hint.SharedRows
	LosesZero     Mistake = hint.LosesZero
	KeepsNewline  Mistake = hint.KeepsNewline
	LeftAsText    Mistake = hint.LeftAsText
	JaggedEarly   Mistake = hint.JaggedEarly
	JaggedMissed  Mistake = hint.JaggedMissed
	NotBooleans   Mistake = hint.NotBooleans
	Prints        Mistake = hint.Prints
	Returns       Mistake = hint.Returns
	NoResult      Mistake = hint.NoResult
	NotLists      Mistake = hint.NotLists
	WrongSize     Mistake = hint.WrongSize
	Spacing       Mistake = hint.Spacing
	ExtraLines    Mistake = hint.ExtraLines
)

// Explanation tells what went wrong, in three sentences, and then gives any hint of the teacher's.
func (f *Failure) Explanation() []string {
	sentences := []string{f.Task(), "It " + f.Did, string(f.Mistake)}
	if f.exercise != nil && f.exercise.TeachersHint() != "" {
		sentences = append(sentences, "Hint: "+f.exercise.TeachersHint())
	}
	return sentences
}

// Task says what the failing call should do.
func (f *Failure) Task() string {
	switch text, e := f.Want.Text(), f.exercise; {
	case strings.Contains(text, "\n") || e != nil && e.Prints():
		return fmt.Sprintf("%s should print %q.", f.Call, text)
	case e != nil && e.Changes() != "":
		return fmt.Sprintf("%s should leave %s as %s.", f.Call, e.Changes(), text)
	default:
		return fmt.Sprintf("%s should return %s.", f.Call, text)
	}
}

// Summary is the same for two failures that are likely to have one cause: the
// mistake if that has a name, or else the smallest failing call and what it did.
func (f *Failure) Summary() string {
	if f.Mistake != Unknown && f.Mistake != unnamed {
		return string(f.Mistake)
	}
	return f.Task() + " It " + f.symptom
}
