package experimenttab

import (
	"context"
	"errors"
	"io"
	"slices"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/desk"
	"petrilab/sim/experiment"
	"petrilab/sim/plot"
	"petrilab/sim/report"
	"petrilab/storage"
)

// Exports implements desk.Tab.
func (t *Tab) Exports() []*fyne.MenuItem {
	item := func(label string, export func()) *fyne.MenuItem {
		return fyne.NewMenuItem(label+"…", func() {
			if len(t.results.Replicates) == 0 {
				t.desk.Status.Fail(errors.New("there are no results to export yet; press Run, or open an experiment from the library"))
				return
			}
			export()
		})
	}
	// Only a chart has to wait for the analysis, which comes a moment after the results.
	chart := func(label string, export func(*analysis)) *fyne.MenuItem {
		return item(label, func() {
			if t.view.shown == nil || len(t.view.shown.Replicates) == 0 {
				t.desk.Status.Fail(errors.New("the charts are not drawn yet; try again in a moment"))
				return
			}
			export(t.view.shown)
		})
	}
	statistics := func(dialect experiment.Dialect) func() {
		return func() {
			r := t.results
			t.desk.Export("Save the statistics", t.name+".csv", func(_ context.Context, w io.Writer) error { return r.WriteSummary(w, dialect) })
		}
	}
	replicates := func(dialect experiment.Dialect) func() {
		return func() {
			r := t.results
			t.desk.Export("Save every replicate", t.name+" replicates.csv", func(_ context.Context, w io.Writer) error {
				return r.WriteEach(w, dialect, slices.Values(r.Replicates))
			})
		}
	}
	course := func(format plot.Format) func(*analysis) {
		return func(a *analysis) { t.desk.ExportFigure(plot.OfExperiment(t.titleAt(a), a.Results, a.course), format) }
	}
	side := func(format plot.Format) func(*analysis) {
		return func(a *analysis) {
			title := t.name
			if t.view.measure.Selected == histogram {
				title = t.titleAt(a)
			}
			t.desk.ExportFigure(plot.OfExperiment(title+", outcome", a.Results, a.side), format)
		}
	}
	separator := fyne.NewMenuItemSeparator
	return []*fyne.MenuItem{
		item("Statistics as CSV", statistics(experiment.Commas)), item("Every Replicate as CSV", replicates(experiment.Commas)),
		item("Statistics with ; and Decimal Commas", statistics(experiment.Semicolons)),
		item("Every Replicate with ; and Decimal Commas", replicates(experiment.Semicolons)), separator(),
		chart("Time Chart as PNG", course(plot.PNG)), chart("Time Chart as SVG", course(plot.SVG)),
		chart("Outcome Chart as PNG", side(plot.PNG)), chart("Outcome Chart as SVG", side(plot.SVG)), separator(),
		item("Report as HTML", t.exportReport),
	}
}

func (t *Tab) titleAt(a *analysis) string {
	if label := a.Points[a.point].Label; label != "" {
		return t.name + ", at " + label
	}
	return t.name
}

// exportReport takes the name and notes from the library, where they are edited.
func (t *Tab) exportReport() {
	entry, id := report.Entry{Name: t.name, Experiment: t.results}, t.keeper.id.Load()
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) (storage.Item, error) { return store.Item(ctx, id) }, func(item storage.Item, err error) {
		if err == nil {
			entry.Name, entry.Notes = item.Name, item.Notes
		}
		t.desk.ExportReport([]report.Entry{entry})
	})
}
