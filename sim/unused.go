package sim

import (
	"fmt"
	"slices"
)

// CheckUsed refuses a parameter that plays no part in any of some scenarios, which are the points of one sweep, or just one.
// doing is what was asked for, such as "setting".
func CheckUsed(symbol, doing string, scenarios ...Scenario) error {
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
