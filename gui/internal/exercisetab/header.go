package exercisetab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/proseview"
)

// header says what an exercise asks for.
type header struct {
	title, points, signature *widget.Label
	statement                *proseview.View
	statementBox, content    fyne.CanvasObject
}

// statementShare of the window's height is the most that a statement takes. A longer one scrolls, so that it leaves room for the work.
const statementShare = 0.2

func newHeader(modes fyne.CanvasObject) *header {
	h := &header{title: look.Heading(""), points: widget.NewLabel(""), signature: look.Label(""), statement: proseview.New()}
	h.statementBox = look.UpTo(statementShare, h.statement.Content)
	h.title.SizeName = theme.SizeNameSubHeadingText
	h.signature.TextStyle.Monospace = true
	h.signature.Importance = widget.HighImportance
	h.signature.Selectable = true
	h.content = look.Card(look.Tight(look.Row([]float32{1, 0, 0}, h.title, h.points, modes), look.Lines(h.signature, h.statementBox)))
	return h
}

func (h *header) show(e *exercise.Exercise) {
	h.title.SetText(e.Title)
	h.points.SetText(e.Worth())
	h.signature.SetText(e.Signature())
	h.statement.SetText(e.Statement, e.IsMarkdown)
	look.Show(e.Worth() != "", h.points)
	look.Show(e.Statement != "", h.statementBox)
	look.LayOut(h.content)
}
