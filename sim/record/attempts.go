package record

import "petrilab/sim/rulekind"

// Attempts is what has come of one rule since the start, or of one action that follows it.
type Attempts struct {
	Species, Rule int // from 1; a rule of species 0 is the dish's
	Step          int // in the rule's Then, from 1, or 0 for the rule itself
	Do            rulekind.Verb
	Succeeded     int64
	Failures      []Failure // the commonest first
}

// Failure counts the attempts that came to nothing for one reason.
type Failure struct {
	Reason string // it follows "because", as "there was no room"
	Count  int64
}

// Failed returns how many attempts came to nothing.
func (a Attempts) Failed() (count int64) {
	for _, f := range a.Failures {
		count += f.Count
	}
	return count
}
