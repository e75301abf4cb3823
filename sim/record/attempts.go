package record

import "petrilab/sim/rulekind"

// Attempts is what has come of one rule since the start, or of one action that follows it.
type Attempts struct {
	Species   int           `json:"species"`        // from 1, or 0 for the dish
	Rule      int           `json:"rule"`           // from 1
	Step      int           `json:"step,omitempty"` // in the rule's Then, from 1, or 0 for the rule itself
	Do        rulekind.Verb `json:"do"`
	Succeeded int64         `json:"succeeded"`
	Failures  []Failure     `json:"failures,omitempty"` // the commonest first
}

// Failure counts the attempts that came to nothing for one reason.
type Failure struct {
	Reason string `json:"reason"` // it follows "because", as "there was no room"
	Count  int64  `json:"count"`
}

// Failed returns how many attempts came to nothing.
func (a Attempts) Failed() (count int64) {
	for _, f := range a.Failures {
		count += f.Count
	}
	return count
}
