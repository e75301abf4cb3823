package dish

import (
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/model"
	"petrilab/sim/record"
	"petrilab/sim/rulekind"
)

// Corrections lists those that can change what the scenario's runs mean, as far as the model alone tells.
func (p *Program) Corrections() (all []record.Correction) {
	if p.crossedWalls() {
		all = append(all, record.WallsHold)
	}
	if p.Geometry().IsNarrow() && p.Uses(engine.OpFour, engine.OpEight) {
		all = append(all, record.NeighboursOnce)
	}
	if p.misplacedTheRest() {
		all = append(all, record.TheRestComesLast)
	}
	return all
}

func (p *Program) crossedWalls() bool {
	g := p.Geometry()
	if !g.HasWalls() {
		return false
	}
	jumps := func(r rulekind.Rule) bool { return r.Where == rulekind.Box && p.WholeNumber(r.Reach) > 1 }
	goesDiagonally := func(r rulekind.Rule) bool {
		return r.Where == rulekind.Eight || r.Where == rulekind.Box && p.WholeNumber(r.Reach) == 1
	}
	return p.scenario.HasAction(jumps) || (p.scenario.HasAction(goesDiagonally) || p.Uses(engine.OpEight)) && g.HasDiagonalGap()
}

// misplacedTheRest reports whether "the rest" is listed before a species that it would crowd,
// or has a count that depends on where another species happens to land.
func (p *Program) misplacedTheRest() bool {
	species := p.scenario.Species()
	rest := slices.IndexFunc(species, model.SpeciesRules.TakesTheRest)
	if rest < 0 {
		return false
	}
	canCrowd := p.scenario.Number("Q") > 1 && p.survey.cellsIn() > 1
	for i, each := range species {
		if each.TakesTheRest() || each.FillsItsRegion() || p.WholeNumber(each.Count) == 0 {
			continue
		}
		fillsAround := func(later model.SpeciesRules) bool {
			return later.FillsItsRegion() && p.survey.cellsIn(each.Region, later.Region) > 0
		}
		if each.Region == "" && i > rest && canCrowd || each.Region != "" && slices.ContainsFunc(species[i:], fillsAround) {
			return true
		}
	}
	return false
}

// LikelyCauses lists why a stored run of the scenario may not replay.
func (p *Program) LikelyCauses() []record.Correction {
	searchesWidely := func(r rulekind.Rule) bool { // for room, in more than the cells next to it
		return r.Do == rulekind.Add || r.Free && (r.Where == rulekind.Anywhere || r.Where == rulekind.Box)
	}
	if all := p.Corrections(); all != nil || !p.scenario.HasAction(searchesWidely) {
		return all
	}
	return []record.Correction{record.QuickFreeCells}
}
