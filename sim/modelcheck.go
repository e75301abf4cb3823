package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"petrilab/sim/internal/palette"
	"petrilab/sim/internal/rulekind"
	"petrilab/sim/internal/spelling"
)

// The limits of a model.
const (
	MaxSpecies = 16
	MaxRules   = 16 // of one species

	maxNamedParameters = 64
	maxSpeciesName     = 40
)

// inherited are the parameters that a scenario keeps whatever its species.
var inherited = []string{"N", "Q", "TS", "TRP", "replenish", "food_max"}

// ownModel is a [Model] that has been checked and tidied. It never changes.
type ownModel struct {
	species    []SpeciesRules
	parameters []Parameter // inherited and named
}

// A ModelError says where a [Model] is wrong.
type ModelError struct {
	Species, Rule int    // from 1, or 0 if it is in none
	Key           string // as in a scenario file; outside any species, a parameter's name
	Err           error
	name          string
}

func (e *ModelError) Error() string {
	place := fmt.Sprint("species ", e.Species)
	if e.name != "" {
		place = "species " + spelling.Quote(e.name)
	}
	switch {
	case e.Species == 0:
		return e.Err.Error()
	case e.Rule > 0:
		place += fmt.Sprint(", rule ", e.Rule)
	}
	return place + ": " + e.Err.Error()
}

func (e *ModelError) Unwrap() error { return e.Err }

// WithModel returns s with its own species, under events timing. It keeps N, Q,
// TS, TRP, replenish and food_max. Its error is a [*ModelError].
func (s Scenario) WithModel(m Model) (Scenario, error) {
	c := modelChecker{species: cloneSpecies(m.Species), uses: map[string][]use{}}
	if err := c.check(m.Parameters); err != nil {
		return s, err
	}
	changed := s
	changed.own, changed.values = &ownModel{species: c.species}, map[string]float64{}
	for _, symbol := range inherited {
		p, _ := s.lookUp(symbol)
		if changed.values[symbol] = s.number(symbol); p.Group != "Dish" {
			p.Group = "Food"
		}
		changed.own.parameters = append(changed.own.parameters, p)
	}
	var named []Parameter
	for _, setting := range m.Parameters {
		p, err := namedParameter(setting.Name, c.uses[setting.Name])
		if err == nil {
			changed.values[p.Symbol], err = p.parse(setting.Value)
		}
		if err != nil {
			return s, &ModelError{Key: setting.Name, Err: err}
		}
		named = append(named, p)
	}
	changed.own.parameters = slices.Insert(changed.own.parameters, slices.Index(inherited, "TRP"), named...)
	return changed, nil
}

// modelChecker tidies a table in place, and notes what each parameter is used for.
type modelChecker struct {
	species      []SpeciesRules
	names, named []string // of the species, and of the parameters
	uses         map[string][]use
}

func (c *modelChecker) check(settings []Setting) error {
	if n := len(c.species); n < 1 || n > MaxSpecies {
		return &ModelError{Key: "species", Err: fmt.Errorf("a model has from 1 to %d species, not %d", MaxSpecies, n)}
	}
	for _, setting := range settings {
		if err := checkParameterName(setting.Name, c.named); err != nil {
			return &ModelError{Key: setting.Name, Err: err}
		}
		c.named = append(c.named, setting.Name)
	}
	var colours []string
	for i := range c.species {
		s := &c.species[i]
		s.Name = strings.TrimSpace(s.Name)
		if err := checkSpeciesName(s.Name, c.names); err != nil {
			return &ModelError{Species: i + 1, Key: "name", Err: err}
		}
		colour, _ := palette.Parse(s.Colour)
		c.names, colours = append(c.names, s.Name), append(colours, colour)
	}
	for i := range c.species {
		s := &c.species[i]
		if s.Colour == "" {
			s.Colour = palette.Unused(colours)
			colours[i] = s.Colour
		}
		if key, err := c.checkSpecies(s); err != nil {
			return &ModelError{i + 1, 0, key, err, s.Name}
		}
		for j := range s.Rules {
			if key, err := c.checkRule(s.Name, &s.Rules[j]); err != nil {
				return &ModelError{i + 1, j + 1, key, err, s.Name}
			}
		}
	}
	return nil
}

func checkSpeciesName(name string, taken []string) error {
	switch n := utf8.RuneCountInString(name); {
	case n == 0:
		return errors.New("it needs a name")
	case n > maxSpeciesName:
		return fmt.Errorf("a name can have up to %d characters, not %d", maxSpeciesName, n)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return unicode.IsControl(r) || r == 0xfffe || r == 0xffff }):
		return fmt.Errorf("the name %s must be one line of ordinary text", spelling.Quote(name))
	case slices.Contains(taken, name):
		return fmt.Errorf("species %d is called %s already", slices.Index(taken, name)+1, spelling.Quote(name))
	}
	return nil
}

func (c *modelChecker) checkSpecies(s *SpeciesRules) (key string, err error) {
	if s.Colour, err = palette.Parse(s.Colour); err != nil {
		return "colour", err
	}
	if len(s.Rules) > MaxRules {
		return "rules", fmt.Errorf("a species can have up to %d rules, not %d", MaxRules, len(s.Rules))
	}
	if s.Count, err = c.number(cmp.Or(s.Count, "0"), useAsCount(s.Name)); err != nil {
		return "count", err
	}
	s.Food, err = c.number(cmp.Or(s.Food, "0"), useAsFood(s.Name))
	return "food", err
}

func (c *modelChecker) checkRule(species string, r *Rule) (key string, err error) {
	kind := r.Do.described()
	if !kind.IsRule() || r.Where > Box {
		return "do", fmt.Errorf("there is no rule to %v in %v", r.Do, r.Where)
	}
	values := r.Values()
	wrong, err := kind.Check(values, rulekind.Context{
		Species: c.names,
		Number: func(key *rulekind.Key, text string) (string, error) {
			return c.number(text, useInRule(species, kind, key))
		},
	})
	if err != nil {
		return wrong.Name, err
	}
	*r = NewRule(r.Do, values)
	return "", nil
}

// number returns a parameter's name as it is, and anything else as a tidy number.
func (c *modelChecker) number(text string, u use) (string, error) {
	text = strings.TrimSpace(text)
	if slices.Contains(c.named, text) {
		c.uses[text] = append(c.uses[text], u)
		return text, nil
	}
	p := Parameter{Symbol: "“" + u.key + "”", domain: u.domain}
	value, err := p.parse(text)
	switch {
	case err == nil:
		return p.format(value), nil
	case slices.Contains(inherited, text):
		return "", fmt.Errorf("%s belongs to the dish, so a species cannot use it; choose another name", text)
	case !IsParameterName(text):
		return "", err
	case c.named == nil:
		return "", fmt.Errorf("unknown parameter %s; give it a value under [parameters], or write %s", spelling.Quote(text), p.Allowed())
	}
	return "", spelling.Unknown("parameter", text, c.named)
}
