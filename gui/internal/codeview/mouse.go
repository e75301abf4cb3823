package codeview

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gui/internal/look"
)

var (
	_ desktop.Mouseable  = (*Editor)(nil)
	_ desktop.Cursorable = (*Editor)(nil)
	_ fyne.Draggable     = (*Editor)(nil)
	_ fyne.Scrollable    = (*Editor)(nil)
)

func (e *Editor) positionAt(at fyne.Position) codeedit.Position {
	pixel := e.Pixel(at).Sub(e.View.Min).Add(e.Offset)
	rows := e.rows()
	row := rows[min(max(pixel.Y/max(e.cell.Y, 1), 0), len(rows)-1)]
	return row.PositionAt(e.Buffer.Lines()[row.Line], (pixel.X+e.cell.X/2)/max(e.cell.X, 1))
}

// MouseDown implements desktop.Mouseable.
func (e *Editor) MouseDown(event *desktop.MouseEvent) {
	look.Focus(e)
	defer e.Refresh()
	if event.Button != desktop.MouseButtonPrimary || e.Grab(e.Pixel(event.Position)) {
		return
	}
	at := e.positionAt(event.Position)
	if at == e.pressed && time.Since(e.pressedAt) < fyne.CurrentApp().Driver().DoubleTapDelay() {
		e.Buffer.SelectWord(at)
	} else {
		e.Buffer.MoveTo(at, event.Modifier&fyne.KeyModifierShift != 0)
	}
	e.pressed, e.pressedAt = at, time.Now()
}

// Dragged implements fyne.Draggable.
func (e *Editor) Dragged(event *fyne.DragEvent) {
	if e.DragBar(e.Pixel(event.Position)) {
		e.Refresh()
		return
	}
	e.Buffer.MoveTo(e.positionAt(event.Position), true)
	e.RevealCursor()
}

// Cursor implements desktop.Cursorable.
func (*Editor) Cursor() desktop.Cursor { return desktop.TextCursor }
