// Package experimentstate is the form of the Experiments tab, without its widgets.
package experimentstate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"petrilab/sim"
	"petrilab/sim/experiment"
	"petrilab/sim/model"
	"petrilab/sim/plot"
)

// Sweeps is how many parameters the form can vary.
const Sweeps = 4

// Form is a design as it is being typed. After a change to a field's text, call [Form.Check].
type Form struct {
	Runs, Seed, Every Field
	Vary              [Sweeps]Sweep

	Scenario sim.Scenario      // that is varied, without a seed; it is changed by [Form.SetScenario]
	Design   experiment.Design // with every valid field applied
	Problem  error             // the first of a single field, or nil
}

// Field is a text, and what is wrong with it.
type Field struct {
	Text    string
	Problem error
}

// Sweep is one varied parameter.
type Sweep struct {
	Symbol string // empty for none
	Values Field
	Read   experiment.Variation // what Values says
}

// NewForm returns the form that a new user sees. It needs a [Form.SetScenario].
func NewForm() *Form { return &Form{Runs: Field{Text: "200"}} }

// SetScenario changes the scenario, and drops the sweeps of parameters that it lacks.
func (f *Form) SetScenario(s sim.Scenario) {
	f.Scenario = s.WithoutSeed()
	for i, sweep := range f.Vary {
		if !slices.ContainsFunc(s.Parameters(), func(p model.Parameter) bool { return p.Symbol == sweep.Symbol }) {
			f.Vary[i].Symbol = ""
		}
	}
	f.Check()
}

// Offers reports whether a parameter is worth varying: the model uses it, or might at some point of the sweep.
func (f *Form) Offers(symbol string) bool {
	return f.Scenario.Uses(symbol) || slices.ContainsFunc(f.Vary[:], func(s Sweep) bool { return s.Symbol == symbol || s.Symbol == "timing" })
}

// Pick chooses what a sweep varies, or with "" nothing, and suggests values for it.
func (f *Form) Pick(sweep int, symbol string) {
	if s := &f.Vary[sweep]; symbol != s.Symbol {
		s.Symbol = symbol
		s.Values.Text = strings.Join(sweepValues(f.Scenario, symbol), ", ")
	}
	f.Check()
}

// Check reads every field.
func (f *Form) Check() {
	f.Design = experiment.Design{Scenario: f.Scenario}
	f.Design.Runs, f.Runs.Problem = experiment.ParseRuns(f.Runs.Text)
	f.Design.Every, f.Every.Problem = experiment.ParseEvery(f.Every.Text)
	f.Seed.Problem = nil
	if strings.TrimSpace(f.Seed.Text) != "" {
		var seed int64
		seed, f.Seed.Problem = model.ParseSeed(f.Seed.Text)
		f.Design.Scenario = f.Scenario.WithSeed(seed)
	}
	f.Problem = cmp.Or(f.Runs.Problem, f.Every.Problem, f.Seed.Problem)
	for i := range f.Vary {
		s := &f.Vary[i]
		s.Values.Problem = nil
		if s.Symbol != "" {
			s.Read, s.Values.Problem = experiment.ParseVariation(f.Scenario, s.Symbol, s.Values.Text)
			f.Design.Vary = append(f.Design.Vary, s.Read)
			f.Problem = cmp.Or(f.Problem, s.Values.Problem)
		}
	}
}

// PlanOf returns the plan of a form's design, or why there can be none. It is slow for large dishes, so it belongs in the background.
func PlanOf(ctx context.Context, design experiment.Design) (*experiment.Plan, error) {
	plan, err := experiment.NewPlanContext(ctx, design)
	if err != nil {
		return nil, err
	}
	if err := plan.CheckEffect(); err != nil {
		return nil, err
	}
	if plan.IsLifeless() {
		if plan.Scenario.IsFlask() {
			return nil, errors.New("the flask starts empty and nothing is ever added; in Simulation, give a species a count")
		}
		return nil, errors.New("the dish starts empty and nothing is ever added; in Simulation, give a species a count or draw it under Draw")
	}
	return plan, nil
}

// Snapshot is the form as typed, mistakes included. It is stored in the library.
type Snapshot struct {
	Scenario string      `json:"scenario"` // a scenario file
	Runs     string      `json:"runs"`
	Seed     string      `json:"seed"`
	Every    string      `json:"every"`
	Vary     [][2]string `json:"vary"` // symbol and values
}

// Snapshot returns the form as it is now.
func (f *Form) Snapshot() Snapshot {
	snapshot := Snapshot{Scenario: sim.FormatScenario(f.Scenario), Runs: f.Runs.Text, Seed: f.Seed.Text, Every: f.Every.Text}
	for _, s := range f.Vary {
		snapshot.Vary = append(snapshot.Vary, [2]string{s.Symbol, s.Values.Text})
	}
	return snapshot
}

// Restore brings back a snapshot's fields, for a scenario.
func (f *Form) Restore(snapshot Snapshot, scenario sim.Scenario) {
	f.Runs.Text = snapshot.Runs
	f.Seed.Text = snapshot.Seed
	f.Every.Text = snapshot.Every
	f.Vary = [Sweeps]Sweep{}
	for i, vary := range snapshot.Vary[:min(len(snapshot.Vary), Sweeps)] {
		f.Vary[i] = Sweep{Symbol: vary[0], Values: Field{Text: vary[1]}}
	}
	f.SetScenario(scenario)
}

// Load fills the form from a design.
func (f *Form) Load(d experiment.Design) {
	seed, _ := d.Scenario.Seed()
	snapshot := Snapshot{Runs: strconv.Itoa(d.Runs), Seed: strconv.FormatInt(seed, 10)}
	if d.Every > 0 {
		snapshot.Every = strconv.FormatFloat(d.Every, 'f', -1, 64)
	}
	for _, v := range d.Vary {
		snapshot.Vary = append(snapshot.Vary, [2]string{v.Symbol, v.String()})
	}
	f.Restore(snapshot, d.Scenario)
}

// sweepValues returns values to start a sweep from: all of a switch's, or a few around a parameter's own.
// It leaves out those that cannot run, where that is quick to tell.
func sweepValues(s sim.Scenario, symbol string) (values []string) {
	for _, p := range s.Parameters() {
		if p.Symbol == symbol && p.Choices != nil {
			return p.Choices
		}
	}
	own, _ := strconv.ParseFloat(s.Value(symbol), 64)
	if own == 0 { // or never
		own = 2
	}
	for _, factor := range []float64{0.5, 1, 1.5, 2} {
		text := plot.Short(own*factor, 9)
		if changed, err := s.With(symbol, text); err == nil && mayRun(changed) {
			values = append(values, text)
		}
	}
	return values
}

func mayRun(s sim.Scenario) bool {
	if !s.IsQuickToCheck() {
		return true
	}
	_, err := sim.Compile(context.Background(), s)
	return err == nil
}
