package dish

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"petrilab/gridops/util/lists"
	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/formula"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

// A survey counts the cells that are not walls by which regions they are in.
type survey struct {
	regions []string // as written
	parts   []part
}

// A part is the cells that are in just the same regions.
type part struct {
	isIn  []bool // for each region
	cells int64
}

func (p *Program) surveyCells(ctx context.Context) error {
	g := p.Geometry()
	regions := lists.Unique(lists.Map(p.scenario.Regions(), func(site model.Site) string { return site.Text }))
	p.survey = &survey{regions: regions}
	if regions == nil && !g.HasWalls() {
		p.survey.parts = []part{{cells: int64(g.Cells())}}
		return nil
	}
	return p.survey.count(ctx, g, lists.Map(regions, p.Formula))
}

func (s *survey) count(ctx context.Context, g *engine.Geometry, regions []*engine.Formula) error {
	usesPosition := slices.ContainsFunc(regions, func(f *engine.Formula) bool { return f.Uses(engine.OpX, engine.OpY) })
	var partOf [256]int // from 1, for the last cell that had each letter
	isIn := make([]bool, len(regions))
	for y := range g.Rows {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for x := range g.Columns {
			letter := g.At(x, y)
			if letter == model.Wall {
				continue
			}
			if usesPosition || partOf[letter] == 0 {
				for i, region := range regions {
					isIn[i] = g.Holds(region, x, y)
				}
				partOf[letter] = s.partWith(isIn, partOf[letter])
			}
			s.parts[partOf[letter]-1].cells++
		}
	}
	return nil
}

// partWith returns the number of a part, from 1, and adds it if it is new.
func (s *survey) partWith(isIn []bool, likely int) int {
	if likely > 0 && slices.Equal(s.parts[likely-1].isIn, isIn) {
		return likely
	}
	if i := slices.IndexFunc(s.parts, func(p part) bool { return slices.Equal(p.isIn, isIn) }); i >= 0 {
		return i + 1
	}
	s.parts = append(s.parts, part{isIn: slices.Clone(isIn)})
	return len(s.parts)
}

// contains takes an empty region for the whole dish.
func (s *survey) contains(region string, p part) bool {
	return region == "" || p.isIn[slices.Index(s.regions, region)]
}

// cellsIn counts those that are in all of some regions.
func (s *survey) cellsIn(regions ...string) (cells int64) {
	for _, p := range s.parts {
		if !slices.ContainsFunc(regions, func(region string) bool { return !s.contains(region, p) }) {
			cells += p.cells
		}
	}
	return cells
}

// checkRoom sees that every region has cells, and that the starting bacteria fit whatever the seed.
func (p *Program) checkRoom() error {
	found := p.survey
	if found.cellsIn() == 0 {
		return &model.Error{Key: "map", Err: errors.New("every cell of the map is a wall"), IsOfLayout: true}
	}
	for _, site := range p.scenario.Regions() {
		if found.cellsIn(site.Text) == 0 {
			g := p.Geometry()
			problem := fmt.Sprintf("%s has 0 cells that are not walls; x goes from 0 to %d, and y from 0 to %d", formula.Cite(site.Text), g.Columns-1, g.Rows-1)
			if g.Round {
				problem += ", and all that is outside the round dish is wall"
			}
			return site.Place.With(site.Place.Key, &model.ParameterError{Symbol: "the region", Problem: problem})
		}
	}
	total, err := p.placesTaken()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(p.scenario.Species(), model.SpeciesRules.TakesTheRest) {
		total = max(total, found.cellsIn()*int64(p.scenario.Number("Q")))
	}
	return p.checkTotal(total, found.cellsIn())
}

// placesTaken is the most that the species can take at the start, without one that has the rest.
func (p *Program) placesTaken() (int64, error) {
	found := p.survey
	seats := seating{survey: found, capacity: int64(p.scenario.Number("Q")), filled: make([]int64, len(found.parts))}
	var anywhere int64
	for i, species := range p.scenario.Species() {
		if species.TakesTheRest() {
			continue
		}
		if species.Region == "" {
			anywhere += int64(p.WholeNumber(species.Count))
		} else if err := seats.add(species, p); err != nil {
			return 0, &model.Error{Species: i + 1, Name: species.Name, Key: "count", Err: err}
		}
	}
	return seats.total + anywhere, nil
}

