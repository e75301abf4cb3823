package speciesview

import (
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/sim/draft"
)

// colourList picks a colour by name, or asks for any other.
type colourList struct {
	*look.Select
	editor *Editor
	colour func() *string // in the model
}

func newColourList(e *Editor, colour func() *string) *colourList {
	l := &colourList{editor: e, colour: colour}
	l.Select = look.NewSelect(nil, l.pick)
	for _, c := range draft.Colours() {
		l.Options = append(l.Options, c.Name)
	}
	l.Options = append(l.Options, "other…")
	return l
}

func (l *colourList) show() {
	shown := *l.colour()
	for _, c := range draft.Colours() {
		if c.Hex == shown {
			shown = c.Name
		}
	}
	l.SetQuietly(shown)
}

func (l *colourList) pick(name string) {
	e := l.editor
	set := func(texts []string) error {
		colour, err := draft.ParseColour(texts[0])
		if err == nil {
			e.apply(nil, func() { *l.colour() = colour })
			e.showTabs()
		}
		l.show()
		return err
	}
	if set([]string{name}) != nil {
		e.desk.Ask("Choose a colour", "Use it", []desk.Field{{Label: "Colour", Value: *l.colour()}}, set)
	}
}
