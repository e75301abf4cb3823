package growthtab

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
	"petrilab/sim/plot"
)

// Up to these many cells, work is quick enough for the UI thread, and doing it there avoids a flicker.
const (
	quickGrowth = 256 * 256
	quickEdit   = 1024 * 1024
)

func cellCount(d growth.Dish) int { return d.Bounds().Dx() * d.Bounds().Dy() }

// refresh brings every view up to date with the editor.
func (t *Tab) refresh() {
	s := t.editor.State()
	if t.revision != t.editor.Revision() {
		if t.revision = t.editor.Revision(); t.revision > 0 { // merely starting must not save over another window's dish
			t.dishMemory.Changed()
		}
		t.regrow(s)
	}
	t.viewMemory.Changed()
	look.SetText(t.title, fmt.Sprintf("%s  ·  %d×%d", s.Name, s.Dish.Bounds().Dy(), s.Dish.Bounds().Dx()))
	look.Enable(t.editor.CanUndo(), t.undo)
	look.Enable(t.editor.CanRedo(), t.redo)
	t.rule.show(s.Rule)
	t.view.Refresh()
	if scene := t.editor.Scene(); scene.Growth != nil {
		t.timeline.show(scene.Growth, scene.Cycle)
		t.showChart(scene.Growth, scene.Cycle)
		t.showNote(scene.Cycle == scene.Growth.Cycles())
	}
}

func (t *Tab) showNote(finished bool) {
	switch {
	case finished:
		look.SetText(t.note, t.ending)
	case t.about != "":
		look.SetText(t.note, t.about)
	default:
		look.SetText(t.note, "Draw at any cycle: growth starts afresh from there, and Undo brings the old dish back. "+
			"Point at a bacterium to see its parent.")
	}
}

func (t *Tab) regrow(s edit.State) {
	type future struct {
		growth *growth.Growth
		ending string
	}
	grow := func(ctx context.Context) (future, error) {
		g, err := growth.Grow(ctx, s.Dish, s.Rule)
		if err != nil {
			return future{}, err
		}
		return future{g, edit.Ending(s.Dish, s.Rule, g)}, nil
	}
	accept := func(f future) {
		t.ending = f.ending
		t.editor.SetGrowth(f.growth)
	}
	t.growing.Cancel()
	if cellCount(s.Dish) <= quickGrowth {
		f, _ := grow(context.Background())
		accept(f)
		return
	}
	if t.timeline.show(nil, 0); cellCount(s.Dish) > quickEdit {
		t.chart.Empty = ""
		t.chart.SetData(plot.Lines{})
	}
	if t.editor.Pressed() && cellCount(s.Dish) > quickEdit {
		t.revision = -1 // ask again when the stroke ends
		return
	}
	task.Start(t.desk.Queue, &t.growing, grow, func(f future, _ error) { // it fails only if cancelled
		accept(f)
		t.refresh()
	})
}

// ready reports whether the dish can be edited, which it cannot while a slow edit is under way.
func (t *Tab) ready() bool {
	if t.editing.Busy() {
		return false
	}
	t.timeline.pause()
	t.editor.Cancel()
	return true
}

func (t *Tab) apply(change edit.Edit) { t.applySized(change, 0) }

// applySized is for an edit that may make the dish this large.
func (t *Tab) applySized(change edit.Edit, cells int) {
	if !t.ready() {
		return
	}
	work := t.editor.Prepare(change)
	if max(cells, cellCount(t.editor.State().Dish)) <= quickEdit {
		t.commit(work())
		return
	}
	t.desk.Status.Working("Changing the dish…")
	t.desk.Status.Offer("Cancel", t.editing.Cancel)
	task.Start(t.desk.Queue, &t.editing, func(context.Context) (edit.State, error) { return work(), nil }, func(next edit.State, _ error) {
		t.desk.Status.Say("")
		t.commit(next)
	})
}

func (t *Tab) commit(next edit.State) {
	t.about = ""
	if t.editor.Commit(next); !next.Selection.In(next.Dish.Bounds()) {
		t.desk.Status.Say("Part of the selection is off the dish. Move it back before you let it go, or that part is cut off.")
	}
	t.dishMemory.Changed()
	t.refresh()
	look.Focus(t.view)
}

func (t *Tab) setRule(rule growth.Rule) {
	if t.ready() {
		s := t.editor.State()
		s.Rule, t.about = rule, ""
		t.editor.Commit(s)
	}
	t.refresh()
}

func (t *Tab) undoStep() { t.travel(t.editor.Undo) }
func (t *Tab) redoStep() { t.travel(t.editor.Redo) }

func (t *Tab) travel(step func()) {
	if !t.editing.Busy() {
		t.timeline.pause()
		t.about = ""
		step()
		t.desk.Status.Say("")
		t.dishMemory.Changed()
		t.refresh()
		look.Focus(t.view)
	}
}

func (t *Tab) toolChanged() {
	t.editor.Cancel()
	t.refresh()
	look.Focus(t.view)
}

func (t *Tab) selectAll() {
	t.tools.Choose(int(edit.Selector))
	t.editor.Select(t.editor.State().Dish.Bounds())
	t.refresh()
}

func (t *Tab) changeMenu() []*fyne.MenuItem {
	what := "Dish"
	if !t.editor.State().Selection.Empty() {
		what = "Selection"
	}
	item := func(label string, change edit.Edit) *fyne.MenuItem {
		return fyne.NewMenuItem(fmt.Sprintf(label, what), func() { t.apply(change) })
	}
	return []*fyne.MenuItem{
		item("Flip %s Left to Right  (X)", edit.FlipHorizontally), item("Flip %s Top to Bottom  (Y)", edit.FlipVertically),
		item("Rotate %s Right  (>)", edit.RotateRight), item("Rotate %s Left  (<)", edit.RotateLeft),
		fyne.NewMenuItem("Fill "+what+" at Random…  (F)", t.askDensity), item("Clear %s", edit.Clear),
		fyne.NewMenuItem("Resize Dish…", t.askResize), fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("Copy "+what+" as Text", t.copyText),
		fyne.NewMenuItem("Copy "+what+" as Python", func() { t.copyAs("a Python literal", growth.Dish.WritePython, nil) }),
		fyne.NewMenuItem("Paste", func() { t.paste(false) }),
	}
}

func (t *Tab) askDensity() {
	t.desk.Ask("Fill at random", "Fill", []desk.Field{{Label: "Density, %", Value: "5"}}, func(values []string) error {
		percent, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "%", "", " ", "").Replace(values[0]), 64)
		if err != nil || !(percent >= 0 && percent <= 100) {
			return errors.New("the density must be a number from 0 to 100")
		}
		t.desk.Queue.Post(func() { t.apply(edit.Scatter(percent/100, rand.Uint64())) })
		return nil
	})
}

func (t *Tab) askResize() {
	t.askSize("Resize the dish", "Resize", func(empty growth.Dish) { t.applySized(edit.Resize(empty), cellCount(empty)) })
}

func (t *Tab) askSize(title, action string, use func(empty growth.Dish)) {
	size := t.editor.State().Dish.Bounds().Size()
	t.desk.AskSize(title, action, size.Y, size.X, func(rows, columns int) error {
		empty, err := growth.NewDish(rows, columns)
		if err == nil {
			t.desk.Queue.Post(func() { use(empty) })
		}
		return err
	})
}
