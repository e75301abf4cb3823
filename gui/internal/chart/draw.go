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
	top         float64 // of y, which starts at 0
	first, last int     // the points that touch the range
}

func (c *Chart) draw(canvas *paint.Canvas) {
	c.legend, c.showAll = nil, image.Rectangle{}
	if len(c.data.X) == 0 || c.data.End <= 0 {
		canvas.Notice(c.Empty)
		return
	}
	f := &frame{Canvas: canvas, Chart: c}
	f.left, f.right = c.Range()
	f.first, _ = slices.BinarySearch(c.data.X, f.left)
	f.last, _ = slices.BinarySearch(c.data.X, f.right)
	f.first, f.last = max(f.first-1, 0), min(f.last, len(c.data.X)-1)
	f.drawAxes(f.drawLegend())
	if f.area.Empty() {
		return
	}
	for i, s := range c.data.Series {
		if !c.hidden[s.Name] {
			f.drawSeries(i, s)
		}
	}
	if c.cursor >= 0 && c.cursor < len(c.data.X) {
		f.drawRule(c.cursor, 2)
	}
	switch {
	case c.dragFrom != nil && c.pointer != nil:
		f.Tint(image.Rect(c.dragFrom.X, f.area.Min.Y, c.pointer.X, f.area.Max.Y).Intersect(f.area), f.Accent, 0.18)
	case c.pointer != nil && c.pointer.In(f.area):
		f.drawValues()
	}
}

func (f *frame) x(value float64) float64 {
	return float64(f.area.Min.X) + (value-f.left)/(f.right-f.left)*float64(f.area.Dx()-1)
}

func (f *frame) y(count int) float64 {
	return float64(f.area.Max.Y) - 0.5 - float64(count)/f.top*float64(f.area.Dy())
}

// drawLegend returns where it ends.
func (f *frame) drawLegend() int {
	point := len(f.data.X) - 1
	if f.cursor >= 0 {
		point = min(f.cursor, point)
	}
	at, line := image.Pt(f.Px(0.7), f.Px(1)), f.Px(1.6)
	for i, s := range f.data.Series {
		value, _, _ := s.At(point)
		name, count, colour := paint.Style{Colour: f.Ink, Bold: true}, paint.Style{Colour: f.Ink}, f.Legible(s.Colour)
		if f.hidden[s.Name] {
			name.Colour, count.Colour, colour = f.Faint, f.Faint, paint.Mix(f.Card, f.Faint, 0.35)
		}
		// Room for three digits keeps the entries from jostling as counts change.
		width := f.Px(2.4) + f.Measure(s.Name, name) + f.Measure(look.Count(max(value, 100)), count)
		if at.X+width > f.Clip.Max.X && i > 0 {
			at = image.Pt(f.Px(0.7), at.Y+line)
		}
		f.Mark(i, at.Add(image.Pt(f.Px(0.4), 0)), 0.38*f.Em, colour)
		end := at.X + f.Px(1.1) + f.Text(s.Name, at.Add(image.Pt(f.Px(1.1), 0)), name) + f.Px(0.4)
		end += f.Text(look.Count(value), image.Pt(end, at.Y), count)
		if f.hidden[s.Name] {
			f.Fill(image.Rect(at.X+f.Px(1), at.Y, end, at.Y+1), f.Faint)
		}
		f.legend = append(f.legend, image.Rect(at.X, at.Y-line/2, at.X+width, at.Y+line/2))
		at.X += width
	}
	return at.Y + line/2
}

