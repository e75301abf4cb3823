package chart

import (
	"image"
	"math"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
	"petrilab/sim/plot/render"
)

// frame is one drawing of the chart.
type frame struct {
	*paint.Canvas
	*Chart
	shown plot.Lines // without what is hidden, and as far as it is zoomed
	axes  render.Frame
}

func (c *Chart) draw(canvas *paint.Canvas) {
	c.legend, c.showAll, c.grip, c.area = nil, image.Rectangle{}, image.Rectangle{}, image.Rectangle{}
	if len(c.data.Legend()) == 0 || c.data.End <= c.data.Start {
		canvas.Notice(c.Empty)
		return
	}
	page := canvas.Page()
	if phase, ok := c.view.Of(c.data).(plot.Phase); ok {
		page.Phase(phase)
		return
	}
	if c.Compact {
		page.Medium = render.LowScreen
	}
	f := &frame{Canvas: canvas, Chart: c, shown: c.WithoutHidden(c.data)}
	f.shown.Start, f.shown.End = c.Range()
	f.shown.Log = c.view.Log
	c.legend, page = page.Legend(f.entries())
	f.axes = page.Lines(f.shown)
	c.area = f.axes.Area
	if c.area.Empty() {
		return
	}
	if !c.Compact {
		f.drawHints()
	}
	f.drawCursor()
	switch {
	case c.seeking:
	case c.dragFrom != nil && c.Pointer != nil:
		f.Tint(image.Rect(c.dragFrom.X, f.area.Min.Y, c.Pointer.X, f.area.Max.Y).Intersect(f.area), f.Accent, 0.18)
	case c.Pointer != nil && c.Pointer.In(f.area) && !c.onCursor(*c.Pointer):
		f.drawValues()
	}
}

func (f *frame) entries() (entries []render.Entry) {
	for _, s := range f.data.Legend() {
		entries = append(entries, render.Entry{Series: s, Value: f.legendValue(s), Hidden: f.hidden[s.Name]})
	}
	return entries
}

func (f *frame) legendValue(s plot.Series) string {
	if f.data.IsProfile || s.Style != plot.Line && s.Style != plot.Band {
		return ""
	}
	point := len(s.X) - 1
	if !math.IsNaN(f.cursor) && f.cursor < s.X[point] {
		point = s.Nearest(f.cursor)
	}
	value, _, _ := s.At(point)
	return f.amount(value)
}

func (f *frame) amount(value float64) string {
	if f.data.IsMeasured {
		return plot.Level(value)
	}
	return look.Amount(value)
}

// drawHints says what the pointer can do, on the line of the x axis's name.
func (f *frame) drawHints() {
	y := f.area.Max.Y + f.Px(2.2)
	if f.OnSeek != nil && f.area.Dx() > f.Px(27) {
		f.Text("drag the cursor to rewind", image.Pt(f.area.Min.X, y), f.Caption(paint.Left))
	}
	hint, style := "drag to zoom", f.Caption(paint.Right)
	if f.from != f.to {
		hint, style.Colour, style.Bold = "Show all", f.Accent, true
		f.showAll = image.Rect(f.area.Max.X-f.Px(5), y-f.Px(0.8), f.Clip.Max.X, f.Clip.Max.Y)
	}
	if f.from != f.to || f.Pointer != nil {
		f.Text(hint, image.Pt(f.area.Max.X, y), style)
	}
}

func (f *frame) drawRule(at float64, width int) int {
	x := int(f.axes.X(at))
	f.Within(f.area.Inset(-1)).Tint(image.Rect(x, f.area.Min.Y, x+width, f.area.Max.Y), f.Ink, 0.4)
	return x
}

func (f *frame) drawCursor() {
	if !(f.cursor >= f.shown.Start && f.cursor <= f.shown.End) {
		return
	}
	if f.OnSeek == nil {
		f.drawRule(f.cursor, 2)
		return
	}
	const pointingDown = 4
	x := int(f.axes.X(f.cursor))
	f.Fill(image.Rect(x, f.area.Min.Y, x+2, f.area.Max.Y), f.Accent)
	f.Mark(pointingDown, image.Pt(x+1, f.area.Min.Y), 0.48*f.Em, f.Accent)
	f.grip = image.Rect(x, f.area.Min.Y, x+2, f.area.Max.Y).Inset(-f.Px(0.8))
}
