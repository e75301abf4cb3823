package model

import (
	"fmt"
	"slices"
)

// CheckVaried refuses to vary a parameter that plays no part at any point of a sweep.
func CheckVaried(symbol string, points []Scenario) error { return checkUsed(symbol, "varying", points) }

// CheckSet refuses to set a parameter that plays no part in a scenario, or at any point of a sweep.
// The food of a dish can be set although nothing eats it, as replenishing it is still an event.
func CheckSet(symbol string, scenarios ...Scenario) error {
	if symbol != "N" && scenarios[0].HasOwnSpecies() {
		return nil
	}
	return checkUsed(symbol, "setting", scenarios)
}

func checkUsed(symbol, doing string, scenarios []Scenario) error {
	if slices.ContainsFunc(scenarios, func(s Scenario) bool { return s.Uses(symbol) }) {
		return nil
	}
	why := "under rounds timing"
	if symbol == "N" {
		why = "when the dish has a size of its own"
	} else if scenarios[0].HasOwnSpecies() {
		why = "while no species feeds on food"
	}
	return &ParameterError{symbol, fmt.Sprintf("plays no part %s, so %s it would change nothing", why, doing)}
}
