package runstate

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/model"
)

// Form is a scenario as it is being typed. It checks every field at each change.
// Checking them together takes seconds for a large dish, so it leaves that to its owner; see [Form.Unchecked].
type Form struct {
	Seed Seed

	base  sim.Scenario      // what was last loaded
	about string            // what to look for in it
	shape sim.Scenario      // base, with the last model that made sense
	typed map[string]string // also of fields that have gone, as they may come back
	modelEdits

	lastTyped string // the symbol of that field
	atFault   string // the field that shows a problem of several fields together

	scenario sim.Scenario     // with every valid field applied
	problems map[string]error // by symbol
	verdict  Verdict          // on the scenario

	lastProgram *sim.Program // of a large dish, so that the next is quick to compile
}

// NewForm returns a form with a scenario loaded.
func NewForm(s sim.Scenario, about string) *Form {
	f := &Form{Seed: Seed{Random: true}}
	f.Seed.roll()
	f.Load(s, about)
	return f
}

// Load fills the form. A scenario with no seed leaves the user's choice of seed alone.
func (f *Form) Load(s sim.Scenario, about string) {
	f.typed = map[string]string{}
	f.reshape(s)
	f.Seed.follow(s)
	f.Rebase(s, about)
}

// Rebase takes a scenario for the one that was loaded, and leaves the fields alone.
func (f *Form) Rebase(s sim.Scenario, about string) {
	f.base = s
	f.about = about
	f.modelEdits = modelEdits{written: s}
	f.check()
}

// reshape gives the form a field for each of a scenario's parameters, with what was typed for it or else its value.
func (f *Form) reshape(s sim.Scenario) {
	if !reflect.DeepEqual(s.Parameters(), f.Parameters()) {
		f.lastTyped = ""
		f.atFault = ""
	}
	f.shape = s
	for _, p := range s.Parameters() {
		if _, ok := f.typed[p.Symbol]; !ok {
			f.typed[p.Symbol] = s.Value(p.Symbol)
		}
	}
}

// Parameters lists the fields, apart from the seed.
func (f *Form) Parameters() []model.Parameter { return f.shape.Parameters() }

// MostFields is as many as the window can show without becoming slow.
const MostFields = 60

// Find returns the parameters to give fields to, and how many there are in all.
// If those are too many, it returns the first that have a text in their names, and any that have an error.
func (f *Form) Find(text string) (found []model.Parameter, all int) {
	parameters := f.Parameters()
	if len(parameters) <= MostFields {
		return parameters, len(parameters)
	}
	for _, p := range parameters {
		if f.problems[p.Symbol] != nil || len(found) < MostFields/2 && matches(p, text) {
			found = append(found, p)
		}
	}
	return found, len(parameters)
}

func matches(p model.Parameter, sought string) bool {
	return strings.Contains(strings.ToLower(p.String()), strings.ToLower(strings.TrimSpace(sought)))
}

// Shows reports whether a field belongs on the screen: the model uses it, or it has an error to mend.
func (f *Form) Shows(symbol string) bool {
	return symbol == SeedParameter.Symbol || f.scenario.Uses(symbol) || f.problems[symbol] != nil
}

// Text returns what a field holds.
func (f *Form) Text(symbol string) string {
	if symbol == SeedParameter.Symbol {
		return f.Seed.text
	}
	return f.typed[symbol]
}

// Type changes what a field holds. Typing a seed fixes it.
func (f *Form) Type(symbol, text string) {
	if symbol == SeedParameter.Symbol {
		f.Seed.text = text
		f.Seed.Choose(false)
	} else {
		f.typed[symbol] = text
		f.lastTyped = symbol
	}
	f.check()
}

func (f *Form) check() {
	s, parameters := f.shape, f.Parameters()
	f.problems = map[string]error{}
	for _, p := range parameters {
		var err error
		if s, err = s.With(p.Symbol, f.typed[p.Symbol]); err != nil {
			f.problems[p.Symbol] = err
		}
	}
	f.judge(s)
	switch {
	case f.Unchecked():
	case f.verdict.problem == nil:
		f.atFault = ""
	case len(f.problems) == 0:
		// Several fields share the fault, so it goes beside the one whose change brought it on.
		f.atFault = cmp.Or(f.atFault, f.lastTyped, likeliestAtFault(s))
		f.problems[f.atFault] = f.verdict.problem
	}
	number, err := model.ParseSeed(f.Seed.text)
	f.problems[SeedParameter.Symbol] = err
	f.scenario = s.WithSeed(number).WithName(f.base.Name())
	if f.SpeciesProblem() != nil || !areAlike(f.scenario, f.base.WithDataOf(s).WithLessonOf(s)) { // other data or questions do not make it another model
		f.scenario = draft.Named(f.scenario, f.base)
	}
}

