// Package draft is a model as it is being edited, which need not make sense
// yet. It serves only the app.
package draft

import (
	"fmt"
	"slices"

	"petrilab/sim"
	"petrilab/sim/internal/palette"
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
	Region string `json:"region,omitempty"`
	// Was is what formulas still call it, while any species' name is empty or another's.
	Was string `json:"was,omitempty"`
}

// Of returns the draft of a scenario's species.
func Of(s sim.Scenario) (d Draft) {
	names := s.SpeciesNames()
	for _, from := range s.Model().Species {
		species := Species{Name: from.Name, Colour: from.Colour, Count: from.Count, Food: from.Food, Region: from.Region}
		species.Rules = draftRules(from.Rules, names)
		d = append(d, species)
	}
	return d
}

// Clone returns a draft that shares nothing with d.
func (d Draft) Clone() Draft {
	d = slices.Clone(d)
	for i := range d {
		d[i].Rules = cloneRules(d[i].Rules)
	}
	return d
}

// Sound reports whether every mention is of a species that is there. Only a damaged file has one that is not.
func (d Draft) Sound() bool { return Model{Species: d}.Sound() }

// Scenario is [Model.Scenario] with the draft's species. The rest of the model is base's, if that fits them.
func (d Draft) Scenario(base sim.Scenario) (sim.Scenario, error) {
	m := ModelOf(base)
	if len(d) < len(m.Species) {
		m.Dish = nil
	}
	m.Species = d
	return m.Scenario(base)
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
	(&Model{Species: d}).SetKind(Address{Owner: species, Rule: rule}, do)
}

// Mentions lists the other species' rules that mention one.
func (d Draft) Mentions(species int) (rules []string) { return Model{Species: d}.Mentions(species) }

// Without removes a species, and the rules that would have nothing left to act on.
func (d Draft) Without(species int) Draft { return Model{Species: d}.Without(species).Species }

// Colours returns the colours that have names.
func Colours() []palette.Colour { return palette.Colours }

// ParseColour reads a colour as a person types it, and returns "#rrggbb".
func ParseColour(text string) (string, error) { return palette.Parse(text) }
