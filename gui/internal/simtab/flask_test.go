package simtab

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/route"
	"petrilab/gui/internal/uitest"
	"petrilab/sim"
	"petrilab/sim/plot"
	"petrilab/storage"
)

func TestAFlaskIsRunSavedAndRepeated(t *testing.T) {
	b, tab := start(t)
	s, err := sim.ParseScenario("parameters.k = 5\nflask.reactions = ['-> X; k * (1 + sin(time))', 'X -> ; X']\nderived.top = 'peak(X)'")
	if err != nil {
		t.Fatal(err)
	}
	tab.ShowScenario(route.Model{Scenario: s})
	tab.work.enter(editingSpecies)
	if tab.work.enter(drawingStart) {
		t.Error("a flask has a drawing")
	}
	tab.flatOut()
	b.Press("Run")
	b.UntilSaid("Saved in the library")
	tab.OpenRun(runs(t, b)[0], true)
	b.UntilSaid("Reproduced exactly")
	tab.session.SeekEvent(10)
	b.UntilSaid("Event 10 ")
}

func TestARunOfAnEmptyFlaskPointsToItsCounts(t *testing.T) {
	b, tab := start(t)
	tab.useFile(t, "flask.reactions = ['A -> B; A']")
	tab.flatOut()
	b.Press("Run")
	b.UntilSaid("Saved in the library")
	said := (&inspector{session: tab.session}).sentences(tab.session.Frame)
	if !strings.Contains(strings.Join(said, " "), "counts at the start") {
		t.Errorf("the summary is %q", said)
	}
}

const flu = "S + I -> 2 I; beta * S * I / N\nI -> R; gamma * I\nworst = peak(I)"

// newFlask returns the field of its reactions.
func newFlask(b *uitest.Bench) *look.Entry {
	b.Press("New…")
	b.Press("A flask")
	return b.Window.Canvas().Focused().(*look.Entry)
}

func (t *Tab) useFile(test *testing.T, text string) {
	test.Helper()
	s, err := sim.ParseScenario(text)
	if err != nil {
		test.Fatal(err)
	}
	t.ShowScenario(route.Model{Scenario: s})
}

// finalOf waits for the equations of what is on show.
func (t *Tab) finalOf(b *uitest.Bench, name string) float64 {
	curves := t.chart.curves
	b.Until("the equations are solved", func() bool { return !curves.solving.Busy() && curves.Solution != nil })
	series := curves.Solution.Of(name)
	return series[len(series)-1]
}

func TestAnErrorInTheReactionsIsStillShownAfterDone(t *testing.T) {
	b, tab := start(t)
	reactions := newFlask(b)
	reactions.SetText(flu + "\nR -> S; waning *")
	b.Press("Done")
	if said := tab.chart.mistake; !said.Visible() || !strings.HasPrefix(said.Text, "Line 4: ") || strings.Contains(tab.chart.chart.Empty, "Press Run") {
		t.Errorf("the chart says %q, under %q", tab.chart.chart.Empty, said.Text)
	}
	if b.Press("Correct it"); b.Window.Canvas().Focused() != reactions {
		t.Error("the keyboard is not back in the reactions")
	}
	reactions.SetText(flu)
	if b.Press("Done"); tab.chart.mistake.Visible() || tab.chart.wayBack.Visible() {
		t.Errorf("the corrected model has the error %q", tab.chart.mistake.Text)
	}
}

func TestWhatIsTypedInAFlaskOutlivesRestartsMistakeAndAll(t *testing.T) {
	b, tab := start(t)
	reactions := newFlask(b)
	reactions.SetText(flu)
	typeIn(b, tab, 1, "N - 1")
	tab.field("N").entry().SetText("763")
	reactions.SetText(flu + "\nR -> S; waning")
	for range 2 {
		b.Restart()
		tab = reopen(b)
		problem := tab.form.FirstProblem()
		if problem == nil || !strings.HasPrefix(problem.Error(), "line 4: ") || tab.work.mode != editingSpecies || tab.field("N").text() != "763" {
			t.Fatalf("it reopened with %v, and the problem %v", tab.form.Scenario(), problem)
		}
	}
	b.Press("Go to line 4")
	reactions = b.Window.Canvas().Focused().(*look.Entry)
	reactions.SetText(reactions.Text + " * R")
	tab.Commands()[desk.Undo]()
	if tab.form.FirstProblem() == nil {
		t.Error("Undo did not bring the mistake back")
	}
	tab.Commands()[desk.Redo]()
	b.Press("Save…")
	b.Answer("Flu")
	b.UntilSaid("Saved “Flu”")
	saved, err := b.Store.ListKind(t.Context(), storage.KindScenario)
	if err != nil {
		t.Fatal(err)
	}
	tab.useScenario(sim.Scenario{}, "")
	tab.OpenScenario(saved[0])
	b.UntilSaid("Loaded “Flu”")
	if got := tab.form.Flask(); !strings.Contains(got.Lines, "waning * R\nworst = peak(I)") || got.Counts["S"] != "N - 1" || tab.field("N").text() != "763" {
		t.Errorf("the saved model is %v, with %v", got, tab.form.Scenario())
	}
}

