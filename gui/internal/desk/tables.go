package desk

import (
	"context"
	"errors"
	"fmt"
	"io"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/gridops/util/xlsx"
	"petrilab/gui/internal/filedialog"
	"petrilab/gui/internal/look"
)

const (
	csvFormat = iota
	semicolonFormat
	workbookFormat
)

var tableFormats = []filedialog.Format{
	csvFormat:       {Label: "CSV", Extension: ".csv"},
	semicolonFormat: {Label: "CSV with semicolons and decimal commas", Extension: ".csv"},
	workbookFormat:  {Label: "Excel workbook", Extension: ".xlsx"},
}

// ExportTable asks for a file and its format, and writes a table in it.
func (d *Desk) ExportTable(name string, t spreadsheet.Table) {
	d.ChooseFormat("Save the table", name, tableFormats, func(path string, format int) {
		if err := xlsx.Fits(t); err != nil && format == workbookFormat {
			d.Status.Fail(err)
			return
		}
		d.Write(path, func(ctx context.Context, w io.Writer, progress Progress) error {
			table := watched(ctx, t, progress)
			switch format {
			case workbookFormat:
				return xlsx.Write(w, table)
			case semicolonFormat:
				return table.WriteFile(w, spreadsheet.Semicolons)
			}
			return table.WriteFile(w, spreadsheet.Commas)
		})
	})
}

// watched ends a table early if it is cancelled, since a workbook is not written until its last row.
func watched(ctx context.Context, t spreadsheet.Table, progress Progress) spreadsheet.Table {
	rows := t.Rows
	t.Rows = func(yield func([]string) bool) {
		done := 0
		for row := range rows {
			if ctx.Err() != nil || !yield(row) {
				return
			}
			if done++; t.Length > 0 {
				progress(float64(done) / float64(t.Length))
			}
		}
	}
	return t
}

// TableSource returns the table on show, and a name for its file.
type TableSource func() (name string, t spreadsheet.Table)

var errNoTable = errors.New("there is no table with any rows on show")

// CopyTable puts the table on show on the clipboard.
func (d *Desk) CopyTable(source TableSource, decimalCommas bool) {
	_, t := source()
	if t.Length == 0 {
		d.Status.Fail(errNoTable)
		return
	}
	Load(d, "the table", func() (string, error) { return t.Clipboard(decimalCommas) }, func(text string) {
		fyne.CurrentApp().Clipboard().SetContent(text)
		d.Status.Say(fmt.Sprintf("Copied %s. Paste into a spreadsheet.", look.Plural(t.Length, "row", "rows")))
	})
}

// TableButton offers to copy or save the table on show.
func (d *Desk) TableButton(source TableSource) *widget.Button {
	save := func() {
		if name, t := source(); t.Length > 0 {
			d.ExportTable(name, t)
		} else {
			d.Status.Fail(errNoTable)
		}
	}
	return look.MenuButton("Table", func() []*fyne.MenuItem {
		return []*fyne.MenuItem{
			fyne.NewMenuItem("Copy", func() { d.CopyTable(source, false) }),
			fyne.NewMenuItem("Copy with Decimal Commas", func() { d.CopyTable(source, true) }),
			fyne.NewMenuItem("Save as CSV or Excel…", save),
		}
	})
}
