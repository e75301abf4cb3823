package simtab

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/flaskview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/speciesview"
	"petrilab/gui/internal/startview"
)

// A mode is what stands beside the form.
type mode int

const (
	showingResults mode = iota
	editingSpecies
	drawingStart
)

// A modelEditor is the editor of a dish's species, or of a flask's reactions.
type modelEditor interface {
	Load()
	Refresh()
	Reveal()
	Focus()
	Next()
	Undo()
	Redo()
}

// workspace shows the results, the editor of the model or the drawing of the start.
type workspace struct {
	status *desk.Status
	form   *runstate.Form
	on     speciesview.Handlers
	drawn  func() // the drawing has closed
	mode   mode

	editor    *speciesview.Editor
	reactions *flaskview.Editor
	loaded    modelEditor // the one of those two that has the form's model
	drawing   *startview.View
	content   *fyne.Container // has a view for each mode, in their order
}

// newWorkspace takes handlers for both the editor and the drawing, and adds Done to them.
func newWorkspace(d *desk.Desk, form *runstate.Form, results fyne.CanvasObject, on speciesview.Handlers, drawn func()) *workspace {
	w := &workspace{status: d.Status, form: form, on: on, drawn: drawn}
	on.Done = w.showResults
	w.editor = speciesview.New(d, form, on)
	w.drawing = startview.New(d, form, startview.Handlers{Changed: on.Changed, Done: on.Done})
	w.reactions = flaskview.New(d, form, flaskview.Handlers{Changed: on.Changed, Done: on.Done, Unfocus: on.Unfocus})
	editors := container.NewStack(w.editor.Content, w.reactions.Content)
	look.Show(false, editors, w.drawing.Content)
	w.content = container.NewStack(results, editors, w.drawing.Content)
	return w
}

// current returns the editor that suits the form's model.
func (w *workspace) current() modelEditor {
	if w.form.IsFlask() {
		return w.reactions
	}
	return w.editor
}

// load starts that editor on the model.
func (w *workspace) load() {
	look.Show(w.form.IsFlask(), w.reactions.Content)
	look.Show(!w.form.IsFlask(), w.editor.Content)
	w.loaded = w.current()
	w.loaded.Load()
}

// showResults closes the editor or the drawing.
func (w *workspace) showResults() { w.enter(showingResults) }

// toggle returns a command that enters a mode, or leaves it.
func (w *workspace) toggle(m mode) func() {
	return w.during(m, w.showResults, func() { w.enter(m) })
}

// enter changes the mode, and reports whether it could.
func (w *workspace) enter(next mode) bool {
	if err := w.form.TextProblem(); err != nil && next == drawingStart {
		w.status.Fail(fmt.Errorf("the start cannot be drawn until the model's text is corrected: %w", err))
		return false
	}
	if w.form.Scenario().IsFlask() && next == drawingStart {
		w.status.Say("A flask is well mixed, so it has no dish to draw.")
		return false
	}
	if next == w.mode {
		return true
	}
	if w.mode == drawingStart {
		w.drawing.Pad.Interrupt()
		w.mode = showingResults
		w.load()
		w.drawn()
	}
	if next == drawingStart {
		w.drawing.Follow()
	}
	w.show(next)
	w.on.Unfocus()
	switch next {
	case editingSpecies:
		w.current().Reveal()
		w.current().Focus()
		if w.form.Scenario().InRounds() {
			w.status.Say("Changing a species switches from rounds to events timing, which every model of your own has.")
		}
	case drawingStart:
		look.Focus(w.drawing.Pad)
	case showingResults:
	}
	return true
}

func (w *workspace) show(m mode) {
	w.mode = m
	for i, view := range w.content.Objects {
		look.Show(mode(i) == m, view)
	}
	w.content.Refresh()
}

// follow makes the drawing or the editor agree with the form.
func (w *workspace) follow() {
	if w.mode == drawingStart && w.form.Scenario().IsFlask() {
		w.showResults()
	}
	switch {
	case w.mode == drawingStart:
		w.drawing.Follow()
	case w.loaded != w.current(): // its text has made a dish into a flask, or the reverse
		w.load()
	default:
		w.loaded.Refresh()
	}
}

// during returns a command that does one thing in a mode, and otherwise another, which may be nil.
func (w *workspace) during(m mode, command, otherwise func()) func() {
	return func() {
		if w.mode == m {
			command()
		} else if otherwise != nil {
			otherwise()
		}
	}
}
