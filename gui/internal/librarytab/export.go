package librarytab

import (
	"context"
	"errors"
	"io"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/desk"
	"petrilab/storage"
	"petrilab/storage/itemfile"
)

// Exports implements desk.Tab. They take the ticked items, or else the current one.
func (t *Tab) Exports() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Report as HTML…", func() { t.readChosen(1, "report on", t.desk.ExportReport) }),
		fyne.NewMenuItem("Ticked Items as Files in a Zip…", t.exportFiles),
		fyne.NewMenuItem("Comparison as PNG, PDF or SVG…", t.comparison.export),
	}
}

func (t *Tab) exportFiles() {
	items := t.chosen()
	if len(items) == 0 || t.state.InTrash {
		t.desk.Status.Fail(errors.New("tick the items of the library that you want to export"))
		return
	}
	name := "Petrilab items"
	if len(items) == 1 {
		name = items[0].Name
	}
	t.desk.ExportFromLibrary("Save "+describe(items), name+".zip", func(ctx context.Context, w io.Writer, store *storage.Store, progress desk.Progress) error {
		return itemfile.WriteZip(ctx, w, store, items, progress)
	})
}
