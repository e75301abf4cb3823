package sim

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/formula"
	"petrilab/sim/internal/rulekind"
	"petrilab/sim/internal/spelling"
)

// formulas is what checking a model has found out about its numbers. After that it never changes.
type formulas struct {
	parsed map[string]*formula.Formula // by their text
	sites  []formulaSite
	// fixedBy has, for each parameter with a use that cannot change during a run, the key of that use.
	fixedBy map[string]string
}

// A formulaSite is one place where a formula stands.
type formulaSite struct {
	place ModelError
	use   use
	text  string
}

func (f *formulas) add(text string, parsed *formula.Formula, site formulaSite) {
	if f.parsed == nil {
		f.parsed = map[string]*formula.Formula{}
	}
	f.parsed[text] = parsed
	f.sites = append(f.sites, site)
}

func (f *formulas) fix(symbol, key string) {
	if f.fixedBy == nil {
		f.fixedBy = map[string]string{}
	}
	f.fixedBy[symbol] = key
}

// InFormula reports whether any formula of the scenario uses a parameter.
func (s Scenario) InFormula(symbol string) bool {
	for _, f := range s.formulas.parsed {
		if slices.Contains(f.Names(), symbol) {
			return true
		}
	}
	return false
}

// CanChange reports whether a parameter can be set during a run, by hand or by a rule
// of the dish. Rates, mean times and chances can, unless a count or the like uses them too.
func (s Scenario) CanChange(symbol string) bool { return s.checkCanChange(symbol) == nil }

func (s Scenario) checkCanChange(symbol string) error {
	p, err := s.lookUp(symbol)
	switch {
	case err != nil:
		return err
	case s.canChange(&p):
		return nil
	case p.domain.whole || p.Choices != nil || s.formulas.fixedBy[symbol] == "":
		return fmt.Errorf("%s is not a mean time, rate or chance, so it cannot change during a run", symbol)
	}
	return fmt.Errorf("%s cannot change during a run, as it is used for “%s”, which is fixed at the start", symbol, s.formulas.fixedBy[symbol])
}

func (s Scenario) canChange(p *Parameter) bool {
	return (p.IsMeanTime() || p.Group == namedGroup) && s.formulas.fixedBy[p.Symbol] == ""
}

// A binder turns the numbers of a checked scenario into the engine's formulas.
type binder struct {
	scenario   Scenario
	species    []string
	changeable []string  // the engine's parameters
	values     []float64 // of each of those, at the start
}

func (s Scenario) binder() *binder {
	b := &binder{scenario: s, species: s.SpeciesNames()}
	for i := range s.table() {
		if p := &s.table()[i]; s.canChange(p) {
			b.changeable = append(b.changeable, p.Symbol)
			b.values = append(b.values, s.number(p.Symbol))
		}
	}
	return b
}

func (b *binder) formula(text string) *engine.Formula {
	if f := b.scenario.formulas.parsed[text]; f != nil {
		return f.Compile(formula.Binding{Species: b.species, Substances: b.scenario.SubstanceNames(), Parameter: b.parameter, Overlaps: b.scenario.layout.overlapsOf})
	}
	if text == meanTime.infinity {
		return engine.Constant(math.Inf(1))
	}
	if parameter := b.parameter(text); parameter != nil {
		return parameter
	}
	number, _ := strconv.ParseFloat(text, 64) // it has been checked
	return engine.Constant(number)
}

// parameter returns nil if there is none of that name.
func (b *binder) parameter(symbol string) *engine.Formula {
	if i := slices.Index(b.changeable, symbol); i >= 0 {
		return &engine.Formula{Op: engine.OpParameter, Parameter: i}
	}
	if slices.ContainsFunc(b.scenario.table(), func(p Parameter) bool { return p.Symbol == symbol }) {
		return engine.Constant(b.scenario.number(symbol))
	}
	return nil
}

// number returns the value at the start of a text that does not look at the run.
func (b *binder) number(text string) float64 { return b.formula(text).Value(b.values) }

func (b *binder) wholeNumber(text string) float64 { return math.Round(b.number(text)) }

// checkFormulas sees that each formula of the parameters has a value that suits its place.
func (b *binder) checkFormulas() error {
	for _, site := range b.scenario.formulas.sites {
		if site.use.sight != formula.ParametersOnly || site.use.key == rulekind.NewValue.Name {
			continue
		}
		if err := checkValue(site.text, b.number(site.text), site.use.key, site.use.domain); err != nil {
			return site.place.with(site.use.key, err)
		}
	}
	return b.checkNewValues()
}

// checkNewValues checks the values that the dish will set, if they are known now.
func (b *binder) checkNewValues() error {
	s := b.scenario
	for i, r := range s.dish {
		for step, action := range r.actions() {
			if action.Do != Set || s.dependsOnTheRun(action.Value) {
				continue
			}
			p, _ := s.lookUp(action.Parameter)
			if value := b.number(action.Value); !p.domain.allows(value) {
				err := outOfRange("the new value of "+p.Symbol, action.Value, value, p.domain)
				return &ModelError{Rule: i + 1, Step: step, Key: rulekind.NewValue.Name, Err: err}
			}
		}
	}
	return nil
}

// dependsOnTheRun reports whether a number uses a parameter that the dish sets.
func (s Scenario) dependsOnTheRun(text string) bool {
	names := []string{text}
	if f := s.formulas.parsed[text]; f != nil {
		names = f.Names()
	}
	return slices.ContainsFunc(s.setByTheDish(), func(symbol string) bool { return slices.Contains(names, symbol) })
}

func (s Scenario) setByTheDish() (symbols []string) {
	for _, r := range s.dish {
		for _, action := range r.actions() {
			if action.Do == Set && !slices.Contains(symbols, action.Parameter) {
				symbols = append(symbols, action.Parameter)
			}
		}
	}
	return symbols
}

func checkValue(text string, value float64, key string, d domain) error {
	if d.whole {
		value = math.Round(value)
	}
	isAsGoodAsNever := d.infinity != "" && value > d.max
	if d.allows(value) || isAsGoodAsNever {
		return nil
	}
	return outOfRange("“"+key+"”", text, value, d)
}

func outOfRange(what, text string, value float64, d domain) error {
	problem := "must be " + Parameter{domain: d}.Allowed()
	if isNumberOrNever(text) {
		return &ParameterError{what, problem + ", not " + text}
	}
	return &ParameterError{what, fmt.Sprintf("%s, but %s %s", problem, spelling.Quote(text), comesTo(value))}
}

func comesTo(value float64) string {
	switch {
	case math.IsNaN(value):
		return "has no value, as with 0/0 or the root of a negative number"
	case math.IsInf(value, 0):
		return "is infinite"
	}
	return "comes to " + strconv.FormatFloat(value, 'g', 9, 64)
}
