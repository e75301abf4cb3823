// Package chart is a live line chart, with a legend, values under the pointer and zoom.
package chart

import (
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim"
	"petrilab/sim/plot"
)

// Data is what a chart shows.
type Data struct {
	XName, YName string
	X            []float64 // ascending
	End          float64   // of the x axis, which starts at 0
	Whole        bool      // x takes only whole values
	Series       []Series
}

// Series is a line of counts. Its place in the list gives its shape.
type Series struct {
	Name   string
	Colour color.RGBA
	// At returns point i, and the extremes between it and the point before.
	At func(i int) (value, low, high int)
}

// OfRun charts each species against time. While the run is going, the axis reaches TS.
func OfRun(r *sim.Record, going bool) Data {
	data := Data{XName: "time", YName: "bacteria", X: r.Times, End: r.Time}
	if going || r.Time == 0 {
		data.End = r.Scenario.Duration()
	}
	for _, s := range r.Species {
		data.Series = append(data.Series, Series{Name: s.Name, Colour: plot.Colour(s.Colour), At: func(i int) (int, int, int) {
			p := &s.Series[i]
			return p.Count, p.Min, p.Max
		}})
	}
	return data
}

// Chart is the widget.
type Chart struct {
	paint.Surface
	// Empty is shown while there is no data.
	Empty string

	data     Data
	hidden   map[string]bool
	from, to float64 // the zoomed range; equal when all is shown
	cursor   int     // the point that the legend shows, or -1 for the last
	pointer  *image.Point
	dragFrom *image.Point

	// Where things were last drawn.
	area    image.Rectangle
	legend  []image.Rectangle
	showAll image.Rectangle
}

var (
	_ desktop.Hoverable  = (*Chart)(nil)
	_ desktop.Cursorable = (*Chart)(nil)
	_ fyne.Draggable     = (*Chart)(nil)
	_ fyne.Focusable     = (*Chart)(nil)
	_ fyne.Scrollable    = (*Chart)(nil)
	_ fyne.Tappable      = (*Chart)(nil)
)

// New returns an empty chart.
func New() *Chart {
	c := &Chart{hidden: map[string]bool{}, cursor: -1}
	c.Init(c, fyne.NewSize(14, 8), c.draw)
	return c
}

// SetData changes what is shown, and keeps the zoom.
func (c *Chart) SetData(data Data) {
	c.data = data
	c.setRange(c.from, c.to)
}

// SetCursor marks a point, whose values the legend then shows.
func (c *Chart) SetCursor(point int) {
	c.cursor = point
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
		return 0, c.data.End
	}
	return c.from, c.to
}

func (c *Chart) setRange(from, to float64) {
	narrowest := c.data.End / 500
	if c.data.Whole {
		narrowest = 4
	}
	if span := max(to-from, narrowest); from == to || span >= c.data.End {
		c.from, c.to = 0, 0
	} else {
		c.from = min(max((from+to-span)/2, 0), c.data.End-span)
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
	if series >= 0 && series < len(c.data.Series) {
		name := c.data.Series[series].Name
		c.hidden[name] = !c.hidden[name]
		c.Refresh()
	}
}

func (c *Chart) valueAt(pixel int) float64 {
	from, to := c.Range()
	return from + (to-from)*min(max(float64(pixel-c.area.Min.X)/float64(max(c.area.Dx(), 1)), 0), 1)
}

func (c *Chart) legendAt(p image.Point) int { return slices.IndexFunc(c.legend, p.In) }

// Tapped hides or shows a series, or zooms out.
func (c *Chart) Tapped(event *fyne.PointEvent) {
	at := c.Pixel(event.Position)
	if at.In(c.showAll) {
		c.Fit()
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

// Dragged selects a range to zoom to.
func (c *Chart) Dragged(event *fyne.DragEvent) {
	if c.dragFrom == nil {
		c.dragFrom = new(c.Pixel(event.Position.Subtract(event.Dragged)))
	}
	c.pointer = new(c.Pixel(event.Position))
	c.Refresh()
}

// DragEnd zooms to the selected range.
func (c *Chart) DragEnd() {
	const slip = 6 // a shorter drag was meant as a click
	if c.dragFrom != nil && c.pointer != nil {
		if left, right := min(c.dragFrom.X, c.pointer.X), max(c.dragFrom.X, c.pointer.X); right-left > slip {
			c.setRange(c.valueAt(left), c.valueAt(right))
		}
	}
	c.dragFrom = nil
	c.Refresh()
}

// MouseIn implements desktop.Hoverable.
func (c *Chart) MouseIn(event *desktop.MouseEvent) { c.MouseMoved(event) }

// MouseMoved shows the values under the pointer.
func (c *Chart) MouseMoved(event *desktop.MouseEvent) {
	c.pointer = new(c.Pixel(event.Position))
	c.Refresh()
}

// MouseOut implements desktop.Hoverable.
func (c *Chart) MouseOut() {
	if c.dragFrom == nil {
		c.pointer = nil
		c.Refresh()
	}
}

// Cursor shows what can be clicked.
func (c *Chart) Cursor() desktop.Cursor {
	if c.pointer != nil && (c.legendAt(*c.pointer) >= 0 || c.pointer.In(c.showAll)) {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// FocusGained implements fyne.Focusable.
func (c *Chart) FocusGained() { c.SetFocused(true) }

// FocusLost implements fyne.Focusable.
func (c *Chart) FocusLost() { c.SetFocused(false) }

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

// TypedKey pans with the arrows.
func (c *Chart) TypedKey(key *fyne.KeyEvent) {
	shift := float64(gridview.Direction(key.Name).X) * (c.to - c.from) / 5
	c.setRange(c.from+shift, c.to+shift)
}
