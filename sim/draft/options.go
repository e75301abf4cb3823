package draft

import (
	"slices"
	"strconv"
	"strings"

	"petrilab/sim"
	"petrilab/sim/internal/rulekind"
	"petrilab/sim/internal/spelling"
)

// Option is an entry of a menu.
type Option struct {
	Label string
	On    bool
	Apply func() // changes the model that offered it
}

var clockLabels = map[*rulekind.Key]string{
	rulekind.Every: "Act after a mean time",
	rulekind.Rate:  "Act at a rate",
	rulekind.At:    "Act at a certain time",
	rulekind.When:  "Act when a condition turns true",
}

// Options returns what a rule can say beyond its plain sentence, in groups.
func (m *Model) Options(a Address) (groups [][]Option) {
	r := m.At(a)
	var clocks, extras []Option
	for _, key := range rulekind.Clocks {
		if r.kind().Takes(key, nil, a.Step > 0) {
			clocks = append(clocks, Option{Label: clockLabels[key], On: key == r.clock(), Apply: func() {
				m.Declare(strings.TrimSpace(m.At(a).Choice(m.At(a).clock().Name).Text)) // it may become part of a formula
				m.At(a).setClock(key)
			}})
		}
	}
	extra := func(label string, keys ...*rulekind.Key) {
		if !slices.ContainsFunc(extras, func(o Option) bool { return o.Label == label }) {
			extras = append(extras, Option{Label: label, On: r.hasExtra(keys[0]), Apply: func() { m.toggleExtra(a, keys) }})
		}
	}
	if r.takes(rulekind.Chance, a.Step > 0) {
		extra("Go ahead only by chance, or on a condition", rulekind.Chance)
	}
	if r.takes(rulekind.Repeat, a.Step > 0) {
		extra("Repeat at an interval", rulekind.Repeat)
	}
	for _, part := range r.kind().Sentence {
		if part.Partner != nil {
			extra(part.Extra, part.Key, part.Partner)
		} else if part.Extra != "" {
			extra(part.Extra, part.Key)
		}
	}
	groups = [][]Option{clocks, extras, m.stepOptions(a)}
	return slices.DeleteFunc(groups, func(group []Option) bool { return len(group) == 0 })
}

func (m *Model) stepOptions(a Address) []Option {
	first := Address{Owner: a.Owner, Rule: a.Rule}
	if m.At(a).kind().IsFinal || len(m.At(first).Then) == sim.MaxThen {
		return nil
	}
	return []Option{{Label: "Then do something more", Apply: func() {
		r := m.At(first)
		r.Then = slices.Insert(r.Then, a.Step, Rule{Reach: "1"})
		do := sim.Reproduce
		if a.Owner == TheDish {
			do = sim.Add
		}
		a.Step++
		m.SetKind(a, do)
	}}}
}

// Settable returns the parameters that the rule at an address could set.
func (m *Model) Settable(a Address) (options []Option) {
	key := rulekind.Parameter.Name
	for _, name := range m.changeable() {
		options = append(options, Option{
			Label: name,
			On:    name == m.At(a).Choice(key).Text,
			Apply: func() { m.At(a).Choose(key, Choice{Text: name}) },
		})
	}
	return options
}

// changeable lists the parameters that no starting number uses, and then the mean time to replenish food.
func (m *Model) changeable() []string {
	fixed := Model{Species: m.Species.Clone(), Declared: m.Declared, Layout: m.Layout, Substances: m.Substances}
	for i := range fixed.Species {
		fixed.Species[i].Rules = nil
	}
	atTheStart := fixed.Parameters()
	names := slices.DeleteFunc(m.Parameters(), func(name string) bool { return slices.Contains(atTheStart, name) })
	return append(names, "TRP")
}

// setClock carries a number over from a mean time to a rate, or back, so that the rule is as fast as before.
func (r *Rule) setClock(key *rulekind.Key) {
	before := r.clock()
	text := strings.TrimSpace(r.Choice(before.Name).Text)
	r.Clock = key.Name
	if key == rulekind.Every {
		r.Clock = ""
	}
	isExponential := func(k *rulekind.Key) bool { return k == rulekind.Every || k == rulekind.Rate }
	switch {
	case key == before:
	case isExponential(key) && isExponential(before):
		r.Choose(key.Name, Choice{Text: inverse(text)})
	case r.Choice(key.Name).Text == "":
		r.Choose(key.Name, startingChoice(key, 0))
	}
}

