// Package flaskview edits a flask: its reactions and counts, beside the equations that follow from them.
package flaskview

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/util/undo"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/sourceview"
	"petrilab/sim/draft"
	"petrilab/sim/model"
)

// Handlers are what an editor tells its owner.
type Handlers struct {
	// Changed follows each change that the editor has made to the form. It must call [Editor.Refresh].
	Changed, Done func()
	// Unfocus takes the keyboard from the owner's widgets, and from no others.
	Unfocus func()
}

const (
	reactionsPage = iota
	notesPage
	textPage
)

var advice = []string{
	reactionsPage: "Write one reaction to a line, with its whole rate after a semicolon. " +
		"A new name in a rate or a count gets a field on the left. A line such as worst = peak(I) is charted too.",
	notesPage: "Notes are shown with the model, and are saved in its file.",
	textPage:  "This is the model's file. It is also the place for rules, labels and ranges.",
}

const (
	example    = "For example:\n\nS + I -> 2 I; beta * S * I / N\nI -> R; gamma * I"
	mostUndone = 100
)

// Editor shows one page of the form's flask at a time.
type Editor struct {
	Content fyne.CanvasObject

	desk     *desk.Desk
	form     *runstate.Form
	on       Handlers
	flask    draft.FlaskText
	page     int
	history  undo.History[draft.FlaskText]
	typingIn *look.Entry // its keystrokes make one step to undo

	tabs            *look.Segments
	reactions, text *sourceview.View
	counts          *countsView
	equations       *equationsView
	notes           *look.Entry
	remark          *widget.Label
	pages, column   *fyne.Container
}

// New returns an editor, which needs a [Editor.Load].
func New(d *desk.Desk, form *runstate.Form, on Handlers) *Editor {
	e := &Editor{desk: d, form: form, on: on, equations: newEquationsView(), remark: look.Paragraph("")}
	e.tabs = look.NewSegments(e.open, "Reactions", "Notes", "Text")
	e.reactions = sourceview.New(d, func(lines string) {
		e.apply(e.reactions.Entry, draft.FlaskText{Lines: lines, Counts: e.flask.Counts, Notes: e.flask.Notes})
	}, on.Done)
	e.reactions.Entry.PlaceHolder = example
	e.counts = newCountsView(func(field *look.Entry, species, count string) { e.apply(field, e.flask.WithCount(species, count)) }, on.Done)
	e.notes = look.NewNotes(model.MaxNotes)
	e.notes.PlaceHolder = "What is this model about, and what should people try?"
	e.notes.OnKey = look.OnEscape(on.Done)
	e.notes.OnChanged = func(notes string) {
		e.apply(e.notes, draft.FlaskText{Lines: e.flask.Lines, Counts: e.flask.Counts, Notes: notes})
	}
	e.text = sourceview.New(d, e.applyText, on.Done)

	typed := look.Over(e.reactions.Content, 12, e.counts.content)
	derived := look.Column(e.equations, look.Section("Its equations"), e.equations)
	e.pages = container.NewStack(look.Split(0.5, typed, derived), e.notes, e.text.Content)
	heading := container.NewBorder(nil, nil, e.tabs.Content, widget.NewButtonWithIcon("Done", theme.ConfirmIcon(), on.Done))
	e.column = look.Column(e.pages, heading, widget.NewSeparator(), e.pages, look.Tall(4, container.NewVScroll(e.remark)))
	e.Content = look.Card(e.column)
	return e
}

// Load starts on the flask that the form has now.
func (e *Editor) Load() {
	e.flask = e.form.Flask()
	e.history = undo.History[draft.FlaskText]{MostSteps: mostUndone}
	e.page = reactionsPage
	e.Reveal()
}

// Reveal shows the text, if that has a mistake.
func (e *Editor) Reveal() {
	if e.form.TextProblem() != nil {
		e.page = textPage
	}
	e.choose(e.page)
}

// Focus moves the focus to the field of the page on show.
func (e *Editor) Focus() {
	if field := []*look.Entry{e.reactions.Entry, e.notes, e.text.Entry}[e.page]; !field.Disabled() {
		look.Focus(field)
	}
}

// Next shows the next page.
func (e *Editor) Next() { e.open((e.page + 1) % len(e.pages.Objects)) }

// open goes to a page, unless that would lose something that has been typed.
func (e *Editor) open(page int) {
	e.tabs.ChooseQuietly(e.page)
	switch {
	case page != textPage && e.form.TextProblem() != nil:
		e.text.AskToDiscard(e.form.TextProblem(), func() {
			e.form.DiscardText()
			e.on.Changed()
			e.open(page)
		})
	case page == textPage && e.page != textPage && e.form.SpeciesProblem() != nil:
		e.desk.Status.Fail(fmt.Errorf("the model has no text until this is corrected: %w", e.form.SpeciesProblem()))
	default:
		e.choose(page)
		e.Focus()
	}
}

func (e *Editor) choose(page int) {
	e.on.Unfocus() // a field that has the keyboard keeps its text
	e.page, e.typingIn = page, nil
	e.tabs.ChooseQuietly(page)
	for i, content := range e.pages.Objects {
		look.Show(i == page, content)
	}
	e.Refresh()
}

// Refresh follows any change of the form. It says what is wrong with the model, or else gives advice.
func (e *Editor) Refresh() {
	problem := e.form.ModelProblem()
	switch e.page {
	case reactionsPage:
		problem = e.flask.Locate(problem)
		e.reactions.Show(e.flask.Lines)
		e.reactions.ShowProblem(problem)
		e.counts.show(e.form.Scenario().Species(), e.flask.Counts)
		e.equations.show(e.form.Scenario(), e.form.SpeciesProblem() != nil)
	case notesPage:
		e.notes.SetQuietly(e.flask.Notes)
	case textPage:
		e.text.Show(e.form.AsText())
		e.text.ShowProblem(e.form.TextProblem())
	}
	switch {
	case problem != nil:
		look.Tell(e.remark, widget.DangerImportance, desk.Sentence(problem))
	case e.form.RunProblem() != nil && e.flask.Lines != "":
		look.Tell(e.remark, widget.WarningImportance, desk.Sentence(e.form.RunProblem()))
	default:
		look.Tell(e.remark, widget.LowImportance, advice[e.page])
	}
	look.LayOut(e.column)
}

func (e *Editor) apply(field *look.Entry, changed draft.FlaskText) {
	e.record(field, changed)
	e.form.SetFlask(changed)
	e.on.Changed()
}

// applyText makes a change that was typed in the file. It reaches the other pages once it makes sense.
func (e *Editor) applyText(text string) {
	if e.form.SetText(text); e.form.TextProblem() == nil && e.form.IsFlask() {
		e.record(e.text.Entry, e.form.Flask())
	}
	e.on.Changed()
}

func (e *Editor) record(field *look.Entry, changed draft.FlaskText) {
	if field == e.typingIn {
		e.history.Extend()
	} else {
		e.history.Record(e.flask, changed)
	}
	e.flask, e.typingIn = changed, field
}

// Undo takes back the last change.
func (e *Editor) Undo() { e.travel(e.history.Undo) }

// Redo makes it again.
func (e *Editor) Redo() { e.travel(e.history.Redo) }

func (e *Editor) travel(step func(draft.FlaskText) (draft.FlaskText, bool)) {
	if target, ok := step(e.flask); ok {
		e.flask, e.typingIn = target, nil
		e.form.SetFlask(target)
		e.on.Changed()
	}
}
