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

// Rule keeps what was chosen for other kinds of rule too, so that changing its kind loses nothing.
type Rule struct {
	Do      sim.EventKind `json:"do"`
	Every   string        `json:"every"`
	Where   sim.Where     `json:"where"`
	Reach   string        `json:"reach"`
	Swap    bool          `json:"swap"`
	Partner bool          `json:"partner"`
	With    int           `json:"with"`
	Into    int           `json:"into"`
	Prey    []int         `json:"prey"`
}

// Of returns the draft of a scenario's species.
func Of(s sim.Scenario) (d Draft) {
	names := s.SpeciesNames()
	place := func(name string) int { return max(slices.Index(names, name), 0) }
	for _, from := range s.Model().Species {
		species := Species{Name: from.Name, Colour: from.Colour, Count: from.Count, Food: from.Food}
		for _, r := range from.Rules {
			rule := Rule{Do: r.Do, Every: r.Every, Where: r.Where, Reach: cmp.Or(r.Reach, "1"), Swap: r.Swap, Partner: r.Partner, With: place(r.With), Into: place(r.Into)}
			for _, name := range r.Prey {
				rule.Prey = append(rule.Prey, place(name))
			}
			species.Rules = append(species.Rules, rule)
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
			d[i].Rules[j].Prey = slices.Clone(d[i].Rules[j].Prey)
		}
	}
	return d
}

// Sound reports whether every mention is of a species that is there. Only a damaged file has one that is not.
func (d Draft) Sound() bool {
	for _, s := range d {
		for _, r := range s.Rules {
			if mentions := append([]int{r.With, r.Into}, r.Prey...); slices.Min(mentions) < 0 || slices.Max(mentions) >= len(d) || r.Where > sim.Box {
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
	number := func(text string) string {
		name := strings.TrimSpace(text)
		if sim.IsParameterName(name) && !slices.ContainsFunc(m.Parameters, func(s sim.Setting) bool { return s.Name == name }) {
			m.Parameters = append(m.Parameters, sim.Setting{Name: name, Value: "1"})
		}
		return text
	}
	for _, s := range d {
		species := sim.SpeciesRules{Name: s.Name, Colour: s.Colour, Count: number(s.Count), Food: number(s.Food)}
		for _, r := range s.Rules {
			rule := d.rule(r)
			rule.Every, rule.Reach = number(rule.Every), number(rule.Reach)
			species.Rules = append(species.Rules, rule)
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

// rule keeps only what applies to the rule's kind.
func (d Draft) rule(r Rule) sim.Rule {
	rule := sim.Rule{Do: r.Do, Every: r.Every, Swap: r.Swap && r.Do == sim.Move, Partner: r.Partner && r.Do == sim.Reproduce}
	if r.Do != sim.Die {
		rule.Where = r.Where
	}
	if rule.Where == sim.Box {
		rule.Reach = r.Reach
	}
	if r.Do == sim.Fuse {
		rule.With, rule.Into = d[r.With].Name, d[r.Into].Name
	}
	if r.Do == sim.Feed || r.Do == sim.Kill {
		for _, prey := range r.Prey {
			rule.Prey = append(rule.Prey, d[prey].Name)
		}
	}
	return rule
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
	r, next := &d[species].Rules[rule], (species+1)%len(d)
	switch r.Do = do; {
	case do == sim.Kill && len(r.Prey) == 0:
		r.Prey = []int{next}
	case do == sim.Fuse && r.With == r.Into:
		r.With, r.Into = next, species
	case do == sim.Move && r.Where == sim.Here:
		r.Where = sim.Four
	}
}

// TogglePrey adds a species to a rule's prey, or takes it out.
func (r *Rule) TogglePrey(species int) {
	if i, found := slices.BinarySearch(slices.Sorted(slices.Values(r.Prey)), species); !found {
		r.Prey = slices.Insert(r.Prey, i, species)
	} else {
		r.Prey = slices.DeleteFunc(r.Prey, func(prey int) bool { return prey == species })
	}
}

func (r Rule) mentions(species int) bool {
	return r.Do == sim.Fuse && (r.With == species || r.Into == species) || (r.Do == sim.Feed || r.Do == sim.Kill) && slices.Contains(r.Prey, species)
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
	renumber := func(place int) int {
		if place >= species {
			return max(place-1, 0)
		}
		return place
	}
	for i := range d {
		d[i].Rules = slices.DeleteFunc(d[i].Rules, func(r Rule) bool { return r.mentions(species) && (r.Do == sim.Fuse || len(r.Prey) == 1) })
		for j := range d[i].Rules {
			r := &d[i].Rules[j]
			r.With, r.Into = renumber(r.With), renumber(r.Into)
			r.Prey = slices.DeleteFunc(r.Prey, func(prey int) bool { return prey == species })
			for k, prey := range r.Prey {
				r.Prey[k] = renumber(prey)
			}
		}
	}
	return d
}

// Colours returns the colours that have names.
func Colours() []palette.Colour { return palette.Colours }

// ParseColour reads a colour as a person types it, and returns "#rrggbb".
func ParseColour(text string) (string, error) { return palette.Parse(text) }
