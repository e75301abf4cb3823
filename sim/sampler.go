package sim

import (
	"petrilab/sim/model"
	"petrilab/sim/record"
)

// A Sampler runs one program from seed after seed, for its counts alone. It
// gives the runs that a [World] gives, but keeps no series or digest, and
// reuses its memory. It is not safe for concurrent use.
type Sampler struct {
	process process
	species int
}

// NewSampler returns a sampler of the program, whose own seed plays no part.
func (p *Program) NewSampler() *Sampler {
	return &Sampler{process: p.newProcess(p.scenario), species: len(p.scenario.Species())}
}

// Run returns each species' count at the first of the ascending times, then
// at the second, and so on. The counts stop short if the run is overgrown or has failed.
// Run calls proceed every few milliseconds, and gives up if that returns false.
func (s *Sampler) Run(seed int64, times []float64, proceed func() bool) (counts []int32, ok bool) {
	s.process.Start(seed, false)
	counts = make([]int32, 0, len(times)*s.species)
	var now record.Progress
	nextCheck := int64(eventsBetweenChecks)
	for _, time := range times {
		for !s.process.Advance(time, nextCheck-now.Events) {
			now = s.process.Progress()
			nextCheck = now.Events + eventsBetweenChecks
			if !proceed() {
				return nil, false
			}
		}
		if now = s.process.Progress(); now.Ending.CutsShort() {
			break
		}
		counts = s.process.AppendCounts(counts)
	}
	return counts, true
}

// Ending says how the latest run ended.
func (s *Sampler) Ending() record.Ending { return s.process.Progress().Ending }

// AboveLimit lists the species that took the latest run to the population limit, if it got
// there. Those are the ones that then had at least a tenth of it.
func (s *Sampler) AboveLimit() (species []int) {
	if s.Ending() != record.Overgrown {
		return nil
	}
	for i, count := range s.process.Sample().Counts {
		if count >= model.MaxBacteria/10 {
			species = append(species, i)
		}
	}
	return species
}

// Trouble returns what went wrong in the latest run.
func (s *Sampler) Trouble() record.Trouble { return s.process.Trouble() }
