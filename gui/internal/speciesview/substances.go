package speciesview

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim/draft"
	"petrilab/sim/model"
	"petrilab/sim/sketch"
)

// substanceRow has all the fields of one substance.
type substanceRow struct {
	name    *look.Entry
	note    *note
	content fyne.CanvasObject
}

func newSubstanceRow(e *Editor, index int) *substanceRow {
	r := &substanceRow{name: look.NewEntry(), note: newNote(e)}
	substance := func() *draft.Substance { return &e.model.Substances[index] }
	r.name.SetText(substance().Name)
	r.name.OnKey, r.name.OnFocus = look.OnEscape(e.on.Done), r.name.SelectOnFocus
	r.name.OnChanged = func(text string) { e.apply(r.name, func() { e.model.RenameSubstance(index, text) }) }
	field := func(f *numberField, hint string, text func(*draft.Substance) *string) fyne.CanvasObject {
		f.note = r.note
		e.newNumberField(f, func(typed string) { *text(substance()) = typed })
		f.entry.PlaceHolder = hint
		f.show(*text(substance()))
		return f.content
	}
	start := field(&numberField{ems: 7, key: draft.RegionKey}, "0", func(s *draft.Substance) *string { return &s.Start })
	diffusion := field(&numberField{ems: 5}, "0", func(s *draft.Substance) *string { return &s.Diffusion })
	decay := field(&numberField{ems: 5}, "0", func(s *draft.Substance) *string { return &s.Decay })
	held := field(&numberField{ems: 11, key: draft.RegionKey, isFormula: true}, "nowhere", func(s *draft.Substance) *string { return &s.Held })
	colour := newColourList(e, func() *string { return &substance().Colour })
	colour.show()
	remove := widget.NewButtonWithIcon("Remove", theme.DeleteIcon(), func() { e.removeSubstance(index) })
	r.content = container.NewVBox(
		look.Flow(labelled("Name", look.Wide(11, r.name)), labelled("Colour", look.Wide(8.5, colour.Select)), labelled("Starts at a level of", start), remove),
		look.Flow(
			container.NewHBox(widget.NewLabel("It diffuses at"), diffusion, widget.NewLabel("cells² per time unit,")),
			labelled("decays at rate", decay),
			labelled("and is held at its starting level where", held)),
		r.note.content,
		widget.NewSeparator())
	return r
}

func (e *Editor) makeSubstanceRows() {
	for i := range e.model.Substances {
		row := newSubstanceRow(e, i)
		e.substanceRows = append(e.substanceRows, row)
		e.rules.Objects = append(e.rules.Objects, row.content)
	}
	look.Enable(len(e.substanceRows) < model.MaxSubstances, e.addSubstance)
}

// AddSubstance adds one, and shows it.
func (e *Editor) AddSubstance() {
	if len(e.model.Substances) == model.MaxSubstances {
		e.desk.Status.Fail(fmt.Errorf("a model can have up to %d substances", model.MaxSubstances))
		return
	}
	e.leavingText(true, func() {
		e.restructure(func() {
			e.current = substancesPage
			e.model.AddSubstance()
		})
		look.Focus(e.substanceRows[len(e.substanceRows)-1].name)
	})
}

func (e *Editor) removeSubstance(index int) {
	changed, rules := sketch.RemoveSubstance(e.model, index)
	message := fmt.Sprintf("Removed “%s”", e.model.Substances[index].Name)
	if rules > 0 {
		message += ", and " + look.Plural(rules, "rule", "rules") + " that needed it"
	}
	e.discard(message+".", func() { e.model = changed })
	look.Focus(e.addSubstance)
}

// substanceRulesMenu offers the usual things that the species on show can do with a substance.
func (e *Editor) substanceRulesMenu() []*fyne.MenuItem {
	return e.menu(func() { look.Focus(e.addSubstanceRule) }, e.model.SubstanceRules(e.current)...)
}
