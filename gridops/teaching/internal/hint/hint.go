// Package hint finds the likely cause of a learner's failure. An exercise lists
// the diagnoses that apply to it, and the checker gathers the evidence for them.
//
// The smallest failure alone fits too many mistakes. So a hint must also agree
// with the other cases, with further calls that test it, or with what the code contains.
package hint

import (
	"image"
	"iter"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
)

// Grid is a grid of Python values.
type Grid = gridops.Grid[gridops.Value]

// A Diagnosis returns a hint, or "" to leave the failure to the next one.
type Diagnosis func(Evidence) string

// Set is the diagnoses of one exercise, in the order in which they are tried.
type Set struct {
	Error  []Diagnosis // for a call that raised an exception
	Result []Diagnosis // for a call that gave a wrong result
}

// Diagnose returns the first hint that the evidence supports, or [Unknown].
func (s Set) Diagnose(ev Evidence) string {
	diagnoses := s.Result
	if ev.Smallest.Raised != "" {
		diagnoses = slices.Concat([]Diagnosis{wrongFile}, s.Error, []Diagnosis{indexError})
	} else if ev.Smallest.Returned.Class == "generator" && ev.uses("yield") {
		return Yields
	}
	for _, diagnose := range diagnoses {
		if hint := diagnose(ev); hint != "" {
			return hint
		}
	}
	return Unknown
}

// Evidence is what a hint may rest on.
type Evidence struct {
	Smallest *Call // that failed
	All      []*Call
	Idioms   []string // that the function and its helpers use
	// Try makes the smallest call again, with another grid as its first argument.
	Try func(Grid) *Call
}

func (ev Evidence) uses(idiom string) bool { return slices.Contains(ev.Idioms, idiom) }

// EveryFailure reports whether something is true of each call that failed without an exception.
func (ev Evidence) EveryFailure(holds func(*Call) bool) bool {
	return !slices.ContainsFunc(ev.All, func(c *Call) bool { return !c.Right && c.Raised == "" && !holds(c) })
}

// Call is one call of the learner's function, judged.
type Call struct {
	Input         Grid // the first argument
	Rows, Columns int  // of the grid that the case is about
	Want          Grid // nil for None
	WantText      string
	OddRow        int // of a jagged file

	Right   bool
	Got     Grid // nil if what it gave is no grid
	Wrong   []image.Point
	Printed string

	Raised, Message string // the type and text of any exception
	Returned        datum.Datum
	SharesRows      bool
}

func (c *Call) says(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(c.Message, phrase) })
}

func (c *Call) isInBoth(at image.Point) bool {
	return at.Y < min(len(c.Got), len(c.Want)) && at.X < min(len(c.Got[at.Y]), len(c.Want[at.Y]))
}

// wrongValues yields what it gave and what was wanted, for each wrong cell that both grids have.
func (c *Call) wrongValues() iter.Seq2[gridops.Value, gridops.Value] {
	return func(yield func(got, want gridops.Value) bool) {
		for _, at := range c.Wrong {
			if c.isInBoth(at) && !yield(c.Got[at.Y][at.X], c.Want[at.Y][at.X]) {
				return
			}
		}
	}
}