func inverse(text string) string {
	number, isNumber := spelling.Number(text)
	inverted, wasInverted := strings.CutPrefix(text, "1 / ")
	switch {
	case strings.EqualFold(text, "never"):
		return "0"
	case wasInverted && !IsFormula(inverted):
		return inverted
	case IsFormula(text):
		return "1 / (" + text + ")"
	case text == "":
		return text
	case !isNumber:
		return "1 / " + text
	case number == 0:
		return "never"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(1/number, 'g', 6, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func (m *Model) toggleExtra(a Address, keys []*rulekind.Key) {
	r := m.At(a)
	if r.hasExtra(keys[0]) {
		for _, key := range keys {
			r.Extras = slices.DeleteFunc(r.Extras, func(name string) bool { return name == key.Name })
		}
		if len(r.Extras) == 0 {
			r.Extras = nil
		}
		return
	}
	for _, key := range keys {
		r.Extras = append(r.Extras, key.Name)
		species := m.next(a.Owner)
		if prey := r.Choice(rulekind.Prey.Name).List; key == rulekind.Chance && len(prey) > 0 {
			species = prey[0]
		}
		if c := r.Choice(key.Name); c.Text == "" && c.Form == "" && key.Type != rulekind.Switch {
			r.Choose(key.Name, startingChoice(key, species))
		}
	}
}

// next returns the species after one, which is the likeliest for it to act on.
func (m *Model) next(owner int) int { return (owner + 1) % len(m.Species) }

var startingNumbers = map[*rulekind.Key]string{
	rulekind.Every:        "1",
	rulekind.Rate:         "1",
	rulekind.At:           "10",
	rulekind.Repeat:       "10",
	rulekind.Count:        "2",
	rulekind.Region:       "x < 3",
	rulekind.Share:        "0.5",
	rulekind.MutateChance: "0.01",
}

func startingChoice(key *rulekind.Key, species int) Choice {
	if list := forms[key]; list != nil {
		return Choice{Form: list[0].name, Text: list[0].n, Index: species}
	}
	if key.NamesSpecies() {
		return Choice{Index: species}
	}
	return Choice{Text: startingNumbers[key]}
}

// AddRule gives a species, or [TheDish], one more rule.
func (m *Model) AddRule(owner int) {
	if owner != TheDish {
		m.Species.AddRule(owner)
		return
	}
	m.Dish = append(m.Dish, Rule{Every: "1", Reach: "1"})
	m.SetKind(Address{Owner: TheDish, Rule: len(m.Dish) - 1}, sim.Add)
}

// Remove takes away a rule with all that follows it, or one action that follows a rule.
func (m *Model) Remove(a Address) {
	rules, index := m.Rules(a.Owner), a.Rule
	if a.Step > 0 {
		rules, index = &(*rules)[a.Rule].Then, a.Step-1
	}
	*rules = slices.Delete(*rules, index, index+1)
}

// SetKind changes what a rule does, and fills in what its new kind needs and lacks.
func (m *Model) SetKind(a Address, do sim.EventKind) {
	r := m.At(a)
	r.Do = do
	r.suggest(max(a.Owner, 0), m.next(a.Owner))
	if name := rulekind.Substance.Name; r.kind().Part(rulekind.Substance) != nil {
		r.Choose(name, Choice{Substance: m.orFirstSubstance(r.Choice(name).Substance)})
	}
	key := rulekind.Parameter
	if r.kind().Part(key) != nil && r.Choice(key.Name).Text == "" {
		r.Choose(key.Name, Choice{Text: m.changeable()[0]})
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
		case part.Extra != "" || part.Single:
		case part.Key.Type == rulekind.SpeciesList && part.Needs != "" && len(c.List) == 0:
			r.Choose(part.Key.Name, Choice{List: []int{next}})
		case part.Key.IsNumber() && c.Text == "":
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
