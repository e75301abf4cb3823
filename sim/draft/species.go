package draft

import (
	"fmt"
	"slices"
	"strings"

	"petrilab/sim"
	"petrilab/sim/internal/formula"
	"petrilab/sim/internal/rulekind"
)

func (d Draft) names() (names []string) {
	for _, s := range d {
		names = append(names, s.Name)
	}
	return names
}

// inFormulas returns what formulas call the species.
func (s Species) inFormulas() string {
	if s.Was != "" {
		return s.Was
	}
	return strings.TrimSpace(s.Name)
}

// AddSpecies adds one that moves, reproduces and dies. In a model such as an epidemic, whose
// species are states that change into each other, it adds one with no rules and no members.
func (m *Model) AddSpecies() {
	areStates := slices.ContainsFunc(m.Species, func(s Species) bool { return len(s.Rules) == 0 })
	for _, r := range m.actions {
		areStates = areStates || r.Do == sim.Become || r.Do == sim.Convert
	}
	m.Species = m.Species.WithNewSpecies()
	if areStates {
		added := &m.Species[len(m.Species)-1]
		added.Count, added.Rules = "0", nil
	}
}

// Rename gives a species a name. Formulas follow as soon as every species has a proper name of its own.
func (m *Model) Rename(species int, name string) {
	s := &m.Species[species]
	s.Was = s.inFormulas()
	s.Name = name
	m.settleNames()
}

func (m *Model) settleNames() {
	var names []string
	newNames := map[string]string{}
	for _, s := range m.Species {
		name := strings.TrimSpace(s.Name)
		if !sim.IsSpeciesName(name) || slices.Contains(names, name) {
			return
		}
		names = append(names, name)
		if s.Was != "" && s.Was != name {
			newNames[s.Was] = name
		}
	}
	for _, r := range m.actions {
		for _, key := range rulekind.Keys {
			c := r.Choice(key.Name)
			if renamed := formula.Rename(c.Text, newNames); renamed != c.Text {
				c.Text = renamed
				r.Choose(key.Name, c)
			}
		}
	}
	for i := range m.Species {
		m.Species[i].Was = ""
	}
}

// Mentions lists the rules of the other species, and of the dish, that mention one.
func (m Model) Mentions(species int) (rules []string) {
	for a, r := range m.actions {
		if a.Owner == species || !r.mentions(species, m.Species[species].inFormulas(), a.Step > 0) {
			continue
		}
		owner := dishName
		if a.Owner != TheDish {
			owner = m.Species[a.Owner].Name
		}
		rules = append(rules, fmt.Sprintf("%s, rule %d: %v", owner, a.Rule+1, r.Do))
	}
	if lost := len(m.Dish) - len(m.Without(species).Dish); lost > 0 && !slices.ContainsFunc(rules, isOfTheDish) {
		rules = append(rules, dishName+", where it sets a parameter that nothing else would use")
	}
	return rules
}

const dishName = "The dish"

func isOfTheDish(mention string) bool { return strings.HasPrefix(mention, dishName+",") }

// Without removes a species, and the rules that would have nothing left to act on, to count or to set.
func (m Model) Without(species int) Model {
	name := m.Species[species].inFormulas()
	needsIt := func(r Rule) bool {
		return r.needs(species, name, false) || slices.ContainsFunc(r.Then, func(step Rule) bool { return step.needs(species, name, true) })
	}
	m = m.Clone()
	m.Species = slices.Delete(m.Species, species, species+1)
	m.Dish = slices.DeleteFunc(m.Dish, needsIt)
	for i := range m.Species {
		m.Species[i].Rules = slices.DeleteFunc(m.Species[i].Rules, needsIt)
	}
	for _, r := range m.actions {
		r.forget(species)
	}
	m.settleNames()
	used := append(m.Parameters(), "TRP")
	setsUnused := func(r Rule) bool {
		return r.Do == sim.Set && !slices.Contains(used, r.Choice(rulekind.Parameter.Name).Text)
	}
	m.Dish = slices.DeleteFunc(m.Dish, func(r Rule) bool { return setsUnused(r) || slices.ContainsFunc(r.Then, setsUnused) })
	return m
}

// speciesIn returns the species that a key of the rule names, other than in a typed formula.
func (r Rule) speciesIn(key *rulekind.Key) []int {
	switch c := r.Choice(key.Name); {
	case r.typeOf(key) == rulekind.Species || formOf(key, c).hasSpecies():
		return []int{c.Index}
	case key.Type == rulekind.SpeciesList:
		return c.List
	}
	return nil
}

func (r Rule) mentions(species int, name string, isStep bool) bool {
	return slices.ContainsFunc(r.keys(isStep), func(key *rulekind.Key) bool {
		return slices.Contains(r.speciesIn(key), species) || formula.Counts(r.Choice(key.Name).Text, name)
	})
}

// needs reports whether the rule would have nothing to act on, or to count, without a species.
func (r Rule) needs(species int, name string, isStep bool) bool {
	return slices.ContainsFunc(r.keys(isStep), func(key *rulekind.Key) bool {
		return slices.Equal(r.speciesIn(key), []int{species}) || formula.Counts(r.Choice(key.Name).Text, name)
	})
}

// forget takes a species out of the rule, and renumbers those after it.
func (r *Rule) forget(removed int) {
	renumber := func(species int) int {
		if species >= removed {
			return max(species-1, 0)
		}
		return species
	}
	for _, key := range rulekind.Keys {
		c := r.Choice(key.Name)
		if key.Type == rulekind.Place || c.Index == 0 && len(c.List) == 0 {
			continue
		}
		c.Index = renumber(c.Index)
		c.List = slices.DeleteFunc(c.List, func(species int) bool { return species == removed })
		for i, species := range c.List {
			c.List[i] = renumber(species)
		}
		r.Choose(key.Name, c)
	}
}

func (r Rule) isSound(species int) bool {
	isMissing := func(index int) bool { return index < 0 || index >= species }
	return r.Where <= sim.Box && !slices.ContainsFunc(rulekind.Keys, func(key *rulekind.Key) bool {
		c := r.Choice(key.Name)
		return key.Type != rulekind.Place && (isMissing(c.Index) || slices.ContainsFunc(c.List, isMissing))
	})
}
