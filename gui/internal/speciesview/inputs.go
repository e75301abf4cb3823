package speciesview

import (
	"cmp"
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
	content   fyne.CanvasObject
	focusable fyne.Focusable
	show      func(draft.Choice)
}

// newInput makes the widget for one part of the sentence, with the words around it.
func (r *ruleRow) newInput(part draft.Part) input {
	made := r.newBareInput(part)
	row := container.NewHBox()
	if part.Words != "" {
		row.Add(widget.NewLabel(part.Words))
	}
	if made.content != nil {
		row.Add(made.content)
	}
	if part.After != "" {
		row.Add(widget.NewLabel(part.After))
	}
	made.content = row
	return made
}

func (r *ruleRow) newBareInput(part draft.Part) input {
	switch part.Input {
	case draft.SwitchInput:
		return r.switchInput(part)
	case draft.NumberInput, draft.FormulaInput:
		return r.numberInput(part)
	case draft.PlaceInput:
		return r.listInput(part, 14.5, placePhrases)
	case draft.SpeciesInput:
		return r.listInput(part, 8, r.speciesNames)
	case draft.SpeciesListInput:
		return r.speciesListInput(part)
	case draft.ParameterInput:
		return r.parameterInput(part)
	case draft.SubstanceInput:
		return r.substanceInput(part)
	case draft.ConditionInput:
		return r.conditionInput(part)
	case draft.VerbInput:
		return r.verbInput()
	}
	return input{show: func(draft.Choice) {}}
}

// edit changes one thing in what is chosen for a key, which may have several inputs.
func (r *ruleRow) edit(part draft.Part, change func(*draft.Choice)) {
	choice := r.rule().Choice(part.Key)
	change(&choice)
	r.rule().Choose(part.Key, choice)
}

func (r *ruleRow) verbInput() input {
	kinds := r.editor.model.Kinds(r.address.Owner)
	list := r.newSelect(func(i int) { r.editor.model.SetKind(r.address, kinds[i]) })
	for _, kind := range kinds {
		list.Options = append(list.Options, kind.String())
	}
	return input{
		content:   look.Wide(8.4, list),
		focusable: list,
		show:      func(draft.Choice) { list.SetQuietly(r.rule().Do.String()) },
	}
}

func (r *ruleRow) switchInput(part draft.Part) input {
	check := widget.NewCheck(part.Label, func(on bool) {
		r.change(func() { r.rule().Choose(part.Key, draft.Choice{On: on}) })
	})
	return input{
		content: check,
		show:    func(c draft.Choice) { look.SetChecked(check, c.On) },
	}
}

func (r *ruleRow) numberInput(part draft.Part) input {
	field := &numberField{ems: 5, address: r.address, key: part.Key, note: r.note}
	if part.IsClock {
		field.ems = 8.6
	}
	if part.Input == draft.FormulaInput {
		field.ems, field.isFormula = 18, true
	}
	r.editor.newNumberField(field, func(text string) { r.edit(part, func(c *draft.Choice) { c.Text = text }) })
	return input{
		content:   field.content,
		focusable: field.entry,
		show:      func(c draft.Choice) { field.show(c.Text) },
	}
}

func (r *ruleRow) listInput(part draft.Part, ems float32, options func() []string) input {
	list := r.newSelect(func(i int) { r.edit(part, func(c *draft.Choice) { c.Index = i }) })
	return input{
		content: look.Wide(ems, list),
		show: func(c draft.Choice) {
			list.Options = options()
			list.SetQuietly(list.Options[c.Index])
		},
	}
}

func (r *ruleRow) substanceInput(part draft.Part) input {
	names := r.editor.model.SubstanceNames()
	list := r.newSelect(func(i int) { r.edit(part, func(c *draft.Choice) { c.Substance = names[i] }) })
	list.Options = names
	return input{content: look.Wide(8, list), show: func(c draft.Choice) { list.SetQuietly(c.Substance) }}
}

func (r *ruleRow) parameterInput(part draft.Part) input {
	button := look.MenuButton("", func() []*fyne.MenuItem { return r.menu(r.editor.model.Settable(r.address)) })
	return input{
		content: button,
		show:    func(c draft.Choice) { button.Text = cmp.Or(c.Text, "which "+part.Key+"?") },
	}
}

func (r *ruleRow) conditionInput(part draft.Part) input {
	button := look.MenuButton(part.Label, func() []*fyne.MenuItem { return r.menu(r.editor.model.Conditions(r.address, part.Key)) })
	return input{content: button, focusable: button, show: func(draft.Choice) {}}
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
	for _, s := range r.editor.model.Species {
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
