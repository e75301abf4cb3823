package simtab

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"petrilab/gridops/teaching/practical"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/sim"
	"petrilab/storage"
)

var oneQuestion = []practical.Question{{Text: "How many?", Points: 1, Key: &practical.Key{Value: 59}}}

func TestQuestionsHideTheKnownAnswerAndStayWhenAnOlderRunIsOpened(t *testing.T) {
	b, tab := finished(t)
	if !tab.chart.known.Visible() || tab.dock.Content.Trailing.Visible() {
		t.Fatal("a model with no questions hides its known answer, or gives room to questions")
	}
	if tab.teaching.setQuestions(oneQuestion); tab.chart.known.Visible() || !tab.dock.Content.Trailing.Visible() {
		t.Error("a practical shows its known answer, or not its questions")
	}
	if captions := strings.Join(tab.chart.figure(tab.session.Frame).Figure.Captions, " "); strings.Contains(captions, "Known") {
		t.Errorf("the figure says %s", captions)
	}
	tab.OpenRun(runs(t, b)[0], false)
	b.UntilSaid("Opened")
	if _, isDraft := tab.form.Draft(); !tab.form.Scenario().HasRightAnswers() || !isDraft {
		t.Error("the questions have gone, or pass for saved")
	}
	if tab.teaching.exportModel(); !strings.Contains(b.DialogText(), "holds the right answers") {
		t.Errorf("the teacher is told %q", b.DialogText())
	}
}

func TestAPracticalIsNamedAndSavedWithItsAnswersBeforeItIsGivenOut(t *testing.T) {
	b, tab := start(t)
	tab.teaching.setQuestions(oneQuestion)
	var given []sim.Scenario
	giveOut := func(s sim.Scenario) { given = append(given, s) }
	tab.teaching.whenSaved(giveOut)
	b.Answer("Week 3")
	b.Until("the handout", func() bool { return given != nil })
	items, _ := b.Store.ListKind(t.Context(), storage.KindScenario)
	if len(items) != 1 || given[0].Name() != "Week 3" {
		t.Fatalf("%s was given out, and the library has %v", given[0].Name(), items)
	}
	if saved, err := b.Store.Scenario(t.Context(), items[0].ID); err != nil || saved.Name() != "Week 3" || !saved.HasRightAnswers() {
		t.Errorf("the library has %s (%v)", sim.FormatScenario(saved), err)
	}
	if tab.teaching.whenSaved(giveOut); len(given) != 2 {
		t.Error("it asks for the name again")
	}
}

func TestAPracticalThatIsSavedNeedsNoSavingForItsWebPage(t *testing.T) {
	b, tab := start(t)
	tab.teaching.setQuestions(oneQuestion)
	tab.models.save("Week 3", func() {})
	b.UntilSaid("Saved “Week 3”")
	tab.teaching.exportPage()
	if b.Press("Continue"); tab.form.Edited() || !strings.Contains(b.DialogText(), "Save the web page") {
		t.Errorf("the teacher is asked %q", b.DialogText())
	}
}

func TestSavingOverAModelCallsItAModel(t *testing.T) {
	b, tab := start(t)
	tab.models.save("Week 3", func() {})
	b.UntilSaid("Saved “Week 3”")
	tab.models.askToSave()
	b.Answer("Week 3")
	b.Until("the question", func() bool { return strings.Contains(b.DialogText(), "has a model called “Week 3”") })
}

func TestTheSlidersOfAWebPageAreKeptInTheModel(t *testing.T) {
	b, tab := start(t)
	sir, _ := sim.PresetScenario("sir")
	sir, _ = sir.WithSliders([]string{"gamma", "beta"})
	tab.useScenario(sir, "")
	tab.teaching.exportPage()
	for _, object := range test.LaidOutObjects(b.Window.Canvas().Overlays().Top()) {
		if tick, isTick := object.(*look.Check); isTick && (tick.Text == "cases" || tick.Text == "beta") {
			tick.SetChecked(!tick.Checked)
		}
	}
	b.Press("Continue")
	b.Restart()
	if text := reopen(b).form.AsText(); !strings.Contains(text, `sliders = ["gamma", "cases"]`) {
		t.Errorf("after a restart the model is\n%s", text)
	}
}

func TestOnlyTheChosenSlidersArePresentedAndThoseOfTheStartRestDuringARun(t *testing.T) {
	b, tab := start(t)
	sir, _ := sim.PresetScenario("sir")
	sir, _ = sir.WithSliders([]string{"gamma", "cases"})
	tab.useScenario(sir, "")
	p := &presenter{queue: b.Queue, form: tab.form, session: tab.session, controls: tab.controls}
	p.rows, p.content = container.NewVBox(), container.NewStack()
	if p.show(nil); len(p.sliders) != 2 || p.sliders[1].parameter.Symbol != "cases" || p.sliders[1].Disabled() {
		t.Fatalf("the sliders are %v", runstate.Sliders(sir, ""))
	}
	tab.controls.stepOnce()
	b.Until("a step", func() bool { return tab.session.Frame != nil && tab.session.Frame.Time > 0 })
	if p.show(tab.session.Frame); p.sliders[0].Disabled() || !p.sliders[1].Disabled() {
		t.Error("the starting count can be moved during the run, or the rate cannot")
	}
}
