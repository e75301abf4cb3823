package draft

import (
	"slices"
	"strings"

	"petrilab/sim/internal/formula"
	"petrilab/sim/rulekind"
)

// Several conditions of one rule are written as a product, such as "(a) * (b)".
const betweenConditions = ") * ("

func (r *Rule) conditions() []string {
	if !r.hasExtra(rulekind.Chance) {
		return nil
	}
	whole := r.Chance.formula(rulekind.Chance)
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
		r.Chance = Condition{}
		return
	}
	text := strings.Join(conditions, betweenConditions)
	if len(conditions) > 1 {
		text = "(" + text + ")"
	}
	r.Extras = append(r.Extras, key.Name)
	r.Chance = conditionFor(key, text, m.SpeciesNames())
}

func (m *Model) addCondition(r *Rule, c Condition) {
	m.setConditions(r, append(r.conditions(), c.formula(rulekind.Chance)))
}

func (m *Model) dropConditionsOn(substance string, r *Rule) {
	isAboutIt := func(condition string) bool { return formula.Counts(condition, substance) }
	if conditions := r.conditions(); slices.ContainsFunc(conditions, isAboutIt) {
		m.setConditions(r, slices.DeleteFunc(conditions, isAboutIt))
	}
}
