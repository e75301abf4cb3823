package experimenttab

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/experiment"
	"petrilab/sim/plot"
)

// form edits a design. It checks every field as the user types.
type form struct {
	onChange func()
	scenario sim.Scenario      // without a seed
	design   experiment.Design // with every valid field applied
	invalid  error             // the first problem, or nil

	name, summary     *widget.Label
	runs, seed, every *question
	sweeps            []*sweep
	total, known      *widget.Label // known is the answer for the results on show
	rows, content     *fyne.Container
}

// A question is a text field, with a line below it for its error or for how it was read.
type question struct {
	*look.Entry
	remark *widget.Label
}

// A sweep is one varied parameter.
type sweep struct {
	parameter *look.Select
	symbol    string // empty for none
	values    *question
	content   *fyne.Container
}

const nothing = "(nothing)"

func newForm(onChange, onSubmit, editScenario func()) *form {
	f := &form{onChange: onChange, name: look.Heading(""), summary: look.Quiet(look.Paragraph("")), total: look.Paragraph(""), known: look.Quiet(look.Paragraph(""))}
	ask := func(placeholder string) *question {
		q := &question{look.NewEntry(), look.Quiet(look.Paragraph(""))}
		q.PlaceHolder, q.OnFocus = placeholder, q.SelectOnFocus
		q.OnChanged, q.OnSubmitted = func(string) { f.changed() }, func(string) { onSubmit() }
		return q
	}
	f.runs, f.seed, f.every = ask(""), ask("random"), ask("TS/200")
	f.runs.Text = "200"
	row := func(label string, q *question) fyne.CanvasObject {
		return container.NewVBox(look.Row([]float32{1, 0}, look.Label(label), look.Wide(9, q.Entry)), q.remark)
	}
	f.rows = container.New(layout.NewCustomPaddedVBoxLayout(3),
		look.Section("Scenario"), look.Lines(f.name, f.summary), widget.NewButton("Change it in Simulation…", editScenario),
		look.Section("Replicates"), row("Runs at each point", f.runs), row("Seed", f.seed), row("Sample every", f.every), look.Section("Sweep"))
	for _, label := range []string{"Vary", "And", "And", "And"} {
		s := &sweep{values: ask("1, 2, 5  or  from:to:step")}
		s.parameter = look.NewSelect(nil, func(string) { f.pick(s) })
		s.content = container.NewVBox(look.Row([]float32{0, 1}, look.Wide(3.6, look.Label(label)), s.parameter), s.values.Entry, s.values.remark)
		f.sweeps = append(f.sweeps, s)
		f.rows.Add(s.content)
	}
	f.rows.Add(f.known)
	fields := look.WheelOver(container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 4, 0, 4), f.rows)))
	f.content = look.Column(fields, fields, widget.NewSeparator(), f.total)
	return f
}

// pick follows a choice of what to vary, and suggests values for it.
func (f *form) pick(s *sweep) {
	symbol, _, _ := strings.Cut(s.parameter.Selected, " ")
	if s.parameter.Selected == nothing {
		symbol = ""
	}
	if symbol != s.symbol {
		s.symbol = symbol
		s.values.SetQuietly(strings.Join(draft.SweepValues(f.scenario, symbol), ", "))
	}
	f.changed()
}

func (f *form) setScenario(s sim.Scenario) {
	f.scenario = s.WithoutSeed()
	f.name.SetText(s.Name())
	f.summary.SetText(s.Summary() + ".")
	for _, each := range f.sweeps {
		each.parameter.Options = []string{nothing}
		shown := nothing
		for _, p := range s.Parameters() {
			label := p.String()
			if each.parameter.Options = append(each.parameter.Options, label); p.Symbol == each.symbol {
				shown = label
			}
		}
		if each.parameter.SetQuietly(shown); shown == nothing {
			each.symbol = ""
		}
	}
	f.changed()
}

func (f *form) changed() {
	f.check()
	f.onChange()
}

