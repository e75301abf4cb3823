package codeview

import (
	"errors"
	"math"

	"petrilab/gridops/teaching/codeedit"
)

var errOutput = errors.New("this is what the program has printed, which cannot be changed; Escape goes back to the code")

// NewOutput returns an editor for what a program prints. That can be selected and copied, and has no line numbers or colours.
func NewOutput() *Editor {
	e := NewEditor()
	e.isOutput, e.locked = true, errOutput
	e.MinEms.Height = 3.5
	return e
}

// SetOutput keeps the end in view, unless the user has scrolled away from there.
func (e *Editor) SetOutput(text string) {
	if text == e.Buffer.Text() {
		return
	}
	if isAtEnd := e.Offset.Y+e.View.Dy() >= e.Content.Y-e.cell.Y; isAtEnd || text == "" {
		e.Offset.Y = math.MaxInt32
	}
	e.Buffer = codeedit.New(text)
	e.Refresh()
}
