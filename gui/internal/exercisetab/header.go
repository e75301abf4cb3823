package exercisetab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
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
	room                     float32 // the height from which the statement scrolls
}

// A statement gets the height that it needs, up to a share of the page. It gives way to the work, down to a few text heights.
const (
	statementShare    = 0.27
	leastStatementEms = 3.7
	spareEms          = 5 // that the work gets beyond its least, so that its grids can be seen
)

func newHeader(modes fyne.CanvasObject) *header {
	h := &header{title: look.Heading(""), points: widget.NewLabel(""), signature: look.Label(""), statement: proseview.New()}
	scroll := container.NewVScroll(h.statement.Content)
	h.statementBox = look.Arrange(func() fyne.Size { return fyne.NewSize(0, h.statementHeight(h.room)) }, scroll.Resize, scroll)
	h.title.SizeName = theme.SizeNameSubHeadingText
	h.signature.TextStyle.Monospace = true
	h.signature.Importance = widget.HighImportance
	h.signature.Selectable = true
	h.content = look.Card(look.Tight(look.Row([]float32{1, 0, 0}, h.title, h.points, modes), look.Lines(h.signature, h.statementBox)))
	return h
}

func (h *header) statementHeight(room float32) float32 {
	if !h.statementBox.Visible() {
		return 0
	}
	return min(h.statement.Content.MinSize().Height, max(room, look.Em(leastStatementEms)))
}

// over puts the header over the work. A long statement never makes the window grow.
func (h *header) over(work fyne.CanvasObject) *fyne.Container {
	column := look.Column(work, h.content, work)
	withoutStatement := func() fyne.Size { return column.MinSize().SubtractWidthHeight(0, h.statementHeight(h.room)) }
	minSize := func() fyne.Size { return withoutStatement().AddWidthHeight(0, h.statementHeight(0)) }
	return look.Arrange(minSize, func(size fyne.Size) {
		h.room = min(statementShare*size.Height, size.Height-withoutStatement().Height-look.Em(spareEms))
		column.Resize(size)
		column.Layout.Layout(column.Objects, size)
	}, column)
}

func (h *header) show(e *exercise.Exercise) {
	h.title.SetText(e.Title)
	h.points.SetText(e.Worth())
	h.signature.SetText(e.Signature())
	h.statement.SetText(e.Statement, e.IsMarkdown)
	look.Show(e.Worth() != "", h.points)
	look.Show(e.Statement != "" && e.Statement != e.Title, h.statementBox)
	look.LayOut(h.content)
}
