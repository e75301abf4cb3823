package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"petrilab/sim"
	"petrilab/sim/internal/formula"
	"petrilab/sim/internal/palette"
	"petrilab/sim/internal/rulekind"
)

// Substance is one substance, as typed. Rules mention it by name.
type Substance struct {
	Name      string `json:"name"`
	Colour    string `json:"colour"`
	Start     string `json:"start"`
	Diffusion string `json:"diffusion"`
	Decay     string `json:"decay"`
	Held      string `json:"held,omitempty"`
	// Was is what rules still call it, while its name is empty or another's.
	Was string `json:"was,omitempty"`
}

func (s Substance) inRules() string { return cmp.Or(s.Was, strings.TrimSpace(s.Name)) }

func draftSubstances(from []sim.SubstanceRules) (all []Substance) {
	for _, s := range from {
		all = append(all, Substance{Name: s.Name, Colour: s.Colour, Start: s.Start, Diffusion: s.Diffusion, Decay: s.Decay, Held: s.Held})
	}
	return all
}

func modelSubstances(from []Substance) (all []sim.SubstanceRules) {
	for _, s := range from {
		all = append(all, sim.SubstanceRules{Name: s.Name, Colour: s.Colour, Start: s.Start, Diffusion: s.Diffusion, Decay: s.Decay, Held: strings.TrimSpace(s.Held)})
	}
	return all
}

// SubstanceNames lists what rules call the substances.
func (m Model) SubstanceNames() (names []string) {
	for _, s := range m.Substances {
		names = append(names, s.inRules())
	}
	return names
}

// AddSubstance adds one that diffuses, with a name and colour of its own.
func (m *Model) AddSubstance() {
	taken := slices.Concat(m.SubstanceNames(), m.Species.names())
	name := "drug"
	for n := 2; slices.Contains(taken, name); n++ {
		name = fmt.Sprint("substance", n)
	}
	var colours []string
	for _, s := range m.Substances {
		colours = append(colours, s.Colour)
	}
	m.Substances = append(m.Substances, Substance{Name: name, Colour: palette.ForSubstance(colours), Start: "0", Diffusion: "1", Decay: "0"})
}

// RenameSubstance gives one a name. Rules follow as soon as that is a proper name, and nothing else's.
func (m *Model) RenameSubstance(index int, name string) {
	s := &m.Substances[index]
	old := s.inRules()
	others := slices.Delete(slices.Concat(m.SubstanceNames(), m.Species.names()), index, index+1)
	if s.Name, s.Was, name = name, old, strings.TrimSpace(name); !sim.IsSpeciesName(name) || slices.Contains(others, name) {
		return
	}
	s.Was = ""
	for _, r := range m.actions {
		for _, key := range rulekind.Keys {
			c := r.Choice(key.Name)
			renamed := formula.Rename(c.Text, map[string]string{old: name})
			if c.Substance == old {
				c.Substance = name
			} else if renamed == c.Text {
				continue
			}
			c.Text = renamed
			r.Choose(key.Name, c)
		}
	}
}

func (r Rule) usesSubstance(name string, isStep bool) bool {
	return slices.ContainsFunc(r.keys(isStep), func(key *rulekind.Key) bool {
		c := r.Choice(key.Name)
		return c.Substance == name && (key == rulekind.Substance || formOf(key, c).hasSubstance()) || formula.Counts(c.Text, name)
	})
}

// RemoveSubstance also removes the rules that mention it, and returns how many there were.
// A rule to reproduce loses only its condition on the substance.
func (m *Model) RemoveSubstance(index int) (rules int) {
	name := m.Substances[index].inRules()
	m.Substances = slices.Delete(m.Substances, index, index+1)
	for owner := TheDish; owner < len(m.Species); owner++ {
		list := m.Rules(owner)
		for i, r := range *list {
			if r.Do == sim.Reproduce {
				m.dropConditionsOn(name, &(*list)[i])
			}
		}
		rules += len(*list)
		*list = slices.DeleteFunc(*list, func(r Rule) bool {
			return r.usesSubstance(name, false) || slices.ContainsFunc(r.Then, func(step Rule) bool { return step.usesSubstance(name, true) })
		})
		rules -= len(*list)
	}
	return rules
}

// MentionsZone reports whether any formula names a zone.
func (m *Model) MentionsZone(letter byte) bool {
	var formulas []string
	for _, s := range m.Species {
		formulas = append(formulas, s.Region)
	}
	for _, s := range m.Substances {
		formulas = append(formulas, s.Start, s.Held)
	}
	for _, r := range m.actions {
		for _, key := range rulekind.Keys {
			formulas = append(formulas, r.Choice(key.Name).Text)
		}
	}
	return strings.Contains(strings.ReplaceAll(strings.Join(formulas, ","), " ", ""), fmt.Sprintf("zone(%c)", letter))
}

// orFirstSubstance keeps a name only if it is a substance's.
func (m Model) orFirstSubstance(name string) string {
	if names := m.SubstanceNames(); names != nil && !slices.Contains(names, name) {
		return names[0]
	}
	return name
}

// SubstanceRules returns the usual things that a species does with each substance, in groups.
func (m *Model) SubstanceRules(species int) (groups [][]Option) {
	for _, name := range m.SubstanceNames() {
		offer := func(words string, apply func()) Option { return Option{Label: fmt.Sprintf(words, name), Apply: apply} }
		exchange := func(do sim.EventKind) func() {
			return func() {
				r := m.addAtRate(species, do)
				r.Choose(rulekind.Substance.Name, Choice{Substance: name})
				r.Choose(rulekind.HowMuch.Name, Choice{Text: "0.1"})
			}
		}
		growsIf := func(form string) func() {
			return func() { m.addCondition(m.reproduction(species), Choice{Form: form, Substance: name, Text: "1"}) }
		}
		options := []Option{
			offer("Grows faster with more %s", growsIf("monod")),
			offer("Grows only where %s is below a level", growsIf("level below")),
			offer("Dies where %s is above a level", func() {
				m.addCondition(m.addAtRate(species, sim.Die), Choice{Form: "level above", Substance: name, Text: "1"})
			}),
			offer("Uses up %s", exchange(sim.Consume)),
			offer("Gives off %s", exchange(sim.Release)),
		}
		if len(m.Species) > 1 {
			next := (species + 1) % len(m.Species)
			options = append(options, offer("Becomes another species where %s is above a level", func() {
				r := m.addAtRate(species, sim.Become)
				r.Choose(rulekind.Into.Name, Choice{Index: next})
				m.addCondition(r, Choice{Form: "level above", Substance: name, Text: "1"})
			}))
		}
		groups = append(groups, options)
	}
	return groups
}

func (m *Model) addAtRate(species int, do sim.EventKind) *Rule {
	r := Rule{Do: do, Clock: rulekind.Rate.Name, Reach: "1"}
	r.Choose(rulekind.Rate.Name, Choice{Text: "1"})
	rules := m.Rules(species)
	*rules = append(*rules, r)
	return &(*rules)[len(*rules)-1]
}

// reproduction returns the first rule to reproduce, and adds one if need be.
func (m *Model) reproduction(species int) *Rule {
	rules := *m.Rules(species)
	if i := slices.IndexFunc(rules, func(r Rule) bool { return r.Do == sim.Reproduce }); i >= 0 {
		return &rules[i]
	}
	added := m.addAtRate(species, sim.Reproduce)
	added.Where = sim.Eight
	return added
}
