package draft

import (
	"cmp"
	"maps"
	"slices"

	"petrilab/sim"
	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/rulekind"
)

// Rule keeps what was chosen for other kinds of rule too, so that changing its
// kind loses nothing. [Rule.Choice] and [Rule.Choose] reach any key by its name.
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
	// Others holds every key that has no field, so that a new key needs no code here.
	Others map[string]Choice `json:"others,omitempty"`
}

// Choice is what has been typed or chosen for one key. Only the field for the key's [Input] is used.
type Choice struct {
	Text  string `json:"text,omitempty"`
	On    bool   `json:"on,omitempty"`
	Index int    `json:"index,omitempty"` // of a place or a species
	List  []int  `json:"list,omitempty"`  // of species
}

// Choice returns what has been chosen for a key.
func (r Rule) Choice(key string) Choice {
	switch key {
	case rulekind.Every.Name:
		return Choice{Text: r.Every}
	case rulekind.Where.Name:
		return Choice{Index: int(r.Where)}
	case rulekind.Reach.Name:
		return Choice{Text: r.Reach}
	case rulekind.Swap.Name:
		return Choice{On: r.Swap}
	case rulekind.Partner.Name:
		return Choice{On: r.Partner}
	case rulekind.With.Name:
		return Choice{Index: r.With}
	case rulekind.Into.Name:
		return Choice{Index: r.Into}
	case rulekind.Prey.Name:
		return Choice{List: r.Prey}
	}
	return r.Others[key]
}

// Choose sets a key.
func (r *Rule) Choose(key string, c Choice) {
	switch key {
	case rulekind.Every.Name:
		r.Every = c.Text
	case rulekind.Where.Name:
		r.Where = sim.Where(c.Index)
	case rulekind.Reach.Name:
		r.Reach = c.Text
	case rulekind.Swap.Name:
		r.Swap = c.On
	case rulekind.Partner.Name:
		r.Partner = c.On
	case rulekind.With.Name:
		r.With = c.Index
	case rulekind.Into.Name:
		r.Into = c.Index
	case rulekind.Prey.Name:
		r.Prey = c.List
	default:
		if r.Others == nil {
			r.Others = map[string]Choice{}
		}
		r.Others[key] = c
	}
}

// Toggle adds a species to a key's list, or takes it out.
func (r *Rule) Toggle(key string, species int) {
	list := slices.Clone(r.Choice(key).List)
	if i := slices.Index(list, species); i >= 0 {
		list = slices.Delete(list, i, i+1)
	} else {
		i, _ = slices.BinarySearch(slices.Sorted(slices.Values(list)), species)
		list = slices.Insert(list, i, species)
	}
	r.Choose(key, Choice{List: list})
}

// TogglePrey adds a species to a rule's prey, or takes it out.
func (r *Rule) TogglePrey(species int) { r.Toggle(rulekind.Prey.Name, species) }

func (r Rule) clone() Rule {
	r.Prey = slices.Clone(r.Prey)
	r.Others = maps.Clone(r.Others)
	for key, c := range r.Others {
		c.List = slices.Clone(c.List)
		r.Others[key] = c
	}
	return r
}

// kind describes the rule's kind. One that is unknown takes no keys.
func (r Rule) kind() *rulekind.Kind {
	return cmp.Or(rulekind.Of(engine.Kind(r.Do)), &rulekind.Kind{})
}

// ruleOf returns the draft of a model's rule. names lists the model's species.
func ruleOf(from sim.Rule, names []string) Rule {
	rule := Rule{Do: from.Do, Reach: "1"}
	values := rulekind.Values(from.Values())
	for _, key := range rulekind.Keys {
		if !values.Has(key) {
			continue
		}
		var c Choice
		switch key.Type {
		case rulekind.MeanTime, rulekind.Amount:
			c.Text = values.Text(key)
		case rulekind.Place:
			c.Index = int(values.Place())
		case rulekind.Switch:
			c.On = true
		case rulekind.Species:
			c.Index = max(slices.Index(names, values.Text(key)), 0)
		case rulekind.SpeciesList:
			for _, name := range values[key.Name] {
				c.List = append(c.List, max(slices.Index(names, name), 0))
			}
		}
		rule.Choose(key.Name, c)
	}
	return rule
}

// modelRule keeps only what applies to the rule's kind. It shows noteNumber each text that stands for a number.
func (d Draft) modelRule(r Rule, noteNumber func(text string)) sim.Rule {
	values := rulekind.Values{}
	for _, key := range rulekind.Keys {
		if !r.kind().Takes(key, values) {
			continue
		}
		switch c := r.Choice(key.Name); key.Type {
		case rulekind.MeanTime, rulekind.Amount:
			noteNumber(c.Text)
			values.SetText(key, c.Text)
		case rulekind.Place:
			values.SetPlace(engine.Place(c.Index))
		case rulekind.Switch:
			values.SetSwitch(key, c.On)
		case rulekind.Species, rulekind.SpeciesList:
			for _, species := range r.speciesIn(key) {
				values[key.Name] = append(values[key.Name], d[species].Name)
			}
		}
	}
	return sim.NewRule(r.Do, values)
}

// speciesIn returns the species that a key names, whether or not the rule's kind takes the key.
func (r Rule) speciesIn(key *rulekind.Key) []int {
	switch key.Type {
	case rulekind.Species:
		return []int{r.Choice(key.Name).Index}
	case rulekind.SpeciesList:
		return r.Choice(key.Name).List
	}
	return nil
}

func (r Rule) mentions(species int) bool {
	return slices.ContainsFunc(r.kind().Sentence, func(p rulekind.Part) bool {
		return slices.Contains(r.speciesIn(p.Key), species)
	})
}

// needs reports whether the rule would have nothing to act on without a species.
func (r Rule) needs(species int) bool {
	return slices.ContainsFunc(r.kind().Sentence, func(p rulekind.Part) bool {
		return slices.Equal(r.speciesIn(p.Key), []int{species})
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
		if !key.NamesSpecies() {
			continue
		}
		c := r.Choice(key.Name)
		c.Index = renumber(c.Index)
		c.List = slices.DeleteFunc(c.List, func(species int) bool { return species == removed })
		for i, species := range c.List {
			c.List[i] = renumber(species)
		}
		r.Choose(key.Name, c)
	}
}

// suggest fills in what the rule's kind needs and lacks. own is the rule's species, and next another.
func (r *Rule) suggest(own, next int) {
	kind := r.kind()
	if kind.NeedsPlace != "" && r.Where == sim.Here {
		r.Where = sim.Four
	}
	var single []string // the keys that name one species
	chosen := map[int]bool{}
	for _, part := range kind.Sentence {
		switch c := r.Choice(part.Key.Name); {
		case part.Key.Type == rulekind.SpeciesList && part.Needs != "" && len(c.List) == 0:
			r.Choose(part.Key.Name, Choice{List: []int{next}})
		case part.Key.IsNumber() && part.Needs != "" && c.Text == "":
			r.Choose(part.Key.Name, Choice{Text: "1"})
		case part.Key.Type == rulekind.Species:
			single = append(single, part.Key.Name)
			chosen[c.Index] = true
		}
	}
	if len(chosen) != 1 {
		return // it names no species, or different ones that someone has chosen
	}
	r.Choose(single[0], Choice{Index: next})
	for _, key := range single[1:] {
		r.Choose(key, Choice{Index: own})
	}
}
