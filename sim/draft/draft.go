// Package draft is a model as it is being edited, which need not make sense
// yet. It serves only the app.
package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"petrilab/sim"
	"petrilab/sim/internal/palette"
	"petrilab/sim/internal/rulekind"
)

// Draft is a table of species. Its rules mention species by their place in it,
// so that a name can pass through any text while it is typed.
type Draft []Species

// Species is one species, as typed.
type Species struct {
	Name   string `json:"name"`
	Colour string `json:"colour"`
	Count  string `json:"count"`
	Food   string `json:"food"`
	Rules  []Rule `json:"rules"`
}

// Of returns the draft of a scenario's species.
func Of(s sim.Scenario) (d Draft) {
	names := s.SpeciesNames()
	for _, from := range s.Model().Species {
		species := Species{Name: from.Name, Colour: from.Colour, Count: from.Count, Food: from.Food}
		for _, r := range from.Rules {
			species.Rules = append(species.Rules, ruleOf(r, names))
		}
		d = append(d, species)
	}
	return d
}

// Clone returns a draft that shares nothing with d.
func (d Draft) Clone() Draft {
	d = slices.Clone(d)
	for i := range d {
		d[i].Rules = slices.Clone(d[i].Rules)
		for j := range d[i].Rules {
			d[i].Rules[j] = d[i].Rules[j].clone()
		}
	}
	return d
}

// Sound reports whether every mention is of a species that is there. Only a damaged file has one that is not.
func (d Draft) Sound() bool {
	missing := func(species int) bool { return species < 0 || species >= len(d) }
	for _, s := range d {
		for _, r := range s.Rules {
			namesMissing := func(key *rulekind.Key) bool { return slices.ContainsFunc(r.speciesIn(key), missing) }
			if r.Where > sim.Box || slices.ContainsFunc(rulekind.Keys, namesMissing) {
				return false
			}
		}
	}
	return len(d) > 0
}

// Scenario returns base with the draft's species. Any word that stands for a
// number becomes a parameter, with base's value for it if that suits, or else 1.
func (d Draft) Scenario(base sim.Scenario) (sim.Scenario, error) {
	var m sim.Model
	noteNumber := func(text string) {
		name := strings.TrimSpace(text)
		if sim.IsParameterName(name) && !slices.ContainsFunc(m.Parameters, func(s sim.Setting) bool { return s.Name == name }) {
			m.Parameters = append(m.Parameters, sim.Setting{Name: name, Value: "1"})
		}
	}
	for _, s := range d {
		noteNumber(s.Count)
		noteNumber(s.Food)
		species := sim.SpeciesRules{Name: s.Name, Colour: s.Colour, Count: s.Count, Food: s.Food}
		for _, r := range s.Rules {
			species.Rules = append(species.Rules, d.modelRule(r, noteNumber))
		}
		m.Species = append(m.Species, species)
	}
	known := base.Parameters()
	place := func(s sim.Setting) uint { // a new one goes last
		return uint(slices.IndexFunc(known, func(p sim.Parameter) bool { return p.Symbol == s.Name }))
	}
	slices.SortStableFunc(m.Parameters, func(a, b sim.Setting) int { return cmp.Compare(place(a), place(b)) })
	s, err := base.WithModel(m)
	for _, setting := range m.Parameters {
		s, _ = s.With(setting.Name, base.Value(setting.Name)) // a refused value leaves s as it is
	}
	return s, err
}

// Blank returns a model to start from nothing with.
func Blank() sim.Scenario {
	s, _ := Draft{}.WithNewSpecies().Scenario(sim.Scenario{}.WithName("My model")) // a new species makes sense
	return s
}

// WithNewSpecies adds one that moves, reproduces and dies, with a name and colour of its own.
func (d Draft) WithNewSpecies() Draft {
	var names, colours []string
	for _, s := range d {
		names, colours = append(names, s.Name), append(colours, s.Colour)
	}
	n := len(d) + 1
	for slices.Contains(names, fmt.Sprint("Species ", n)) {
		n++
	}
	rule := func(do sim.EventKind, every string) Rule {
		return Rule{Do: do, Every: every, Where: sim.Four, Reach: "1"}
	}
	return append(d.Clone(), Species{
		Name: fmt.Sprint("Species ", n), Colour: palette.Unused(colours), Count: "20", Food: "0",
		Rules: []Rule{rule(sim.Move, "1"), rule(sim.Reproduce, "2"), rule(sim.Die, "5")},
	})
}

// AddRule gives a species one more rule.
func (d Draft) AddRule(species int) {
	d[species].Rules = append(d[species].Rules, Rule{Do: sim.Move, Every: "1", Where: sim.Four, Reach: "1"})
}

// SetKind changes what a rule does, and chooses the likeliest species for it to act on.
func (d Draft) SetKind(species, rule int, do sim.EventKind) {
	r := &d[species].Rules[rule]
	r.Do = do
	r.suggest(species, (species+1)%len(d))
}

// Mentions lists the other species' rules that mention one.
func (d Draft) Mentions(species int) (rules []string) {
	for i, s := range d {
		for j, r := range s.Rules {
			if i != species && r.mentions(species) {
				rules = append(rules, fmt.Sprintf("%s, rule %d: %v", s.Name, j+1, r.Do))
			}
		}
	}
	return rules
}

// Without removes a species, and the rules that would have nothing left to act on.
func (d Draft) Without(species int) Draft {
	d = slices.Delete(d.Clone(), species, species+1)
	for i := range d {
		d[i].Rules = slices.DeleteFunc(d[i].Rules, func(r Rule) bool { return r.needs(species) })
		for j := range d[i].Rules {
			d[i].Rules[j].forget(species)
		}
	}
	return d
}

// Colours returns the colours that have names.
func Colours() []palette.Colour { return palette.Colours }

// ParseColour reads a colour as a person types it, and returns "#rrggbb".
func ParseColour(text string) (string, error) { return palette.Parse(text) }
