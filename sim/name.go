package sim

import (
	"regexp"
	"slices"
	"strings"
)

var listedChanges = regexp.MustCompile(`^(.+) \(((?:(?:\S+=\S+|rules edited|dish redrawn|edited|and more)(?:, )?)+)\)$`)

// SplitName parts a name such as "Classic (NA=60, TR=2)" into its stem and the changes that it lists.
func SplitName(name string) (stem string, changes []string) {
	parts := listedChanges.FindStringSubmatch(name)
	if parts == nil {
		return name, nil
	}
	return parts[1], strings.Split(parts[2], ", ")
}

// NameWithout returns the scenario's name, less any value that it states for some parameters.
func (s Scenario) NameWithout(symbols ...string) string {
	stem, changes := SplitName(s.Name())
	changes = slices.DeleteFunc(changes, func(change string) bool {
		symbol, _, _ := strings.Cut(change, "=")
		return slices.Contains(symbols, symbol)
	})
	if len(changes) == 0 {
		return stem
	}
	return stem + " (" + strings.Join(changes, ", ") + ")"
}
