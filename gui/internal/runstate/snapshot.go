package runstate

import (
	"petrilab/sim"
	"petrilab/sim/draft"
)

// Snapshot is the form as typed, mistakes included. It is stored in the library.
type Snapshot struct {
	Base     string            `json:"base"` // a scenario file
	About    string            `json:"about"`
	Typed    map[string]string `json:"typed"`
	Reseed   bool              `json:"reseed"`
	SeedLent bool              `json:"seed_lent"`
	SeedUsed bool              `json:"seed_used"`
	Species  draft.Draft       `json:"species,omitempty"`
}

// Snapshot returns the form as it is now.
func (f *Form) Snapshot() Snapshot {
	typed := map[string]string{SeedParameter.Symbol: f.seed.text}
	for _, p := range f.Parameters() {
		typed[p.Symbol] = f.typed[p.Symbol]
	}
	return Snapshot{
		Base:     f.base.TOML(),
		About:    f.about,
		Typed:    typed,
		Reseed:   f.seed.random,
		SeedLent: f.seed.lent,
		SeedUsed: f.seed.used,
		Species:  f.draft,
	}
}

// Restore brings a snapshot back. It ignores one whose scenario cannot be read.
func (f *Form) Restore(s Snapshot) {
	base, err := sim.ParseScenario(s.Base)
	if err != nil {
		return
	}
	f.Load(base, s.About)
	if s.Species.Sound() {
		f.SetSpecies(s.Species)
	}
	for _, p := range f.Parameters() {
		if text, ok := s.Typed[p.Symbol]; ok {
			f.typed[p.Symbol] = text
		}
	}
	if text, ok := s.Typed[SeedParameter.Symbol]; ok {
		f.seed.text = text
	}
	f.seed.random = s.Reseed
	f.seed.lent = s.SeedLent
	f.seed.used = s.SeedUsed
	f.check()
}
