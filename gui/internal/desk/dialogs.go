package desk

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/storage"
)

// Dialogs asks and tells in a window.
type Dialogs struct{ Window fyne.Window }

// Field is a question in a dialog.
type Field struct{ Label, Value string }

// Ask shows a dialog of text fields. It stays open, showing the error, until accept returns nil.
func (d Dialogs) Ask(title, action string, fields []Field, accept func(values []string) error) {
	d.askThen(title, action, fields, func(values []string) (func(), error) { return func() {}, accept(values) })
}

// askThen lets accept return what to do once the dialog has closed, such as open another.
func (d Dialogs) askThen(title, action string, fields []Field, accept func(values []string) (next func(), err error)) {
	var (
		box     look.Dialog
		entries []*look.Entry
	)
	problem := look.Paragraph("")
	problem.Importance = widget.DangerImportance
	submit := func() {
		var values []string
		for _, entry := range entries {
			values = append(values, entry.Text)
		}
		next, err := accept(values)
		if err != nil {
			problem.SetText(Sentence(err))
			return
		}
		box.Hide()
		next()
	}
	form := container.NewVBox()
	for _, field := range fields {
		entry := box.Field(look.NewEntry(), submit)
		entry.SetText(field.Value)
		entries = append(entries, entry)
		form.Add(look.Row([]float32{0, 1}, look.Wide(7, look.Label(field.Label)), entry))
	}
	form.Add(problem)
	box.Show(title, look.Wide(30, form), box.Dismiss("Cancel"), box.Button(action, widget.HighImportance, submit))
	d.Window.Canvas().Focus(entries[0])
}

// Confirm asks before something that cannot be undone.
func (d Dialogs) Confirm(title, message, action string, confirmed func()) {
	d.AskWhich(title, message, "", nil, action, confirmed)
}

// AskWhich is [Dialogs.Confirm] with a safer alternative, unless its label is empty.
func (d Dialogs) AskWhich(title, message, alternative string, chosen func(), action string, confirmed func()) {
	var box look.Dialog
	cancel := box.Dismiss("Cancel")
	buttons := []fyne.CanvasObject{cancel}
	if alternative != "" {
		buttons = append(buttons, box.Answer(alternative, widget.MediumImportance, chosen))
	}
	buttons = append(buttons, box.Answer(action, widget.DangerImportance, confirmed))
	box.Show(title, look.Wide(28, look.Paragraph(message)), buttons...)
	d.Window.Canvas().Focus(cancel)
}

// ExportGrades exports at once if no total is missing. Otherwise it first shows the sentence about each, and asks.
func ExportGrades(missingTotals []string, export func()) {
	if len(missingTotals) == 0 {
		export()
		return
	}
	look.ConfirmList(look.Plural(len(missingTotals), "student has", "students have")+" no total yet", missingTotals, "Export anyway", export)
}

// Inform shows something short to read.
func (d Dialogs) Inform(title string, content fyne.CanvasObject) {
	var box look.Dialog
	dismiss := box.Dismiss("Close")
	box.Show(title, content, dismiss)
	d.Window.Canvas().Focus(dismiss)
}

// AskName asks for a name to save under, and asks again before it replaces an item of that kind and name.
func (d *Desk) AskName(title, suggested string, kind storage.Kind, save func(name string)) {
	d.Ask(title, "Save", []Field{{"Name", storage.FitName(suggested)}}, func(values []string) error {
		name, err := storage.CleanName(values[0])
		if err != nil {
			return err
		}
		Read(d, func(ctx context.Context, store *storage.Store) ([]storage.Item, error) {
			return store.ListKind(ctx, kind)
		}, func(items []storage.Item, err error) { // saving will meet any other failure again, and report it
			switch {
			case slices.ContainsFunc(items, func(item storage.Item) bool { return item.Name == name }):
				d.Confirm("Replace?", fmt.Sprintf("The library has a %s called “%s” already.", kind.Noun(), name), "Replace", func() { save(name) })
			case errors.Is(err, storage.ErrLocked):
				message := fmt.Sprintf("Another program is keeping the library locked. If it has a %s called “%s”, saving will replace that.", kind.Noun(), name)
				d.Confirm("Save anyway?", message, "Save", func() { save(name) })
			default:
				save(name)
			}
		})
		return nil
	})
}

// AskSize asks for a number of rows and of columns.
func (d Dialogs) AskSize(title, action string, rows, columns int, accept func(rows, columns int) error) {
	fields := []Field{{"Rows", strconv.Itoa(rows)}, {"Columns", strconv.Itoa(columns)}}
	d.Ask(title, action, fields, func(values []string) error {
		var size [2]int
		for i, text := range values {
			var err error // a number too large to read comes back as the largest, for accept to refuse
			if size[i], err = strconv.Atoi(strings.TrimSpace(text)); errors.Is(err, strconv.ErrSyntax) {
				return fmt.Errorf("%s must be a whole number, not %q", fields[i].Label, text)
			}
		}
		return accept(size[0], size[1])
	})
}
