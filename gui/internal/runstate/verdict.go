package runstate

import (
	"cmp"
	"context"
	"errors"

	"petrilab/sim"
	"petrilab/sim/model"
)

// ErrUnchecked means that the form has no known problem, but is waiting for [Form.SetVerdict].
var ErrUnchecked = errors.New("the model is still being checked")

// A Verdict is what came of compiling a form's scenario. The zero Verdict stands for none yet.
type Verdict struct {
	of      sim.Scenario
	program *sim.Program
	problem error
	// runProblem is set in place of the other two for a flask that has only equations.
	runProblem error
}

// judge drops a verdict on anything but s, and makes a new one if that is quick.
func (f *Form) judge(s sim.Scenario) {
	if s.IsQuickToCheck() {
		f.verdict = f.compilerOf(s)(context.Background())
	} else if !f.verdict.of.Same(s) {
		f.verdict = Verdict{}
	}
}

// Unchecked reports whether the owner has yet to run a [Form.Compiler], and call [Form.SetVerdict].
func (f *Form) Unchecked() bool {
	return f.verdict.program == nil && f.verdict.problem == nil && f.verdict.runProblem == nil
}

// Compiler returns a function that compiles the form as it is now, and may be called in the background.
func (f *Form) Compiler() func(context.Context) Verdict { return f.compilerOf(f.scenario) }

func (f *Form) compilerOf(s sim.Scenario) func(context.Context) Verdict {
	earlier := cmp.Or(f.lastProgram, &sim.Program{})
	return func(ctx context.Context) Verdict {
		program, err := earlier.Recompile(ctx, s)
		if errors.Is(err, model.ErrNeedsEquations) {
			return Verdict{of: s, runProblem: err}
		}
		return Verdict{of: s, program: program, problem: err}
	}
}

// SetVerdict ignores one that the form has moved on from.
func (f *Form) SetVerdict(v Verdict) {
	if v.of.Same(f.scenario) {
		f.verdict = v
		f.lastProgram = cmp.Or(v.program, f.lastProgram)
		f.check()
	}
}

// Program returns what the form runs. [Form.FirstProblem] and [Form.RunProblem] must be nil.
func (f *Form) Program() *sim.Program { return f.verdict.program.For(f.scenario) }