// startingCount is 0 for a species that fills its region.
func (p *Program) startingCount(species model.SpeciesRules) int64 {
	if species.TakesTheRest() {
		taken, _ := p.placesTaken() // checkRoom reports any error
		return max(p.survey.cellsIn()*int64(p.scenario.Number("Q"))-taken, 0)
	}
	return int64(p.WholeNumber(species.Count))
}

// IsLifeless reports whether the dish starts empty and has no rule that adds to it.
func (p *Program) IsLifeless() bool {
	s := p.scenario
	starts := func(species model.SpeciesRules) bool { return species.FillsItsRegion() || p.startingCount(species) > 0 }
	adds := func(r rulekind.Rule) bool { return r.Do == rulekind.Add }
	return !slices.ContainsFunc(s.Species(), starts) && !s.HasAction(adds)
}

// seating follows the placing of the species that have regions, at its most crowded.
type seating struct {
	*survey
	capacity  int64
	filled    []int64 // how many each cell of each part has for certain
	scattered []scattering
	total     int64
}

type scattering struct {
	region string
	count  int64
}

func (s *seating) add(species model.SpeciesRules, p *Program) error {
	var room int64
	for i, p := range s.parts {
		if !s.contains(species.Region, p) || s.filled[i] == s.capacity {
			continue
		}
		room += p.cells * (s.capacity - s.filled[i])
		if species.FillsItsRegion() {
			s.filled[i]++
			s.total += p.cells
		}
	}
	if species.FillsItsRegion() {
		return nil
	}
	for _, earlier := range s.scattered {
		room -= min(earlier.count, s.cellsIn(species.Region, earlier.region)*s.capacity)
	}
	count, cells := int64(p.WholeNumber(species.Count)), s.cellsIn(species.Region)
	if room = max(room, 0); count > room {
		problem := fmt.Sprintf("is %s, but its region holds only %s, in %s cells with Q = %d",
			spelling.Grouped(count), spelling.Grouped(cells*s.capacity), spelling.Grouped(cells), s.capacity)
		if taken := cells*s.capacity - room; taken > 0 {
			problem += fmt.Sprintf(", and the species before it may take %s of those places", spelling.Grouped(taken))
		}
		return &model.ParameterError{Symbol: "the count", Problem: problem}
	}
	s.scattered = append(s.scattered, scattering{species.Region, count})
	s.total += count
	return nil
}

func (p *Program) checkTotal(total, cells int64) error {
	s := p.scenario
	symbol, places := "NA + NB + NC", cells*int64(s.Number("Q"))
	if s.HasOwnSpecies() {
		symbol = "the number of starting " + s.Individuals()
	}
	advice := "lower the counts or raise Q"
	if s.CountsFollowTheDish() { // so a larger dish would not help
		advice = "lower one of the counts, or write “the rest” in place of one"
	}
	switch {
	case total > model.MaxBacteria:
		problem := fmt.Sprintf("is %s, and the limit is %s %s", spelling.Grouped(total), spelling.Grouped(model.MaxBacteria), s.Individuals())
		return &model.ParameterError{Symbol: symbol, Problem: problem}
	case total <= places:
		return nil
	case s.Layout() != model.Layout{} || len(s.Regions()) > 0:
		return p.placeOfCrowding().With("count", &model.ParameterError{Symbol: symbol, Problem: fmt.Sprintf(
			"is %s, but the dish holds only %s, in %s cells that are not walls; %s",
			spelling.Grouped(total), spelling.Grouped(places), spelling.Grouped(cells), advice)})
	}
	if needed := math.Ceil(math.Sqrt(float64(total) / s.Number("Q"))); needed <= model.MaxSide && !s.CountsFollowTheDish() {
		advice += fmt.Sprintf(", or raise N to %v", needed)
	}
	return &model.ParameterError{Symbol: symbol, Problem: fmt.Sprintf("is %s, but the dish holds only N²·Q = %s; %s", spelling.Grouped(total), spelling.Grouped(places), advice)}
}

// placeOfCrowding is the species with the largest count, or else the dish.
func (p *Program) placeOfCrowding() model.Error {
	place, largest := model.Error{IsOfLayout: true}, int64(0)
	for i, species := range p.scenario.Species() {
		if count := p.startingCount(species); p.scenario.HasOwnSpecies() && count > largest {
			place, largest = model.Error{Species: i + 1, Name: species.Name}, count
		}
	}
	return place
}
