// Package speciesview edits a model's species, with each rule as a sentence.
package speciesview

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/undo"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/sim"
	"petrilab/sim/draft"
)

// Handlers are what an editor tells its owner.
type Handlers struct {
	Changed func(draft.Draft)
	// Naming comes before Changed when a word is typed over a number, or over another word.
	Naming      func(name, before string)
	Blank, Done func()
}

// Editor shows one species of a draft at a time.
type Editor struct {
	Content fyne.CanvasObject

	desk     *desk.Desk
	on       Handlers
	offered  string // the message beside which the status line offers Undo
	draft    draft.Draft
	current  int
	history  undo.History[draft.Draft]
	typingIn *look.Entry // its keystrokes make one step to undo

	tabs, rules       *fyne.Container
	name, count, food *look.Entry
	colour            *look.Select
	remove, addRule   *widget.Button
	rows              []*ruleRow
	remark            *widget.Label
	page              *fyne.Container
}

const (
	otherColour = "other…"
	advice      = "Any number can be a word instead, such as speed. The word gets a field on the left, and experiments can sweep it."
)

// New returns an editor, which needs a [Editor.Load].
func New(d *desk.Desk, on Handlers) *Editor {
	e := &Editor{desk: d, on: on, tabs: look.Flow(), rules: container.NewVBox(), remark: look.Paragraph("")}
	e.name = e.entry(func(text string) { e.species().Name = text })
	e.count = e.entry(func(text string) { e.species().Count = text })
	e.food = e.entry(func(text string) { e.species().Food = text })
	e.colour = look.NewSelect(nil, e.pickColour)
	for _, c := range draft.Colours() {
		e.colour.Options = append(e.colour.Options, c.Name)
	}
	e.colour.Options = append(e.colour.Options, otherColour)
	e.remove = widget.NewButtonWithIcon("Remove", theme.DeleteIcon(), e.askRemove)
	e.addRule = widget.NewButtonWithIcon("Add a rule", theme.ContentAddIcon(), func() {
		e.restructure(func() { e.draft.AddRule(e.current) })
		look.Focus(e.rows[len(e.rows)-1].every)
	})
	labelled := func(label string, ems float32, input fyne.CanvasObject) fyne.CanvasObject {
		return container.NewHBox(widget.NewLabel(label), look.Wide(ems, input))
	}
	e.page = container.NewVBox(
		look.Flow(labelled("Name", 11, e.name), labelled("Colour", 8.5, e.colour), labelled("At the start", 7, e.count), labelled("Stored food", 5, e.food), e.remove),
		look.Section("Each of its bacteria will"), e.rules, container.NewHBox(e.addRule))
	blank := widget.NewButton("Start blank", func() {
		on.Blank()
		e.Focus()
	})
	heading := container.NewBorder(nil, nil, nil, container.NewVBox(container.NewHBox(blank, widget.NewButtonWithIcon("Done", theme.ConfirmIcon(), on.Done))), e.tabs)
	body := look.WheelOver(container.NewVScroll(container.New(layout.NewCustomPaddedLayout(2, 2, 2, 10), e.page)))
	e.Content = look.Card(look.Column(body, heading, widget.NewSeparator(), body, e.remark))
	return e
}

func (e *Editor) species() *draft.Species { return &e.draft[e.current] }

// Load starts on another draft.
func (e *Editor) Load(d draft.Draft) {
	e.draft = d.Clone()
	e.history = undo.History[draft.Draft]{MostSteps: mostUndone}
	e.choose(0)
}

// Focus puts the keyboard in the name of the species on show.
func (e *Editor) Focus() { look.Focus(e.name) }

func (e *Editor) entry(set func(text string)) *look.Entry {
	field := look.NewEntry()
	field.OnKey = look.OnEscape(e.on.Done)
	before := ""
	field.OnFocus = func(focused bool) {
		before = strings.TrimSpace(field.Text)
		field.SelectOnFocus(focused)
	}
	field.OnChanged = func(text string) {
		if name := strings.TrimSpace(text); field != e.name && sim.IsParameterName(name) && before != "" {
			e.on.Naming(name, before)
		}
		e.apply(field, func() { set(text) })
		if field == e.name {
			e.showTabs()
			e.showRules()
		}
	}
	return field
}

// Next shows the next species.
func (e *Editor) Next() {
	e.choose((e.current + 1) % len(e.draft))
	e.Focus()
}

