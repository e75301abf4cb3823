package look

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/fynefix"
)

// Dialog is a box over the window, which Escape closes. The zero Dialog is ready to make its fields and buttons.
type Dialog struct {
	// OnClosed, if set, is called however the dialog is closed.
	OnClosed func()

	box    dialog.Dialog
	size   fyne.Size
	fields []*Entry
}

// Fit gives the dialog a size in text heights, or as much of that as leaves a margin to the window.
func (d *Dialog) Fit(width, height float32, margin fyne.Size) {
	d.size = theWindow().Canvas().Size().Subtract(margin).Min(fyne.NewSize(Em(width), Em(height)))
}

// Show opens the dialog.
func (d *Dialog) Show(title string, content fyne.CanvasObject, buttons ...fyne.CanvasObject) {
	box := dialog.NewCustomWithoutButtons(title, content, theWindow())
	box.SetButtons(buttons)
	box.Resize(d.size)
	d.open(box)
}

func (d *Dialog) open(box dialog.Dialog) {
	d.box = box
	box.SetOnClosed(func() {
		for _, field := range d.fields {
			fynefix.StopCursor(field)
		}
		if d.OnClosed != nil {
			d.OnClosed()
		}
	})
	box.Show()
	fynefix.CloseOnEscape(theWindow().Canvas(), box)
}

// Hide closes the dialog.
func (d *Dialog) Hide() { d.box.Hide() }

// Field makes an entry one of the dialog's. Unless submit is nil, Enter calls it, and typing replaces the text.
func (d *Dialog) Field(e *Entry, submit func()) *Entry {
	d.fields = append(d.fields, e)
	e.OnKey = OnEscape(d.Hide)
	if submit != nil {
		e.OnSubmitted = func(string) { submit() }
		e.OnFocus = e.SelectOnFocus
	}
	return e
}

// Button returns a button that leaves the dialog open.
func (d *Dialog) Button(label string, importance widget.Importance, tapped func()) *DialogButton {
	button := NewDialogButton(label, d.Hide, tapped)
	button.Importance = importance
	return button
}

// Answer returns a button that closes the dialog, and then acts.
func (d *Dialog) Answer(label string, importance widget.Importance, act func()) *DialogButton {
	return d.Button(label, importance, func() {
		d.Hide()
		act()
	})
}

// Dismiss returns a button that only closes the dialog.
func (d *Dialog) Dismiss(label string) *DialogButton { return NewDialogButton(label, d.Hide, d.Hide) }

// List is a list that leaves Escape to any dialog that it is in.
type List struct{ widget.List }

// TypedKey implements fyne.Focusable.
func (l *List) TypedKey(key *fyne.KeyEvent) {
	if l.List.TypedKey(key); key.Name == fyne.KeyEscape {
		PassOnKey(key)
	}
}

// Bullets lists names, one to a line. It shows as many as a dialog has room for, and counts the rest.
func Bullets(names []string) string {
	const most = 8
	var lines []string
	for i, name := range names {
		if i == most-1 && len(names) > most {
			lines = append(lines, fmt.Sprintf("… and %s", Plural(len(names)-i, "other", "others")))
			break
		}
		if short := fmt.Sprintf("%.60s", name); short != name {
			name = short + "…"
		}
		lines = append(lines, "• "+name)
	}
	return strings.Join(lines, "\n")
}

// ScrollByKey moves a scroller for the arrows, Page Up, Page Down, Home and End.
func ScrollByKey(scroll *container.Scroll, key fyne.KeyName) {
	pages := map[fyne.KeyName]float32{fyne.KeyUp: -0.1, fyne.KeyDown: 0.1, fyne.KeyPageUp: -0.9, fyne.KeyPageDown: 0.9, fyne.KeyHome: -99, fyne.KeyEnd: 99}
	scroll.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -pages[key]*scroll.Size().Height)})
}