// likeliestAtFault returns the first parameter that is in a formula, or else the very first.
func likeliestAtFault(s sim.Scenario) string {
	parameters := s.Parameters()
	first := slices.IndexFunc(parameters, func(p model.Parameter) bool { return s.InFormula(p.Symbol) })
	return parameters[max(first, 0)].Symbol
}

// Scenario returns the scenario with every valid field applied.
func (f *Form) Scenario() sim.Scenario { return f.scenario }

// Problem returns what is wrong with one field, or nil.
func (f *Form) Problem(symbol string) error { return f.problems[symbol] }

// FirstProblem returns why the form cannot be run, or nil. Until the form has been checked, that is at least [ErrUnchecked].
func (f *Form) FirstProblem() error {
	first := cmp.Or(f.SpeciesProblem(), f.problems[SeedParameter.Symbol])
	for _, p := range f.Parameters() {
		first = cmp.Or(first, f.problems[p.Symbol])
	}
	if first == nil && f.Unchecked() {
		return ErrUnchecked
	}
	return first
}

// LoadedName returns the name of the scenario that was last loaded.
func (f *Form) LoadedName() string { return f.base.Name() }

// RunName names the run of the form that has this number.
func (f *Form) RunName(number int) string {
	if !f.Edited() {
		return f.scenario.RunName(number, "")
	}
	return f.scenario.RunName(number, f.lastTyped)
}

// Edited reports whether the form differs from what was loaded.
func (f *Form) Edited() bool { return f.SpeciesProblem() != nil || !areAlike(f.scenario, f.base) }

// areAlike reports whether two scenarios have the same file, apart from their names and seeds.
func areAlike(a, b sim.Scenario) bool {
	return a.Same(b) && slices.Equal(a.Comments(), b.Comments()) && a.Data().Equal(b.Data()) && a.SameLesson(b)
}

// WouldLoseEdits reports whether loading a scenario would overwrite something that the user has typed.
func (f *Form) WouldLoseEdits(s sim.Scenario) bool {
	return f.SpeciesProblem() != nil || f.Edited() && !areAlike(f.scenario, s)
}

// Outdates reports whether the form has other parameters than a run, which may be nil, or another seed that is fixed.
func (f *Form) Outdates(r *Run) bool {
	if r == nil {
		return false
	}
	typed, _ := f.scenario.Seed()
	used, _ := r.From.Seed()
	return !f.scenario.Same(r.From) || !f.Seed.Random && typed != used
}

// Help returns the help for a field, or with nil for the scenario.
func (f *Form) Help(p *model.Parameter) (title, text string) {
	switch {
	case p == nil && f.scenario.Notes() != "" && f.about != f.base.Notes():
		return "About this model", draft.WithMoreNotes(f.scenario, f.about).Notes()
	case p == nil && f.scenario.Notes() != "":
		return "About this model", f.scenario.Notes()
	case p == nil && (f.Edited() || f.about == ""):
		return "Parameters", "Point at a field, or click in it, to read what it does."
	case p == nil:
		return "What to look for", f.about
	case f.IsFlask() && !f.scenario.Uses(p.Symbol):
		return p.String(), "No formula uses it."
	case f.IsFlask():
	case p.Symbol == "N" && !f.scenario.Uses(p.Symbol):
		return p.String(), "It plays no part, as the dish has a size of its own. Change that under Draw."
	case p.Symbol == "N" && f.scenario.DescribeDish() != "":
		return p.String(), "Side of the dish, in cells, unless it has been given rows and columns or a map. This is " + f.scenario.DescribeDish() + "."
	case !f.scenario.Uses(p.Symbol) && f.scenario.HasOwnSpecies():
		return p.String(), asSentence(p.Meaning) + " It plays no part while no species feeds on food."
	case !f.scenario.Uses(p.Symbol):
		return p.String(), asSentence(p.Meaning) + " It plays no part under rounds timing."
	}
	text = strings.TrimSpace(asSentence(p.Meaning) + " " + p.Effect)
	if p.Symbol != SeedParameter.Symbol && p.Choices == nil {
		text += " Takes " + p.Allowed() + "."
	}
	return p.String(), text
}

// asSentence adds the full stop that a model's own label may lack.
func asSentence(label string) string {
	if last, _ := utf8.DecodeLastRuneInString(label); label == "" || strings.ContainsRune(".!?", last) {
		return label
	}
	return label + "."
}
