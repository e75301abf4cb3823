package runstate

import (
	"errors"

	"petrilab/sim"
)

// ErrUnchecked means that the form has no known problem, but is waiting for [Form.SetVerdict].
var ErrUnchecked = errors.New("the model is still being checked")

// A verdict is what [sim.Scenario.Validate] said of a scenario.
type verdict struct {
	of      sim.Scenario
	problem error
}

// judge drops a verdict on anything but s, and makes a new one if that is quick.
func (f *Form) judge(s sim.Scenario) {
	if s.IsQuickToCheck() {
		f.verdict = &verdict{s, s.Validate()}
	} else if f.verdict != nil && !f.verdict.of.Same(s) {
		f.verdict = nil
	}
}

// Unchecked reports whether the owner has yet to validate [Form.Scenario], and call [Form.SetVerdict].
func (f *Form) Unchecked() bool { return f.verdict == nil }

// SetVerdict gives the form the result of validating a scenario. It ignores one that the form has moved on from.
func (f *Form) SetVerdict(s sim.Scenario, problem error) {
	if s.Same(f.scenario) {
		f.verdict = &verdict{s, problem}
		f.check()
	}
}

// knownProblem returns what is wrong with the fields and the model together, as far as that is known yet.
func (f *Form) knownProblem() error {
	if f.verdict == nil {
		return nil
	}
	return f.verdict.problem
}
