package speciesview

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/sim/draft"
)

// A note goes below some fields. It has names for the formula being typed, and what is wrong.
type note struct {
	editor      *Editor
	suggestions *fyne.Container
	problem     *widget.Label
	declare     *widget.Button
	content     fyne.CanvasObject
}

func newNote(e *Editor) *note {
	n := &note{editor: e, suggestions: look.Flow(), problem: look.Paragraph(""), declare: widget.NewButton("", nil)}
	n.problem.Importance = widget.DangerImportance
	look.Show(false, n.suggestions, n.problem, n.declare)
	n.content = look.Tight(n.suggestions, n.problem, container.NewHBox(n.declare))
	return n
}

func (n *note) showProblem(err error) {
	look.Show(err != nil, n.problem)
	if err != nil {
		look.SetText(n.problem, desk.Sentence(err))
	}
	name, canDeclare := draft.Undeclared(err)
	look.Show(canDeclare, n.declare)
	if canDeclare {
		n.declare.SetText(fmt.Sprintf("Make “%s” a new parameter", name))
		n.declare.OnTapped = func() {
			n.editor.form.Type(name, "1") // and not what it inherited as the first word that was typed
			n.editor.apply(nil, func() { n.editor.model.Declare(name) })
		}
	}
}

func (n *note) showSuggestions(completions []string, take func(string)) {
	const mostShown = 14
	n.suggestions.Objects = nil
	look.Show(len(completions) > 0, n.suggestions)
	if len(completions) == 0 {
		return
	}
	for _, completion := range completions[:min(len(completions), mostShown)] {
		n.suggestions.Objects = append(n.suggestions.Objects, newSuggestion(completion, func() { take(completion) }))
	}
	n.suggestions.Add(look.Quiet(widget.NewLabel("Click one, or press Enter for the first.")))
}

func (n *note) takeFirstSuggestion() {
	if shown := n.suggestions.Objects; shown != nil {
		shown[0].(*suggestion).take()
	}
}

// A suggestion can be clicked. Unlike a button, it is no stop for the Tab key.
type suggestion struct {
	widget.Label
	take func()
}

func newSuggestion(text string, take func()) *suggestion {
	s := &suggestion{take: take}
	s.Text = text
	look.Quiet(&s.Label).Importance = widget.HighImportance
	s.ExtendBaseWidget(s)
	return s
}

func (s *suggestion) Tapped(*fyne.PointEvent) { s.take() }
func (*suggestion) Cursor() desktop.Cursor    { return desktop.PointerCursor }
