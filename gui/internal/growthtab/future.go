package growthtab

import (
	"context"

	"petrilab/gridops/growth/edit"
	"petrilab/gui/internal/drawview"
	"petrilab/gui/internal/task"
	"petrilab/sim/plot"
)

// quickGrowth is how many cells can be grown on the UI thread, where doing it avoids a flicker.
const quickGrowth = 256 * 256

// regrow works out the future of the editor's dish afresh.
func (t *Tab) regrow() {
	s, withColonies := t.editor.State(), t.colouring.Value() == byColony
	cells := drawview.CellCount(s.Dish)
	t.growing.Cancel()
	t.own.grown = nil
	if cells <= quickGrowth && !t.own.isOn && (s.Rule.Life.IsZero() || s.Cycle <= edit.LookAhead(s.Dish)) {
		f, _ := edit.Foresee(context.Background(), s, withColonies) // it fails only if cancelled
		t.setFuture(f)
		return
	}
	t.setFuture(edit.Future{})
	if cells > drawview.QuickEdit {
		t.chart.Empty = ""
		t.chart.SetData(plot.Lines{})
	}
	switch {
	case t.editor.Pressed() && (cells > drawview.QuickEdit || t.own.isOn):
		t.revision = -1 // ask again when the stroke ends
	case t.own.isOn:
		t.runOwnCode(s.Dish)
	default:
		t.await(func(ctx context.Context) (edit.Future, error) { return edit.Foresee(ctx, s, withColonies) }, func() {})
	}
}

// extend works out more cycles of an open future, and then calls done.
func (t *Tab) extend(done func()) {
	if !t.growing.Busy() {
		t.await(t.future.Extended, done)
	}
}

func (t *Tab) await(work func(context.Context) (edit.Future, error), done func()) {
	task.Start(t.desk.Queue, &t.growing, work, func(f edit.Future, _ error) { // it fails only if cancelled
		t.setFuture(f)
		t.refresh()
		done()
	})
}

func (t *Tab) setFuture(f edit.Future) {
	t.future = f
	t.futures++
	t.editor.SetCourse(f.Course)
}
