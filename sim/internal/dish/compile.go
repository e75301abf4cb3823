package dish

import (
	"math"
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

// build turns the program into numbers. The engine reads only those.
func (p *Program) build() engine.Model {
	s := p.scenario
	m := engine.Model{
		Capacity:    int(s.Number("Q")),
		MaxBacteria: model.MaxBacteria,
		Duration:    s.Duration(),
		FoodLimit:   engine.UnlimitedFood,
		InRounds:    s.InRounds(),
		Parameters:  p.Values,
	}
	m.SetGeometry(p.Geometry())
	p.compileSubstances(&m)
	if limit := s.Number("food_max"); !math.IsInf(limit, 1) {
		m.FoodLimit = int64(limit)
	}
	for i, species := range s.Species() {
		m.AddSpecies(p.compileSpecies(species, uint8(i), m.InRounds))
	}
	m.AddDishRule(p.foodRule(m.OpenCells()))
	for i, r := range s.DishRules() {
		m.AddDishRule(p.compileRule(r, engine.Label{Rule: uint8(i + 1)}))
	}
	return m
}

func (p *Program) foodRule(openCells int) engine.Rule {
	rule := engine.Rule{Kind: engine.Replenish, MeanTime: p.Formula("TRP")}
	switch p.scenario.Value("replenish") {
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

func (p *Program) compileSpecies(species model.SpeciesRules, index uint8, inRounds bool) engine.Species {
	compiled := engine.Species{
		Count: int(p.startingCount(species)),
		Store: int32(p.WholeNumber(species.Food)),
		Rules: make([]engine.Rule, 0, len(species.Rules)),

		TakesTheRest: species.TakesTheRest(),
	}
	if species.Region != "" {
		compiled.Region, compiled.Fills = p.Formula(species.Region), species.FillsItsRegion()
	}
	for i, r := range species.Rules {
		if r.Do == rulekind.Die && inRounds { // the dish has no clocks then, so each turn may bring food
			compiled.Rules = append(compiled.Rules, engine.Rule{Kind: engine.Replenish, MeanTime: p.Formula("TRP")})
		}
		compiled.Rules = append(compiled.Rules, p.compileRule(r, engine.Label{Species: index + 1, Rule: uint8(i + 1)}))
	}
	return compiled
}

func (p *Program) compileRule(r rulekind.Rule, label engine.Label) engine.Rule {
	rule := p.compileAction(r, label, label.Species-1)
	actor := speciesAfter(&rule, label.Species-1)
	for _, step := range r.Then {
		label.Step++
		action := p.compileAction(step, label, actor)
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

func (p *Program) compileAction(r rulekind.Rule, label engine.Label, actor uint8) engine.Rule {
	action := r.Do.Kind().Compile(&r, actor, func(key *rulekind.Key) rulekind.Value { return p.value(r, key) })
	action.Label = label
	return action
}

func (p *Program) value(r rulekind.Rule, key *rulekind.Key) (v rulekind.Value) {
	switch text := r.Text(key); {
	case key.Type == rulekind.Headcount || key.Type == rulekind.Amount:
		v.Number = p.WholeNumber(text)
	case key.Type == rulekind.Moment || key.Type == rulekind.Interval:
		v.Number = p.Number(text)
	case key.IsNumber():
		v.Formula = p.Formula(text)
	case key.NamesSpecies():
		for _, name := range r.Texts(key) {
			v.Species |= 1 << slices.Index(p.scenario.SpeciesNames(), name)
		}
	case key.Type == rulekind.SubstanceName:
		v.Substance = uint8(slices.Index(p.scenario.SubstanceNames(), text))
	case key.Type == rulekind.Place:
		v.Place = engine.Place(r.Where)
	case key.Type == rulekind.ParameterName:
		v.Parameter = slices.Index(p.Changeable, text)
		v.Allows = p.scenario.DomainOf(r, rulekind.NewValue).Allows
	}
	return v
}
