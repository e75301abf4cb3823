package simtab

import (
	"context"
	"errors"
	"io"

	"fyne.io/fyne/v2"

	"petrilab/sim"
	"petrilab/sim/plot"
)

// Exports implements desk.Tab.
func (t *Tab) Exports() []*fyne.MenuItem {
	figure := func(format plot.Format) func(*sim.Record, io.Writer) error {
		return func(r *sim.Record, w io.Writer) error { return plot.Write(w, r, format) }
	}
	return []*fyne.MenuItem{
		t.exportItem("Series as CSV", ".csv", (*sim.Record).WriteCSV),
		t.exportItem("Chart as PNG", string(plot.PNG), figure(plot.PNG)),
		t.exportItem("Chart as SVG", string(plot.SVG), figure(plot.SVG)),
		fyne.NewMenuItem("Parameters as a Scenario File…", func() {
			s := t.form.toKeep()
			if t.form.seedUsed { // so that the file repeats the run on show
				s = t.form.scenario
			}
			if t.formIsValid() {
				t.desk.Export("Save a scenario file", s.Name()+".toml", func(_ context.Context, w io.Writer) error { return s.WriteTOML(w) })
			}
		}),
	}
}

func (t *Tab) exportItem(label, extension string, write func(*sim.Record, io.Writer) error) *fyne.MenuItem {
	return fyne.NewMenuItem(label+"…", func() {
		record := t.shown
		if record == nil || t.phase == ready {
			t.desk.Status.Fail(errors.New("there is no run to export yet; press Run, or open one from the library"))
			return
		}
		t.desk.Export(label, t.title.Text+extension, func(_ context.Context, w io.Writer) error { return write(record, w) })
	})
}
