package sim

import "petrilab/sim/internal/engine"

// A Sampler runs one scenario from seed after seed, for its counts alone. It
// gives the runs that a [World] gives, but keeps no series or digest, and
// reuses its memory. It is not safe for concurrent use.
type Sampler struct {
	scenario Scenario
	model    engine.Model
	species  int
	world    engine.World
}

// NewSampler returns a sampler of a scenario, whose own seed plays no part.
func NewSampler(s Scenario) (*Sampler, error) {
	return &Sampler{scenario: s, model: compile(s), species: len(s.species())}, s.Validate()
}

// Run returns each species' count at the first of the ascending times, then
// at the second, and so on. The counts stop short if the run is [Overgrown] or has [Failed].
// Run calls proceed every few milliseconds, and gives up if that returns false.
func (s *Sampler) Run(seed int64, times []float64, proceed func() bool) (counts []int32, ok bool) {
	w := &s.world
	w.Start(s.model, seed)
	counts = make([]int32, 0, len(times)*s.species)
	nextCheck := int64(eventsBetweenChecks)
	for _, time := range times {
		for !w.AdvanceBriefly(time, nextCheck-w.Events()) {
			nextCheck = w.Events() + eventsBetweenChecks
			if !proceed() {
				return nil, false
			}
		}
		if endings[w.Ending()].cutsShort() {
			break
		}
		for i := range s.species {
			counts = append(counts, int32(w.Census(i).Count))
		}
	}
	return counts, true
}

// Halted reports whether a rule of the dish stopped the latest run.
func (s *Sampler) Halted() bool { return s.world.Ending() == engine.Halted }

// AboveLimit lists the species that took the latest run to the population limit, if it got
// there. Those are the ones that then had at least a tenth of it.
func (s *Sampler) AboveLimit() (species []int) {
	if s.world.Ending() != engine.Overgrown {
		return nil
	}
	for i := range s.species {
		if s.world.Census(i).Count >= s.model.MaxBacteria/10 {
			species = append(species, i)
		}
	}
	return species
}

// Trouble returns what went wrong in the latest run.
func (s *Sampler) Trouble() Trouble { return s.scenario.troubleIn(&s.world) }

// Bytes estimates the most memory that a run could take.
func (s *Sampler) Bytes() int64 { return s.model.MostBytes() }
