package speciesview

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim/draft"
)

// header has all of a species but its rules.
type header struct {
	editor      *Editor
	name        *look.Entry
	count, food *numberField
	region      *numberField
	regionRow   fyne.CanvasObject
	colour      *colourList
	remove      *widget.Button
	note        *note
	content     fyne.CanvasObject
}

func labelled(label string, input fyne.CanvasObject) fyne.CanvasObject {
	return container.NewHBox(widget.NewLabel(label), input)
}

func newHeader(e *Editor) *header {
	h := &header{editor: e, name: look.NewEntry(), note: newNote(e)}
	h.name.OnKey = look.OnEscape(e.on.Done)
	h.name.OnFocus = h.name.SelectOnFocus
	h.name.OnChanged = func(text string) {
		e.apply(h.name, func() { e.model.Rename(e.current, text) })
		e.showTabs()
		e.showRules()
	}
	h.count = e.newNumberField(&numberField{ems: 7, note: h.note}, func(text string) { h.species().Count = text })
	h.food = e.newNumberField(&numberField{ems: 5, note: h.note}, func(text string) { h.species().Food = text })
	h.region = e.newNumberField(&numberField{ems: 11, note: h.note, isFormula: true, key: draft.RegionKey}, func(text string) {
		h.species().Region = text
		h.showCountHint()
	})
	h.region.entry.PlaceHolder = "anywhere"
	h.colour = newColourList(e, func() *string { return &h.species().Colour })
	h.remove = widget.NewButtonWithIcon("Remove", theme.DeleteIcon(), h.askRemove)
	h.regionRow = labelled("where", h.region.content)
	fields := look.Flow(
		labelled("Name", look.Wide(11, h.name)),
		labelled("Colour", look.Wide(8.5, h.colour.Select)),
		labelled("At the start", h.count.content),
		h.regionRow,
		labelled("Stored food", h.food.content),
		h.remove,
	)
	h.content = look.Tight(fields, h.note.content)
	return h
}

func (h *header) species() *draft.Species { return &h.editor.model.Species[h.editor.current] }

func (h *header) show() {
	s := h.species()
	h.name.SetQuietly(s.Name)
	h.count.show(s.Count)
	h.food.show(s.Food)
	h.region.show(s.Region)
	look.Show(s.Region != "", h.regionRow)
	h.showCountHint()
	h.colour.show()
	look.Enable(len(h.editor.model.Species) > 1, h.remove)
}

func (h *header) showCountHint() {
	hint := ""
	if strings.TrimSpace(h.species().Region) != "" {
		hint = "one a cell"
	}
	h.count.entry.SetPlaceHolder(hint)
}

// toggleRegion gives the species a region to change, or takes its region away.
func (h *header) toggleRegion() {
	s := h.species()
	h.editor.restructure(func() {
		if s.Region == "" {
			s.Region = "x < 3"
		} else {
			s.Region = ""
		}
	})
}

func (h *header) askRemove() {
	const mostListed = 5
	e := h.editor
	name, mentions := h.species().Name, e.model.Mentions(e.current)
	remove := func() {
		e.discard(fmt.Sprintf("Removed “%s”.", name), func() { e.model = e.model.Without(e.current) })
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
