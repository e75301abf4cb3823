package growthtab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/growth/picture"
	"petrilab/gui/internal/look"
)

// A remark is what the note says, and what it offers to do, if anything.
type remark struct {
	text    string
	isError bool
	label   string
	act     func()
}

// note stands under the dish.
type note struct {
	text    *widget.Label
	button  *widget.Button
	holder  *fyne.Container
	content *fyne.Container
}

func newNote() *note {
	n := &note{text: look.Paragraph(""), button: widget.NewButton("", nil)}
	n.holder = container.NewCenter(n.button)
	n.holder.Hide()
	n.content = look.Row([]float32{1, 0}, look.Tall(3.9, n.text), n.holder)
	return n
}

func (n *note) show(r remark) {
	importance := widget.MediumImportance
	if r.isError {
		importance = widget.DangerImportance
	}
	look.Tell(n.text, importance, r.text)
	if n.button.OnTapped = r.act; n.button.Text != r.label {
		n.button.SetText(r.label)
		look.Show(r.label != "", n.holder)
		n.content.Refresh()
	}
}

func (t *Tab) remark(scene picture.Scene) remark {
	r := t.about
	hasEnded := scene.Course != nil && scene.Cycle >= t.future.EndsAt
	switch life := t.editor.State().Rule.Life; {
	case t.own.isOn:
		return t.ownCodeRemark(scene.Cycle)
	case hasEnded && (scene.Cycle > 0 || r.text == ""):
		r.text, r.isError = t.future.Ending, false
	case r.text == "" && life.IsZero():
		r.text = "Draw at any cycle: growth starts afresh from there, and Undo brings the old dish back. Point at a bacterium to see its parent."
	case r.text == "":
		r.text = "Draw at any cycle: the dish starts afresh from there, and Undo brings the old one back. Point at a cell to see what becomes of it."
	}
	return r
}