func (e *Editor) choose(species int) {
	e.current, e.typingIn = species, nil
	e.rebuild()
}

// Add adds a species, and shows it.
func (e *Editor) Add() {
	if len(e.draft) == sim.MaxSpecies {
		e.desk.Status.Fail(fmt.Errorf("a model can have up to %d species", sim.MaxSpecies))
		return
	}
	e.restructure(func() { e.draft, e.current = e.draft.WithNewSpecies(), len(e.draft) })
	e.Focus()
	e.name.SelectOnFocus(true)
}

func (e *Editor) rebuild() {
	e.desk.Window.Canvas().Unfocus() // the widget that has the keyboard may be about to go
	e.current = min(e.current, len(e.draft)-1)
	s := e.species()
	e.name.SetQuietly(s.Name)
	e.count.SetQuietly(s.Count)
	e.food.SetQuietly(s.Food)
	e.showColour()
	look.Enable(len(e.draft) > 1, e.remove)
	look.Enable(len(s.Rules) < sim.MaxRules, e.addRule)
	e.rows, e.rules.Objects = nil, nil
	for i := range s.Rules {
		e.rows = append(e.rows, newRuleRow(e, i))
		e.rules.Objects = append(e.rules.Objects, e.rows[i].content)
	}
	e.showTabs()
	e.showRules()
	e.page.Refresh()
	e.page.Refresh() // the new sentences know their heights only once the first has given them a width
}

func (e *Editor) showRules() {
	for _, row := range e.rows {
		row.show()
	}
}

func (e *Editor) showTabs() {
	e.tabs.Objects = nil
	for i, s := range e.draft {
		button := widget.NewButtonWithIcon(shorten(s.Name, 16), look.SpeciesIcon(i, s.Colour), func() {
			e.choose(i)
			e.Focus()
		})
		button.Importance = widget.LowImportance
		e.tabs.Objects = append(e.tabs.Objects, look.Highlight(i == e.current, button))
	}
	e.tabs.Objects = append(e.tabs.Objects, widget.NewButtonWithIcon("Add a species", theme.ContentAddIcon(), e.Add))
	e.tabs.Refresh()
}

func (e *Editor) showColour() {
	shown := e.species().Colour
	for _, c := range draft.Colours() {
		if c.Hex == shown {
			shown = c.Name
		}
	}
	e.colour.SetQuietly(shown)
}

func (e *Editor) pickColour(name string) {
	set := func(texts []string) error {
		colour, err := draft.ParseColour(texts[0])
		if err == nil {
			e.apply(nil, func() { e.species().Colour = colour })
			e.showTabs()
		}
		e.showColour()
		return err
	}
	if set([]string{name}) != nil {
		e.desk.Ask("Choose a colour", "Use it", []desk.Field{{Label: "Colour", Value: e.species().Colour}}, set)
	}
}

func (e *Editor) askRemove() {
	const mostListed = 5
	name, mentions := e.species().Name, e.draft.Mentions(e.current)
	remove := func() {
		e.discard(fmt.Sprintf("Removed “%s”.", name), func() { e.draft = e.draft.Without(e.current) })
	}
	if mentions == nil {
		remove()
		return
	}
	if len(mentions) > mostListed {
		mentions = append(mentions[:mostListed], fmt.Sprintf("and %d more", len(mentions)-mostListed))
	}
	e.desk.Confirm(fmt.Sprintf("Remove “%s”?", name),
		"These rules mention it. A rule that needs it will be removed too.\n\n"+strings.Join(mentions, "\n"), "Remove", remove)
}

// ShowProblem says what is wrong with the model, or with nil gives advice.
func (e *Editor) ShowProblem(err error) {
	e.remark.Text, e.remark.Importance = advice, widget.LowImportance
	if err != nil {
		e.remark.Text, e.remark.Importance = desk.Sentence(err), widget.DangerImportance
	}
	e.remark.Refresh()
	var place *sim.ModelError
	errors.As(err, &place)
	for i, row := range e.rows {
		row.setWrong(place != nil && place.Species == e.current+1 && place.Rule == i+1)
	}
}

// Reveal shows the species that an error is about.
func (e *Editor) Reveal(err error) {
	if place := (*sim.ModelError)(nil); errors.As(err, &place) && place.Species > 0 {
		e.choose(place.Species - 1)
	}
	e.ShowProblem(err)
}

func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}
