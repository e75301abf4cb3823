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

	// These go with Species.
	Dish       []draft.Rule      `json:"dish,omitempty"`
	Notes      string            `json:"notes,omitempty"`
	Declared   []string          `json:"declared,omitempty"`
	Layout     sim.Layout        `json:"layout,omitzero"`
	Substances []draft.Substance `json:"substances,omitempty"`
	Step       string            `json:"step,omitempty"`

	Written string  `json:"written,omitempty"` // the text that last made sense, if that is not Base
	Text    *string `json:"text,omitempty"`    // as typed
}

// Snapshot returns the form as it is now.
func (f *Form) Snapshot() Snapshot {
	typed := map[string]string{SeedParameter.Symbol: f.seed.text}
	for _, p := range f.Parameters() {
		typed[p.Symbol] = f.typed[p.Symbol]
	}
	s := Snapshot{
		Base:     f.base.TOML(),
		About:    f.about,
		Typed:    typed,
		Reseed:   f.seed.random,
		SeedLent: f.seed.lent,
		SeedUsed: f.seed.used,
	}
	if written := f.written.TOML(); written != s.Base {
		s.Written = written
	}
	if m := f.draft; m != nil {
		s.Species, s.Dish, s.Notes, s.Declared = m.Species, m.Dish, m.Notes, m.Declared
		s.Layout, s.Substances, s.Step = m.Layout, m.Substances, m.Step
	}
	if f.text != "" || f.textProblem != nil {
		s.Text = new(f.text)
	}
	return s
}

// Restore brings a snapshot back. It ignores one whose scenario cannot be read.
func (f *Form) Restore(s Snapshot) {
	base, err := sim.ParseUnchecked(s.Base)
	if err != nil {
		return
	}
	f.Load(base, s.About)
	if written, err := sim.ParseUnchecked(s.Written); err == nil {
		f.written = written
		f.reshape(written)
	}
	m := draft.Model{Species: s.Species, Dish: s.Dish, Notes: s.Notes, Declared: s.Declared, Layout: s.Layout, Substances: s.Substances, Step: s.Step}
	if m.Sound() {
		f.SetModel(m)
	}
	if s.Text != nil {
		f.SetText(*s.Text)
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

// Name returns what the model in a snapshot is called.
func (s Snapshot) Name() string {
	form := NewForm(sim.Scenario{}, "")
	form.Restore(s)
	return form.Scenario().Name()
}
