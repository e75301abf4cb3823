package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/formula"
	"petrilab/sim/internal/spelling"
)

// A survey counts the cells that are not walls by which regions they are in.
type survey struct {
	settings string   // the size, and the values that the regions use
	regions  []string // as written
	parts    []part
}

// A part is the cells that are in just the same regions.
type part struct {
	isIn  []bool // for each region
	cells int64
}

// lastSurvey saves going over a large dish again each time that its form is checked, or for each point of a sweep.
type lastSurvey = atomic.Pointer[survey]

// regionSites lists each place in the model that has a region.
func (s Scenario) regionSites() []formulaSite {
	return slices.DeleteFunc(slices.Clone(s.formulas.sites), func(site formulaSite) bool { return !site.use.isRegion() })
}

func (b *binder) survey() *survey {
	s, g := b.scenario, b.geometry()
	sites := s.regionSites()
	if len(sites) == 0 && !g.HasWalls() {
		return &survey{parts: []part{{cells: int64(g.Cells())}}}
	}
	settings := fmt.Sprint(g.Columns, g.Rows)
	for _, site := range sites {
		for _, name := range s.formulas.parsed[site.text].Names() {
			settings += " " + s.Value(name)
		}
	}
	if last := s.surveyed.Load(); last != nil && last.settings == settings {
		return last
	}
	made := &survey{settings: settings}
	var regions []*engine.Formula
	for _, site := range sites {
		if !slices.Contains(made.regions, site.text) {
			made.regions, regions = append(made.regions, site.text), append(regions, b.formula(site.text))
		}
	}
	made.count(&g, regions)
	s.surveyed.Store(made)
	return made
}

