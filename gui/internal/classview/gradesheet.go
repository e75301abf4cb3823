package classview

import (
	"context"
	"fmt"
	"io"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/grading"
	"petrilab/gridops/util/userfile"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// readSheet asks the teacher all that a grade sheet leaves open, and then saves it.
func (e exporter) readSheet(path string) {
	book := e.class.Book()
	read := func(file io.Reader) (*grading.Sheet, error) { return grading.ReadSheet(file, book.Students) }
	save := func(filled grading.Filled) {
		title := fmt.Sprintf("Save the sheet, with %s filled in under “%.40s”", look.Plural(filled.Count, "grade", "grades"), filled.Column)
		e.desk.Export(title, userfile.Stem(path)+" graded.csv", func(_ context.Context, w io.Writer) error {
			_, err := io.WriteString(w, filled.Text)
			return err
		})
	}
	desk.LoadFile(e.desk, path, read, func(sheet *grading.Sheet) {
		names := sheet.FullNames()
		e.class.Learn(func(b gradebook.Book) gradebook.Book { return b.WithFullNames(names) })
		e.onChanged()
		e.askColumn(sheet, func() { review(sheet, e.class.Book(), save) })
	})
}

// askColumn asks only if there are several. It chooses none beforehand, so that a hasty Enter cannot fill in the wrong one.
func (e exporter) askColumn(sheet *grading.Sheet, chosen func()) {
	if sheet.Choices() == nil {
		chosen()
		return
	}
	problem := look.Paragraph("")
	problem.Importance = widget.DangerImportance
	choice := look.NewSelect(sheet.Choices(), func(string) { problem.SetText("") })
	choice.PlaceHolder = "Choose an assignment"
	var box look.Dialog
	accept := box.Button("Fill it in", widget.HighImportance, func() {
		if choice.Selected == "" {
			problem.SetText("Choose an assignment from the list first.")
			return
		}
		box.Hide()
		if err := sheet.Choose(choice.Selected); err != nil {
			e.desk.Status.Fail(fmt.Errorf("the sheet was not filled in: %w", err))
			return
		}
		chosen()
	})
	box.Show("Which assignment gets the grades?", look.Wide(32, container.NewVBox(choice, problem)), box.Dismiss("Cancel"), accept)
	look.Focus(choice)
}

// review lists the students whose grades do not simply go in, and asks before it replaces any.
func review(sheet *grading.Sheet, book gradebook.Book, save func(grading.Filled)) {
	filled := sheet.Fill(book, false)
	if filled.Conflicts == nil && filled.Remarks == nil {
		save(filled)
		return
	}
	title, safe, list := "Some grades are not filled in", "Go on", container.NewVBox()
	if filled.Conflicts != nil {
		title, safe = fmt.Sprintf("Replace %s in “%.40s”?", look.Plural(len(filled.Conflicts), "grade or comment", "grades or comments"), filled.Column), "Keep the sheet's"
		list.Add(look.Sentences(filled.Conflicts))
	}
	if filled.Conflicts != nil && filled.Remarks != nil {
		list.Add(look.Heading("These stay as they are either way"))
	}
	if filled.Remarks != nil {
		list.Add(look.Sentences(filled.Remarks))
	}
	scroll := container.NewVScroll(list)
	var box look.Dialog
	button := func(label string, importance widget.Importance, replace bool) *look.DialogButton {
		b := box.Answer(label, importance, func() { save(sheet.Fill(book, replace)) })
		b.OnKey = func(key fyne.KeyName) { look.ScrollByKey(scroll, key) }
		return b
	}
	keep := button(safe, widget.HighImportance, false)
	buttons := []fyne.CanvasObject{box.Dismiss("Cancel"), keep}
	if filled.Conflicts != nil {
		buttons = append(buttons, button("Replace", widget.DangerImportance, true))
	}
	box.Show(title, look.Wide(40, look.Tall(14, scroll)), buttons...)
	look.Focus(keep)
}
