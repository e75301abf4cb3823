package growthtab

import (
	"context"
	"fmt"
	"time"

	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/route"
	"petrilab/sim"
	"petrilab/sim/sketch"
	"petrilab/storage"
)

// simulate takes the cycle on show to the Simulation tab.
func (t *Tab) simulate() {
	t.timeline.pause()
	s, scene := t.editor.State(), t.editor.Scene()
	desk.Load(t.desk, "the dish", func() (sim.Scenario, error) { return sketch.FromGrowth(s.Title(), scene.Snapshot(), s.Rule) }, func(model sim.Scenario) {
		t.desk.Go(route.GrownModel{Scenario: model})
	})
}

// save keeps the starting dish, from which every cycle follows.
func (t *Tab) save() {
	s, what := t.editor.State(), "its rule"
	if t.own.isOn {
		what = "the diagonal rule, which your code should follow,"
	}
	t.desk.AskName("Save this dish and its rule", s.Title(), storage.KindDish, func(name string) {
		t.editor.Rename(name)
		t.dishMemory.Changed()
		t.refresh()
		t.desk.Save(autosave.Change{
			Target: "dish " + name,
			What:   fmt.Sprintf("the dish “%s”", name),
			Write: func(ctx context.Context, store *storage.Store) error {
				_, err := store.SaveDish(ctx, storage.Dish{Name: name, Cells: s.Dish, Rule: s.Rule})
				return err
			},
		}, func() {
			t.desk.Status.Say(fmt.Sprintf("Saved the starting dish and %s in the library as “%s”.", what, name))
		})
	})
}

// rescueDish moves another window's unsaved dish to the library, as only one can be remembered.
func rescueDish(ctx context.Context, store *storage.Store) error {
	var theirs dishState
	if err := store.State(ctx, dishKey, &theirs); err != nil || theirs.Cells.Bounds().Empty() {
		return err
	}
	name := fmt.Sprintf("%.150s (another window, %s)", theirs.Name, time.Now().Format("2 Jan 15:04:05"))
	_, err := store.SaveDish(ctx, storage.Dish{Name: name, Cells: theirs.Cells, Rule: theirs.rule()})
	return err
}
