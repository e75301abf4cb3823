package simtab

import (
	"context"
	"errors"
	"io"
	"slices"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/figureview"
	"petrilab/sim/dishpicture"
	"petrilab/sim/gallery"
	"petrilab/sim/live"
	"petrilab/sim/plot"
)

// Exports implements desk.Tab.
func (t *Tab) Exports() []*fyne.MenuItem {
	items := []*fyne.MenuItem{
		t.exportOfRun("Counts as CSV or Excel…", func(f *live.Frame) { t.desk.ExportTable(f.Name, f.Whole.Table()) }),
		t.exportOfRun("Every Event as CSV…", func(f *live.Frame) { t.desk.ExportCSV("Save every event", f.Name+" events", f.Whole.WriteEvents) }),
		fyne.NewMenuItemSeparator(),
		t.exportOfRun("Chart as PNG, PDF or SVG…", t.exportChart),
		fyne.NewMenuItem("Dish as PNG…", t.exportDish),
		t.exportOfRun("Run as a GIF…", t.exportAnimation),
		fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("Model as a File…", t.exportModel),
	}
	if t.substances.content.Visible() {
		items = slices.Insert(items, 2, fyne.NewMenuItem("Levels in Each Cell as CSV or Excel…", t.exportLevels))
	}
	return items
}

func (t *Tab) exportOfRun(label string, export func(*live.Frame)) *fyne.MenuItem {
	return fyne.NewMenuItem(label, func() {
		t.showLatest() // the window may be a frame behind the run
		if t.frame == nil || t.session.Phase() == live.Ready {
			t.desk.Status.Fail(errors.New("there is no run to export yet; press Run, or open one from the library"))
			return
		}
		export(t.frame)
	})
}

// exportChart leaves out the species that are hidden in the window.
func (t *Tab) exportChart(f *live.Frame) {
	figure := gallery.Figure(f.Name, f.Whole)
	if lines, ok := t.substances.lines(f); ok {
		figure.Chart = lines
	}
	if t.dish.hasProfile {
		figure.Captions[0] = "The level along a line across the dish, at t = " + plot.Short(f.Time, 4) + "."
	}
	if lines, ok := figure.Chart.(plot.Lines); ok {
		figure.Chart = t.chart.WithoutHidden(lines)
	}
	figureview.Show(t.desk, figureview.Subject{Figure: figure, View: t.chartOptions.View()})
}

func (t *Tab) exportDish() {
	t.showLatest()
	if t.frame == nil {
		t.desk.Status.Fail(errors.New("there is no dish on show yet; press Step or Run"))
		return
	}
	figureview.Show(t.desk, figureview.Subject{Figure: t.dishFigure(t.frame)})
}

func (t *Tab) dishFigure(f *live.Frame) plot.Figure {
	shown := *f
	if !t.dish.byFounder {
		shown.Founders = nil
	}
	return dishpicture.Figure(f.Name, &shown, t.dish.tint())
}

func (t *Tab) exportAnimation(f *live.Frame) {
	if err := f.Replayable(); err != nil {
		t.desk.Status.Fail(err)
		return
	}
	shown := *f
	if len(f.Substances) > 0 && f.Rewound() && f.Sealed { // the legend must have the scale that every frame will
		shown.Record, shown.Stride = f.Whole, 1
	}
	figure, byFounder, substance := t.dishFigure(&shown), t.dish.byFounder, t.dish.substance
	figure.Size = dishpicture.AnimationSize
	figure.Captions = dishpicture.Captions(f.Whole, byFounder)
	animate := func(ctx context.Context, w io.Writer, figure plot.Figure, frames int, progress desk.Progress) error {
		animation := dishpicture.Animation{Figure: figure, Run: f.Whole, Frames: frames, ByFounder: byFounder, Substance: substance, Progress: progress}
		return animation.Write(ctx, w)
	}
	figureview.Show(t.desk, figureview.Subject{Figure: figure, Animate: animate})
}

func (t *Tab) exportModel() { t.whenValid(t.askToExportModel) }

func (t *Tab) askToExportModel() {
	s := t.form.ToExport()
	t.desk.Export("Save the model's file", s.Name()+".toml", func(_ context.Context, w io.Writer) error {
		_, err := io.WriteString(w, s.TOML())
		return err
	})
}
