// Package network is what the exact engine and the equations of a flask share. A [Network] gives each name a
// register and compiles the formulas. A [State] holds the values of one run, and knows when each rule is due.
package network

import (
	"cmp"

	"petrilab/gridops/util/lists"
	"petrilab/sim/expression"
	"petrilab/sim/internal/bytecode"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

// Network is a flask, whatever the values of its parameters. Species number i is in register i.
// Once nothing more is compiled, it is safe for concurrent use.
type Network struct {
	*bytecode.Graph
	Species    []string
	Symbols    []string            // of the scenario's parameters
	Parameters []bytecode.Register // of the same
	Rules      []Rule
	Peaks      []Peak // each after any that it uses
	Tallies    []Tally

	quantities    []bytecode.Register
	quantityCode  bytecode.Code
	starts        []start
	talliesOf     [][]Tally // each species
	scenario      model.Scenario
	definitions   map[string]string            // of each starting count, computed parameter and derived quantity
	now, atStart  map[string]bytecode.Register // by name
	peakOf        map[string]Peak
	mostActions   int
	hasConditions bool
}

// A start gives a species or a computed parameter its first value.
type start struct{ to, from bytecode.Register }

// Peak is the inputs that hold the highest value of a formula so far, and when it first had that.
type Peak struct {
	Of           bytecode.Formula
	Height, Time bytecode.Register
}

// Tally is the input that holds all that a species has gained, or all that it has lost.
type Tally struct {
	Species  int
	Sign     float64 // of the changes that it adds up
	Register bytecode.Register
}

// Rule is one of the flask's. It has one of the three clocks.
type Rule struct {
	Rate      *expression.Expr  // of a random clock
	Condition *bytecode.Formula // which is 1 or 0
	Actions   []Action

	timetable *timetable
	code      bytecode.Code // of the actions' amounts
}

type timetable struct{ at, repeat bytecode.Register }

// Action is a rule, or one of those that follow it.
type Action struct {
	Do      rulekind.Verb
	Targets []bytecode.Register // species, or a parameter that is set
	Place   model.Error
	amount  bytecode.Register // the count to add, the share to remove, or the value to set
}

// New compiles all of a flask but its rates, which are left to [Network.Add].
func New(s model.Scenario) *Network {
	n := &Network{
		Graph:       bytecode.NewGraph(len(s.Species())),
		Species:     s.SpeciesNames(),
		talliesOf:   make([][]Tally, len(s.Species())),
		scenario:    s,
		definitions: map[string]string{},
		now:         map[string]bytecode.Register{},
		atStart:     map[string]bytecode.Register{},
		peakOf:      map[string]Peak{},
	}
	for _, name := range n.nameInputs() {
		n.starts = append(n.starts, start{to: n.now[name], from: n.addAtStart(expression.Named(name))})
	}
	n.quantities = lists.Map(s.QuantityNames(), n.Register)
	n.quantityCode = n.Code(n.quantities...)
	for i, r := range s.FlaskRules() {
		n.addRule(r.Rule, model.Error{Table: model.FlaskTable, Rule: i + 1})
	}
	return n
}

// nameInputs returns those whose first values are formulas.
func (n *Network) nameInputs() (started []string) {
	for _, p := range n.scenario.Parameters() {
		r := n.Parameter()
		n.Symbols = append(n.Symbols, p.Symbol)
		n.Parameters = append(n.Parameters, r)
		n.now[p.Symbol], n.atStart[p.Symbol] = r, r
	}
	define := func(name, text string) {
		n.definitions[name] = text
		delete(n.now, name) // it may be called TS
		delete(n.atStart, name)
	}
	for _, d := range n.scenario.Derived() {
		define(d.Name, d.Value)
	}
	for i, species := range n.scenario.Species() {
		define(species.Name, species.Count)
		n.now[species.Name] = bytecode.Register(i)
		started = append(started, species.Name)
	}
	for _, p := range n.scenario.ComputedParameters() {
		define(p.Name, p.Value)
		n.now[p.Name] = n.Parameter()
		started = append(started, p.Name)
	}
	return started
}

// Register returns that of one of the flask's names.
func (n *Network) Register(name string) bytecode.Register {
	r, found := n.now[name]
	if !found {
		r = n.Add(n.scenario.Expression(n.definitions[name]))
		n.now[name] = r
	}
	return r
}

// Add compiles a formula of the flask's names. A state that was made before cannot compute it.
func (n *Network) Add(formula *expression.Expr) bytecode.Register {
	return n.Compile(formula, func(e *expression.Expr) (bytecode.Register, bool) {
		switch {
		case e.Op == expression.Name:
			return n.Register(e.Name), true
		case e.Calls(expression.Peak):
			return n.peak(e.Args[0].Name).Height, true
		case e.Calls(expression.PeakTime):
			return n.peak(e.Args[0].Name).Time, true
		case e.Calls(expression.Gained):
			return n.tally(e.Args[0].Name, +1), true
		case e.Calls(expression.Lost):
			return n.tally(e.Args[0].Name, -1), true
		}
		return 0, false
	})
}

// addAtStart compiles the value that a formula has at time 0, which depends on the scenario's parameters alone.
func (n *Network) addAtStart(formula *expression.Expr) bytecode.Register {
	return n.Compile(formula, func(e *expression.Expr) (bytecode.Register, bool) {
		switch {
		case e.Op == expression.Name:
			if _, found := n.atStart[e.Name]; !found {
				n.atStart[e.Name] = n.addAtStart(n.scenario.Expression(n.definitions[e.Name]))
			}
			return n.atStart[e.Name], true
		case e.Calls(expression.Peak):
			return n.addAtStart(e.Args[0]), true
		case e.LooksBack() || e.Op == expression.Time:
			return n.Constant(0), true
		}
		return 0, false
	})
}

func (n *Network) peak(name string) Peak {
	p, found := n.peakOf[name]
	if !found {
		p = Peak{Of: n.Formula(n.Register(name)), Height: n.Variable(), Time: n.Variable()}
		n.peakOf[name] = p
		n.Peaks = append(n.Peaks, p)
	}
	return p
}

func (n *Network) tally(name string, sign float64) bytecode.Register {
	species := int(n.Register(name))
	for _, t := range n.talliesOf[species] {
		if t.Sign == sign {
			return t.Register
		}
	}
	t := Tally{Species: species, Sign: sign, Register: n.Variable()}
	n.talliesOf[species] = append(n.talliesOf[species], t)
	n.Tallies = append(n.Tallies, t)
	return t.Register
}

// IsSpecies reports whether a register holds a count.
func (n *Network) IsSpecies(r bytecode.Register) bool { return int(r) < len(n.Species) }

// ValuesOf lists those of a scenario's parameters, for [State.Start].
func (n *Network) ValuesOf(s model.Scenario) []float64 { return lists.Map(n.Symbols, s.Number) }

// RateOf returns that of a rule with a random clock, or else nil.
func RateOf(s model.Scenario, r rulekind.Rule) *expression.Expr {
	if r.Every != "" {
		return expression.Of(expression.Divide, expression.Numeral(1), s.Expression(r.Every))
	}
	return s.Expression(r.Rate)
}

func (n *Network) addRule(r rulekind.Rule, place model.Error) {
	s := n.scenario
	rule := Rule{Rate: RateOf(s, r)}
	if r.When != "" {
		rule.Condition = new(n.Formula(n.Truth(n.Add(s.Expression(r.When)))))
		n.hasConditions = true
	}
	if r.At != "" {
		repeat := cmp.Or(s.Expression(r.Repeat), expression.Numeral(never))
		rule.timetable = &timetable{at: n.addAtStart(s.Expression(r.At)), repeat: n.addAtStart(repeat)}
	}
	for step, action := range r.Actions() {
		place.Step = step
		amount := cmp.Or(s.Expression(cmp.Or(action.Count, action.Share, action.Value)), expression.Numeral(1))
		rule.Actions = append(rule.Actions, Action{Do: action.Do, Targets: lists.Map(TargetsOf(s, action), n.Register), Place: place, amount: n.Add(amount)})
	}
	rule.code = n.Code(lists.Map(rule.Actions, func(a Action) bytecode.Register { return a.amount })...)
	n.Rules = append(n.Rules, rule)
	n.mostActions = max(n.mostActions, len(rule.Actions))
}

// TargetsOf lists the names that an action changes.
func TargetsOf(s model.Scenario, action rulekind.Rule) []string {
	switch {
	case action.Do == rulekind.Set:
		return []string{action.Parameter}
	case action.Do == rulekind.Remove && len(action.Species) == 0:
		return s.SpeciesNames()
	}
	return action.Species
}

// NeedsWatching reports whether anything but the rates must follow each change of a count.
func (n *Network) NeedsWatching() bool { return n.hasConditions || n.Peaks != nil || n.Tallies != nil }
