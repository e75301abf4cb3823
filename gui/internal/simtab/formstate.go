package simtab

import (
	"petrilab/gui/internal/look"
	"petrilab/sim"
	"petrilab/sim/draft"
)

// formState is the form as typed, mistakes included.
type formState struct {
	Base     string            `json:"base"` // a scenario file
	About    string            `json:"about"`
	Typed    map[string]string `json:"typed"`
	Reseed   bool              `json:"reseed"`
	SeedLent bool              `json:"seed_lent"`
	SeedUsed bool              `json:"seed_used"`
	Species  draft.Draft       `json:"species,omitempty"`
}

func (f *form) state() formState {
	typed := map[string]string{f.seed.Symbol: f.seed.text()}
	for _, field := range f.fields {
		typed[field.Symbol] = field.text()
	}
	return formState{f.base.TOML(), f.about, typed, f.reseed.Checked, f.seedLent, f.seedUsed, f.draft}
}

func (f *form) restore(state formState) {
	base, err := sim.ParseScenario(state.Base)
	if err != nil {
		return
	}
	f.load(base, state.About)
	if state.Species.Sound() {
		f.onLoad(state.Species)
		f.setDraft(state.Species)
	}
	for _, field := range append([]*field{f.seed}, f.fields...) {
		if text, ok := state.Typed[field.Symbol]; ok {
			field.setText(text)
		}
	}
	look.SetChecked(f.reseed, state.Reseed)
	f.seedLent, f.seedUsed = state.SeedLent, state.SeedUsed
	f.changed()
}
