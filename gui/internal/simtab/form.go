package simtab

import (
	"cmp"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim"
)

// form edits a scenario. It checks every field as the user types.
type form struct {
	onChange, onSubmit func()

	base     sim.Scenario // what was last loaded
	about    string       // the help while no field is pointed at
	scenario sim.Scenario // with every valid field applied
	invalid  error        // the first problem, or nil

	fields                   []*field
	seed                     *field
	reseed                   *widget.Check
	focused, typedIn, blamed *field
	// seedLent is true when a file or saved run, not the user, fixed the seed.
	seedLent bool
	seedUsed bool

	rows            *fyne.Container
	scroll          *container.Scroll
	helpTitle, help *widget.Label
}

var seedParameter = sim.Parameter{
	Symbol: "seed", Label: "Seed", Meaning: "Where the random numbers start.",
	Effect: "The same parameters and seed give exactly the same run, on any computer.",
}

func newForm(onChange, onSubmit func()) *form {
	f := &form{onChange: onChange, onSubmit: onSubmit, helpTitle: look.Heading(""), help: look.Paragraph("")}
	f.seed = newField(f, seedParameter, func() {
		look.SetChecked(f.reseed, false)
		f.seedLent = false
		f.changed()
	})
	f.reseed = widget.NewCheck("New random seed for each run", func(bool) {
		f.seedLent = false
		f.changed()
	})
	f.reseed.Checked = true
	f.rollSeed()

	f.rows = container.New(layout.NewCustomPaddedVBoxLayout(2))
	group := ""
	for _, p := range f.base.Parameters() {
		if p.Group != group {
			group = p.Group
			f.rows.Add(look.Section(group))
		}
		f.fields = append(f.fields, newField(f, p, f.changed))
		f.rows.Add(f.fields[len(f.fields)-1])
	}
	f.scroll = container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 4, 0, 8), f.rows))
	f.help.SizeName = theme.SizeNameCaptionText
	return f
}

// load fills the form. A scenario with no seed leaves the user's choice of seed alone.
func (f *form) load(s sim.Scenario, about string) {
	f.base, f.about = s, about
	for _, field := range f.fields {
		field.setText(s.Value(field.Symbol))
	}
	if seed, ok := s.Seed(); ok {
		f.seed.setText(strconv.FormatInt(seed, 10))
		f.seedLent = f.seedLent || f.reseed.Checked
		look.SetChecked(f.reseed, false)
	} else if f.seedLent {
		f.seedLent = false
		look.SetChecked(f.reseed, true)
	}
	f.changed()
}

func (f *form) rollSeed() {
	f.seed.setText(strconv.FormatInt(sim.RandomSeed(), 10))
	f.seedUsed = false
}

// freshen replaces a random seed that has had its run.
func (f *form) freshen() {
	if f.reseed.Checked && f.seedUsed {
		f.rollSeed()
		f.check()
	}
}

// toKeep returns the scenario for saving: with its seed only if that is fixed.
func (f *form) toKeep() sim.Scenario {
	if f.reseed.Checked {
		return f.scenario.WithoutSeed()
	}
	return f.scenario
}

func (f *form) edited() bool { return !f.scenario.Same(f.base) }

func (f *form) changed() {
	f.check()
	f.onChange()
}

func (f *form) check() {
	s, problems := f.base, map[string]error{}
	for _, field := range f.fields {
		var err error
		if s, err = s.With(field.Symbol, field.text()); err != nil {
			problems[field.Symbol] = err
		}
	}
	if err := s.Validate(); err == nil {
		f.blamed = nil
	} else if len(problems) == 0 {
		// Several fields share the blame, so it goes beside the one whose change brought it on.
		f.blamed = cmp.Or(f.blamed, f.typedIn, f.fields[0])
		problems[f.blamed.Symbol] = err
	}
	seed, err := sim.ParseSeed(f.seed.text())
	f.seed.setState(err, true)
	f.scenario, f.invalid = s.WithSeed(seed), err
	if f.edited() {
		f.scenario = f.scenario.AsEdited()
	}
	for _, field := range f.fields {
		field.setState(problems[field.Symbol], s.Uses(field.Symbol))
		f.invalid = cmp.Or(f.invalid, problems[field.Symbol])
	}
	f.rows.Layout.Layout(f.rows.Objects, f.rows.Size())
	f.scroll.Refresh()
	f.explain(f.focused)
}

// showProblem takes the user to the first field with an error.
func (f *form) showProblem() {
	for _, field := range append([]*field{f.seed}, f.fields...) {
		if field.problem.Visible() {
			field.focus()
			f.reveal(field)
			return
		}
	}
}

func (f *form) focusChanged(field *field, focused bool) {
	f.focused = nil
	if focused {
		f.focused = field
		f.reveal(field)
	}
	f.explain(f.focused)
}

func (f *form) reveal(field *field) {
	if field == f.seed {
		return
	}
	margin := look.Em(2)
	top, bottom := field.Position().Y-margin, field.Position().Y+field.Size().Height+margin
	f.scroll.ScrollToOffset(fyne.NewPos(0, max(min(f.scroll.Offset.Y, top), bottom-f.scroll.Size().Height, 0)))
}

// explain shows a field's help, or with nil the scenario's.
func (f *form) explain(field *field) {
	title, text := "What to look for", f.about
	if f.edited() || f.about == "" {
		title, text = "Parameters", "Point at a field, or click in it, to read what it does."
	}
	if field != nil {
		title, text = field.Label+" ("+field.Symbol+")", field.Meaning+" "+field.Effect
		switch {
		case !f.scenario.Uses(field.Symbol):
			text = field.Meaning + " It plays no part under rounds timing."
		case field == f.seed || field.Choices != nil:
			title = field.Label
		default:
			text += " Takes " + field.Allowed() + "."
		}
	}
	look.SetText(f.helpTitle, title)
	look.SetText(f.help, text)
}

// formState is the form as typed, mistakes included.
type formState struct {
	Base     string            `json:"base"` // a scenario file
	About    string            `json:"about"`
	Typed    map[string]string `json:"typed"`
	Reseed   bool              `json:"reseed"`
	SeedLent bool              `json:"seed_lent"`
	SeedUsed bool              `json:"seed_used"`
}

func (f *form) state() formState {
	typed := map[string]string{f.seed.Symbol: f.seed.text()}
	for _, field := range f.fields {
		typed[field.Symbol] = field.text()
	}
	return formState{f.base.TOML(), f.about, typed, f.reseed.Checked, f.seedLent, f.seedUsed}
}

func (f *form) restore(state formState) {
	base, err := sim.ReadScenario(strings.NewReader(state.Base))
	if err != nil {
		return
	}
	f.load(base, state.About)
	for _, field := range append([]*field{f.seed}, f.fields...) {
		if text, ok := state.Typed[field.Symbol]; ok {
			field.setText(text)
		}
	}
	look.SetChecked(f.reseed, state.Reseed)
	f.seedLent, f.seedUsed = state.SeedLent, state.SeedUsed
	f.changed()
}
