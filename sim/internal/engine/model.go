package engine

import (
	"math"
	"slices"
)

// Model is all that the engine is told. It has at most 16 species, each of 16 rules, and 64 rules of the dish.
type Model struct {
	Geometry
	Capacity    int // of a cell
	MaxBacteria int // a birth past this ends the run
	Duration    float64
	FoodLimit   int64      // in a cell, or UnlimitedFood
	InRounds    bool       // bacteria take turns, and no clock rings
	Parameters  []float64  // those that can change during a run; they come before any rule is added
	Derived     []*Formula // what a record follows beside the counts; they need no actor

	open         []uint32     // the cells that are not walls, or nil for all
	barred       []directions // of each cell, or nil if nothing is ever in the way
	medium       *medium      // or nil, if there are no substances
	placingOrder []uint8
	species      []species
	rules        []Rule // of every species, so that one byte finds a bacterium's next
	dishRules    []Rule
	conditional  []int // the indices of the dish's rules that have a When
	signals      []signal

	traits     []Trait
	mutates    bool // a child's traits can differ from its parent's
	firstTimer int  // in a bacterium's row
	columns    int  // of a row

	// These say what its formulas need to be kept.
	keepsMoments, asksOther, asksOffset, hasVaryingRates bool
}

// Species is one species of a model.
type Species struct {
	Count int   // at the start
	Store int32 // the food in each new bacterium
	Rules []Rule
	// Region has the cells in which it starts, or is nil for all. If it Fills that, it has one in each, and no Count.
	Region *Formula
	Fills  bool
	// TakesTheRest means that it starts in every place that the others leave. Its Count is then an estimate.
	TakesTheRest bool
	Starts       []*Formula // of each trait, for one that has no parent
}

type species struct {
	count              int
	store              int32
	fills              bool
	takesTheRest       bool
	region             []uint32 // or nil
	starts             []*Formula
	firstRule, endRule int
	timers             []uint8 // the rules that have them, among the model's
	clocks             clocks
	// A bacterium has one entry on the chain: the first of its clocks to ring.
	// Its delay has mean every, and it is the first rule whose cutoff is not
	// below a uniform word. guide usually has that rule, by the word's top bits.
	every   float64
	cutoffs [maxRules]uint64
	guide   [1 << guideBits]uint8
}

// clocks is what a species' members wait for.
type clocks uint8

const (
	onlyRates clocks = iota
	noClocks
	someTimers
)

const (
	maxSpecies = 16
	maxRules   = 16 // of one species
	guideBits  = 8
	// unsure is in a guide where a cutoff falls among the words with those top bits.
	// It may also be the model's last rule, which the cutoffs then find.
	unsure = math.MaxUint8
)

func (s *species) pickRule(word uint64) uint8 {
	rule := s.guide[word>>(64-guideBits)]
	if rule == unsure {
		rule = 0
		for word > s.cutoffs[rule%maxRules] {
			rule++
		}
		rule += uint8(s.firstRule)
	}
	return rule
}

// AddSpecies gives the model its next species.
func (m *Model) AddSpecies(s Species) {
	added := species{count: s.Count, store: s.Store, takesTheRest: s.TakesTheRest, starts: s.Starts, firstRule: len(m.rules)}
	if s.Region != nil {
		added.region, added.fills = m.cellsOf(s.Region), s.Fills
	}
	if added.fills {
		added.count = len(added.region) // at most
	}
	m.rules = append(m.rules, s.Rules...)
	added.endRule = len(m.rules)
	rules := m.rulesOf(&added)
	for i := range rules {
		m.takeRule(&added, uint8(added.firstRule+i))
	}
	added.mergeClocks(rules)
	m.species = append(m.species, added)
	m.columns = max(m.columns, m.firstTimer+len(added.timers))
	m.orderPlacing(uint8(len(m.species) - 1))
	m.findTakers()
}

// takeRule readies one of the model's rules, for the species that is being added.
func (m *Model) takeRule(s *species, index uint8) {
	r, species := &m.rules[index], uint8(len(m.species))
	m.startClock(r)
	if r.After != nil {
		r.timer = uint8(len(s.timers))
		s.timers = append(s.timers, index)
	}
	if r.IsOnSignal {
		m.addToTurn(species, int(index))
	}
	r.classify(species, m)
}

