package model

import (
	"fmt"
	"slices"
)

// CheckEffect refuses to vary or set a parameter that plays no part in a scenario, or at any point of a sweep.
// The food of a dish can be set although nothing eats it, as replenishing it is still an event.
func CheckEffect(varied, set []string, points ...Scenario) error {
	for i, symbol := range slices.Concat(varied, set) {
		doing, why := "varying", "under rounds timing"
		if i >= len(varied) {
			doing = "setting"
		}
		switch {
		case slices.ContainsFunc(points, func(s Scenario) bool { return s.Uses(symbol) }):
			continue
		case symbol == "N":
			why = "when the dish has a size of its own"
		case points[0].HasOwnSpecies() && i >= len(varied):
			continue
		case points[0].HasOwnSpecies():
			why = "while no species feeds on food"
		}
		return &ParameterError{symbol, fmt.Sprintf("plays no part %s, so %s it would change nothing", why, doing)}
	}
	return nil
}