func (s *survey) count(g *engine.Geometry, regions []*engine.Formula) {
	usesPosition := slices.ContainsFunc(regions, (*engine.Formula).UsesPosition)
	var partOf [256]int // from 1, for the last cell that had each letter
	isIn := make([]bool, len(regions))
	for y := range g.Rows {
		for x := range g.Columns {
			letter := g.At(x, y)
			if letter == Wall {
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
func (b *binder) checkRoom() error {
	found := b.survey()
	if found.cellsIn() == 0 {
		return &ModelError{Key: "map", Err: errors.New("every cell of the map is a wall"), isOfLayout: true}
	}
	for _, site := range b.scenario.regionSites() {
		if found.cellsIn(site.text) == 0 {
			g := b.geometry()
			problem := fmt.Sprintf("%s has 0 cells that are not walls; x goes from 0 to %d, and y from 0 to %d", formula.Cite(site.text), g.Columns-1, g.Rows-1)
			if g.Round {
				problem += ", and all that is outside the round dish is wall"
			}
			return site.place.with(site.use.key, &ParameterError{"the region", problem})
		}
	}
	total, err := b.placesTaken()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(b.scenario.species(), SpeciesRules.takesTheRest) {
		total += b.placesLeft()
	}
	return b.checkTotal(total, found.cellsIn())
}

// placesTaken is the most that the species can take at the start, without one that has the rest.
func (b *binder) placesTaken() (int64, error) {
	found := b.survey()
	seats := seating{survey: found, capacity: int64(b.scenario.number("Q")), filled: make([]int64, len(found.parts))}
	var anywhere int64
	for i, species := range b.scenario.species() {
		if species.takesTheRest() {
			continue
		}
		if species.Region == "" {
			anywhere += int64(b.wholeNumber(species.Count))
		} else if err := seats.add(species, b); err != nil {
			return 0, &ModelError{Species: i + 1, name: species.Name, Key: "count", Err: err}
		}
	}
	return seats.total + anywhere, nil
}

// placesLeft is the count of a species that has the rest.
func (b *binder) placesLeft() int64 {
	taken, _ := b.placesTaken() // checkRoom reports any error
	return max(b.survey().cellsIn()*int64(b.scenario.number("Q"))-taken, 0)
}

// startingCount is 0 for a species that fills its region.
func (b *binder) startingCount(species SpeciesRules) int64 {
	if species.takesTheRest() {
		return b.placesLeft()
	}
	return int64(b.wholeNumber(species.Count))
}

// IsLifeless reports whether the dish starts empty and has no rule that adds to it. The scenario must be valid.
func (s Scenario) IsLifeless() bool {
	b := s.binder()
	starts := func(species SpeciesRules) bool { return species.fillsItsRegion() || b.startingCount(species) > 0 }
	adds := func(r Rule) bool {
		return slices.ContainsFunc(r.actions(), func(action Rule) bool { return action.Do == Add })
	}
	return !slices.ContainsFunc(s.species(), starts) && !slices.ContainsFunc(s.dish, adds)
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

func (s *seating) add(species SpeciesRules, b *binder) error {
	var room int64
	for i, p := range s.parts {
		if !s.contains(species.Region, p) || s.filled[i] == s.capacity {
			continue
		}
		room += p.cells * (s.capacity - s.filled[i])
		if species.fillsItsRegion() {
			s.filled[i]++
			s.total += p.cells
		}
	}
	if species.fillsItsRegion() {
		return nil
	}
	for _, earlier := range s.scattered {
		room -= min(earlier.count, s.cellsIn(species.Region, earlier.region)*s.capacity)
	}
	count, cells := int64(b.wholeNumber(species.Count)), s.cellsIn(species.Region)
	if room = max(room, 0); count > room {
		problem := fmt.Sprintf("is %s, but its region holds only %s, in %s cells with Q = %d",
			spelling.Grouped(count), spelling.Grouped(cells*s.capacity), spelling.Grouped(cells), s.capacity)
		if taken := cells*s.capacity - room; taken > 0 {
			problem += fmt.Sprintf(", and the species before it may take %s of those places", spelling.Grouped(taken))
		}
		return &ParameterError{"the count", problem}
	}
	s.scattered = append(s.scattered, scattering{species.Region, count})
	s.total += count
	return nil
}

func (b *binder) checkTotal(total, cells int64) error {
	s := b.scenario
	symbol, places := "NA + NB + NC", cells*int64(s.number("Q"))
	if s.own != nil {
		symbol = "the number of starting bacteria"
	}
	advice := "lower the counts or raise Q"
	if s.countsFollowTheDish() { // so a larger dish would not help
		advice = "lower one of the counts, or write “the rest” in place of one"
	}
	switch {
	case total > maxBacteria:
		return &ParameterError{symbol, fmt.Sprintf("is %s, and the limit is %s bacteria", spelling.Grouped(total), spelling.Grouped(maxBacteria))}
	case total <= places:
		return nil
	case s.layout != Layout{} || len(s.regionSites()) > 0:
		return b.placeOfCrowding().with("count", &ParameterError{symbol, fmt.Sprintf(
			"is %s, but the dish holds only %s, in %s cells that are not walls; %s",
			spelling.Grouped(total), spelling.Grouped(places), spelling.Grouped(cells), advice)})
	}
	if needed := math.Ceil(math.Sqrt(float64(total) / s.number("Q"))); needed <= maxSide && !s.countsFollowTheDish() {
		advice += fmt.Sprintf(", or raise N to %v", needed)
	}
	return &ParameterError{symbol, fmt.Sprintf("is %s, but the dish holds only N²·Q = %s; %s", spelling.Grouped(total), spelling.Grouped(places), advice)}
}

// placeOfCrowding is the species with the largest count, or else the dish.
func (b *binder) placeOfCrowding() ModelError {
	place, largest := ModelError{isOfLayout: true}, int64(0)
	for i, species := range b.scenario.species() {
		if count := b.startingCount(species); b.scenario.own != nil && count > largest {
			place, largest = ModelError{Species: i + 1, name: species.Name}, count
		}
	}
	return place
}

func (s Scenario) countsFollowTheDish() bool {
	return slices.ContainsFunc(s.species(), func(species SpeciesRules) bool {
		f := s.formulas.parsed[species.Count]
		return f != nil && (slices.Contains(f.Names(), "N") || slices.Contains(f.Names(), "Q"))
	})
}
