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

// Seed decides which seed the next run gets.
type Seed struct {
	Random bool `json:"reseed"`    // each run gets a new one
	Lent   bool `json:"seed_lent"` // a file or saved run fixed it, and not the user
	Used   bool `json:"seed_used"` // it has had a run
	text   string
}

func (s *Seed) roll() {
	s.text = strconv.FormatInt(model.RandomSeed(), 10)
	s.Used = false
}

// Choose is the user saying whether each run gets a new seed.
func (s *Seed) Choose(random bool) {
	s.Random = random
	s.Lent = false
}

// follow takes a scenario's seed. After one with none, the user's own choice applies again.
func (s *Seed) follow(scenario sim.Scenario) {
	if number, ok := scenario.Seed(); ok {
		s.text = strconv.FormatInt(number, 10)
		s.Lent = s.Lent || s.Random
		s.Random = false
	} else if s.Lent {
		s.Choose(true)
	}
}

// FreshenSeed replaces a random seed that has had its run.
func (f *Form) FreshenSeed() {
	if f.Seed.Random && f.Seed.Used {
		f.Seed.roll()
		f.check()
	}
}

// ToKeep returns the scenario for saving: with its seed only if that is fixed.
func (f *Form) ToKeep() sim.Scenario {
	if f.Seed.Random {
		return f.scenario.WithoutSeed()
	}
	return f.scenario
}

// ToExport is like [Form.ToKeep], but has any seed that has had a run, so that the file repeats that run.
// Its notes include what the form says about the model.
func (f *Form) ToExport() sim.Scenario {
	s := f.ToKeep()
	if f.Seed.Used {
		s = f.scenario
	}
	if f.Edited() && f.about == f.base.Notes() { // they may have been deleted on purpose
		return s
	}
	return draft.WithMoreNotes(s, f.about)
}
