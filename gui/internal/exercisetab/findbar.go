package exercisetab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// findBar searches an editor. It is hidden until it is opened.
type findBar struct {
	field   *look.Entry
	content *fyne.Container
	layOut  func() // makes room for it, or takes that back
}

func newFindBar(editor *codeview.Editor, status *desk.Status, layOut func()) *findBar {
	b := &findBar{field: look.NewEntry(), layOut: layOut}
	b.field.PlaceHolder = "Find in the code"
	search := func(afterSelection bool) {
		if !editor.Buffer.Find(b.field.Text, afterSelection) && b.field.Text != "" {
			status.Say("“" + b.field.Text + "” is not in the code.")
		} else {
			status.Say("")
		}
		editor.RevealCursor()
	}
	leave := func() {
		b.content.Hide()
		layOut()
		look.Focus(editor)
	}
	b.field.OnChanged = func(string) { search(false) }
	b.field.OnSubmitted = func(string) { search(true) }
	b.field.OnKey, b.field.OnFocus = look.OnEscape(leave), b.field.SelectOnFocus
	b.content = look.Row([]float32{1, 0, 0}, b.field, widget.NewButton("Next", func() { search(true) }), widget.NewButton("Close", leave))
	b.content.Hide()
	return b
}

func (b *findBar) open() {
	look.Show(true, b.content)
	b.layOut()
	look.Focus(b.field)
	b.field.SelectOnFocus(true)
}
