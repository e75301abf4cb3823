package simtab

import (
	"context"
	"errors"
	"io"

	"fyne.io/fyne/v2"

	"petrilab/sim/gallery"
	"petrilab/sim/live"
	"petrilab/sim/plot"
)

// Exports implements desk.Tab.
func (t *Tab) Exports() []*fyne.MenuItem {
	figure := func(format plot.Format) writer {
		return func(_ context.Context, f *live.Frame, w io.Writer) error {
			return gallery.Figure(f.Name, f.Whole).Write(w, format)
		}
	}
	return []*fyne.MenuItem{
		t.exportItem("Series as CSV", ".csv", func(_ context.Context, f *live.Frame, w io.Writer) error { return f.Whole.WriteCSV(w) }),
		t.exportItem("Every Event as CSV", " events.csv", func(ctx context.Context, f *live.Frame, w io.Writer) error { return f.Whole.WriteEvents(ctx, w) }),
		t.exportItem("Chart as PNG", string(plot.PNG), figure(plot.PNG)),
		t.exportItem("Chart as SVG", string(plot.SVG), figure(plot.SVG)),
		fyne.NewMenuItem("Model as a Scenario File…", func() {
			s := t.form.ToExport()
			if t.formIsValid() {
				t.desk.Export("Save a scenario file", s.Name()+".toml", func(_ context.Context, w io.Writer) error {
					_, err := io.WriteString(w, s.TOML())
					return err
				})
			}
		}),
	}
}

type writer func(context.Context, *live.Frame, io.Writer) error

func (t *Tab) exportItem(label, extension string, write writer) *fyne.MenuItem {
	return fyne.NewMenuItem(label+"…", func() {
		t.showLatest() // the window may be a frame behind the run
		frame := t.frame
		if frame == nil || t.session.Phase() == live.Ready {
			t.desk.Status.Fail(errors.New("there is no run to export yet; press Run, or open one from the library"))
			return
		}
		t.desk.Export(label, frame.Name+extension, func(ctx context.Context, w io.Writer) error { return write(ctx, frame, w) })
	})
}
