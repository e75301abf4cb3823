package sim

import (
	"math"
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/rulekind"
)

// compile turns a checked scenario into numbers. The engine reads only those.
func compile(s Scenario) engine.Model {
	b := s.binder()
	m := engine.Model{
		Capacity:    int(s.number("Q")),
		MaxBacteria: maxBacteria,
		Duration:    s.Duration(),
		FoodLimit:   engine.UnlimitedFood,
		InRounds:    s.inRounds(),
		Parameters:  b.values,
	}
	m.SetGeometry(b.geometry())
	b.compileSubstances(&m)
	if limit := s.number("food_max"); !math.IsInf(limit, 1) {
		m.FoodLimit = int64(limit)
	}
	for i, species := range s.species() {
		m.AddSpecies(b.compileSpecies(species, uint8(i), m.InRounds))
	}
	m.AddDishRule(b.foodRule(m.OpenCells()))
	for i, r := range s.dish {
		m.AddDishRule(b.compileRule(r, engine.Label{Rule: uint8(i + 1)}))
	}
	return m
}

func (b *binder) foodRule(openCells int) engine.Rule {
	rule := engine.Rule{Kind: engine.Replenish, MeanTime: b.parameter("TRP")}
	switch b.scenario.Value("replenish") {
	case "each-cell":
		// A clock in each of n cells is one clock, n times as fast, and a uniform choice.
		cells := engine.Constant(float64(openCells))
		rule.MeanTime = &engine.Formula{Op: engine.OpDivide, A: rule.MeanTime, B: cells}
		rule.Place = engine.Anywhere
	case "one-cell":
		rule.Place = engine.Anywhere
	}
	return rule
}

func (b *binder) compileSpecies(species SpeciesRules, index uint8, inRounds bool) engine.Species {
	compiled := engine.Species{
		Count: int(b.startingCount(species)),
		Store: int32(b.wholeNumber(species.Food)),
		Rules: make([]engine.Rule, 0, len(species.Rules)),

		TakesTheRest: species.takesTheRest(),
	}
	if species.Region != "" {
		compiled.Region, compiled.Fills = b.formula(species.Region), species.fillsItsRegion()
	}
	for i, r := range species.Rules {
		if r.Do == Die && inRounds { // the dish has no clocks then, so each turn may bring food
			compiled.Rules = append(compiled.Rules, engine.Rule{Kind: engine.Replenish, MeanTime: b.parameter("TRP")})
		}
		compiled.Rules = append(compiled.Rules, b.compileRule(r, engine.Label{Species: index + 1, Rule: uint8(i + 1)}))
	}
	return compiled
}

func (b *binder) compileRule(r Rule, label engine.Label) engine.Rule {
	rule := b.compileAction(r, label, label.Species-1)
	actor := speciesAfter(&rule, label.Species-1)
	for _, step := range r.Then {
		label.Step++
		action := b.compileAction(step, label, actor)
		actor = speciesAfter(&action, actor)
		rule.Then = append(rule.Then, action)
	}
	return rule
}

// speciesAfter returns the species of whoever does the action that follows one.
func speciesAfter(action *engine.Rule, actor uint8) uint8 {
	if action.Kind == engine.Become || action.Kind == engine.Fuse {
		return action.Into
	}
	return actor
}

func (b *binder) compileAction(r Rule, label engine.Label, actor uint8) engine.Rule {
	kind, values := r.Do.described(), rulekind.Values(r.Values())
	action := kind.Compile(values, actor, func(key *rulekind.Key) rulekind.Value { return b.value(kind, key, values) })
	action.Label = label
	return action
}

func (b *binder) value(kind *rulekind.Kind, key *rulekind.Key, values rulekind.Values) (v rulekind.Value) {
	switch text := values.Text(key); {
	case key.IsNumber():
		v.Formula = b.formula(text)
		if u := usesByType[kind.TypeOf(key)]; u.isFixed && key != rulekind.Region {
			v.Number = v.Formula.Value(b.values)
			if u.domain.whole {
				v.Number = math.Round(v.Number)
			}
		}
	case key.NamesSpecies():
		for _, name := range values[key.Name] {
			v.Species |= 1 << slices.Index(b.species, name)
		}
	case key.Type == rulekind.SubstanceName:
		v.Substance = uint8(slices.Index(b.scenario.SubstanceNames(), text))
	case key.Type == rulekind.Place:
		v.Place = values.Place()
	case key.Type == rulekind.ParameterName:
		p, _ := b.scenario.lookUp(text)
		v.Parameter = slices.Index(b.changeable, text)
		v.Allows = p.domain.allows
	}
	return v
}
