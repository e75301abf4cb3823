package speciesview

import (
	"petrilab/gui/internal/look"
	"petrilab/sim/draft"
)

const mostUndone = 100

// apply makes any change. field is the one being typed in, or nil.
func (e *Editor) apply(field *look.Entry, change func()) {
	e.record(field, change)
	e.changed()
}

// applyText makes a change that was typed in the text. It reaches the sentences once the text makes sense.
func (e *Editor) applyText(text string) {
	e.form.SetText(text)
	if e.form.TextProblem() == nil {
		e.record(e.text.Entry, func() { e.model = e.form.Model() })
		e.showTabs()
	}
	e.tell()
}

func (e *Editor) record(field *look.Entry, change func()) {
	before := e.model.Clone()
	continues := field != nil && field == e.typingIn
	e.typingIn = field
	change()
	if continues {
		e.history.Extend()
	} else {
		e.history.Record(before, e.model)
	}
}

func (e *Editor) changed() {
	e.form.SetModel(e.model)
	e.tell()
}

func (e *Editor) tell() {
	if e.offered != "" && e.desk.Status.Text() == e.offered { // Undo would now mean something else
		e.desk.Status.Say("")
	}
	e.on.Changed()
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

func (e *Editor) travel(step func(draft.Model) (draft.Model, bool)) {
	if target, ok := step(e.model); ok {
		e.model = target
		e.typingIn = nil
		e.rebuild()
		e.changed()
	}
}
