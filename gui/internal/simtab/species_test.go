package simtab

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/route"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/uitest"
	"petrilab/sim"
	"petrilab/sim/gallery"
	"petrilab/storage"
)

// typeIn replaces the text of the field that is so many after the species' name.
func typeIn(b *uitest.Bench, tab *Tab, after int, text string) {
	tab.work.editor.Focus()
	for range after {
		b.Window.Canvas().FocusNext()
	}
	b.Window.Canvas().Focused().(*look.Entry).SetText(text)
}

func TestAWordForANumberGetsAFieldAndTheModelIsSavedAndReopened(t *testing.T) {
	b, tab := start(t)
	b.Press("New…")
	if b.Press("A dish"); b.Window.Canvas().Focused() == nil {
		t.Error("nothing has the keyboard")
	}
	typeIn(b, tab, 0, "Yeast")
	typeIn(b, tab, 2, "founders")
	if inherited := tab.field("founders").text(); inherited != "20" {
		t.Errorf("naming the count changed it to %s", inherited)
	}
	tab.field("founders").entry().SetText("33")
	b.Press("Add a species")
	b.Press("Save…")
	b.Answer("Brew")
	b.UntilSaid("Saved “Brew”")
	want := tab.form.Scenario()
	b.Until("the list", func() bool { return slices.Contains(tab.models.picker.Options, "Mine: Brew") })
	tab.models.picker.SetSelected("Classic")
	tab.models.picker.SetSelected("Mine: Brew")
	b.UntilSaid("Loaded “Brew”")
	tab.flatOut()
	b.Press("Run")
	b.UntilSaid("Saved in the library")
	if got := tab.session.Frame; !got.Scenario.Same(want) || got.Species[0].Name != "Yeast" || got.Species[0].Final().Placed != 33 || tab.work.mode == editingSpecies {
		t.Errorf("it ran\n%s", sim.FormatScenario(got.Scenario))
	}
	for panel := range tab.panels.all {
		tab.panels.segments.Choose(panel)
		b.Look()
	}
}

func TestAModelThatMakesNoSenseBlocksARunAndSurvivesARestart(t *testing.T) {
	b, tab := start(t)
	b.Press("Species")
	typeIn(b, tab, 0, "B")
	b.Press("Done")
	b.Restart()
	tab = reopen(b)
	b.Press("Run")
	if !strings.Contains(b.Status.Text(), `called "B" already`) || tab.work.mode != editingSpecies || tab.session.Run() != nil {
		t.Error(b.Status.Text())
	}
	typeIn(b, tab, 0, "B2")
	if got := tab.form.Scenario().SpeciesNames(); !slices.Equal(got, []string{"B", "B2", "C", "BC"}) || tab.form.FirstProblem() != nil {
		t.Errorf("got %v, %v", got, tab.form.FirstProblem())
	}
}

func TestRemovingAMentionedSpeciesAsksAndCanBeUndone(t *testing.T) {
	b, tab := start(t)
	b.Press("Species")
	b.Press("BC")
	b.Press("Remove")
	b.Press("Cancel")
	if tab.form.Edited() {
		t.Error("cancelling changed the model")
	}
	b.Press("Remove")
	b.Press("Remove")
	if s := tab.form.Scenario(); len(s.SpeciesNames()) != 3 || s.Value("TF") != "" {
		t.Error(sim.FormatScenario(s))
	}
	b.Press("Undo")
	if tab.form.Edited() || tab.form.Scenario().HasOwnSpecies() {
		t.Error("undoing did not bring the classic model back")
	}
}

func TestAPresetFromTheGalleryShowsItsFormula(t *testing.T) {
	b, tab := start(t)
	b.Press("Gallery…")
	place := slices.IndexFunc(gallery.Exhibits(), func(e gallery.Exhibit) bool { return e.Key == "birth-death" })
	keys := slices.Concat([]fyne.KeyName{fyne.KeyDown, fyne.KeyUp}, slices.Repeat([]fyne.KeyName{fyne.KeyRight}, place))
	for _, key := range append(keys, fyne.KeyReturn) {
		uitest.Keys(b.Window.Canvas().Focused(), key)
	}
	b.Until("the known answer", func() bool { return strings.Contains(tab.chart.known.Text, "the mean is 60.7") })
	if tab.chart.answer.Curve == nil || tab.form.Scenario().Name() != "Birth and death" {
		t.Errorf("%s has no curve", tab.form.Scenario().Name())
	}
}

func TestEditedSpeciesOutliveAnotherPresetAndARestart(t *testing.T) {
	b, tab := start(t)
	b.Until("the presets", func() bool { return tab.models.picker.Options != nil })
	b.Press("Species")
	typeIn(b, tab, 0, "Wolf")
	tab.models.picker.SetSelected("Rounds")
	b.UntilSaid("kept in the library")
	b.Restart()
	tab = reopen(b)
	b.Press("Bring back my edits")
	saved, err := runstate.SavedModels(t.Context(), b.Store)
	if err != nil || len(saved) != 1 {
		t.Fatalf("the library has %+v, %v", saved, err)
	}
	if name := tab.form.Scenario().SpeciesNames()[0]; name != "Wolf" || saved[0].DraftOf != "Classic" || !strings.Contains(saved[0].Summary, "Wolf") {
		t.Errorf("the form has %s, and the library %+v", name, saved)
	}
}

