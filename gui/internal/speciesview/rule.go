package speciesview

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim/draft"
)

// A ruleRow shows one rule, or one action that follows a rule, as a sentence.
type ruleRow struct {
	editor  *Editor
	address draft.Address

	number *widget.Label
	// inputs are made when first needed, and kept so that the one with the focus stays.
	inputs   map[draft.Part]input
	first    fyne.Focusable
	more     *widget.Button
	cross    *widget.Button
	sentence *fyne.Container
	chance   *fyne.Container // the end of the sentence, on a line of its own
	note     *note
	content  *fyne.Container
}

func newRuleRow(e *Editor, a draft.Address) *ruleRow {
	r := &ruleRow{
		editor:   e,
		address:  a,
		number:   widget.NewLabel(fmt.Sprint(a.Rule+1, ".")),
		inputs:   map[draft.Part]input{},
		sentence: look.Flow(),
		chance:   look.Flow(),
		note:     newNote(e),
	}
	var margin fyne.CanvasObject = container.NewVBox(r.number)
	if a.Step > 0 {
		r.number.Text = ""
		margin = look.Wide(3.5, margin)
	}
	r.more = look.MenuButton("More", func() []*fyne.MenuItem { return r.menu(e.model.Options(a)...) })
	r.more.Importance = widget.LowImportance
	r.cross = &widget.Button{Icon: theme.CancelIcon(), Importance: widget.LowImportance, OnTapped: r.remove}
	buttons := container.NewVBox(container.NewHBox(r.more, r.cross))
	r.content = container.NewBorder(nil, nil, margin, buttons, look.Tight(container.NewVBox(r.sentence, r.chance), r.note.content))
	return r
}

func (r *ruleRow) rule() *draft.Rule { return r.editor.model.At(r.address) }

func (r *ruleRow) menu(groups ...[]draft.Option) []*fyne.MenuItem {
	return r.editor.menu(func() { look.Focus(r.editor.rowAt(r.address).more) }, groups...)
}

// menu has a line between groups of options. It calls chosen after it has applied one.
func (e *Editor) menu(chosen func(), groups ...[]draft.Option) (items []*fyne.MenuItem) {
	for _, group := range groups {
		if items != nil {
			items = append(items, fyne.NewMenuItemSeparator())
		}
		for _, option := range group {
			items = append(items, &fyne.MenuItem{Label: option.Label, Checked: option.On, Action: func() {
				e.restructure(option.Apply)
				chosen()
			}})
		}
	}
	return items
}

func (r *ruleRow) remove() {
	message := fmt.Sprintf("Removed rule %d.", r.address.Rule+1)
	if r.address.Step > 0 {
		message = fmt.Sprintf("Removed an action from rule %d.", r.address.Rule+1)
	}
	r.editor.discard(message, func() { r.editor.model.Remove(r.address) })
	next := r.editor.addRule
	if row := r.editor.rowAt(r.address); row != nil {
		next = row.cross
	}
	look.Focus(next)
}

func (r *ruleRow) change(change func()) {
	r.editor.apply(nil, change)
	r.show()
}

func (r *ruleRow) show() {
	r.sentence.Objects, r.chance.Objects, r.first = nil, nil, nil
	for _, part := range r.editor.model.Sentence(r.address) {
		if _, made := r.inputs[part]; !made {
			r.inputs[part] = r.newInput(part)
		}
		made := r.inputs[part]
		made.show()
		line := r.sentence
		if part.IsChance() {
			line = r.chance
		}
		line.Objects = append(line.Objects, made.content)
		if r.first == nil {
			r.first = made.focusable
		}
	}
	look.Show(r.chance.Objects != nil, r.chance)
	r.content.Refresh()
}

// showProblem marks the rule as wrong, or with nil as right.
func (r *ruleRow) showProblem(err error) {
	r.note.showProblem(err)
	r.number.TextStyle.Bold = err != nil
	r.number.Importance = widget.LowImportance
	if err != nil {
		r.number.Importance = widget.DangerImportance
	}
	r.number.Refresh()
}
