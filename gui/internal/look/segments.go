package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Segments is a row of buttons of which one is chosen.
type Segments struct {
	Content    fyne.CanvasObject
	chosen     int
	highlights []*panel
	buttons    []fyne.CanvasObject
	changed    func(int)
}

// NewSegments returns the row with its first button chosen.
func NewSegments(changed func(index int), labels ...string) *Segments {
	s := &Segments{changed: changed}
	row := container.New(layout.NewCustomPaddedHBoxLayout(0))
	for i, label := range labels {
		highlight := newPanel(theme.ColorNameSelection, theme.ColorNamePrimary)
		highlight.Hidden = i > 0
		s.highlights = append(s.highlights, highlight)
		row.Add(container.NewStack(highlight, &widget.Button{Text: label, Importance: widget.LowImportance, OnTapped: func() { s.Choose(i) }}))
	}
	s.buttons = row.Objects
	s.Content = container.NewStack(newPanel(ColorCard, theme.ColorNameSeparator), row)
	return s
}

// Offer shows or hides one of the buttons.
func (s *Segments) Offer(index int, offered bool) {
	Show(offered, s.buttons[index])
	s.Content.Refresh()
}

// Chosen returns the index of the chosen button.
func (s *Segments) Chosen() int { return s.chosen }

// Choose chooses a button, as a click does.
func (s *Segments) Choose(index int) {
	s.ChooseQuietly(index)
	s.changed(index)
}

// ChooseQuietly chooses a button without reporting it.
func (s *Segments) ChooseQuietly(index int) {
	s.chosen = index
	for i, highlight := range s.highlights {
		highlight.Hidden = i != index
	}
	s.Content.Refresh()
}
