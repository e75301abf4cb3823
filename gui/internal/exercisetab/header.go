package exercisetab

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gui/internal/look"
)

// header says what an exercise asks for.
type header struct {
	title, signature         *widget.Label
	statement, longStatement *widget.Label
	statementBox, content    fyne.CanvasObject
}

func newHeader(modes fyne.CanvasObject) *header {
	h := &header{title: look.Heading(""), signature: look.Label(""), statement: look.Paragraph(""), longStatement: look.Paragraph("")}
	h.statementBox = look.Tall(8, h.longStatement)
	h.title.SizeName = theme.SizeNameSubHeadingText
	h.signature.TextStyle.Monospace = true
	h.signature.Importance = widget.HighImportance
	h.signature.Selectable = true
	h.content = look.Card(look.Tight(look.Row([]float32{1, 0}, h.title, modes), look.Lines(h.signature, h.statement, h.statementBox)))
	return h
}

// show lets a long statement scroll, so that it leaves room for the work.
func (h *header) show(e *exercise.Exercise) {
	isLong := len(e.Statement)+100*strings.Count(e.Statement, "\n") > 500
	h.title.SetText(e.Title)
	h.signature.SetText(e.Signature())
	h.statement.SetText(e.Statement)
	h.longStatement.SetText(e.Statement)
	look.Show(!isLong && e.Statement != "", h.statement)
	look.Show(isLong, h.statementBox)
}
