// Package chart is the live charts: lines with a legend, values under the pointer and zoom, and heat maps.
package chart

import (
	"image"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// Chart is the widget.
type Chart struct {
	paint.Hover
	// Empty is shown while there is no data.
	Empty string
	// Compact leaves out the name of the x axis, for a low chart.
	Compact bool
	// OnSeek, if set, lets the user move the cursor.
	OnSeek func(x float64)
	// OnPick, if set, is told where the user clicks.
	OnPick func(x float64)

	data     plot.Lines
	view     plot.View
	hidden   map[string]bool
	from, to float64 // the zoomed range; equal when all is shown
	cursor   float64 // where the legend takes its values, or NaN for the end
	seeking  bool    // the drag in hand moves the cursor
	dragFrom *image.Point

	// Where things were last drawn.
	area    image.Rectangle
	legend  []image.Rectangle
	showAll image.Rectangle
	grip    image.Rectangle // of the cursor
}

var (
	_ desktop.Cursorable = (*Chart)(nil)
	_ fyne.Draggable     = (*Chart)(nil)
	_ fyne.Focusable     = (*Chart)(nil)
	_ fyne.Scrollable    = (*Chart)(nil)
	_ fyne.Tappable      = (*Chart)(nil)
)

// New returns an empty chart.
func New() *Chart {
	c := &Chart{hidden: map[string]bool{}, cursor: math.NaN()}
	c.Init(c, fyne.NewSize(14, 8), c.draw)
	return c
}

// Of returns the widget for any chart, with nothing to pick.
func Of(data plot.Chart) fyne.CanvasObject {
	if heat, ok := data.(plot.HeatMap); ok {
		h := NewHeatMap(func(image.Point) {})
		h.SetData(heat, image.Pt(-1, -1))
		return h
	}
	c := New()
	c.SetData(data.(plot.Lines))
	return c
}

// SetData changes what is shown, and keeps the zoom.
func (c *Chart) SetData(data plot.Lines) {
	c.data = data
	c.setRange(c.from, c.to)
}

// WithoutHidden takes away the series that the user has hidden here.
func (c *Chart) WithoutHidden(l plot.Lines) plot.Lines {
	l.Series = slices.DeleteFunc(slices.Clone(l.Series), func(s plot.Series) bool { return c.hidden[s.Name] || len(s.X) == 0 })
	return l
}

// SetView chooses a log scale or a phase plot.
func (c *Chart) SetView(view plot.View) {
	c.view = view
	c.Refresh()
}

// SetCursor marks a place, whose values the legend then shows. NaN removes the mark.
func (c *Chart) SetCursor(x float64) {
	c.cursor = x
	c.Refresh()
}

// Fit zooms out to the whole range.
func (c *Chart) Fit() { c.setRange(0, 0) }

// Reset zooms out and shows every series.
func (c *Chart) Reset() {
	clear(c.hidden)
	c.Fit()
}

// Range returns the ends of the x axis.
func (c *Chart) Range() (from, to float64) {
	if c.from == c.to {
		return c.data.Start, c.data.End
	}
	return c.from, c.to
}

func (c *Chart) setRange(from, to float64) {
	whole := c.data.End - c.data.Start
	narrowest := whole / 500
	if c.data.Whole {
		narrowest = 4
	}
	if span := max(to-from, narrowest); from == to || span >= whole {
		c.from, c.to = 0, 0
	} else {
		c.from = min(max((from+to-span)/2, c.data.Start), c.data.End-span)
		c.to = c.from + span
	}
	c.Refresh()
}

func (c *Chart) zoom(about, steps float64) {
	from, to := c.Range()
	factor := math.Pow(0.8, steps)
	c.setRange(about-(about-from)*factor, about+(to-about)*factor)
}

func (c *Chart) toggle(series int) {
	if entries := c.data.Legend(); series >= 0 && series < len(entries) {
		name := entries[series].Name
		c.hidden[name] = !c.hidden[name]
		c.Refresh()
	}
}

func (c *Chart) valueAt(pixel int) float64 {
	from, to := c.Range()
	return from + (to-from)*min(max(float64(pixel-c.area.Min.X)/float64(max(c.area.Dx(), 1)), 0), 1)
}

func (c *Chart) legendAt(p image.Point) int { return slices.IndexFunc(c.legend, p.In) }

// onCursor reports whether a drag from this point would move the cursor.
func (c *Chart) onCursor(p image.Point) bool {
	return c.OnSeek != nil && !c.area.Empty() && (p.In(c.grip) || p.Y >= c.area.Max.Y && !p.In(c.showAll))
}

// Tapped hides or shows a series, zooms out, or moves the cursor.
func (c *Chart) Tapped(event *fyne.PointEvent) {
	at := c.Pixel(event.Position)
	switch {
	case at.In(c.showAll):
		c.Fit()
	case c.OnSeek != nil && (at.In(c.area) || c.onCursor(at)):
		c.OnSeek(c.valueAt(at.X))
	case c.OnPick != nil && at.In(c.area):
		c.OnPick(c.valueAt(at.X))
	}
	c.toggle(c.legendAt(at))
	look.Focus(c)
}

// TappedSecondary zooms out.
func (c *Chart) TappedSecondary(*fyne.PointEvent) { c.Fit() }

// Scrolled zooms about the pointer.
func (c *Chart) Scrolled(event *fyne.ScrollEvent) {
	c.zoom(c.valueAt(c.Pixel(event.Position).X), gridview.WheelSteps(event))
}

// Dragged moves the cursor, or selects a range to zoom to.
func (c *Chart) Dragged(event *fyne.DragEvent) {
	if c.dragFrom == nil {
		c.dragFrom = new(c.Pixel(event.Position.Subtract(event.Dragged)))
		c.seeking = c.onCursor(*c.dragFrom)
		look.Focus(c)
	}
	if c.Pointer = new(c.Pixel(event.Position)); c.seeking {
		c.OnSeek(c.valueAt(c.Pointer.X))
	}
	c.Refresh()
}

// DragEnd zooms to the selected range.
func (c *Chart) DragEnd() {
	const slip = 6 // a shorter drag was meant as a click
	if c.dragFrom != nil && c.Pointer != nil && !c.seeking && !c.area.Empty() {
		if left, right := min(c.dragFrom.X, c.Pointer.X), max(c.dragFrom.X, c.Pointer.X); right-left > slip {
			c.setRange(c.valueAt(left), c.valueAt(right))
		}
	}
	c.dragFrom, c.seeking = nil, false
	c.Refresh()
}

// MouseOut keeps the pointer during a drag.
func (c *Chart) MouseOut() {
	if c.dragFrom == nil {
		c.Hover.MouseOut()
	}
}

// Cursor shows what can be clicked.
func (c *Chart) Cursor() desktop.Cursor {
	if c.Pointer != nil && (c.legendAt(*c.Pointer) >= 0 || c.Pointer.In(c.showAll)) {
		return desktop.PointerCursor
	}
	if c.seeking || c.Pointer != nil && c.onCursor(*c.Pointer) {
		return desktop.HResizeCursor
	}
	return desktop.DefaultCursor
}

// TypedRune zooms on +, - and 0, and hides or shows a series on its number.
func (c *Chart) TypedRune(r rune) {
	from, to := c.Range()
	switch r {
	case '+', '=':
		c.zoom((from+to)/2, 2)
	case '-':
		c.zoom((from+to)/2, -2)
	case '0':
		c.Fit()
	default:
		c.toggle(int(r - '1'))
	}
}

// TypedKey moves the cursor, or without one pans.
func (c *Chart) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape || key.Name == fyne.KeySpace {
		look.PassOnKey(key)
		return
	}
	from, to := c.Range()
	across := float64(gridview.Direction(key.Name).X)
	if c.OnSeek == nil || math.IsNaN(c.cursor) {
		c.setRange(c.from+across*(c.to-c.from)/5, c.to+across*(c.to-c.from)/5)
		return
	}
	hundredths := across + map[fyne.KeyName]float64{fyne.KeyPageUp: -10, fyne.KeyPageDown: 10, fyne.KeyHome: -1e6, fyne.KeyEnd: 1e6}[key.Name]
	if hundredths != 0 {
		target := min(max(c.cursor+hundredths*(to-from)/100, c.data.Start), c.data.End)
		shift := max(target-to, 0) + min(target-from, 0)
		c.setRange(c.from+shift, c.to+shift)
		c.OnSeek(target)
	}
}