func (f *frame) drawAxes(below int) {
	if f.data.YName != "" {
		f.Text(f.data.YName, image.Pt(f.Px(0.6), below+f.Px(0.5)), f.Caption(paint.Left))
		below += f.Px(1)
	}
	peak := 1
	for _, s := range f.data.Series {
		for i := f.first; i <= f.last && !f.hidden[s.Name]; i++ {
			_, _, high := s.At(i)
			peak = max(peak, high)
		}
	}
	f.area = image.Rectangle{Min: image.Pt(0, below+f.Px(0.8)), Max: f.Clip.Max.Sub(image.Pt(f.Px(1.4), f.Px(3)))}
	ticks := plot.Ticks(0, float64(peak), max(f.area.Dy()/f.Px(2.6), 2), 1)
	f.top = float64(peak)
	if len(ticks) > 1 { // end on a tick, so that the scale changes seldom
		f.top = math.Ceil(f.top/ticks[1]) * ticks[1]
		ticks = append(ticks, f.top)
	}
	f.area.Min.X = f.Px(1.1) + f.Measure(look.Count(max(int(f.top), 100)), f.Caption(paint.Right))
	if f.area.Empty() {
		return
	}
	for _, tick := range slices.Compact(ticks) {
		y := int(f.y(int(tick)))
		f.Fill(image.Rect(f.area.Min.X, y, f.area.Max.X, y+1), f.Rule)
		f.Text(look.Count(int(tick)), image.Pt(f.area.Min.X-f.Px(0.5), y), f.Caption(paint.Right))
	}
	f.drawXAxis()
}

func (f *frame) drawXAxis() {
	bottom, smallest := f.area.Max.Y, 0.0
	if f.data.Whole {
		smallest = 1
	}
	f.Fill(image.Rect(f.area.Min.X, bottom-1, f.area.Max.X, bottom), f.Faint)
	room := max(f.Px(4), f.Measure(look.Short(f.right, 3), f.Caption(paint.Middle))+f.Px(2))
	for _, tick := range plot.Ticks(f.left, f.right, max(f.area.Dx()/room, 2), smallest) {
		x := int(f.x(tick))
		f.Fill(image.Rect(x, bottom, x+1, bottom+f.Px(0.3)), f.Faint)
		f.Text(look.Short(tick, 12), image.Pt(x, bottom+f.Px(0.95)), f.Caption(paint.Middle))
	}
	y := bottom + f.Px(2.2)
	f.Text(f.data.XName, image.Pt(paint.Centre(f.area).X, y), f.Caption(paint.Middle))
	hint, style := "drag to zoom", f.Caption(paint.Right)
	if f.from != f.to {
		hint, style.Colour, style.Bold = "Show all", f.Accent, true
		f.showAll = image.Rect(f.area.Max.X-f.Px(5), y-f.Px(0.8), f.Clip.Max.X, f.Clip.Max.Y)
	}
	if f.from != f.to || f.pointer != nil {
		f.Text(hint, image.Pt(f.area.Max.X, y), style)
	}
}

