package runstate

import (
	"strconv"

	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/model"
)

// SeedParameter describes the seed as the form's other fields are described.
var SeedParameter = model.Parameter{
	Symbol:  "seed",
	Label:   "Seed",
	Meaning: "Where the random numbers start.",
	Effect:  "The same parameters and seed give exactly the same run, on any computer.",
}

// seed decides which seed the next run gets.
type seed struct {
	text   string
	random bool // each run gets a new one
	lent   bool // a file or saved run fixed it, and not the user
	used   bool // it has had a run
}

func (s *seed) roll() {
	s.text = strconv.FormatInt(model.RandomSeed(), 10)
	s.used = false
}

func (s *seed) choose(random bool) {
	s.random = random
	s.lent = false
}

// follow takes a scenario's seed. After one with none, the user's own choice applies again.
func (s *seed) follow(scenario sim.Scenario) {
	if number, ok := scenario.Seed(); ok {
		s.text = strconv.FormatInt(number, 10)
		s.lent = s.lent || s.random
		s.random = false
	} else if s.lent {
		s.choose(true)
	}
}

// RandomSeeds reports whether each run gets a new seed.
func (f *Form) RandomSeeds() bool { return f.seed.random }

// SetRandomSeeds chooses whether each run gets a new seed.
func (f *Form) SetRandomSeeds(random bool) { f.seed.choose(random) }

// FreshenSeed replaces a random seed that has had its run.
func (f *Form) FreshenSeed() {
	if f.seed.random && f.seed.used {
		f.seed.roll()
		f.check()
	}
}

// UseSeed notes that a run has begun with the seed.
func (f *Form) UseSeed() { f.seed.used = true }

// ToKeep returns the scenario for saving: with its seed only if that is fixed.
func (f *Form) ToKeep() sim.Scenario {
	if f.seed.random {
		return f.scenario.WithoutSeed()
	}
	return f.scenario
}

// ToExport is like [Form.ToKeep], but has any seed that has had a run, so that the file repeats that run.
// Its notes include what the form says about the model.
func (f *Form) ToExport() sim.Scenario {
	s := f.ToKeep()
	if f.seed.used {
		s = f.scenario
	}
	if f.Edited() && f.about == f.base.Notes() { // they may have been deleted on purpose
		return s
	}
	return draft.WithMoreNotes(s, f.about)
}