func (f *form) check() {
	var err error
	f.design, f.invalid = experiment.Design{Scenario: f.scenario}, nil
	f.design.Runs, err = experiment.ParseRuns(f.runs.Text)
	f.remark(f.runs, err, "")
	f.design.Every, err = experiment.ParseEvery(f.every.Text)
	f.remark(f.every, err, "")
	if f.remark(f.seed, nil, ""); strings.TrimSpace(f.seed.Text) != "" {
		seed, err := sim.ParseSeed(f.seed.Text)
		f.remark(f.seed, err, "")
		f.design.Scenario = f.scenario.WithSeed(seed)
	}
	for i, s := range f.sweeps {
		look.Show(i == 0 || s.symbol != "" || f.sweeps[i-1].symbol != "", s.content)
		look.Show(s.symbol != "", s.values.Entry)
		if f.remark(s.values, nil, ""); s.symbol != "" {
			v, err := experiment.ParseVariation(f.scenario, s.symbol, s.values.Text)
			f.remark(s.values, err, look.Plural(len(v.Values), "value", "values")+": "+v.Outline("  "))
			f.design.Vary = append(f.design.Vary, v)
		}
	}
	f.showTotal()
	f.content.Refresh()
}

func (f *form) remark(q *question, err error, otherwise string) {
	q.remark.Text, q.remark.Importance = otherwise, widget.LowImportance
	if err != nil {
		q.remark.Text, q.remark.Importance = desk.Sentence(err), widget.DangerImportance
	}
	q.remark.Hidden, f.invalid = q.remark.Text == "", cmp.Or(f.invalid, err)
}

func (f *form) showTotal() {
	f.total.Text, f.total.Importance = "Mend the field in red.", widget.DangerImportance
	if f.invalid != nil {
		return
	}
	plan, err := experiment.NewPlan(f.design)
	if f.invalid = err; err != nil {
		f.total.Text = desk.Sentence(err)
		return
	}
	f.total.Text, f.total.Importance = look.Plural(plan.Total(), "run", "runs")+" in all.", widget.MediumImportance
	if len(plan.Points) > 1 {
		f.total.Text = fmt.Sprintf("%s points × %s = %s", plot.Count(len(plan.Points)), plot.Count(plan.Runs), f.total.Text)
	}
}

// formState is the form as typed, mistakes included.
type formState struct {
	Scenario string      `json:"scenario"` // a scenario file
	Runs     string      `json:"runs"`
	Seed     string      `json:"seed"`
	Every    string      `json:"every"`
	Vary     [][2]string `json:"vary"` // symbol and values
}

func (f *form) state() formState {
	state := formState{Scenario: f.scenario.TOML(), Runs: f.runs.Text, Seed: f.seed.Text, Every: f.every.Text}
	for _, s := range f.sweeps {
		state.Vary = append(state.Vary, [2]string{s.symbol, s.values.Text})
	}
	return state
}

func (f *form) restore(state formState, scenario sim.Scenario) {
	f.runs.SetQuietly(state.Runs)
	f.seed.SetQuietly(state.Seed)
	f.every.SetQuietly(state.Every)
	for i, vary := range slices.Concat(state.Vary, make([][2]string, len(f.sweeps)))[:len(f.sweeps)] {
		f.sweeps[i].symbol = vary[0]
		f.sweeps[i].values.SetQuietly(vary[1])
	}
	f.setScenario(scenario)
}

func (f *form) load(d experiment.Design) {
	seed, _ := d.Scenario.Seed()
	state := formState{Runs: strconv.Itoa(d.Runs), Seed: strconv.FormatInt(seed, 10)}
	if d.Every > 0 {
		state.Every = strconv.FormatFloat(d.Every, 'f', -1, 64)
	}
	for _, v := range d.Vary {
		state.Vary = append(state.Vary, [2]string{v.Symbol, v.String()})
	}
	f.restore(state, d.Scenario)
}
