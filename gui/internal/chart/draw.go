package chart

import (
	"image"
	"math"
	"slices"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// frame is one drawing of the chart.
type frame struct {
	*paint.Canvas
	*Chart
	left, right float64 // the range of x
	height      axis
	shown       []plot.Series
}

func (c *Chart) draw(canvas *paint.Canvas) {
	c.legend, c.showAll, c.grip, c.area = nil, image.Rectangle{}, image.Rectangle{}, image.Rectangle{}
	if len(c.data.Legend()) == 0 || c.data.End <= c.data.Start {
		canvas.Notice(c.Empty)
		return
	}
	if phase, ok := c.view.Of(c.data).(plot.Phase); ok {
		drawPhase(canvas, phase)
		return
	}
	f := &frame{Canvas: canvas, Chart: c}
	f.left, f.right = c.Range()
	f.shown = c.WithoutHidden(c.data).Series
	if f.drawAxes(f.drawLegend()); f.area.Empty() {
		return
	}
	for _, s := range f.shown {
		f.drawSpread(s)
	}
	for _, s := range slices.Backward(f.shown) {
		f.drawSeries(s)
	}
	f.drawMarks()
	f.drawCursor()
	switch {
	case c.seeking:
	case c.dragFrom != nil && c.pointer != nil:
		f.Tint(image.Rect(c.dragFrom.X, f.area.Min.Y, c.pointer.X, f.area.Max.Y).Intersect(f.area), f.Accent, 0.18)
	case c.pointer != nil && c.pointer.In(f.area) && !c.onCursor(*c.pointer):
		f.drawValues()
	}
}

func (f *frame) x(value float64) float64 {
	return float64(f.area.Min.X) + (value-f.left)/(f.right-f.left)*float64(f.area.Dx()-1)
}

func (f *frame) y(value float64) float64 {
	return float64(f.area.Max.Y) - 0.5 - f.height.place(value)*float64(f.area.Dy())
}

// drawLegend returns where it ends.
func (f *frame) drawLegend() int {
	at, line := image.Pt(f.Px(0.7), f.Px(0.9)), f.Px(1.5)
	for i, s := range f.data.Legend() {
		name, count, colour := paint.Style{Colour: f.Ink, Bold: true}, paint.Style{Colour: f.Ink}, f.Legible(s.Colour)
		if f.hidden[s.Name] {
			name.Colour, count.Colour, colour = f.Faint, f.Faint, paint.Mix(f.Card, f.Faint, 0.35)
		}
		label, value := f.Canvas.Fit(s.Name, f.Px(16), name), f.legendValue(s)
		width := f.Px(2.2) + f.Measure(label, name)
		if value != "" { // room for three digits keeps the entries from jostling as counts change
			width += max(f.Measure(value, count), f.Measure("100", count))
		}
		if at.X+width > f.Clip.Max.X && i > 0 {
			at = image.Pt(f.Px(0.7), at.Y+line)
		}
		f.Mark(s.Shape, at.Add(image.Pt(f.Px(0.4), 0)), 0.38*f.Em, colour)
		end := at.X + f.Px(1.1) + f.Text(label, at.Add(image.Pt(f.Px(1.1), 0)), name) + f.Px(0.4)
		end += f.Text(value, image.Pt(end, at.Y), count)
		if f.hidden[s.Name] {
			f.Fill(image.Rect(at.X+f.Px(1), at.Y, end, at.Y+1), f.Faint)
		}
		f.legend = append(f.legend, image.Rect(at.X, at.Y-line/2, at.X+width, at.Y+line/2))
		at.X += width
	}
	return at.Y + line/2
}

func (f *frame) legendValue(s plot.Series) string {
	isProfile := f.data.IsMeasured && f.data.XName != "time" // whose last point is no latest value
	if isProfile || s.Style != plot.Line && s.Style != plot.Band {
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

func (f *frame) drawAxes(below int) {
	if f.data.YName != "" {
		y := below + f.Px(0.5)
		used := f.Text(f.data.YName, image.Pt(f.Px(0.6), y), f.Caption(paint.Left)) + f.Px(3)
		f.Text(f.Canvas.Fit(f.data.Key, f.Clip.Dx()-used, f.Caption(paint.Right)), image.Pt(f.Clip.Max.X-f.Px(1.4), y), f.Caption(paint.Right))
		below += f.Px(1)
	}
	f.area = image.Rectangle{Min: image.Pt(0, below+f.Px(0.8)), Max: f.Clip.Max.Sub(image.Pt(f.Px(1.4), f.Px(3)))}
	if f.Compact {
		f.area.Max.Y += f.Px(1.4)
	}
	f.height = newAxis(f.shown, f.left, f.right, f.data.Unit(), f.view.Log, f.area.Dy()/f.Px(2.4))
	f.area.Min.X = f.Px(1.1) + f.height.widestLabel(f.Canvas)
	if f.area.Empty() {
		return
	}
	for _, tick := range f.height.spacedTicks(f.area.Dy(), f.Px(1)) {
		y := int(f.y(tick))
		f.Fill(image.Rect(f.area.Min.X, y, f.area.Max.X, y+1), f.Rule)
		f.Text(plot.Number(tick), image.Pt(f.area.Min.X-f.Px(0.5), y), f.Caption(paint.Right))
	}
	f.drawXAxis()
}

// xLabel words a place on the x axis.
func (f *frame) xLabel(x float64, digits int) string {
	if f.data.Labels == nil {
		return plot.Short(x, digits)
	}
	return f.data.Labels[min(max(int(x+0.5), 0), len(f.data.Labels)-1)]
}

func (f *frame) drawXAxis() {
	bottom, smallest := f.area.Max.Y, 0.0
	if f.data.Whole {
		smallest = 1
	}
	f.Fill(image.Rect(f.area.Min.X, bottom-1, f.area.Max.X, bottom), f.Faint)
	room := max(f.Px(4), f.Measure(f.xLabel(f.right, 3), f.Caption(paint.Middle))+f.Px(2))
	for _, tick := range plot.Ticks(f.left, f.right, max(f.area.Dx()/room, 2), smallest) {
		x := int(f.x(tick))
		f.Fill(image.Rect(x, bottom, x+1, bottom+f.Px(0.3)), f.Faint)
		f.Text(f.xLabel(tick, 12), image.Pt(x, bottom+f.Px(0.95)), f.Caption(paint.Middle))
	}
	if f.Compact {
		return
	}
	y := bottom + f.Px(2.2)
	f.Text(f.data.XName, image.Pt(paint.Centre(f.area).X, y), f.Caption(paint.Middle))
	if f.OnSeek != nil && f.area.Dx() > f.Px(27) {
		f.Text("drag the cursor to rewind", image.Pt(f.area.Min.X, y), f.Caption(paint.Left))
	}
	hint, style := "drag to zoom", f.Caption(paint.Right)
	if f.from != f.to {
		hint, style.Colour, style.Bold = "Show all", f.Accent, true
		f.showAll = image.Rect(f.area.Max.X-f.Px(5), y-f.Px(0.8), f.Clip.Max.X, f.Clip.Max.Y)
	}
	if f.from != f.to || f.pointer != nil {
		f.Text(hint, image.Pt(f.area.Max.X, y), style)
	}
}

func (f *frame) drawMarks() {
	style, inside, labelled := paint.Style{Colour: f.Ink, Size: 0.88 * f.Em}, f.Within(f.area), 0
	for _, mark := range f.data.Marks {
		if mark.X < f.left || mark.X > f.right {
			continue
		}
		x := int(f.x(mark.X))
		inside.Dashes(image.Rect(x, f.area.Min.Y, x+1, f.area.Max.Y), 1, f.Px(0.25), f.Faint)
		if y := f.area.Min.Y + f.Px(1+1.1*float64(labelled)); mark.Label != "" && !f.Compact && y < paint.Centre(f.area).Y {
			inside.Text(mark.Label, image.Pt(min(x+f.Px(0.4), f.area.Max.X-f.Measure(mark.Label, style)), y), style)
			labelled++
		}
	}
}

func (f *frame) drawRule(at float64, width int) int {
	x := int(f.x(at))
	f.Within(f.area.Inset(-1)).Tint(image.Rect(x, f.area.Min.Y, x+width, f.area.Max.Y), f.Ink, 0.4)
	return x
}

func (f *frame) drawCursor() {
	if !(f.cursor >= f.left && f.cursor <= f.right) {
		return
	}
	if f.OnSeek == nil {
		f.drawRule(f.cursor, 2)
		return
	}
	const pointingDown = 4
	x := int(f.x(f.cursor))
	f.Fill(image.Rect(x, f.area.Min.Y, x+2, f.area.Max.Y), f.Accent)
	f.Mark(pointingDown, image.Pt(x+1, f.area.Min.Y), 0.48*f.Em, f.Accent)
	f.grip = image.Rect(x, f.area.Min.Y, x+2, f.area.Max.Y).Inset(-f.Px(0.8))
}
