package speciesview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim/draft"
	"petrilab/sim/rulekind"
)

// An input edits one key of a rule.
type input struct {
	content   fyne.CanvasObject
	focusable fyne.Focusable
	show      func()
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
		return r.listInput(part, 14.5, func() (values, labels []string) { return rulekind.PlaceNames, rulekind.PlacePhrases })
	case draft.SpeciesInput:
		return r.listInput(part, 8, r.species)
	case draft.SpeciesListInput:
		return r.speciesListInput(part)
	case draft.ParameterInput:
		return r.parameterInput(part)
	case draft.SubstanceInput:
		return r.listInput(part, 8, r.substances)
	case draft.ConditionInput:
		return r.conditionInput(part)
	case draft.VerbInput:
		return r.verbInput()
	}
	return input{show: func() {}}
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
		show:      func() { list.SetQuietly(r.rule().Do.String()) },
	}
}

func (r *ruleRow) switchInput(part draft.Part) input {
	check := widget.NewCheck(part.Label, func(on bool) {
		r.change(func() { r.rule().SetValue(part, strconv.FormatBool(on)) })
	})
	return input{
		content: check,
		show:    func() { look.SetChecked(check, r.rule().Has(part.Key)) },
	}
}

func (r *ruleRow) numberInput(part draft.Part) input {
	field := &numberField{ems: 5, address: r.address, key: part.Key.Name, note: r.note}
	if part.IsClock {
		field.ems = 8.6
	}
	if part.Input == draft.FormulaInput {
		field.ems, field.isFormula = 18, true
	}
	r.editor.newNumberField(field, func(text string) { r.rule().SetValue(part, text) })
	return input{
		content:   field.content,
		focusable: field.entry,
		show:      func() { field.show(r.rule().Value(part)) },
	}
}

// listInput offers some values, each under its label.
func (r *ruleRow) listInput(part draft.Part, ems float32, options func() (values, labels []string)) input {
	var values []string
	list := r.newSelect(func(i int) { r.rule().SetValue(part, values[i]) })
	show := func() {
		values, list.Options = options()
		list.SetQuietly(list.Options[max(slices.Index(values, r.rule().Value(part)), 0)])
	}
	return input{content: look.Wide(ems, list), show: show}
}

func (r *ruleRow) parameterInput(part draft.Part) input {
	button := look.MenuButton("", func() []*fyne.MenuItem { return r.menu(r.editor.model.Settable(r.address)) })
	return input{
		content: button,
		show:    func() { button.Text = cmp.Or(r.rule().Parameter, "which parameter?") },
	}
}

func (r *ruleRow) conditionInput(part draft.Part) input {
	button := look.MenuButton(part.Label, func() []*fyne.MenuItem { return r.menu(r.editor.model.Conditions(r.address, part.Key)) })
	return input{content: button, focusable: button, show: func() {}}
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
	show := func() {
		var chosen []string
		names, labels := r.species()
		for i, name := range names {
			if slices.Contains(r.rule().Texts(part.Key), name) {
				chosen = append(chosen, labels[i])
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
	chosen := r.rule().Texts(part.Key)
	if part.MayBeEmpty {
		add(part.Empty, len(chosen) == 0, func() { r.rule().SetTexts(part.Key) })
	}
	names, labels := r.species()
	for i, name := range names {
		add(labels[i], slices.Contains(chosen, name), func() { r.editor.model.Toggle(r.address, part.Key, name) })
	}
	return items
}

// species labels each with its name as it is being typed.
func (r *ruleRow) species() (names, labels []string) {
	for _, s := range r.editor.model.Species {
		labels = append(labels, s.Name)
	}
	return r.editor.model.SpeciesNames(), labels
}

func (r *ruleRow) substances() (names, labels []string) {
	names = r.editor.model.SubstanceNames()
	if names == nil { // only a damaged file has such a rule
		return []string{""}, []string{""}
	}
	return names, names
}
