package sim

import (
	"slices"

	"petrilab/sim/internal/engine"
)

// A Correction is a way in which the engine no longer does what release 0.2 did, because
// that was wrong. It is worded as a clause. The old behaviour is gone: a correction only
// explains why a stored run does not replay, or a stored experiment does not resume.
type Correction string

// The corrections.
const (
	WallsHold        Correction = "nothing crosses a wall, or slips between two that touch"
	NeighboursOnce   Correction = "each neighbour counts once, and nobody is their own neighbour"
	TheRestComesLast Correction = "“the rest” takes exactly the places that the others leave"
	NoChanceAboveOne Correction = "a chance above 1 is an error, and does not count as 1"
	QuickFreeCells   Correction = "a cell with room is picked in a quicker way when the dish is nearly full"
)

// Corrections lists those that can change what the scenario's runs mean, as far as the model alone tells.
func (s Scenario) Corrections() (all []Correction) {
	b := s.binder()
	if b.crossedWalls() {
		all = append(all, WallsHold)
	}
	if g := b.geometry(); g.IsNarrow() && b.usesAny(engine.OpFour, engine.OpEight) {
		all = append(all, NeighboursOnce)
	}
	if b.misplacedTheRest() {
		all = append(all, TheRestComesLast)
	}
	return all
}

func (b *binder) crossedWalls() bool {
	g := b.geometry()
	if !g.HasWalls() {
		return false
	}
	jumps := func(r Rule) bool { return r.Where == Box && b.wholeNumber(r.Reach) > 1 }
	goesDiagonally := func(r Rule) bool { return r.Where == Eight || r.Where == Box && b.wholeNumber(r.Reach) == 1 }
	return b.scenario.hasAction(jumps) || (b.scenario.hasAction(goesDiagonally) || b.usesAny(engine.OpEight)) && g.HasDiagonalGap()
}

// misplacedTheRest reports whether "the rest" is listed before a species that it would crowd,
// or has a count that depends on where another species happens to land.
func (b *binder) misplacedTheRest() bool {
	species := b.scenario.species()
	rest := slices.IndexFunc(species, SpeciesRules.takesTheRest)
	if rest < 0 {
		return false
	}
	canCrowd := b.scenario.number("Q") > 1 && b.survey().cellsIn() > 1
	for i, each := range species {
		if each.takesTheRest() || each.fillsItsRegion() || b.wholeNumber(each.Count) == 0 {
			continue
		}
		fillsAround := func(later SpeciesRules) bool {
			return later.fillsItsRegion() && b.survey().cellsIn(each.Region, later.Region) > 0
		}
		if each.Region == "" && i > rest && canCrowd || each.Region != "" && slices.ContainsFunc(species[i:], fillsAround) {
			return true
		}
	}
	return false
}

// searchesWidely reports whether any rule looks for room in more than the cells next to it.
func (s Scenario) searchesWidely() bool {
	return s.hasAction(func(r Rule) bool { return r.Do == Add || r.Free && (r.Where == Anywhere || r.Where == Box) })
}

func (s Scenario) hasAction(matches func(Rule) bool) bool {
	has := func(r Rule) bool { return slices.ContainsFunc(r.actions(), matches) }
	return slices.ContainsFunc(s.dish, has) ||
		slices.ContainsFunc(s.species(), func(species SpeciesRules) bool { return slices.ContainsFunc(species.Rules, has) })
}

// usesAny reports whether any formula of the scenario has one of some operations.
func (b *binder) usesAny(ops ...engine.Op) bool {
	var uses func(f *engine.Formula) bool
	uses = func(f *engine.Formula) bool {
		return f != nil && (slices.Contains(ops, f.Op) || uses(f.A) || uses(f.B) || uses(f.C))
	}
	return slices.ContainsFunc(b.scenario.formulas.sites, func(site formulaSite) bool { return uses(b.formula(site.text)) })
}

// ExplainCorrections words some corrections as a sentence with no full stop.
func ExplainCorrections(corrections []Correction) string {
	text := "Petrilab has been corrected since it was saved: now "
	for i, correction := range corrections {
		if i > 0 {
			text += "; and "
		}
		text += string(correction)
	}
	return text
}