func TestEditedSpeciesOutliveAWindowThatStartedWithoutItsLibrary(t *testing.T) {
	b := uitest.New(t)
	form := runstate.NewForm(sim.Scenario{}, "")
	model := form.Model()
	model.AddSpecies()
	form.SetModel(model)
	if err := b.Store.SetState(t.Context(), stateKey, state{Form: form.Snapshot()}); err != nil {
		t.Fatal(err)
	}
	var unlocked atomic.Bool
	d := desk.New(b.Window, b.Queue, func(context.Context) (*storage.Store, error) {
		if !unlocked.Load() {
			return nil, storage.ErrLocked
		}
		return b.Store, nil
	})
	tab := New(d)
	d.Begin()
	tab.field("TR").entry().SetText("3")
	unlocked.Store(true)
	tab.Close()
	if err := d.Close(); err != nil {
		t.Fatal(err)
	}
	models, err := b.Store.ListKind(t.Context(), storage.KindScenario)
	if err != nil || len(models) != 1 || !strings.Contains(models[0].Summary, "Species 5") {
		t.Errorf("the library has the models %+v, %v", models, err)
	}
}

// toText goes round the editor's pages until the text has the focus.
func toText(b *uitest.Bench, tab *Tab) *look.Entry {
	for {
		tab.work.current().Next()
		if entry, ok := b.Window.Canvas().Focused().(*look.Entry); ok && entry.TextStyle.Monospace { // a flask's reactions come after its text
			return entry
		}
	}
}

func TestEditsInTheTextAndInTheSentencesReachEachOther(t *testing.T) {
	b, tab := start(t)
	sir, _ := sim.PresetScenario("sir")
	tab.ShowScenario(route.Model{Scenario: sir})
	b.Press("Species")
	typeIn(b, tab, 0, "Not yet")
	text := toText(b, tab)
	if !strings.Contains(text.Text, `chance = 'total("Not yet") / (N^2 * Q)'`) {
		t.Fatal(text.Text)
	}
	text.SetText(strings.NewReplacer("beta = 0.4", "beta = 0.7", `"R"`, `"Immune"`).Replace(text.Text))
	b.Press("Immune")
	if name := b.Window.Canvas().Focused().(*look.Entry).Text; name != "Immune" || tab.field("beta").text() != "0.7" {
		t.Errorf("the sentences have %s, and the form %s", name, tab.field("beta").text())
	}
	tab.work.editor.Undo()
	if got := tab.form.Scenario().SpeciesNames(); !slices.Equal(got, []string{"Not yet", "I", "R"}) {
		t.Errorf("after undoing the text: %v", got)
	}
}

func TestATextThatMakesNoSenseBlocksARunAndIsLostOnlyIfAsked(t *testing.T) {
	b, tab := start(t)
	b.Press("Species")
	text := toText(b, tab)
	text.SetText(strings.Replace(text.Text, "TR = 1", "TR = 3", 1))
	broken := text.Text + "\n[dish]\nrules = [{ do = 'stpo', at = 1 }]"
	text.SetText(broken)
	b.Restart()
	tab = reopen(b)
	b.Press("Run")
	if !strings.Contains(b.Status.Text(), "did you mean stop?") || tab.form.AsText() != broken || tab.session.Run() != nil {
		t.Fatal(b.Status.Text())
	}
	b.Press("BC")
	b.Press("Discard")
	if s := tab.form.Scenario(); tab.form.FirstProblem() != nil || s.Value("TR") != "3" || s.HasOwnSpecies() {
		t.Errorf("%v:\n%s", tab.form.FirstProblem(), sim.FormatScenario(s))
	}
}

func TestAFormulaFieldSuggestsNamesAndOffersToDeclareOne(t *testing.T) {
	b, tab := start(t)
	b.Press("Species")
	b.Window.Canvas().FocusNext()
	b.Window.Canvas().FocusNext()
	field := b.Window.Canvas().Focused().(*look.Entry)
	test.Type(field, "share * N")
	uitest.Keys(field, fyne.KeyReturn)
	if err := tab.form.FirstProblem(); field.Text != "share * NB" || err == nil || !strings.Contains(err.Error(), `unknown parameter "share"`) {
		t.Fatalf("%s: %v", field.Text, err)
	}
	b.Press("Make “share” a new parameter")
	if tab.form.FirstProblem() != nil || tab.field("share").text() != "1" {
		t.Error(tab.form.FirstProblem())
	}
}

func TestEveryPageOfEveryExampleIsShownWithoutChangingIt(t *testing.T) {
	b, tab := start(t)
	for i, p := range sim.Presets() {
		if testing.Short() && i%8 > 0 { // a few are enough for the race detector
			continue
		}
		tab.ShowScenario(route.Model{Scenario: p.Scenario})
		tab.work.enter(editingSpecies)
		if text := toText(b, tab).Text; text != sim.FormatScenarioBriefly(p.Scenario) || tab.form.Edited() {
			t.Errorf("%s became\n%s", p.Key, text)
		}
	}
}
