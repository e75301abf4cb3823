package simtab

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"petrilab/gridops/util/userfile"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/runstate"
	"petrilab/sim"
	"petrilab/sim/gallery"
	"petrilab/sim/live"
	"petrilab/sim/sketch"
	"petrilab/storage"
)

// savedLabel tells the user's own sets from the presets, whatever they are called.
func savedLabel(item storage.Item) string { return "Mine: " + item.Name }

func (t *Tab) listScenarios() {
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) ([]storage.Item, error) {
		return store.ListKind(ctx, storage.KindScenario)
	}, func(items []storage.Item, _ error) { // the Library tab explains any failure
		t.saved, t.picker.Options = items, nil
		for _, item := range items { // first, as the presets alone fill the window's height
			if _, isDraft := runstate.DraftOf(item.Name); !isDraft {
				t.picker.Options = append(t.picker.Options, savedLabel(item))
			}
		}
		for _, p := range sim.Presets() {
			t.picker.Options = append(t.picker.Options, p.Scenario.Name())
		}
	})
}

func (t *Tab) pick(label string) {
	for _, p := range sim.Presets() {
		if p.Scenario.Name() == label {
			t.usePreset(p)
		}
	}
	if i := slices.IndexFunc(t.saved, func(item storage.Item) bool { return savedLabel(item) == label }); i >= 0 {
		t.OpenScenario(t.saved[i])
	}
}

func (t *Tab) usePreset(p sim.Preset) {
	t.dish.byFounder = gallery.ShowsFounders(p)
	t.useScenario(p.Scenario, p.LookFor)
}

// OpenScenario fills the form from a saved parameter set.
func (t *Tab) OpenScenario(item storage.Item) {
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) (sim.Scenario, error) {
		return store.Scenario(ctx, item.ID)
	}, func(s sim.Scenario, err error) {
		if err != nil {
			t.desk.Status.Fail(err)
			return
		}
		t.useScenario(s, item.Notes)
	})
}

// OpenFile fills the form from a scenario file, or offers to take a picture for its map.
func (t *Tab) OpenFile(path string) {
	if sketch.IsPicture(path) {
		if t.showDrawing() {
			t.drawing.OpenPicture(path)
		}
		return
	}
	desk.LoadFile(t.desk, path, sim.ReadScenario, func(s sim.Scenario) {
		if s.Name() == (sim.Scenario{}).Name() {
			s = s.WithName(userfile.Stem(path))
		}
		t.useScenario(s, "")
	})
}

// Scenario returns what the form says, and its first problem as far as that is known. It does not wait for a check.
func (t *Tab) Scenario() (sim.Scenario, error) {
	problem := t.form.FirstProblem()
	if errors.Is(problem, runstate.ErrUnchecked) {
		problem = nil
	}
	return t.form.Scenario(), problem
}

// ShowScenario fills the form, unless it has this scenario already. If asked, it also runs it flat out.
func (t *Tab) ShowScenario(s sim.Scenario, run bool) {
	if current, problem := t.Scenario(); run || problem != nil || !s.Same(current) {
		t.useScenario(s, "")
	}
	if run {
		t.startFromForm(func() {
			t.session.Run().SetSpeed(live.FlatOut)
			t.session.Run().Play()
			t.showPhase()
		})
	}
}

func (t *Tab) useScenario(s sim.Scenario, about string) {
	t.replaceForm(s, about)
	isOnlyRewound := t.session.Phase() == live.Paused && t.frame != nil && t.frame.Sealed
	if !t.session.Going() || isOnlyRewound {
		t.reset()
		t.desk.Status.Say(fmt.Sprintf("Loaded “%s”.", s.Name()))
	}
}

func (t *Tab) saveScenario() { t.whenValid(t.askToSave) }

func (t *Tab) askToSave() {
	t.desk.AskName("Save this model", t.form.Scenario().Name(), storage.KindScenario, func(name string) {
		s := t.form.ToKeep().WithName(name)
		t.saveModel(s, func(item storage.Item) {
			if t.form.Scenario().Same(s) { // it may have been edited while saving
				t.form.Rebase(s, item.Notes)
				t.offerBack(nil)
				t.formChanged()
			}
			t.desk.Status.Say(fmt.Sprintf("Saved “%s”. It is now in the list of models, above the form.", item.Name))
		})
	})
}

func (t *Tab) saveModel(s sim.Scenario, saved func(storage.Item)) {
	var item storage.Item
	t.desk.Save(autosave.Change{
		Target: "model " + s.Name(),
		What:   fmt.Sprintf("the model “%s”", s.Name()),
		Write: func(ctx context.Context, store *storage.Store) (err error) {
			item, err = store.SaveScenario(ctx, s)
			return err
		},
	}, func() { saved(item) })
}

// OpenRun shows a saved run and its form without simulating, and then repeats it if asked.
func (t *Tab) OpenRun(item storage.Item, again bool) {
	t.desk.Status.Working(fmt.Sprintf("Opening “%s”…", item.Name))
	t.loadRun(item.ID, func(record *sim.Record, name string, err error) {
		if err != nil {
			t.desk.Status.Fail(err)
			return
		}
		t.showSaved(record, name)
		t.replaceForm(record.Scenario, "")
		t.desk.Status.Say(fmt.Sprintf("Opened “%s”.", name))
		t.desk.Keep(openRunKey, item.ID)
		if again {
			t.runAgain()
		}
	})
}

func (t *Tab) reopenLastRun() {
	var id int64
	if t.desk.Recall(openRunKey, &id); id == 0 {
		return
	}
	t.loadRun(id, func(record *sim.Record, name string, err error) {
		if err == nil && t.session.Phase() == live.Ready { // it may have been deleted since
			t.showSaved(record, name)
		}
	})
}

func (t *Tab) loadRun(id int64, done func(record *sim.Record, name string, err error)) {
	var item storage.Item
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) (_ *sim.Record, err error) {
		if item, err = store.Item(ctx, id); err != nil {
			return nil, err
		}
		return store.Run(ctx, id)
	}, func(record *sim.Record, err error) { done(record, item.Name, err) })
}

func (t *Tab) showSaved(record *sim.Record, name string) {
	t.panels.backToSummary() // the others would have it replayed
	t.start(name, record.Scenario, func(options live.Options) *live.Runner { return live.Open(record, options) })
	t.show(&live.Frame{Record: record, Whole: record, Name: name, Sealed: true})
	t.fit()
}
