package speciesview

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim"
	"petrilab/sim/draft"
)

// An input edits one key of a rule.
type input struct {
	content fyne.CanvasObject
	show    func(draft.Choice)
}

// newInput makes the widget for one part of the sentence, with the words that lead up to it.
func (r *ruleRow) newInput(part draft.Part) input {
	var made input
	switch part.Input {
	case draft.SwitchInput:
		return r.switchInput(part)
	case draft.NumberInput:
		made = r.numberInput(part)
	case draft.PlaceInput:
		made = r.listInput(part, 14.5, placePhrases)
	case draft.SpeciesInput:
		made = r.listInput(part, 8, r.speciesNames)
	case draft.SpeciesListInput:
		made = r.speciesListInput(part)
	}
	if part.Words != "" {
		made.content = container.NewHBox(widget.NewLabel(part.Words), made.content)
	}
	return made
}

func (r *ruleRow) switchInput(part draft.Part) input {
	check := widget.NewCheck(part.Words, func(on bool) {
		r.change(func() { r.rule().Choose(part.Key, draft.Choice{On: on}) })
	})
	return input{
		content: check,
		show:    func(c draft.Choice) { look.SetChecked(check, c.On) },
	}
}

func (r *ruleRow) numberInput(part draft.Part) input {
	entry := r.editor.entry(func(text string) { r.rule().Choose(part.Key, draft.Choice{Text: text}) })
	return input{
		content: look.Wide(4, entry),
		show:    func(c draft.Choice) { entry.SetQuietly(c.Text) },
	}
}

func (r *ruleRow) listInput(part draft.Part, ems float32, options func() []string) input {
	list := r.newSelect(func(i int) { r.rule().Choose(part.Key, draft.Choice{Index: i}) })
	return input{
		content: look.Wide(ems, list),
		show: func(c draft.Choice) {
			list.Options = options()
			list.SetQuietly(list.Options[c.Index])
		},
	}
}

func (r *ruleRow) newSelect(set func(index int)) *look.Select {
	list := look.NewSelect(nil, nil)
	list.OnChanged = func(string) {
		r.change(func() { set(list.SelectedIndex()) })
	}
	return list
}

func (r *ruleRow) speciesListInput(part draft.Part) input {
	button := look.MenuButton("", func() []*fyne.MenuItem { return r.speciesMenu(part) })
	show := func(c draft.Choice) {
		var chosen []string
		for i, name := range r.speciesNames() {
			if slices.Contains(c.List, i) {
				chosen = append(chosen, name)
			}
		}
		button.Text = part.Empty
		if chosen != nil {
			button.Text = shorten(strings.Join(chosen, " or "), 30)
		}
	}
	return input{content: button, show: show}
}

func (r *ruleRow) speciesMenu(part draft.Part) (items []*fyne.MenuItem) {
	add := func(label string, checked bool, change func()) {
		items = append(items, &fyne.MenuItem{Label: label, Checked: checked, Action: func() { r.change(change) }})
	}
	chosen := r.rule().Choice(part.Key).List
	if part.MayBeEmpty {
		add(part.Empty, len(chosen) == 0, func() { r.rule().Choose(part.Key, draft.Choice{}) })
	}
	for i, name := range r.speciesNames() {
		add(name, slices.Contains(chosen, i), func() { r.rule().Toggle(part.Key, i) })
	}
	return items
}

func (r *ruleRow) speciesNames() (names []string) {
	for _, s := range r.editor.draft {
		names = append(names, s.Name)
	}
	return names
}

func placePhrases() (phrases []string) {
	for where := range sim.Box + 1 {
		phrases = append(phrases, where.Phrase())
	}
	return phrases
}
