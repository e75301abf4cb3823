package simtab

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/uitest"
	"petrilab/sim"
	"petrilab/storage"
)

// typeIn replaces the text of the field that is so many after the species' name.
func typeIn(b *uitest.Bench, tab *Tab, after int, text string) {
	tab.editor.Focus()
	for range after {
		b.Window.Canvas().FocusNext()
	}
	b.Window.Canvas().Focused().(*look.Entry).SetText(text)
}

func TestAWordForANumberGetsAFieldAndTheModelIsSavedAndReopened(t *testing.T) {
	b, tab := start(t)
	b.Press("Species")
	if b.Press("Start blank"); b.Window.Canvas().Focused() == nil {
		t.Error("nothing has the keyboard")
	}
	typeIn(b, tab, 0, "Yeast")
	typeIn(b, tab, 2, "founders")
	if inherited := tab.field("founders").text(); inherited != "20" {
		t.Errorf("naming the count changed it to %s", inherited)
	}
	tab.field("founders").entry.SetText("33")
	b.Press("Add a species")
	b.Press("Save…")
	b.Answer("Brew")
	b.UntilSaid("Saved “Brew”")
	want := tab.form.Scenario()
	b.Until("the list", func() bool { return len(tab.saved) == 1 })
	tab.picker.SetSelected("Classic")
	tab.picker.SetSelected("Mine: Brew")
	b.UntilSaid("Loaded “Brew”")
	tab.flatOut()
	b.Press("Run")
	b.UntilSaid("Saved in the library")
	if got := tab.frame; !got.Scenario.Same(want) || got.Species[0].Name != "Yeast" || got.Species[0].Final().Placed != 33 || tab.editing() {
		t.Errorf("it ran\n%s", got.Scenario.TOML())
	}
	for panel := range tab.panels.all {
		tab.panels.choose(panel)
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
	if !strings.Contains(b.Status.Text(), `called "B" already`) || !tab.editing() || tab.session.Run() != nil {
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
		t.Error(s.TOML())
	}
	b.Press("Undo")
	if tab.form.Edited() || tab.form.Scenario().HasOwnSpecies() {
		t.Error("undoing did not bring the classic model back")
	}
}

func TestAPresetFromTheGalleryShowsItsFormula(t *testing.T) {
	b, tab := start(t)
	b.Press("Gallery…")
	for _, key := range []fyne.KeyName{fyne.KeyDown, fyne.KeyRight, fyne.KeyRight, fyne.KeyReturn} {
		uitest.Keys(b.Window.Canvas().Focused(), key)
	}
	b.Until("the known answer", func() bool { return strings.Contains(tab.known.Text, "the mean is 60.7") })
	if tab.answer.Curve == nil || tab.form.Scenario().Name() != "Birth and death" {
		t.Errorf("%s has no curve", tab.form.Scenario().Name())
	}
}

func TestEditedSpeciesOutliveAnotherPresetAndARestart(t *testing.T) {
	b, tab := start(t)
	b.Until("the presets", func() bool { return tab.picker.Options != nil })
	b.Press("Species")
	typeIn(b, tab, 0, "Wolf")
	tab.picker.SetSelected("Rounds")
	b.UntilSaid("kept in the library")
	b.Restart()
	tab = reopen(b)
	b.Press("Bring back my edits")
	b.Until("the list", func() bool { return len(tab.saved) == 1 })
	if name := tab.form.Scenario().SpeciesNames()[0]; name != "Wolf" || !strings.Contains(tab.saved[0].Summary, "Wolf") {
		t.Errorf("the form has %s, and the library %+v", name, tab.saved)
	}
}

func TestEditedSpeciesOutliveAWindowThatStartedWithoutItsLibrary(t *testing.T) {
	b := uitest.New(t)
	form := runstate.NewForm(sim.Scenario{}, "")
	model := form.Model()
	model.Species = model.Species.WithNewSpecies()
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
	tab.field("TR").entry.SetText("3")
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
