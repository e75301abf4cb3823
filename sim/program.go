package sim

import (
	"cmp"
	"context"

	"petrilab/sim/internal/dish"
)

// Program is a scenario that has passed every check, so that starting it cannot fail. It is small and immutable.
type Program struct {
	compiled
	scenario Scenario
}

// Compile checks a scenario as a whole. That can take seconds for a large dish, so it gives up when ctx is done.
// Otherwise its error is a [*model.ParameterError], or a [*model.Error] if it has a place in the model.
func Compile(ctx context.Context, s Scenario) (*Program, error) {
	return new(Program).Recompile(ctx, s)
}

// Recompile is [Compile], but quicker if s differs from p's scenario only in some values. p may be the zero Program.
func (p *Program) Recompile(ctx context.Context, s Scenario) (*Program, error) {
	if err := cmp.Or(ctx.Err(), s.CheckValues()); err != nil {
		return nil, err
	}
	earlier, _ := p.compiled.(dishProgram)
	program, err := dish.Compile(ctx, s, earlier.Program)
	if err != nil {
		return nil, err
	}
	return &Program{compiled: dishProgram{program}, scenario: s}, nil
}

// For returns the program of a scenario that is the [model.Scenario.Same] as p's, with its own name and seed.
func (p *Program) For(s Scenario) *Program { return &Program{compiled: p.compiled, scenario: s} }

// Scenario returns what the program was compiled from.
func (p *Program) Scenario() Scenario { return p.scenario }
