package growthtab

import (
	"context"
	"fmt"
	"math"
	"strings"

	"fyne.io/fyne/v2"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
	"petrilab/gui/internal/drawview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
	"petrilab/sim/plot"
)

// quickGrowth is how many cells can be grown on the UI thread, where doing it avoids a flicker.
const quickGrowth = 256 * 256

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
	t.view.ShowHistory()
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
	if drawview.CellCount(s.Dish) <= quickGrowth {
		f, _ := grow(context.Background())
		accept(f)
		return
	}
	if t.timeline.show(nil, 0); drawview.CellCount(s.Dish) > drawview.QuickEdit {
		t.chart.Empty = ""
		t.chart.SetData(plot.Lines{})
	}
	if t.editor.Pressed() && drawview.CellCount(s.Dish) > drawview.QuickEdit {
		t.revision = -1 // ask again when the stroke ends
		return
	}
	task.Start(t.desk.Queue, &t.growing, grow, func(f future, _ error) { // it fails only if cancelled
		accept(f)
		t.refresh()
	})
}

func (t *Tab) edited() {
	t.about = ""
	t.dishMemory.Changed()
}

func (t *Tab) setRule(rule growth.Rule) {
	if t.view.Ready() {
		s := t.editor.State()
		s.Rule, t.about = rule, ""
		t.editor.Commit(s)
	}
	t.refresh()
}

func (t *Tab) changeMenu() []*fyne.MenuItem {
	return append(t.view.ChangeMenu(),
		fyne.NewMenuItem("Copy "+t.view.Target()+" as Python", func() { t.view.CopyAs("a Python literal", growth.Dish.WritePython, nil) }),
		fyne.NewMenuItem("Paste", func() { t.paste(false) }))
}

func (t *Tab) typedKey(key fyne.KeyName) {
	switch key {
	case fyne.KeyReturn, fyne.KeyEnter:
		t.timeline.playOrPause()
	case fyne.KeyHome:
		t.timeline.jump(0)
	case fyne.KeyEnd:
		t.timeline.jump(math.MaxInt32)
	}
}

func (t *Tab) typedRune(r rune) {
	switch ink := strings.IndexRune("bwe", r); {
	case ink >= 0:
		t.inks.Choose(ink)
	case r == '.':
		t.timeline.step(1)
	case r == ',':
		t.timeline.step(-1)
	case r == 'n':
		t.askNew()
	}
}
