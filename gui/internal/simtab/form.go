package simtab

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim"
	"petrilab/sim/draft"
)

// form edits a scenario. It checks every field as the user types.
type form struct {
	onChange, onSubmit func()
	onLoad             func(draft.Draft)

	base     sim.Scenario      // what was last loaded
	shape    sim.Scenario      // base, with the last species that made sense
	draft    draft.Draft       // the species as typed, or nil if they are base's
	nonsense error             // what is wrong with the draft
	typed    map[string]string // also of fields that have gone, as they may come back
	about    string            // the help while no field is pointed at
	scenario sim.Scenario      // with every valid field applied
	invalid  error             // the first problem, or nil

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

func newForm(onChange, onSubmit func(), onLoad func(draft.Draft)) *form {
	f := &form{onLoad: onLoad, onChange: onChange, onSubmit: onSubmit, helpTitle: look.Heading(""), help: look.Paragraph("")}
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
	f.scroll = container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 4, 0, 8), f.rows))
	f.help.SizeName = theme.SizeNameCaptionText
	return f
}

// reshape gives the form a field for each of a scenario's parameters, with what was typed for it or else its value.
func (f *form) reshape(s sim.Scenario) {
	f.shape = s
	wanted := s.Parameters()
	if !slices.EqualFunc(f.fields, wanted, func(field *field, p sim.Parameter) bool { return reflect.DeepEqual(field.Parameter, p) }) {
		if f.focused != f.seed && f.focused != nil {
			look.Focus(nil)
		}
		f.fields, f.rows.Objects, f.typedIn, f.blamed = nil, nil, nil, nil
		for i, p := range wanted {
			if i == 0 || p.Group != wanted[i-1].Group {
				f.rows.Objects = append(f.rows.Objects, look.Section(p.Group))
			}
			f.fields = append(f.fields, newField(f, p, f.changed))
			f.rows.Objects = append(f.rows.Objects, f.fields[i])
		}
	}
	for _, field := range f.fields {
		text, ok := f.typed[field.Symbol]
		if !ok {
			text = s.Value(field.Symbol)
		}
		field.setText(text)
	}
}

// setDraft changes the species. The fields stay as they are until the draft makes sense.
func (f *form) setDraft(d draft.Draft) {
	s, err := d.Scenario(f.base)
	if f.draft, f.nonsense = d, err; reflect.DeepEqual(d, draft.Of(f.base)) {
		f.draft, s = nil, f.base
	}
	if err == nil {
		f.reshape(s)
	}
	f.changed()
}

// inherit gives a name that is new the value that it replaces: a number, or another name's.
func (f *form) inherit(name, before string) {
	if f.shape.Value(name) == "" {
		f.typed[name] = cmp.Or(f.typed[before], before)
	}
}

// modelProblem returns what the species editor could mend.
func (f *form) modelProblem() error { return cmp.Or(f.nonsense, f.scenario.Validate()) }

// rebase takes a scenario for the one that was loaded, and leaves the fields alone.
func (f *form) rebase(s sim.Scenario, about string) {
	f.base, f.about, f.draft, f.nonsense = s, about, nil, nil
}

// load fills the form. A scenario with no seed leaves the user's choice of seed alone.
func (f *form) load(s sim.Scenario, about string) {
	f.rebase(s, about)
	f.typed = map[string]string{}
	f.reshape(s)
	f.onLoad(draft.Of(s))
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

func (f *form) edited() bool { return f.nonsense != nil || !f.scenario.Same(f.base) }

func (f *form) changed() {
	f.check()
	f.onChange()
}

func (f *form) check() {
	s, problems := f.shape, map[string]error{}
	for _, field := range f.fields {
		var err error
		f.typed[field.Symbol] = field.text()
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
	f.scenario, f.invalid = s.WithSeed(seed).WithName(f.base.Name()), cmp.Or(f.nonsense, err)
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
		title, text = field.String(), strings.TrimSpace(field.Meaning+" "+field.Effect)
		switch {
		case !f.scenario.Uses(field.Symbol):
			text = field.Meaning + " It plays no part " + map[bool]string{false: "under rounds timing.", true: "while no species feeds on food."}[f.scenario.HasOwnSpecies()]
		case field != f.seed && field.Choices == nil:
			text += " Takes " + field.Allowed() + "."
		}
	}
	look.SetText(f.helpTitle, title)
	look.SetText(f.help, text)
}
