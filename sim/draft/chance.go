package draft

import (
	"slices"
	"strings"

	"petrilab/sim/internal/formula"
	"petrilab/sim/internal/rulekind"
)

// Several conditions of one rule are written as a product, such as "(a) * (b)".
const betweenConditions = ") * ("

func (m *Model) conditions(r *Rule) []string {
	if !r.hasExtra(rulekind.Chance) {
		return nil
	}
	c := r.Choice(rulekind.Chance.Name)
	whole := formOf(rulekind.Chance, c).write(c, m.Species.names())
	factors := strings.Split(strings.TrimSuffix(strings.TrimPrefix(whole, "("), ")"), betweenConditions)
	for _, factor := range factors {
		if _, err := formula.Parse(factor); err != nil {
			return []string{whole}
		}
	}
	return factors
}

func (m *Model) setConditions(r *Rule, conditions []string) {
	key := rulekind.Chance
	if r.Extras = slices.DeleteFunc(r.Extras, func(name string) bool { return name == key.Name }); len(conditions) == 0 {
		r.Choose(key.Name, Choice{})
		return
	}
	text := strings.Join(conditions, betweenConditions)
	if len(conditions) > 1 {
		text = "(" + text + ")"
	}
	r.Extras = append(r.Extras, key.Name)
	r.Choose(key.Name, choiceFor(key, text, m.Species.names()))
}

func (m *Model) addCondition(r *Rule, c Choice) {
	m.setConditions(r, append(m.conditions(r), formOf(rulekind.Chance, c).write(c, m.Species.names())))
}

func (m *Model) dropConditionsOn(substance string, r *Rule) {
	isAboutIt := func(condition string) bool { return formula.Counts(condition, substance) }
	if conditions := m.conditions(r); slices.ContainsFunc(conditions, isAboutIt) {
		m.setConditions(r, slices.DeleteFunc(conditions, isAboutIt))
	}
}
