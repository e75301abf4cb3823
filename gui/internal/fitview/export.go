package fitview

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/figureview"
	"petrilab/sim/fit"
	"petrilab/sim/plot"
	"petrilab/sim/plot/fitplot"
	"petrilab/sim/report"
	"petrilab/storage"
)

// Exports returns the view's part of the File menu.
func (v *View) Exports() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		v.export("Chart of the Fit as PNG, PDF or SVG…", func(r *fit.Result) {
			figure := fitplot.Figure(v.item.Name, r, v.results.course.WithoutHidden(fitplot.Curves(r)))
			figureview.Show(v.desk, figureview.Subject{Figure: figure.Brief(r.Scenario), View: plot.View{Log: v.results.log.Checked}})
		}),
		v.export("Residuals or Trade-off as PNG, PDF or SVG…", func(r *fit.Result) {
			figure := fitplot.Figure(v.item.Name+": "+v.results.check.Selected, r, v.results.side.WithoutHidden(v.results.checkChart()))
			figureview.Show(v.desk, figureview.Subject{Figure: figure.Brief(r.Scenario)})
		}),
		v.export("Estimates as CSV or Excel…", func(r *fit.Result) { v.desk.ExportTable(v.item.Name, r.Table()) }),
		fyne.NewMenuItemSeparator(),
		v.export("Report as HTML…", v.exportReport),
	}
}

func (v *View) export(label string, export func(*fit.Result)) *fyne.MenuItem {
	return fyne.NewMenuItem(label, func() {
		if v.results.result == nil {
			v.desk.Status.Fail(errors.New("there is no fit to export yet; press Fit, or open one from the library"))
			return
		}
		export(v.results.result)
	})
}

// exportReport takes the name and notes from the library, where they are edited.
func (v *View) exportReport(r *fit.Result) {
	entry, id := report.Entry{Name: v.item.Name, Fit: r}, v.item.ID
	desk.Read(v.desk, func(ctx context.Context, store *storage.Store) (storage.Item, error) { return store.Item(ctx, id) }, func(item storage.Item, err error) {
		if err == nil {
			entry.Name, entry.Notes = item.Name, item.Notes
		}
		v.desk.ExportReport([]report.Entry{entry})
	})
}
