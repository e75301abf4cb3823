package speciesview

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim/model"
	"petrilab/sim/plot"
)

// longestText is as much as Fyne's field can edit without making the window slow.
const longestText = 20_000

// textView edits the model as its file.
type textView struct {
	editor   *Editor
	entry    *look.Entry
	line     *widget.Label
	goToLine *widget.Button
	content  fyne.CanvasObject
}

func newTextView(e *Editor) *textView {
	v := &textView{editor: e, entry: look.NewNotes(longestText), line: look.Quiet(widget.NewLabel(""))}
	v.entry.Wrapping = fyne.TextWrapOff
	v.entry.TextStyle.Monospace = true
	v.entry.OnKey = look.OnEscape(e.on.Done)
	v.entry.OnChanged = e.applyText
	v.entry.OnCursorChanged = func() { look.SetText(v.line, fmt.Sprint("Line ", v.entry.CursorRow+1)) }
	v.goToLine = widget.NewButton("", nil)
	v.goToLine.Hide()
	v.content = container.NewBorder(nil, container.NewHBox(v.line, v.goToLine), nil, nil, v.entry)
	return v
}

// show leaves the text alone while it is being typed in.
func (v *textView) show() {
	text := v.editor.form.AsText()
	isTooLong := utf8.RuneCountInString(text) > longestText && text != v.entry.Text
	look.Enable(!isTooLong, v.entry)
	if isTooLong {
		text = fmt.Sprintf("This model's file has over %s characters, which is too long to edit here.\n"+
			"Export it, change it in a text editor, and open it again.", plot.Count(longestText))
	}
	if v.editor.desk.Window.Canvas().Focused() != v.entry {
		v.entry.SetQuietly(text)
	}
}

// showProblem offers a way to the line that an error is on.
func (v *textView) showProblem(err error) {
	place, hasLine := errors.AsType[*model.LineError](err)
	look.Show(hasLine, v.goToLine)
	if hasLine {
		v.goToLine.SetText(fmt.Sprint("Go to line ", place.Line))
		v.goToLine.OnTapped = func() {
			look.Focus(v.entry)
			v.entry.PlaceCursor(place.Line-1, 0)
		}
	}
}
