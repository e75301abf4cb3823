package speciesview

import (
	"cmp"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/sim/draft"
	"petrilab/sim/model"
)

// A page of the editor is the index of a species, or one of these.
const (
	dishPage       = draft.TheDish
	substancesPage = dishPage - 1
	notesPage      = dishPage - 2
	textPage       = dishPage - 3
)

// otherPages are offered in a menu, and get a button only once they have something in them.
var otherPages = []struct {
	page          int
	label, action string
}{
	{dishPage, "The dish", "Rules of the dish"},
	{substancesPage, "Substances", "Substances that spread, such as a drug"},
	{notesPage, "Notes", "Notes about the model"},
	{textPage, "Text", "Edit the model as text"},
}

const speciesAdvice = "Any number can be a word instead, such as speed. The word gets a field on the left, and experiments can sweep it."

var advice = map[int]string{
	dishPage:       "The dish can add or remove individuals, change a rate, or stop the run. Under More, a rule can act at a certain time, or on a condition.",
	substancesPage: "A substance, such as a nutrient or a drug, has a level in each cell. Paint it under Draw, and give a species a rule about it.",
	notesPage:      "Notes are shown with the model, and are saved in its file.",
	textPage:       "This is the model's file. Comments after # are saved with it.",
}

func (e *Editor) pageMenu() (items []*fyne.MenuItem) {
	for _, p := range otherPages {
		items = append(items, &fyne.MenuItem{Label: p.action, Checked: e.current == p.page, Action: func() { e.open(p.page) }})
	}
	if e.current >= 0 {
		items = append(items, fyne.NewMenuItemSeparator(),
			&fyne.MenuItem{Label: "This species starts only in a region", Checked: e.model.Species[e.current].Region != "", Action: e.toggleRegion})
	}
	return items
}

func (e *Editor) showTabs() {
	e.tabs.Objects = nil
	add := func(page int, label string, icon fyne.Resource) {
		button := widget.NewButtonWithIcon(label, icon, func() { e.open(page) })
		button.Importance = widget.LowImportance
		e.tabs.Objects = append(e.tabs.Objects, look.Highlight(page == e.current, button))
	}
	for i, s := range e.model.Species {
		add(i, shorten(s.Name, 16), look.SpeciesIcon(i, s.Colour))
	}
	isUsed := map[int]bool{dishPage: len(e.model.Dish) > 0, substancesPage: len(e.model.Substances) > 0, notesPage: e.model.Notes != ""}
	for _, p := range otherPages {
		if p.page == e.current || isUsed[p.page] {
			add(p.page, p.label, nil)
		}
	}
	e.tabs.Objects = append(e.tabs.Objects, widget.NewButtonWithIcon("Add a species", theme.ContentAddIcon(), e.Add))
	e.tabs.Refresh()
}

// Next shows the next species. After the last come the dish, any substances, the notes and the text.
func (e *Editor) Next() {
	switch {
	case e.current == len(e.model.Species)-1:
		e.open(dishPage)
	case e.current == textPage:
		e.open(0)
	case e.current == dishPage && len(e.model.Substances) == 0:
		e.open(notesPage)
	case e.current < 0:
		e.open(e.current - 1)
	default:
		e.open(e.current + 1)
	}
}

// open goes to a page, unless that would lose something that has been typed.
func (e *Editor) open(page int) {
	if err := e.form.SpeciesProblem(); page == textPage && e.current != textPage && err != nil {
		e.desk.Status.Fail(fmt.Errorf("the model has no text until this is corrected: %w", err))
		return
	}
	e.leavingText(page != textPage, func() {
		e.choose(page)
		e.Focus()
	})
}

// leavingText asks first, if the text has a mistake.
func (e *Editor) leavingText(isLeaving bool, proceed func()) {
	if !isLeaving || e.form.TextProblem() == nil {
		proceed()
		return
	}
	e.text.AskToDiscard(e.form.TextProblem(), func() {
		e.form.DiscardText()
		e.on.Changed()
		proceed()
	})
}

// Refresh follows any change of the form. It says what is wrong with the model beside the field, or else gives advice.
func (e *Editor) Refresh() {
	err := e.form.ModelProblem()
	if e.current == textPage {
		e.text.Show(e.form.AsText())
		e.text.ShowProblem(e.form.TextProblem())
	}
	switch where := e.showBesideField(err); {
	case where != "":
		look.Tell(e.remark, widget.DangerImportance, where+" has a mistake, which is explained below it.")
	case err != nil:
		look.Tell(e.remark, widget.DangerImportance, desk.Sentence(err))
	default:
		look.Tell(e.remark, widget.LowImportance, cmp.Or(advice[e.current], speciesAdvice))
	}
	e.layOut()
}

// showBesideField names the place, or returns "" if the error is not about this page.
func (e *Editor) showBesideField(err error) (where string) {
	for _, row := range e.rows {
		row.showProblem(nil)
	}
	for _, h := range e.headers {
		h.note.showProblem(nil)
	}
	place, hasPlace := errors.AsType[*model.Error](err)
	if hasPlace && e.current == substancesPage && place.Substance > 0 && place.Substance <= len(e.headers) {
		e.headers[place.Substance-1].note.showProblem(place.Err)
		return fmt.Sprint("Substance ", place.Substance)
	}
	if !hasPlace || place.Species-1 != e.current {
		return ""
	}
	if row := e.rowAt(draft.Address{Owner: e.current, Rule: place.Rule - 1, Step: place.Step}); row != nil {
		row.showProblem(place.Err)
		return fmt.Sprint("Rule ", place.Rule)
	}
	if place.Species == 0 {
		return ""
	}
	e.headers[0].note.showProblem(place.Err)
	return "The first row"
}

// Reveal shows the page that the model's problem is on, if it has one.
func (e *Editor) Reveal() {
	place, hasPlace := errors.AsType[*model.Error](e.form.ModelProblem())
	switch {
	case e.form.TextProblem() != nil:
		e.choose(textPage)
	case hasPlace && place.Substance > 0:
		e.choose(substancesPage)
	case hasPlace && (place.Species > 0 || place.Rule > 0):
		e.choose(place.Species - 1)
	default:
		e.Refresh()
	}
}

func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}
