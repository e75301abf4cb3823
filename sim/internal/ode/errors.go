package ode

import (
	"fmt"
	"math"
)

// A Cause is the reason why a solution cannot be followed further.
type Cause int

// The causes of an Error.
const (
	BlowUp       Cause = iota + 1 // an unknown, or its rate, grows without bound
	NotANumber                    // a rate or a starting value is NaN or infinite, however short the step
	StepTooSmall                  // the tolerance needs a step that is lost in the rounding of the time
	TooMuchWork                   // Options.MaxWork steps have been tried
)

const noUnknown = -1

// An Error says when and why a solver stopped.
type Error struct {
	Time    float64
	Cause   Cause
	Unknown int // the index of the unknown at fault, or -1
}

func (e *Error) Error() string {
	switch e.Cause {
	case BlowUp:
		return fmt.Sprintf("the solution grows without bound at time %.6g", e.Time)
	case NotANumber:
		return fmt.Sprintf("a rate is not a number at time %.6g", e.Time)
	case StepTooSmall:
		return fmt.Sprintf("the solution changes too quickly to follow at time %.6g", e.Time)
	default:
		return fmt.Sprintf("the equations need too many steps, and were stopped at time %.6g", e.Time)
	}
}

func (s *Solver) failure(cause Cause, unknown int) error {
	return &Error{Time: s.now.t, Cause: cause, Unknown: unknown}
}

// stuck explains why even the shortest step failed.
func (s *Solver) stuck() error {
	const overflowsWhenSquared = 1e150
	for i, y := range s.now.y {
		if math.Abs(y) > overflowsWhenSquared {
			return s.failure(BlowUp, i)
		}
	}
	if s.notFinite != noUnknown {
		return s.failure(NotANumber, s.notFinite)
	}
	return s.failure(StepTooSmall, noUnknown)
}

// blowingUp returns an unknown that the trial step takes to the brink of a pole, or noUnknown.
//
// Steps shrink towards a jump in a rate too, and a jump must be crossed. But only before a pole does the rate keep
// rising as they shrink. For each unknown, surge holds the longest step since its rate last failed to rise.
func (s *Solver) blowingUp() int {
	const (
		rise    = 1.0001
		nearing = 1e4
		abrupt  = 100
	)
	h := s.proposal.length
	isGradual := h*abrupt > s.last.length
	isTiny := h < nearing*epsilon*math.Abs(s.now.t)
	for i, slope := range s.trial.slope {
		if !isGradual || math.Abs(slope) <= rise*math.Abs(s.now.slope[i]) {
			s.surge[i] = 0
			continue
		}
		s.surge[i] = max(s.surge[i], h)
		if isTiny && s.surge[i] > nearing*h || math.Abs(s.trial.y[i]) > 1e300 {
			return i
		}
	}
	return noUnknown
}