// drawSeries paints the highest to the lowest value in each column of pixels,
// which is quick and lets no spike slip between columns.
func (f *frame) drawSeries(index int, s Series) {
	tops, bottoms := slices.Repeat([]float64{math.Inf(1)}, f.area.Dx()), slices.Repeat([]float64{math.Inf(-1)}, f.area.Dx())
	touch := func(x int, ys ...float64) {
		if i := x - f.area.Min.X; i >= 0 && i < len(tops) {
			tops[i], bottoms[i] = min(tops[i], slices.Min(ys)), max(bottoms[i], slices.Max(ys))
		}
	}
	var x0, y0 float64
	for i := f.first; i <= f.last; i++ {
		value, low, high := s.At(i)
		x1, y1 := f.x(f.data.X[i]), f.y(value)
		for edge := max(math.Floor(x0)+1, float64(f.area.Min.X)); i > f.first && edge <= min(x1, float64(f.area.Max.X)); edge++ {
			y := y0 + (y1-y0)*(edge-x0)/(x1-x0)
			touch(int(edge)-1, y)
			touch(int(edge), y)
		}
		touch(int(math.Floor(x1)), y1)
		before, _, _ := s.At(max(i-1, 0))
		for spike := range plot.Spikes(before, value, low, high) {
			if !spike.AtStart {
				touch(int(math.Floor(x1)), f.y(spike.Value))
			} else if i > f.first {
				touch(int(math.Floor(x0)), f.y(spike.Value))
			}
		}
		x0, y0 = x1, y1
	}
	canvas, colour, half := f.Within(f.area.Inset(-f.Px(0.5))), f.Legible(s.Colour), f.Em/15
	for i := range tops {
		from := max(i-int(half+0.5), 0)
		if tops[i] <= bottoms[i] {
			canvas.Span(f.area.Min.X+i, slices.Min(tops[from:i+1])-half, slices.Max(bottoms[from:i+1])+half, colour)
		}
	}
	spacing := f.Px(9)
	for i := spacing * (index + 1) / (len(f.data.Series) + 1); i < len(tops) && tops[i] <= bottoms[i] && !f.data.Whole; i += spacing {
		canvas.Mark(index, image.Pt(f.area.Min.X+i, int((tops[i]+bottoms[i])/2+0.5)), 0.3*f.Em, colour)
	}
	if f.last == len(f.data.X)-1 && x0 < float64(f.area.Max.X) {
		canvas.Mark(index, image.Pt(int(x0+0.5), int(y0+0.5)), 0.36*f.Em, colour)
	}
}

func (f *frame) drawRule(point, width int) int {
	x := int(f.x(f.data.X[point]))
	f.Within(f.area.Inset(-1)).Tint(image.Rect(x, f.area.Min.Y, x+width, f.area.Max.Y), f.Ink, 0.4)
	return x
}

// drawValues shows the point nearest to the pointer.
func (f *frame) drawValues() {
	target := f.valueAt(f.pointer.X)
	point, _ := slices.BinarySearch(f.data.X, target)
	if point == len(f.data.X) || point > 0 && target-f.data.X[point-1] < f.data.X[point]-target {
		point--
	}
	x, line := f.drawRule(point, 1), f.Px(1.4)
	title, plain := f.data.XName+" "+look.Short(f.data.X[point], 6), paint.Style{Colour: f.Ink}
	size := image.Pt(f.Measure(title, plain), line+f.Px(0.6))
	for _, s := range f.data.Series {
		if value, _, _ := s.At(point); !f.hidden[s.Name] {
			size = image.Pt(max(size.X, f.Px(2.4)+f.Measure(s.Name+look.Count(value), plain)), size.Y+line)
		}
	}
	size.X += f.Px(1.4)
	corner := image.Pt(x+f.Px(1), max(min(f.pointer.Y-size.Y/2, f.area.Max.Y-size.Y), 0))
	if corner.X+size.X > f.Clip.Max.X {
		corner.X = x - f.Px(1) - size.X
	}
	box := image.Rectangle{Min: corner, Max: corner.Add(size)}
	f.Tint(box, f.Card, 0.94)
	f.Outline(box, 1, paint.Mix(f.Rule, f.Faint, 0.5))
	at := corner.Add(image.Pt(f.Px(0.7), f.Px(1)))
	f.Text(title, at, paint.Style{Colour: f.Faint})
	for i, s := range f.data.Series {
		if value, _, _ := s.At(point); !f.hidden[s.Name] {
			at.Y += line
			f.Within(f.area.Inset(-f.Px(0.5))).Mark(i, image.Pt(x, int(f.y(value)+0.5)), 0.36*f.Em, f.Legible(s.Colour))
			f.Mark(i, at.Add(image.Pt(f.Px(0.35), 0)), 0.33*f.Em, f.Legible(s.Colour))
			f.Text(s.Name, at.Add(image.Pt(f.Px(1.1), 0)), plain)
			f.Text(look.Count(value), image.Pt(box.Max.X-f.Px(0.7), at.Y), paint.Style{Colour: f.Ink, Align: paint.Right})
		}
	}
}
