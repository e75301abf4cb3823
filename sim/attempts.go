package sim

import (
	"cmp"
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/rulekind"
)

// Attempts is what has come of one rule since the start, or of one action that follows it.
type Attempts struct {
	Species, Rule int // from 1; a rule of species 0 is the dish's
	Step          int // in the rule's Then, from 1, or 0 for the rule itself
	Do            EventKind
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

func (w *World) attempts() (all []Attempts) {
	for r := range w.engine.Rules {
		if r.Kind == engine.Replenish {
			continue
		}
		a := Attempts{Species: int(r.Label.Species), Rule: int(r.Label.Rule), Step: int(r.Label.Step), Do: EventKind(r.Kind)}
		for i, count := range r.Outcomes {
			switch outcome := engine.Outcome(i); {
			case count == 0:
			case outcome.Succeeded():
				a.Succeeded += count
			default:
				a.Failures = append(a.Failures, Failure{Reason: rulekind.Reasons[outcome], Count: count})
			}
		}
		slices.SortStableFunc(a.Failures, func(a, b Failure) int { return cmp.Compare(b.Count, a.Count) })
		all = append(all, a)
	}
	return all
}
