package draft

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"petrilab/sim"
)

// Named gives an edited scenario a name that says how it differs from the one that it was made from, as "Classic (NA=60, TR=2)".
func Named(edited, original sim.Scenario) sim.Scenario {
	stem, changes := sim.SplitName(original.Name())
	for _, p := range edited.Parameters() {
		value, before := edited.Value(p.Symbol), original.Value(p.Symbol)
		if value != before && before != "" && edited.Uses(p.Symbol) {
			changes = slices.DeleteFunc(changes, func(change string) bool { return strings.HasPrefix(change, p.Symbol+"=") })
			changes = append(changes, p.Symbol+"="+value)
		}
	}
	note := func(differs bool, change string) {
		if differs && !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	now, before := edited.Model(), original.Model()
	switchesOnly := !edited.HasOwnSpecies() && !original.HasOwnSpecies()
	sameSpecies := slices.EqualFunc(now.Species, before.Species, func(a, b sim.SpeciesRules) bool {
		if now.Layout != before.Layout { // drawing a species also changes how many start, and where
			return a.Name == b.Name && reflect.DeepEqual(a.Rules, b.Rules)
		}
		return reflect.DeepEqual(a, b)
	})
	note(!switchesOnly && !sameSpecies || !reflect.DeepEqual(now.Dish, before.Dish), "rules edited")
	sameSubstances := slices.EqualFunc(now.Substances, before.Substances, func(a, b sim.SubstanceRules) bool {
		if now.Layout != before.Layout { // and so does painting a level
			a.Start = b.Start
		}
		return a == b
	})
	note(!sameSubstances || now.Step != before.Step, "rules edited")
	note(now.Layout != before.Layout, "dish redrawn")
	note(changes == nil, "edited")
	const mostListed = 5
	if len(changes) > mostListed {
		changes = append(changes[:mostListed-1], "and more")
	}
	return edited.WithName(fmt.Sprintf("%.60s (%s)", stem, strings.Join(changes, ", ")))
}

// Stem returns a name without the changes that [Named] has listed in it.
func Stem(name string) string {
	stem, _ := sim.SplitName(name)
	return stem
}

// WithMoreNotes adds what has been written about a scenario elsewhere to its own notes, as far as they have room.
func WithMoreNotes(s sim.Scenario, more string) sim.Scenario {
	if more = strings.TrimSpace(more); strings.Contains(s.Notes(), more) {
		return s
	}
	annotated, _ := s.WithNotes(fmt.Sprintf("%.*s", sim.MaxNotes, s.Notes()+"\n\n"+more)) // they are not too long
	return annotated
}
