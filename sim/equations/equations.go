// Package equations is a flask as differential equations.
//
//   - To show them, use [Of].
//   - To solve them once, use [Solve].
//   - To solve them again and again with other values, keep a [Solver].
package equations

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"petrilab/gridops/util/lists"
	"petrilab/sim/expression"
	"petrilab/sim/internal/network"
	"petrilab/sim/model"
	"petrilab/sim/reaction"
	"petrilab/sim/rulekind"
)

// Equation says how fast a species changes, or what another name stands for.
type Equation struct {
	Name   string
	IsRate bool // the left side is the derivative of the name by time, and not the name itself
	Right  *expression.Expr
}

// String writes it as "dI/dt = beta * S * I / N - gamma * I".
func (e Equation) String() string {
	if e.IsRate {
		return fmt.Sprintf("d%s/dt = %v", e.Name, e.Right)
	}
	return fmt.Sprintf("%s = %v", e.Name, e.Right)
}

// Of returns an equation for each species of a flask, and then one for each derived quantity.
// They leave out the rules that act at a time or on a condition, which are jumps.
func Of(s model.Scenario) ([]Equation, error) {
	flows, err := flowsOf(s)
	if err != nil {
		return nil, err
	}
	sums := map[string]*expression.Expr{}
	for _, f := range flows {
		rate := unmarked(f.rate)
		for _, change := range f.changes {
			sums[change.Species] = plus(sums[change.Species], change.Count, rate)
		}
	}
	all := lists.Map(s.SpeciesNames(), func(name string) Equation {
		return Equation{Name: name, IsRate: true, Right: cmp.Or(sums[name], expression.Numeral(0))}
	})
	for _, d := range s.Derived() {
		all = append(all, Equation{Name: d.Name, Right: unmarked(s.Expression(d.Value))})
	}
	return all, nil
}

// unmarked leaves out each constant(…) and net(…), which are no mathematics.
func unmarked(e *expression.Expr) *expression.Expr {
	if e.IsMark() {
		return unmarked(e.Args[0])
	}
	plain := *e
	plain.Args = lists.Map(e.Args, unmarked)
	return &plain
}

// plus adds a multiple of a rate to a sum, which may be nil.
func plus(sum *expression.Expr, multiple float64, rate *expression.Expr) *expression.Expr {
	term := times(math.Abs(multiple), rate)
	switch {
	case sum == nil && multiple < 0:
		return expression.Of(expression.Negate, term)
	case sum == nil:
		return term
	case multiple < 0:
		return expression.Of(expression.Subtract, sum, term)
	}
	return expression.Of(expression.Add, sum, term)
}

// times puts a number before the first factor of a formula, where it needs no brackets.
func times(number float64, e *expression.Expr) *expression.Expr {
	switch {
	case number == 1:
		return e
	case e.Op == expression.Multiply || e.Op == expression.Divide:
		return expression.Of(e.Op, times(number, e.Args[0]), e.Args[1])
	}
	return expression.Of(expression.Multiply, expression.Numeral(number), e)
}

// A flow changes some species, each by a multiple of one rate.
type flow struct {
	rate    *expression.Expr
	changes []reaction.Term
}

// flowsOf lists the reactions, and what the rules with random clocks do on average.
func flowsOf(s model.Scenario) ([]flow, error) {
	if !s.IsFlask() {
		return nil, errors.New("only a flask has equations, and this model has a dish")
	}
	flows := lists.Map(s.Reactions(), func(r model.Reaction) flow { return flow{r.Formula, r.Changes} })
	for i, rule := range s.FlaskRules() {
		rate := network.RateOf(s, rule.Rule)
		if rate == nil {
			continue
		}
		for step, action := range rule.Actions() {
			if action.Do != rulekind.Add && action.Do != rulekind.Remove {
				err := fmt.Errorf("the equations have no chance, so they cannot %v at a random time; give the rule at or when", action.Do)
				return nil, &model.Error{Table: model.FlaskTable, Rule: i + 1, Step: step, Err: err}
			}
			flows = append(flows, flowsOfAction(s, action, rate)...)
		}
	}
	return flows, nil
}

func flowsOfAction(s model.Scenario, action rulekind.Rule, rate *expression.Expr) []flow {
	if amount := s.Expression(cmp.Or(action.Count, action.Share)); amount != nil {
		rate = expression.Of(expression.Multiply, rate, amount)
	}
	return lists.Map(network.TargetsOf(s, action), func(species string) flow {
		if action.Do == rulekind.Add {
			return flow{rate, []reaction.Term{{Species: species, Count: 1}}}
		}
		return flow{expression.Of(expression.Multiply, rate, expression.Named(species)), []reaction.Term{{Species: species, Count: -1}}}
	})
}
