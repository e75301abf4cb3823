// Package sourceview is a field for text whose mistakes have lines, such as a model's file or its reactions.
package sourceview

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/sim/model"
	"petrilab/sim/plot"
)

// longestText is as much as Fyne's field can edit without making the window slow.
const longestText = 20_000

// View is the field, over the number of the cursor's line.
type View struct {
	Entry    *look.Entry
	GoToLine *widget.Button // on show while a line has a mistake
	Content  fyne.CanvasObject

	desk *desk.Desk
	line *widget.Label
}

// New returns an empty view.
func New(d *desk.Desk, changed func(text string), escaped func()) *View {
	v := &View{desk: d, Entry: look.NewNotes(longestText), line: look.Quiet(widget.NewLabel(""))}
	v.Entry.Wrapping = fyne.TextWrapOff
	v.Entry.TextStyle.Monospace = true
	v.Entry.OnKey = look.OnEscape(escaped)
	v.Entry.OnChanged = changed
	v.Entry.OnCursorChanged = func() { look.SetText(v.line, fmt.Sprint("Line ", v.Entry.CursorRow+1)) }
	v.GoToLine = widget.NewButton("", nil)
	v.GoToLine.Hide()
	v.Content = container.NewBorder(nil, container.NewHBox(v.line, v.GoToLine), nil, nil, v.Entry)
	return v
}

// Show leaves the text alone while it is being typed in.
func (v *View) Show(text string) {
	isTooLong := utf8.RuneCountInString(text) > longestText && text != v.Entry.Text
	look.Enable(!isTooLong, v.Entry)
	if isTooLong {
		text = fmt.Sprintf("This has over %s characters,\nwhich is too long to edit here.\n"+
			"Export the model, change it in a\ntext editor, and open it again.", plot.Count(longestText))
	}
	if v.desk.Window.Canvas().Focused() != v.Entry {
		v.Entry.SetQuietly(text)
	}
}

// ShowProblem offers a way to the line that an error is on.
func (v *View) ShowProblem(err error) {
	place, hasLine := errors.AsType[*model.LineError](err)
	look.Show(hasLine, v.GoToLine)
	if hasLine {
		v.GoToLine.SetText(fmt.Sprint("Go to line ", place.Line))
		v.GoToLine.OnTapped = func() {
			look.Focus(v.Entry)
			v.Entry.PlaceCursor(place.Line-1, 0)
		}
	}
}

// AskToDiscard asks before a text with a mistake in it is left.
func (v *View) AskToDiscard(problem error, discard func()) {
	v.desk.Confirm("Leave the text?",
		desk.Sentence(problem)+"\n\nWhat you have typed since the text last made sense will be discarded.", "Discard", discard)
}