func TestTheEquationsFollowTheFormAndThenWhatIsDoneToTheRun(t *testing.T) {
	b, tab := start(t)
	tab.useFile(t, "parameters = { TS = 2, k = 5 }\nflask.reactions = ['-> X; k']")
	if tab.dish.content.Visible() || tab.models.draw.Visible() {
		t.Error("a flask shows a dish")
	}
	tab.Commands()[desk.Equations]()
	want := func(final float64) {
		t.Helper()
		if got := tab.finalOf(b, "X"); math.Abs(got-final) > 1e-6 {
			t.Errorf("the equations end at %v, want %v", got, final)
		}
	}
	want(10)
	tab.field("k").entry().SetText("7")
	want(14)
	tab.flatOut()
	b.Press("Run")
	b.UntilSaid("Saved in the library")
	tab.session.Seek(1)
	b.Until("it is rewound", func() bool { return tab.session.Frame.Time == 1 })
	tab.panels.segments.Choose(whatIfPanel)
	b.Press("Add")
	tab.panels.whatIf.value.SetText("1")
	b.Press("Change")
	b.Until("both are made", func() bool { return len(tab.session.Frame.Whole.Interventions) == 2 })
	want(7 + 10 + 1)
	lines := tab.chart.figure(tab.session.Frame).Figure.Chart.(plot.Lines)
	if !slices.ContainsFunc(lines.Series, func(s plot.Series) bool { return s.Style == plot.Dashed && !s.Faint }) {
		t.Error("the figure lacks the equations")
	}
	tab.reset()
	if tab.useScenario(sim.Scenario{}, ""); !tab.dish.content.Visible() || tab.chart.curves.toggle.Visible() || tab.chart.curves.Solution != nil {
		t.Error("a dish still looks like a flask")
	}
}

func TestFractionalCountsOfferTheEquationsWhichSayWhenTheyBlowUp(t *testing.T) {
	b, tab := start(t)
	tab.useFile(t, "species = [{ name = 'X', count = 0.5 }]\nflask.reactions = ['-> X; X^2']")
	b.Until("the equations are drawn unasked", func() bool { return tab.chart.curves.Solution != nil })
	tab.chart.curves.toggle.SetChecked(false)
	if b.Press("Run"); tab.session.Run() != nil || !strings.Contains(tab.chart.advice.Text, "whole numbers") {
		t.Fatalf("the advice is %q", tab.chart.advice.Text)
	}
	b.Press("Use the equations")
	if tab.finalOf(b, "X"); !strings.Contains(tab.chart.remark.Text, "past t = 2, as X grows without bound") {
		t.Errorf("the remark is %q", tab.chart.remark.Text)
	}
}

func TestARunOfFarTooManyEventsOffersTheEquations(t *testing.T) {
	b, tab := start(t)
	tab.useFile(t, "flask.reactions = ['-> X; 1e11', 'X -> ; 1e6 * X']")
	b.Press("Run")
	b.Until("the equations are offered", tab.chart.offer.Visible)
	b.Press("Use the equations")
	b.UntilSaid("Saved in the library")
	if got := tab.finalOf(b, "X"); math.Abs(got-1e5) > 1 || tab.chart.offer.Visible() {
		t.Errorf("the equations end at %v", got)
	}
}

func TestHundredsOfSpeciesAreChartedAFewAtATime(t *testing.T) {
	b, tab := start(t)
	var reactions []string
	for i := range 300 {
		reactions = append(reactions, fmt.Sprintf("-> X%d; k%[1]d", i))
	}
	newFlask(b).SetText(strings.Join(reactions, "\n"))
	b.Press("Done")
	b.Until("the start is charted", tab.chart.group.Visible)
	tab.formView.search.SetText("k299")
	if groups := tab.chart.group.Options; len(groups) != 25 || len(tab.formView.fields) != 1 || tab.field("k299").text() != "1" {
		t.Errorf("there are %d groups and %d fields", len(groups), len(tab.formView.fields))
	}
	tab.chart.group.SetSelectedIndex(24)
	tab.panels.segments.Choose(whatIfPanel)
	if changes := tab.panels.whatIf; changes.parameter.Value().Symbol != "k299" || len(changes.species.Options) != 12 || changes.species.Selected != "X288" {
		t.Errorf("What if offers %v and %v", changes.parameter.Options, changes.species.Options)
	}
	r := tab.session.Frame.Whole
	if figure := plot.OfRun("", r).Chart.(plot.Lines); len(figure.Series) != 12 || figure.Key != "Only the first 12 of 300 are drawn" {
		t.Errorf("a figure has %d lines, and the key %q", len(figure.Series), figure.Key)
	}
}
