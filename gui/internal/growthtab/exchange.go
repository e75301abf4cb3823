package growthtab

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
	"petrilab/gridops/growth/picture"
	"petrilab/gridops/userfile"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/sim"
	"petrilab/sim/sketch"
	"petrilab/storage"
)

func (t *Tab) dishMenu() []*fyne.MenuItem {
	items := []*fyne.MenuItem{
		fyne.NewMenuItem("New Dish…  (N)", t.askNew),
		fyne.NewMenuItem("Open File…", func() { t.desk.ChooseFile(t.OpenFile) }),
		fyne.NewMenuItem("Paste as a New Dish", func() { t.paste(true) }),
		fyne.NewMenuItemSeparator(),
	}
	for _, example := range edit.Examples() {
		items = append(items, fyne.NewMenuItem(example.Name, func() {
			t.replace(example.State, "Opened “"+example.Name+"”.")
			t.about = example.About
			t.refresh()
		}))
	}
	return items
}

func (t *Tab) askNew() {
	t.view.AskSize("New dish", "Create", func(empty growth.Dish) { t.replace(t.withRule("Untitled", empty), "Here is an empty dish.") })
}

func (t *Tab) withRule(name string, d growth.Dish) edit.State {
	return edit.State{Name: name, Dish: d, Rule: t.editor.State().Rule}
}

// replace is a step of undo, so the dish that was there is not lost.
func (t *Tab) replace(next edit.State, message string) {
	t.view.Replace(next)
	t.desk.Status.SayInFull(message + " Undo brings back the dish before.")
}

// Show opens a dish from elsewhere in the app.
func (t *Tab) Show(d storage.Dish) {
	t.replace(edit.State{Name: d.Name, Dish: d.Cells, Rule: d.Rule}, "Opened “"+d.Name+"”.")
}

// OpenSaved opens a dish from the library.
func (t *Tab) OpenSaved(item storage.Item) {
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) (storage.Dish, error) {
		return store.Dish(ctx, item.ID)
	}, func(d storage.Dish, err error) {
		if err != nil {
			t.desk.Status.Fail(err)
			return
		}
		t.Show(d)
	})
}

// OpenFile opens a dish file, under the current rule.
func (t *Tab) OpenFile(path string) {
	desk.LoadFile(t.desk, path, growth.Read, func(r growth.Reading) { t.useReading(userfile.Stem(path), r) })
}

func (t *Tab) useReading(name string, r growth.Reading) {
	t.replace(t.withRule(name, r.Dish), fmt.Sprintf("Read %s.", r))
	t.offerOther(r, func(other growth.Reading) { t.useReading(name, other) })
}

func (t *Tab) offerOther(r growth.Reading, use func(growth.Reading)) {
	if other := r.Other; other != nil {
		other.Other = &r
		t.desk.Status.Offer(fmt.Sprintf("Read as %d×%d instead", other.Dish.Bounds().Dy(), other.Dish.Bounds().Dx()), func() { use(*other) })
	}
}

// paste lays the clipboard's dish at the pointer, or opens it if it is too large for that.
func (t *Tab) paste(asNew bool) {
	text := fyne.CurrentApp().Clipboard().Content()
	desk.Load(t.desk, "the clipboard", func() (growth.Reading, error) {
		r, err := growth.Read(strings.NewReader(text))
		if err != nil {
			err = fmt.Errorf("nothing was pasted: %w", err)
		}
		return r, err
	}, func(r growth.Reading) {
		if asNew {
			t.useReading("Pasted dish", r)
		} else {
			t.pasteReading(r)
		}
	})
}

func (t *Tab) pasteReading(r growth.Reading) {
	t.desk.Status.SayInFull(fmt.Sprintf("Pasted %s. Drag it to move it.", r))
	if !t.view.Lay(r.Dish) {
		t.useReading("Pasted dish", r)
		return
	}
	pasted := t.editor.Revision()
	t.offerOther(r, func(other growth.Reading) {
		if t.editor.Revision() == pasted {
			t.view.Undo()
		}
		t.pasteReading(other)
	})
}

// simulate takes the cycle on show to the Simulation tab.
func (t *Tab) simulate() {
	t.timeline.pause()
	s, scene := t.editor.State(), t.editor.Scene()
	desk.Load(t.desk, "the dish", func() (sim.Scenario, error) { return sketch.FromGrowth(s.Name, scene.Snapshot(), s.Rule) }, t.opener.OpenModel)
}

// save keeps the starting dish, from which every cycle follows.
func (t *Tab) save() {
	s := t.editor.State()
	t.desk.AskName("Save this dish and its rule", s.Name, storage.KindDish, func(name string) {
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
			t.desk.Status.Say(fmt.Sprintf("Saved the starting dish and its rule in the library as “%s”.", name))
		})
	})
}

// Exports implements desk.Tab.
func (t *Tab) Exports() []*fyne.MenuItem {
	item := func(label, extension string, write func(context.Context, picture.Scene, growth.Rule, io.Writer) error) *fyne.MenuItem {
		return fyne.NewMenuItem(label+"…", func() {
			t.timeline.pause()
			s, scene := t.editor.State(), t.scene()
			t.desk.Export(label, s.Name+extension, func(ctx context.Context, w io.Writer) error { return write(ctx, scene, s.Rule, w) })
		})
	}
	return []*fyne.MenuItem{
		item("This Cycle as Text", ".txt", func(_ context.Context, s picture.Scene, _ growth.Rule, w io.Writer) error {
			return s.Snapshot().WriteText(w)
		}),
		item("This Cycle as PNG", ".png", func(_ context.Context, s picture.Scene, _ growth.Rule, w io.Writer) error { return s.WritePNG(w) }),
		item("All Cycles as an Animated GIF", ".gif", func(ctx context.Context, s picture.Scene, rule growth.Rule, w io.Writer) (err error) {
			if s.Growth == nil {
				if s.Growth, err = growth.Grow(ctx, s.Dish, rule); err != nil {
					return err
				}
			}
			return s.WriteGIF(ctx, w)
		}),
	}
}

func (t *Tab) scene() picture.Scene {
	scene := t.editor.Scene()
	scene.ByArrival = t.byArrival.Checked
	return scene
}

// rescueDish moves another window's unsaved dish to the library, as only one can be remembered.
func rescueDish(ctx context.Context, store *storage.Store) error {
	var theirs dishState
	if err := store.State(ctx, dishKey, &theirs); err != nil || theirs.Cells.Bounds().Empty() {
		return err
	}
	name := fmt.Sprintf("%.150s (another window, %s)", theirs.Name, time.Now().Format("2 Jan 15:04:05"))
	_, err := store.SaveDish(ctx, storage.Dish{Name: name, Cells: theirs.Cells, Rule: growth.Rule{Spread: theirs.Spread, Wrap: theirs.Wrap}})
	return err
}
