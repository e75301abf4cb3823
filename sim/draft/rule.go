package draft

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"petrilab/sim"
	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/formula"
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

	Clock  string   `json:"clock,omitempty"`  // the key that says when it acts; empty for every
	Extras []string `json:"extras,omitempty"` // the keys that have been added to its plain sentence
	Then   []Rule   `json:"then,omitempty"`
}

// Choice is what has been typed or chosen for one key. Only the field for the key's [Input] is used.
type Choice struct {
	Text  string `json:"text,omitempty"`
	On    bool   `json:"on,omitempty"`
	Index int    `json:"index,omitempty"` // of a place or a species
	List  []int  `json:"list,omitempty"`  // of species
	Form  string `json:"form,omitempty"`  // the entry of a pick-list of conditions; empty for a formula

	Substance string `json:"substance,omitempty"` // its name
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
	r.Extras = slices.Clone(r.Extras)
	r.Then = cloneRules(r.Then)
	return r
}

func cloneRules(rules []Rule) (clones []Rule) {
	for _, r := range rules {
		clones = append(clones, r.clone())
	}
	return clones
}

// kind describes the rule's kind. One that is unknown takes no keys.
func (r Rule) kind() *rulekind.Kind {
	return cmp.Or(rulekind.Of(engine.Kind(r.Do)), &rulekind.Kind{})
}

// keyNamed returns nil if there is no such key.
func keyNamed(name string) *rulekind.Key {
	if i := slices.IndexFunc(rulekind.Keys, func(key *rulekind.Key) bool { return key.Name == name }); i >= 0 {
		return rulekind.Keys[i]
	}
	return nil
}

func (r Rule) clock() *rulekind.Key {
	if key := keyNamed(r.Clock); slices.Contains(rulekind.Clocks, key) {
		return key
	}
	return rulekind.Every
}

func (r Rule) hasExtra(key *rulekind.Key) bool { return slices.Contains(r.Extras, key.Name) }

// isExtra reports whether a key is left out of the rule until someone adds it.
func (r Rule) isExtra(key *rulekind.Key) bool {
	part := r.kind().Part(key)
	return key == rulekind.Chance || key == rulekind.Repeat || part != nil && part.Extra != ""
}

// typeOf takes a list that must have one species for that species.
func (r Rule) typeOf(key *rulekind.Key) rulekind.Type {
	if part := r.kind().Part(key); part != nil && part.Single {
		return rulekind.Species
	}
	return key.Type
}

// takes reports whether a key goes with the rule's kind, clock and place.
func (r Rule) takes(key *rulekind.Key, isStep bool) bool {
	values := rulekind.Values{}
	values.SetPlace(engine.Place(r.Where))
	if !isStep {
		values.SetSwitch(r.clock(), true)
	}
	isOtherClock := slices.Contains(rulekind.Clocks, key) && key != r.clock()
	return !isOtherClock && r.kind().Takes(key, values, isStep)
}

// keys lists those that apply to the rule as it now reads.
func (r Rule) keys(isStep bool) (keys []*rulekind.Key) {
	for _, key := range rulekind.Keys {
		if r.takes(key, isStep) && (!r.isExtra(key) || r.hasExtra(key)) {
			keys = append(keys, key)
		}
	}
	return keys
}

// numbers lists the texts in the rule that could name parameters. In a chance, time,
// x and y name none, unless they are declared.
func (r Rule) numbers(isStep bool, declared []string) (texts []string) {
	for _, key := range r.keys(isStep) {
		c := r.Choice(key.Name)
		text := strings.TrimSpace(c.Text)
		isVariable := r.kind().Sight(key) != formula.ParametersOnly && formula.IsVariable(text) && !slices.Contains(declared, text)
		if key.IsNumber() && !isVariable {
			texts = append(texts, text)
		}
	}
	return texts
}

// draftRules returns the drafts of a model's rules. names lists the model's species.
func draftRules(from []sim.Rule, names []string) (rules []Rule) {
	for _, r := range from {
		rules = append(rules, draftRule(r, names))
	}
	return rules
}

func draftRule(from sim.Rule, names []string) Rule {
	rule := Rule{Do: from.Do, Reach: "1", Then: draftRules(from.Then, names)}
	values := rulekind.Values(from.Values())
	if clock := values.Clock(); clock != nil && clock != rulekind.Every {
		rule.Clock = clock.Name
	}
	if from.Do == sim.Add {
		rule.Choose(rulekind.Count.Name, Choice{Text: "1"})
	}
	if from.Substance != "" {
		rule.Choose(rulekind.HowMuch.Name, Choice{Text: "1"})
	}
	for _, key := range rulekind.Keys {
		if !values.Has(key) {
			continue
		}
		if rule.isExtra(key) {
			rule.Extras = append(rule.Extras, key.Name)
		}
		var c Choice
		switch rule.typeOf(key) {
		case rulekind.Place:
			c.Index = int(values.Place())
		case rulekind.Switch:
			c.On = true
		case rulekind.SubstanceName:
			c.Substance = values.Text(key)
		case rulekind.Species:
			c.Index = max(slices.Index(names, values.Text(key)), 0)
		case rulekind.SpeciesList:
			for _, name := range values[key.Name] {
				c.List = append(c.List, max(slices.Index(names, name), 0))
			}
		default:
			c = choiceFor(key, values.Text(key), names)
		}
		rule.Choose(key.Name, c)
	}
	return rule
}

func modelRules(from []Rule, names []string) (rules []sim.Rule) {
	for _, r := range from {
		rule := r.modelRule(names, false)
		for _, step := range r.Then {
			rule.Then = append(rule.Then, step.modelRule(names, true))
		}
		rules = append(rules, rule)
	}
	return rules
}

// modelRule keeps only what applies to the rule as it now reads.
func (r Rule) modelRule(names []string, isStep bool) sim.Rule {
	values := rulekind.Values{}
	for _, key := range r.keys(isStep) {
		switch c := r.Choice(key.Name); {
		case key.Type == rulekind.Place:
			values.SetPlace(engine.Place(c.Index))
		case key.Type == rulekind.Switch:
			values.SetSwitch(key, c.On || r.isExtra(key))
		case key.Type == rulekind.SubstanceName:
			values.SetText(key, c.Substance)
		case key.NamesSpecies():
			for _, species := range r.speciesIn(key) {
				values[key.Name] = append(values[key.Name], names[species])
			}
		case key.IsNumber() && key != rulekind.Every && key != rulekind.Reach:
			// An empty field is an error to be told of, and not the key's default.
			values.SetText(key, cmp.Or(formOf(key, c).write(c, names), " "))
		default:
			values.SetText(key, c.Text)
		}
	}
	return sim.NewRule(r.Do, values)
}
