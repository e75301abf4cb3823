package growthtab

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
	"petrilab/gridops/util/userfile"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/route"
	"petrilab/sim"
	"petrilab/sim/sketch"
	"petrilab/storage"
)

func (t *Tab) dishMenu() []*fyne.MenuItem {
	saved := &fyne.MenuItem{Label: "My Saved Dishes", Disabled: true}
	if len(t.saved) > 0 {
		saved = &fyne.MenuItem{Label: saved.Label, ChildMenu: fyne.NewMenu("", t.savedItems()...)}
	}
	return append([]*fyne.MenuItem{
		fyne.NewMenuItem("New Dish…  (N)", t.askNew),
		fyne.NewMenuItem("Open File…", func() { t.desk.ChooseFile(t.OpenFile) }),
		fyne.NewMenuItem("Paste as a New Dish", func() { t.paste(true) }),
		saved,
		fyne.NewMenuItemSeparator(),
		{Label: "Patterns of Life", ChildMenu: fyne.NewMenu("", t.exampleItems(edit.Patterns())...)},
	}, t.exampleItems(edit.Examples())...)
}

func (t *Tab) exampleItems(examples []edit.Example) (items []*fyne.MenuItem) {
	for _, example := range examples {
		items = append(items, fyne.NewMenuItem(example.Name, func() {
			if example.ByColony {
				t.colouring.SetSelected(byColony)
			}
			t.replace(example.State, "Opened “"+example.Name+"”.")
			t.about = remark{text: example.About}
			t.refresh()
		}))
	}
	return items
}

func (t *Tab) savedItems() (items []*fyne.MenuItem) {
	const mostListed = 15
	for _, item := range t.saved[:min(len(t.saved), mostListed)] {
		items = append(items, fyne.NewMenuItem(fmt.Sprintf("%.50s", item.Name), func() { t.OpenSaved(item) }))
	}
	if len(t.saved) > mostListed {
		items = append(items, &fyne.MenuItem{Label: "Older ones are in the Library tab.", Disabled: true})
	}
	return items
}

// listSaved fetches the library's dishes, newest first, so that the menu has them at once.
func (t *Tab) listSaved() {
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) ([]storage.Item, error) {
		items, err := store.ListKind(ctx, storage.KindDish)
		slices.SortStableFunc(items, func(a, b storage.Item) int { return b.Created.Compare(a.Created) })
		return items, err
	}, func(items []storage.Item, _ error) { t.saved = items }) // the Library tab explains any failure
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
	if r.Rule != "" {
		t.offerOwnRule(name, r)
	}
}

func (t *Tab) offerOwnRule(name string, r growth.Reading) {
	switch own, err := edit.OwnRule(name, r); {
	case err != nil:
		t.about = remark{text: desk.Sentence(err) + " Only the file's cells were opened, under the rule on the right.", isError: true}
	case own.Rule == t.editor.State().Rule && own.Dish.Equal(r.Dish):
		t.desk.Status.Say("Opened “" + name + "”. Undo brings back the dish before.")
	case own.Rule == t.editor.State().Rule:
		t.desk.Status.Say("Opened “" + name + "”. Undo brings back the dish before.")
		t.about = remark{text: "The dish is only as large as the pattern.", label: "Add room around it", act: func() { t.replace(own.State, "There is room now.") }}
	default:
		t.about = remark{text: own.About, label: "Use the file's rule", act: func() { t.replace(own.State, "The rule is now "+edit.RuleInWords(own.Rule)+".") }}
	}
	t.refresh()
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
	if !t.view.Lay(r.Dish) {
		t.useReading("Pasted dish", r)
		return
	}
	if !t.view.Busy() {
		t.desk.Status.SayInFull(fmt.Sprintf("Pasted %s. Drag it to move it.", r))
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
	desk.Load(t.desk, "the dish", func() (sim.Scenario, error) { return sketch.FromGrowth(s.Name, scene.Snapshot(), s.Rule) }, func(model sim.Scenario) {
		t.desk.Go(route.GrownModel{Scenario: model})
	})
}

// save keeps the starting dish, from which every cycle follows.
func (t *Tab) save() {
	s, what := t.editor.State(), "its rule"
	if t.own.isOn {
		what = "the diagonal rule, which your code should follow,"
	}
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
