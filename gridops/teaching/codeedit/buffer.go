// Package codeedit is Python code as it is being edited: its text, cursor, history
// and colours, with nothing of a window. It serves only the app.
package codeedit

import (
	"fmt"
	"slices"
	"strings"

	"petrilab/gridops/util/undo"
)

// MaxBytes is the most that a buffer holds, and the most that can be checked.
const MaxBytes = 1 << 20

// Position is a place between two characters. Both count from 0, and the offset is in bytes.
type Position struct{ Line, Offset int }

func (p Position) before(other Position) bool {
	return p.Line < other.Line || p.Line == other.Line && p.Offset < other.Offset
}

// A state shares its lines with those before it, so the list is never changed in place.
type state struct {
	lines          []string
	cursor, anchor Position // the selection is between them
}

// Buffer is a text with a cursor.
type Buffer struct {
	state
	text    string
	history undo.History[state]
	run     run // that the last change belongs to
	column  int // that moving up and down aims for, or -1
}

// A run is changes of one sort that make one step of undo.
type run int

const (
	noRun run = iota
	typing
	deleting
)

// New returns a buffer with the cursor at the start.
func New(text string) *Buffer {
	const mostSteps, mostLinesKept = 1000, 2_000_000
	b := &Buffer{text: text, column: -1}
	b.lines = strings.Split(text, "\n")
	b.history = undo.History[state]{MostSteps: mostSteps, Budget: mostLinesKept, Cost: func(s, _ state) int { return len(s.lines) }}
	return b
}

// Text returns all of it.
func (b *Buffer) Text() string { return b.text }

// Lines returns the lines, which the caller must not change.
func (b *Buffer) Lines() []string { return b.lines }

// Cursor returns where typing goes.
func (b *Buffer) Cursor() Position { return b.cursor }

// Selection returns its ends in order. They are equal if nothing is selected.
func (b *Buffer) Selection() (from, to Position) {
	if b.cursor.before(b.anchor) {
		return b.cursor, b.anchor
	}
	return b.anchor, b.cursor
}

// Selected returns the text of the selection.
func (b *Buffer) Selected() string {
	from, to := b.Selection()
	lines := slices.Clone(b.lines[from.Line : to.Line+1])
	lines[len(lines)-1] = lines[len(lines)-1][:to.Offset]
	lines[0] = lines[0][from.Offset:]
	return strings.Join(lines, "\n")
}

func (b *Buffer) end() Position {
	last := len(b.lines) - 1
	return Position{Line: last, Offset: len(b.lines[last])}
}

// replace puts text between two positions, and the cursor after it.
func (b *Buffer) replace(from, to Position, text string, r run) {
	if from == to && text == "" {
		return
	}
	added := strings.Split(b.lines[from.Line][:from.Offset]+text, "\n")
	last := len(added) - 1
	cursor := Position{Line: from.Line + last, Offset: len(added[last])}
	added[last] += b.lines[to.Line][to.Offset:]
	lines := slices.Concat(b.lines[:from.Line], added, b.lines[to.Line+1:])
	b.change(state{lines: lines, cursor: cursor, anchor: cursor}, r)
}

func (b *Buffer) change(next state, r run) {
	if r != noRun && r == b.run {
		b.history.Extend()
	} else {
		b.history.Record(b.state, next)
	}
	b.become(next)
	b.run = r
}

func (b *Buffer) become(s state) {
	b.state = s
	b.text = strings.Join(s.lines, "\n")
	b.run, b.column = noRun, -1
}

// SetText replaces all of it, in a way that can be undone.
func (b *Buffer) SetText(text string) { b.change(state{lines: strings.Split(text, "\n")}, noRun) }

// Undo takes back the last change.
func (b *Buffer) Undo() { b.travel(b.history.Undo) }

// Redo makes it again.
func (b *Buffer) Redo() { b.travel(b.history.Redo) }

func (b *Buffer) travel(step func(state) (state, bool)) {
	if s, ok := step(b.state); ok {
		b.become(s)
	}
}

// fits says why some text cannot take the place of the selection, or returns nil.
func (b *Buffer) fits(text string) error {
	if len(b.text)-len(b.Selected())+len(text) > MaxBytes {
		return fmt.Errorf("the editor holds up to %d MB of code, and that would be more", MaxBytes>>20)
	}
	return nil
}
