package speciesview

import (
	"petrilab/gui/internal/look"
	"petrilab/sim/draft"
)

const mostUndone = 100

// apply makes any change. field is the one being typed in, or nil.
func (e *Editor) apply(field *look.Entry, change func()) {
	before := e.draft.Clone()
	continues := field != nil && field == e.typingIn
	e.typingIn = field
	change()
	if continues {
		e.history.Extend()
	} else {
		e.history.Record(before, e.draft)
	}
	e.changed()
}

func (e *Editor) changed() {
	if e.offered != "" && e.desk.Status.Text() == e.offered { // Undo would now mean something else
		e.desk.Status.Say("")
	}
	e.on.Changed(e.draft.Clone())
}

// restructure makes a change after which other widgets are needed.
func (e *Editor) restructure(change func()) {
	e.apply(nil, func() {
		change()
		e.rebuild()
	})
}

// discard makes a change that loses something, and offers to undo it.
func (e *Editor) discard(message string, change func()) {
	e.restructure(change)
	e.offered = message
	e.desk.Status.Say(message)
	e.desk.Status.Offer("Undo", e.Undo)
}

// Undo takes back the last change.
func (e *Editor) Undo() { e.travel(e.history.Undo) }

// Redo makes it again.
func (e *Editor) Redo() { e.travel(e.history.Redo) }

func (e *Editor) travel(step func(draft.Draft) (draft.Draft, bool)) {
	if target, ok := step(e.draft); ok {
		e.draft = target
		e.typingIn = nil
		e.rebuild()
		e.changed()
	}
}
