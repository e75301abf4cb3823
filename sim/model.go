package sim

import (
	"math"
	"slices"
)

// A model is a scenario compiled to a table of species and rules. The engine
// reads only this, and knows no species by name.
type model struct {
	side, capacity int
	duration       float64
	foodLimit      int64
	inRounds       bool
	refillOneCell  bool    // the dish's clock refills one random cell, not all
	refillEvery    float64 // the mean time of the dish's clock
	species        []species
}

type species struct {
	name, colour string
	count        int
	store        int32
	rules        []rule
	// A bacterium has one entry on the chain: the first of its clocks to ring.
	// Its delay has mean every, and it is rule i with the chance that a uniform
	// word lies between cutoffs i-1 and i.
	every   float64
	cutoffs []uint64
}

type rule struct {
	kind    EventKind
	every   float64    // mean time; +Inf for never
	reach   int        // move
	partner bool       // reproduce
	targets speciesSet // the mates of fuse, the prey of feed
	into    uint8      // fuse
}

func compile(s Scenario) model {
	m := model{
		side:        int(s.number("N")),
		capacity:    int(s.number("Q")),
		duration:    s.Duration(),
		foodLimit:   unlimitedFood,
		inRounds:    s.inRounds(),
		refillEvery: s.number("TRP"),
		species:     classicSpecies(s),
	}
	if limit := s.number("food_max"); !math.IsInf(limit, 1) {
		m.foodLimit = int64(limit)
	}
	switch s.Value("replenish") {
	case "each-cell":
		// N² equal clocks are one clock, N² times as fast, and a uniform choice.
		m.refillOneCell, m.refillEvery = true, m.refillEvery/float64(m.side*m.side)
	case "one-cell":
		m.refillOneCell = true
	}
	for i := range m.species {
		m.species[i].mergeClocks()
	}
	return m
}

// classicSpecies lists each species' rules in the order that a round tries them.
func classicSpecies(s Scenario) []species {
	const a, b, c, bc = 0, 1, 2, 3
	build := func(name, colour string, count float64, mates, prey speciesSet) species {
		rules := []rule{
			{kind: Move, every: s.number("TD"), reach: int(s.number("K"))},
			{kind: Reproduce, every: s.number("TR"), partner: s.Value("reproduction") == "paired"},
		}
		if mates != 0 {
			rules = append(rules, rule{kind: Fuse, every: s.number("TF"), targets: mates, into: bc})
		}
		rules = append(rules, rule{kind: Feed, every: s.number("TA"), targets: prey})
		if s.inRounds() {
			rules = append(rules, rule{kind: Replenish, every: s.number("TRP")})
		}
		rules = append(rules, rule{kind: Die, every: s.number("TM")})
		return species{name: name, colour: colour, count: int(count), store: int32(s.number("F")), rules: rules}
	}
	return []species{
		a:  build("A", "#d55e00", s.number("NA"), 0, 1<<b|1<<c),
		b:  build("B", "#0072b2", s.number("NB"), 1<<c, 0),
		c:  build("C", "#009e73", s.number("NC"), 1<<b, 0),
		bc: build("BC", "#cc79a7", 0, 0, 0),
	}
}

func (s *species) mergeClocks() {
	total := 0.0
	for _, r := range s.rules {
		total += 1 / r.every
	}
	s.every = 1 / total
	sum := 0.0
	for _, r := range s.rules {
		sum += 1 / r.every
		if sum >= total {
			break
		}
		s.cutoffs = append(s.cutoffs, uint64(sum/total*(1<<64)))
	}
}

// startingLoad returns how many entries the chain starts with, and their mean delay.
func (m *model) startingLoad() (entries int, delay float64) {
	entries, rate := 1, 1/m.refillEvery
	for _, s := range m.species {
		entries += s.count
		rate += float64(s.count) / s.every
	}
	return entries, min(float64(entries)/rate, m.duration)
}

// index returns a species' place in the table, or -1.
func (m *model) index(name string) int {
	return slices.IndexFunc(m.species, func(s species) bool { return s.name == name })
}
