package sim

import (
	"math"
	"strconv"

	"petrilab/sim/internal/engine"
)

// compile turns a checked scenario into numbers. The engine reads only those.
func compile(s Scenario) engine.Model {
	m := engine.Model{
		Geometry:    s.Geometry().shape,
		Capacity:    int(s.number("Q")),
		MaxBacteria: maxBacteria,
		Duration:    s.Duration(),
		FoodLimit:   engine.UnlimitedFood,
		InRounds:    s.inRounds(),
		Clocks:      []engine.Clock{s.foodClock()},
	}
	if limit := s.number("food_max"); !math.IsInf(limit, 1) {
		m.FoodLimit = int64(limit)
	}
	for _, species := range s.species() {
		m.AddSpecies(s.compileSpecies(species))
	}
	return m
}

func (s Scenario) foodClock() engine.Clock {
	every := s.number("TRP")
	switch s.Value("replenish") {
	case "each-cell":
		// A clock in each of n cells is one clock, n times as fast, and a uniform choice.
		return engine.Clock{Action: engine.RefillRandomCell, Every: every / float64(s.Geometry().Cells())}
	case "one-cell":
		return engine.Clock{Action: engine.RefillRandomCell, Every: every}
	}
	return engine.Clock{Action: engine.RefillEveryCell, Every: every}
}

func (s Scenario) compileSpecies(species SpeciesRules) engine.Species {
	compiled := engine.Species{Count: int(s.resolve(species.Count)), Store: int32(s.resolve(species.Food))}
	names := s.SpeciesNames()
	for _, r := range species.Rules {
		if r.Do == Die && s.inRounds() { // the dish has no clocks then, so each turn may bring food
			compiled.Rules = append(compiled.Rules, engine.Rule{Kind: engine.Replenish, Every: s.number("TRP")})
		}
		compiled.Rules = append(compiled.Rules, r.Do.described().Compile(r.Values(), s.resolve, names))
	}
	return compiled
}

// resolve reads a number of a checked model.
func (s Scenario) resolve(text string) float64 {
	if text == meanTime.infinity {
		return math.Inf(1)
	}
	if IsParameterName(text) {
		return s.number(text)
	}
	number, _ := strconv.ParseFloat(text, 64) // it has been checked
	return number
}
