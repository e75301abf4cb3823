package sim

import (
	"math"
	"slices"
	"strconv"
)

// A model is a scenario compiled to numbers. The engine
// reads only this, and knows no species by name.
type model struct {
	side, capacity int
	duration       float64
	foodLimit      int64
	inRounds       bool
	refillOneCell  bool    // the dish's clock refills one random cell, not all
	refillEvery    float64 // the mean time of the dish's clock
	species        []species
	rules          []rule // of every species, so that one byte finds a bacterium's next
}

type species struct {
	name, colour       string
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

type rule struct {
	kind    EventKind
	where   Where
	every   float64 // mean time; +Inf for never
	reach   int
	swap    bool
	partner bool
	targets speciesSet // the mates of fuse, the prey of feed and kill
	into    uint8
	cutoff  uint64
}

func compile(s Scenario) model {
	m := model{
		side:        int(s.number("N")),
		capacity:    int(s.number("Q")),
		duration:    s.Duration(),
		foodLimit:   unlimitedFood,
		inRounds:    s.inRounds(),
		refillEvery: s.number("TRP"),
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
	for _, table := range s.species() {
		m.add(s, table)
	}
	return m
}

func (m *model) add(s Scenario, table SpeciesRules) {
	names := s.SpeciesNames()
	compiled := species{name: table.Name, colour: table.Colour, count: int(s.resolve(table.Count)), store: int32(s.resolve(table.Food)), firstRule: len(m.rules)}
	for _, r := range table.Rules {
		if r.Do == Die && s.inRounds() {
			m.rules = append(m.rules, rule{kind: Replenish, every: s.number("TRP")})
		}
		c := rule{
			kind: r.Do, where: r.Where, every: s.resolve(r.Every), reach: int(s.resolve(r.Reach)),
			swap: r.Swap, partner: r.Partner, into: uint8(max(slices.Index(names, r.Into), 0)),
		}
		for i, name := range names {
			if name == r.With || slices.Contains(r.Prey, name) {
				c.targets |= 1 << i
			}
		}
		m.rules = append(m.rules, c)
	}
	compiled.endRule = len(m.rules)
	compiled.mergeClocks(m.rulesOf(&compiled))
	m.species = append(m.species, compiled)
}

func (m *model) rulesOf(s *species) []rule { return m.rules[s.firstRule:s.endRule] }

// resolve reads a number of a checked model.
func (s Scenario) resolve(text string) float64 {
	if text == meanTime.infinity {
		return math.Inf(1)
	}
	if IsParameterName(text) {
		return s.number(text)
	}
	number, _ := strconv.ParseFloat(text, 64) // one that does not apply is empty, and so 0
	return number
}

func (s *species) mergeClocks(rules []rule) {
	total := 0.0
	for _, r := range rules {
		total += 1 / r.every
	}
	s.every = 1 / total
	sum, guided := 0.0, 0
	for i := range rules {
		r := &rules[i]
		if isNever(r.every) {
			continue
		}
		if sum, r.cutoff = sum+1/r.every, math.MaxUint64; sum < total {
			r.cutoff = uint64(sum / total * (1 << 64))
		}
		for ; guided <= int(r.cutoff>>(64-guideBits)); guided++ {
			s.guide[guided] = uint8(s.firstRule + i)
		}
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
