package simtab

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"petrilab/gui/internal/look"
)

const (
	shortestTrack, narrowestValue = 9, 4.6 // in text heights
	leastLabelShare               = 0.4    // of the room for a label and its track
)

// sliderGrid lays sliders out in columns. A label gets the width that it needs, and wraps where that would leave its track too short.
type sliderGrid struct {
	sliders []*sliderRow
	columns int
	height  float32 // as last laid out
}

// MinSize implements fyne.Layout.
func (g *sliderGrid) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, g.height) }

// Layout implements fyne.Layout.
func (g *sliderGrid) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	width := size.Width / float32(g.columns)
	labelWidth, valueWidth := g.widths(width)
	g.height = 0
	for row := range slices.Chunk(g.sliders, g.columns) {
		var rowHeight float32
		for column, s := range row {
			left, lineHeight := float32(column)*width, s.value.MinSize().Height
			s.label.Resize(fyne.NewSize(labelWidth, s.label.Size().Height+1)) // wrapped text knows its height only once it is resized
			place := func(object fyne.CanvasObject, x, width, height float32) {
				object.Move(fyne.NewPos(left+x, g.height))
				object.Resize(fyne.NewSize(width, height))
				rowHeight = max(rowHeight, height)
			}
			place(s.label, 0, labelWidth, s.label.MinSize().Height)
			place(s.track, labelWidth, width-labelWidth-valueWidth, lineHeight)
			place(s.value, width-valueWidth, valueWidth, lineHeight)
		}
		g.height += rowHeight
	}
}

// widths are the same for every slider, and do not change as one is dragged.
func (g *sliderGrid) widths(column float32) (label, value float32) {
	value = look.Em(narrowestValue)
	for _, s := range g.sliders {
		label = max(label, widthOfLabel(s.label.Text, s.label.TextStyle))
		for _, stop := range s.parameter.Stops {
			value = max(value, widthOfLabel(stop, s.value.TextStyle))
		}
	}
	room := column - value
	return max(min(label, room-look.Em(shortestTrack)), leastLabelShare*room), value
}

func widthOfLabel(text string, style fyne.TextStyle) float32 {
	return fyne.MeasureText(text, theme.TextSize(), style).Width + 2*theme.InnerPadding() + 1
}