func (m *Model) startClock(r *Rule) {
	r.every = math.Inf(1)
	r.varies = r.Rate.Varies()
	r.drawsDelays = r.After.Uses(RandomOps...) || r.Repeat.Uses(RandomOps...)
	r.setClock(m.Parameters)
	m.hasVaryingRates = m.hasVaryingRates || r.varies
}

// AddDishRule gives the dish its next rule. Those that are due at one instant act in this order.
func (m *Model) AddDishRule(r Rule) {
	m.startClock(&r)
	m.listRegion(&r)
	for i := range r.Then {
		m.listRegion(&r.Then[i])
	}
	if r.When != nil {
		m.conditional = append(m.conditional, len(m.dishRules))
	}
	m.dishRules = append(m.dishRules, r)
}

func (m *Model) listRegion(r *Rule) {
	if r.Kind == Add && r.Region != nil || r.Kind == Supply {
		r.regionCells = m.cellsOf(r.Region)
	}
}

// copyOver returns a model that shares nothing that a run changes. It reuses a spare one's memory.
func (m Model) copyOver(spare *Model) Model {
	m.Parameters = append(spare.Parameters[:0], m.Parameters...)
	m.species = append(spare.species[:0], m.species...)
	m.rules = copyRules(spare.rules, m.rules)
	m.dishRules = copyRules(spare.dishRules, m.dishRules)
	return m
}

func copyRules(spare, rules []Rule) []Rule {
	rules = append(spare[:0], rules...)
	for i := range rules {
		rules[i].Then = slices.Clone(rules[i].Then)
	}
	return rules
}

func (m *Model) rulesOf(s *species) []Rule { return m.rules[s.firstRule:s.endRule] }

func (s *species) mergeClocks(rules []Rule) {
	totalRate := 0.0
	for i := range rules {
		totalRate += 1 / rules[i].every
	}
	s.every = 1 / totalRate
	switch {
	case s.timers != nil:
		s.clocks = someTimers
	case isNever(s.every):
		s.clocks = noClocks
	default:
		s.clocks = onlyRates
	}
	rateSoFar := 0.0
	guided := 0
	for i := range rules {
		r := &rules[i]
		s.cutoffs[i] = 0
		if isNever(r.every) {
			continue
		}
		rateSoFar += 1 / r.every
		s.cutoffs[i] = math.MaxUint64
		if rateSoFar < totalRate {
			s.cutoffs[i] = uint64(rateSoFar / totalRate * (1 << 64))
		}
		for ; guided <= int(s.cutoffs[i]>>(64-guideBits)); guided++ {
			s.guide[guided] = uint8(s.firstRule + i)
		}
		if s.cutoffs[i] != math.MaxUint64 {
			s.guide[s.cutoffs[i]>>(64-guideBits)] = unsure
		}
	}
}

func isNever(meanTime float64) bool { return meanTime > math.MaxFloat64 }

// startingLoad returns how many entries the chain starts with, and their mean delay.
func (m *Model) startingLoad() (entries int, delay float64) {
	entries = max(len(m.dishRules), 1)
	rate := 0.0
	for i := range m.dishRules {
		rate += 1 / m.dishRules[i].every
	}
	for _, s := range m.species {
		entries += s.count
		rate += float64(s.count) / s.every
	}
	return entries, min(float64(entries)/rate, m.Duration)
}

const bytesPerCell, bytesPerBacterium = 32, 56

// MostBytes estimates the most memory that a run could take. numbers is how many traits and timers each bacterium has.
func MostBytes(cells, capacity, maxBacteria, substances, numbers int) int64 {
	const perLevel = 3 * 8 // at the start, now, and in the step under way
	bacteria := min(int64(cells)*int64(capacity), int64(maxBacteria))
	return int64(cells)*int64(bytesPerCell+perLevel*substances) + int64(bytesPerBacterium+8*numbers)*bacteria
}
