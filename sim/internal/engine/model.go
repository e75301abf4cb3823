package engine

import (
	"math"
	"slices"
)

// Model is all that the engine is told. It has at most 16 species and 256 rules.
type Model struct {
	Geometry
	Capacity    int // of a cell
	MaxBacteria int // a birth past this ends the run
	Duration    float64
	FoodLimit   int64 // in a cell, or UnlimitedFood
	InRounds    bool  // bacteria take turns, and no clock rings
	Clocks      []Clock

	species []species
	rules   []Rule // of every species, so that one byte finds a bacterium's next
}

// Clock is an exponential clock of the dish's own.
type Clock struct {
	Action DishAction
	Every  float64 // its mean time; +Inf for never
}

// Species is one species of a model.
type Species struct {
	Count int   // at the start
	Store int32 // the food in each new bacterium
	Rules []Rule
}

type species struct {
	count              int
	store              int32
	firstRule, endRule int
	// A bacterium has one entry on the chain: the first of its clocks to ring.
	// Its delay has mean every, and it is the first rule whose cutoff is not
	// below a uniform word. guide says where to start looking, by the word's top bits.
	every float64
	guide [1 << guideBits]uint8
}

const guideBits = 8

// AddSpecies gives the model its next species.
func (m *Model) AddSpecies(s Species) {
	added := species{count: s.Count, store: s.Store, firstRule: len(m.rules)}
	m.rules = append(m.rules, s.Rules...)
	added.endRule = len(m.rules)
	added.mergeClocks(m.rulesOf(&added))
	m.species = append(m.species, added)
}

func (m *Model) rulesOf(s *species) []Rule { return m.rules[s.firstRule:s.endRule] }

func (s *species) mergeClocks(rules []Rule) {
	totalRate := 0.0
	for _, r := range rules {
		totalRate += 1 / r.Every
	}
	s.every = 1 / totalRate
	rateSoFar := 0.0
	guided := 0
	for i := range rules {
		r := &rules[i]
		if isNever(r.Every) {
			continue
		}
		rateSoFar += 1 / r.Every
		r.cutoff = math.MaxUint64
		if rateSoFar < totalRate {
			r.cutoff = uint64(rateSoFar / totalRate * (1 << 64))
		}
		for ; guided <= int(r.cutoff>>(64-guideBits)); guided++ {
			s.guide[guided] = uint8(s.firstRule + i)
		}
	}
}

func isNever(meanTime float64) bool { return meanTime > math.MaxFloat64 }

// startingLoad returns how many entries the chain starts with, and their mean delay.
func (m *Model) startingLoad() (entries int, delay float64) {
	entries = max(len(m.Clocks), 1)
	rate := 0.0
	for _, clock := range m.Clocks {
		rate += 1 / clock.Every
	}
	for _, s := range m.species {
		entries += s.count
		rate += float64(s.count) / s.every
	}
	return entries, min(float64(entries)/rate, m.Duration)
}

// speciesWithOtherRules returns those whose rules are not as in another model of the same species.
func (m *Model) speciesWithOtherRules(other *Model) (changed SpeciesSet) {
	for i := range m.species {
		if !slices.Equal(m.rulesOf(&m.species[i]), other.rulesOf(&other.species[i])) {
			changed |= 1 << i
		}
	}
	return changed
}

const bytesPerCell, bytesPerBacterium = 32, 56

// MostBytes estimates the most memory that a run could take.
func (m *Model) MostBytes() int64 {
	cells := int64(m.Cells())
	return bytesPerCell*cells + bytesPerBacterium*min(cells*int64(m.Capacity), int64(m.MaxBacteria))
}
