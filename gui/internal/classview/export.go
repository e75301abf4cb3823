package classview

import (
	"context"
	"io"

	"fyne.io/fyne/v2"

	"petrilab/gridops/teaching/grading"
	"petrilab/gridops/util/spreadsheet"
	"petrilab/gui/internal/classstate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// An exporter writes the files of a class. None of them needs Python.
type exporter struct {
	desk      *desk.Desk
	class     *classstate.Class
	onChanged func() // follows a sheet that has told the students' names
}

// table is a [desk.TableSource].
func (e exporter) table() (name string, t spreadsheet.Table) {
	return e.class.Name + " grades", e.class.Book().Table()
}

func (e exporter) whenGraded(export func()) {
	desk.ExportGrades(e.class.Book().MissingTotals(), export)
}

func (e exporter) copyTable() { e.whenGraded(func() { e.desk.CopyTable(e.table, false) }) }

func (e exporter) menu() []*fyne.MenuItem {
	item := func(label string, export func()) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() { e.whenGraded(export) })
	}
	return []*fyne.MenuItem{
		item("Grades as CSV or Excel…", func() { e.desk.ExportTable(e.table()) }),
		item("Fill In a Grade Sheet from Moodle or Canvas…", func() {
			e.desk.ChooseFile("Open the grade sheet that you downloaded from Moodle or Canvas", e.readSheet)
		}),
		item("Feedback as a Zip for Moodle or Canvas…", e.feedback),
	}
}

func (e exporter) feedback() {
	book := e.class.Book()
	save := func() {
		e.desk.Export("Save a page of feedback for each student", e.class.Name+" feedback.zip", func(ctx context.Context, w io.Writer) error {
			return grading.WriteFeedbackZip(ctx, w, book)
		})
	}
	if passedOver := grading.NotTakenBack(book); passedOver != nil {
		look.ConfirmList("The site will not take every page", passedOver, "Go on", save)
	} else {
		save()
	}
}
