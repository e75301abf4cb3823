package model

import (
	"errors"
	"slices"

	"petrilab/gridops/util/lists"
	"petrilab/sim/expression"
	"petrilab/sim/reaction"
	"petrilab/sim/rulekind"
)

// The limits of a flask.
const (
	MaxFlaskSpecies    = 1000
	MaxReactions       = 2000
	MaxFlaskParameters = 5000
	MaxDerived         = 2000
	MaxFlaskRules      = 500
	MaxFlaskThen       = 200           // actions that follow one rule
	MaxFlaskName       = 255           // in characters
	MaxCount           = 1_000_000_000 // of one species, in an exact run
)

// ErrNeedsEquations is wrapped by the error for a sound flask that has no exact run, such as one with fractional counts.
var ErrNeedsEquations = errors.New("as it is, only the model's equations can be solved")

// Flask makes a [Model] well mixed. Its species then have only a name, a colour and a count,
// and need not be listed. The value of a parameter may be a formula, which is worked out at the start.
type Flask struct {
	Reactions []string // a line each, as typed; some may be blank, or comments
	Rules     []FlaskRule
}

// FlaskRule adds, removes, sets or stops, as a rule of the dish does. The Parameter that it sets may be a species.
// All of its formulas are worked out before any of its actions.
type FlaskRule struct {
	rulekind.Rule
	SkipsStart bool // its condition does not set it off by holding at the start
}

func (f *Flask) clone() *Flask {
	if f == nil {
		return nil
	}
	return &Flask{
		Reactions: slices.Clone(f.Reactions),
		Rules:     lists.Map(f.Rules, func(r FlaskRule) FlaskRule { return FlaskRule{r.Clone(), r.SkipsStart} }),
	}
}

// Reaction is a line of a flask that has been checked.
type Reaction struct {
	reaction.Reaction
	Line    int              // among the flask's, from 1
	Formula *expression.Expr // of its rate
	// Needs are the reactants without which it does not happen, and Changes are what it does to each count. Neither has a boundary species.
	Needs, Changes []reaction.Term
}

// Place returns where the reaction is, for an error.
func (r Reaction) Place() Error { return placeOfLine(r.Line) }

// IsNet reports whether its rate is marked as one that only the equations can follow.
func (r Reaction) IsNet() bool {
	for part := range r.Formula.Parts {
		if part.Calls(expression.Net) {
			return true
		}
	}
	return false
}

func placeOfLine(line int) Error { return Error{Table: FlaskTable, Reaction: line} }

// IsFlask reports whether the model is well mixed, and has no cells.
func (s Scenario) IsFlask() bool { return s.model().Flask != nil }

// Reactions returns those of a flask, which the caller must not change.
func (s Scenario) Reactions() []Reaction { return s.model().reactions }

// FlaskRules returns the rules of a flask, which the caller must not change.
func (s Scenario) FlaskRules() []FlaskRule {
	if !s.IsFlask() {
		return nil
	}
	return s.model().Flask.Rules
}

// ComputedParameters returns those of a flask whose values are formulas. They are not among [Scenario.Parameters], and cannot be given values.
func (s Scenario) ComputedParameters() []Setting { return s.model().Parameters }

// Derived returns the named formulas, which the caller must not change.
func (s Scenario) Derived() []Setting { return s.model().Derived }

// Expression returns the tree of a text that stands for a number in a flask: a count, a
// computed parameter, a derived quantity, or a key of a rule. For no text it returns nil.
func (s Scenario) Expression(text string) *expression.Expr { return s.model().expressions[text] }

// IsOwnName reports whether a flask has a species, parameter or derived quantity of this name. It is the flask's [expression.Scope].
func (s Scenario) IsOwnName(name string) bool { return s.model().isOwnName(name) }

func (c *checked) isOwnName(name string) bool { return c.roles[name] != "" }

// MostCount returns the population limit: of all the individuals of a dish, or of each species of a flask.
func (s Scenario) MostCount() int {
	if s.IsFlask() {
		return MaxCount
	}
	return MaxBacteria
}

// Quantity is a real number that a run has at each moment. It is sampled, recorded, charted and
// treated by experiments as the count of a species is.
type Quantity struct {
	Name   string
	Colour string // "#rrggbb"
}

// Quantities lists them in the order of every list of values. The caller must not change it.
func (s Scenario) Quantities() []Quantity { return s.model().quantities }

// QuantityNames lists their names.
func (s Scenario) QuantityNames() []string {
	return lists.Map(s.Quantities(), func(q Quantity) string { return q.Name })
}

// ColumnNames lists the species, then the substances, and then the quantities.
func (s Scenario) ColumnNames() []string {
	return slices.Concat(s.SpeciesNames(), s.SubstanceNames(), s.QuantityNames())
}

// ColumnColours has a colour for each of [Scenario.ColumnNames].
func (s Scenario) ColumnColours() []string {
	return slices.Concat(s.SpeciesColours(),
		lists.Map(s.Substances(), func(substance SubstanceRules) string { return substance.Colour }),
		lists.Map(s.Quantities(), func(q Quantity) string { return q.Colour }))
}

// asDish drops a flask's parameters, as N and Q mean something else in a dish.
func (s Scenario) asDish() Scenario {
	if s.IsFlask() {
		s.values, s.checked = map[string]float64{duration: s.Duration()}, nil
	}
	return s
}
