package speciesview

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim/draft"
)

// A ruleRow shows one rule as a sentence. The rule's kind says which inputs follow the verb.
type ruleRow struct {
	editor *Editor
	index  int

	number *widget.Label
	every  *look.Entry
	do     *look.Select
	// opening is the start of every sentence, up to the verb.
	opening []fyne.CanvasObject
	// inputs are made when first needed, and kept so that the one with the focus stays.
	inputs   map[draft.Part]input
	sentence *fyne.Container
	content  *fyne.Container
}

func newRuleRow(e *Editor, index int) *ruleRow {
	r := &ruleRow{
		editor:   e,
		index:    index,
		number:   widget.NewLabel(fmt.Sprint(index+1, ".")),
		inputs:   map[draft.Part]input{},
		sentence: look.Flow(),
	}
	r.every = e.entry(func(text string) { r.rule().Every = text })
	kinds := draft.Kinds()
	r.do = r.newSelect(func(i int) { e.draft.SetKind(e.current, index, kinds[i]) })
	for _, kind := range kinds {
		r.do.Options = append(r.do.Options, kind.String())
	}
	r.opening = []fyne.CanvasObject{
		widget.NewLabel("every"),
		look.Wide(8.6, r.every),
		widget.NewLabel("on average,"),
		look.Wide(8.4, r.do),
	}
	remove := &widget.Button{Icon: theme.CancelIcon(), Importance: widget.LowImportance, OnTapped: r.remove}
	r.content = container.NewBorder(nil, widget.NewSeparator(), container.NewVBox(r.number), container.NewVBox(remove), r.sentence)
	return r
}

func (r *ruleRow) rule() *draft.Rule { return &r.editor.species().Rules[r.index] }

func (r *ruleRow) remove() {
	r.editor.discard(fmt.Sprintf("Removed rule %d.", r.index+1), func() {
		species := r.editor.species()
		species.Rules = slices.Delete(species.Rules, r.index, r.index+1)
	})
}

func (r *ruleRow) change(change func()) {
	r.editor.apply(nil, change)
	r.show()
}

func (r *ruleRow) show() {
	rule := r.rule()
	r.every.SetQuietly(rule.Every)
	r.do.SetQuietly(rule.Do.String())
	objects := slices.Clone(r.opening)
	for _, part := range rule.Sentence() {
		if _, made := r.inputs[part]; !made {
			r.inputs[part] = r.newInput(part)
		}
		r.inputs[part].show(rule.Choice(part.Key))
		objects = append(objects, r.inputs[part].content)
	}
	r.sentence.Objects = objects
	r.content.Refresh()
}

func (r *ruleRow) setWrong(wrong bool) {
	r.number.TextStyle.Bold = wrong
	r.number.Importance = widget.LowImportance
	if wrong {
		r.number.Importance = widget.DangerImportance
	}
	r.number.Refresh()
}
