package chart

import (
	"image"
	"image/color"
	"math"
	"slices"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// A trace is the highest and lowest that a line reaches in each column of
// pixels. Painting those is quick, and lets no spike slip between columns.
type trace struct{ tops, bottoms []float64 }

func (t trace) reaches(column int) bool { return t.tops[column] <= t.bottoms[column] }

func (f *frame) trace(s plot.Series, height func(point int) float64) trace {
	t := trace{slices.Repeat([]float64{math.Inf(1)}, f.area.Dx()), slices.Repeat([]float64{math.Inf(-1)}, f.area.Dx())}
	touch := func(x, y float64) {
		if i := int(math.Floor(x)) - f.area.Min.X; i >= 0 && i < len(t.tops) {
			t.tops[i], t.bottoms[i] = min(t.tops[i], y), max(t.bottoms[i], y)
		}
	}
	var x0, y0 float64
	first, last := s.Within(f.left, f.right)
	for i := first; i <= last; i++ {
		x1, y1 := f.across(s, i), f.y(height(i))
		for edge := max(math.Floor(x0)+1, float64(f.area.Min.X)); i > first && edge <= min(x1, float64(f.area.Max.X)); edge++ {
			y := y0 + (y1-y0)*(edge-x0)/(x1-x0)
			touch(edge-1, y)
			touch(edge, y)
		}
		touch(x1, y1)
		if value, low, high := s.At(i); s.Style == plot.Line && low < high {
			for spike := range plot.Spikes(height(max(i-1, 0)), value, low, high) {
				if !spike.AtStart {
					touch(x1, f.y(spike.Value))
				} else if i > first {
					touch(x0, f.y(spike.Value))
				}
			}
		}
		x0, y0 = x1, y1
	}
	return t
}

func (f *frame) across(s plot.Series, point int) float64 { return f.x(s.X[point]) + s.Nudge*f.Em }

func (f *frame) colour(s plot.Series) color.RGBA {
	if s.Faint {
		return paint.Mix(f.Card, f.Legible(s.Colour), 0.3)
	}
	return f.Legible(s.Colour)
}

// drawSpread draws what goes behind the lines.
func (f *frame) drawSpread(s plot.Series) {
	canvas, colour := f.Within(f.area), f.colour(s)
	if s.Style == plot.Band {
		lows := f.trace(s, func(i int) float64 { _, low, _ := s.At(i); return low })
		highs := f.trace(s, func(i int) float64 { _, _, high := s.At(i); return high })
		for i := range lows.tops {
			if x := f.area.Min.X + i; lows.reaches(i) {
				canvas.Tint(image.Rect(x, int(highs.tops[i]), x+1, int(lows.bottoms[i])+1), colour, 0.15)
			}
		}
	}
	for i := 0; i < len(s.X) && (s.Style == plot.Bars || s.Style == plot.Columns); i++ {
		value, low, high := s.At(i)
		if s.Style == plot.Columns {
			half := 0.46 * s.ColumnWidth()
			canvas.Fill(image.Rect(int(f.x(s.X[i]-half)+1), int(f.y(value)), int(f.x(s.X[i]+half)+1), f.area.Max.Y-1), colour)
			continue
		}
		x, top, bottom, tip := int(f.across(s, i)), int(f.y(high)), int(f.y(low)), f.Px(0.3)
		canvas.Fill(image.Rect(x, top, x+1, bottom), colour)
		canvas.Fill(image.Rect(x-tip, top, x+tip+1, top+1), colour)
		canvas.Fill(image.Rect(x-tip, bottom, x+tip+1, bottom+1), colour)
	}
}

func (f *frame) drawSeries(s plot.Series) {
	canvas, colour := f.Within(f.area.Inset(-f.Px(0.5))), f.colour(s)
	value := func(i int) float64 { value, _, _ := s.At(i); return value }
	mark := func(i int, size float64) {
		canvas.Mark(s.Shape, image.Pt(int(f.across(s, i)+0.5), int(f.y(value(i))+0.5)), size*f.Em, colour)
	}
	if s.Style != plot.Dots && s.Style != plot.Columns {
		f.drawLine(canvas, s, f.trace(s, value))
	}
	switch first, last := s.Within(f.left, f.right); {
	case s.Style == plot.Dots || s.Style == plot.Bars:
		for i := first; i <= last; i++ {
			mark(i, 0.28)
		}
	case (s.Style == plot.Line || s.Style == plot.Band) && !s.Faint && s.X[len(s.X)-1] <= f.right:
		mark(len(s.X)-1, 0.36)
	}
}

func (f *frame) drawLine(canvas *paint.Canvas, s plot.Series, t trace) {
	colour, half := f.colour(s), f.Em/15
	if s.Style == plot.Dashed || s.Style == plot.Bars {
		half = f.Em / 22
	}
	for i := range t.tops {
		from, gap := max(i-int(half+0.5), 0), s.Style == plot.Dashed && !s.Faint && i%f.Px(0.8) >= f.Px(0.5)
		if t.reaches(i) && !gap {
			canvas.Span(f.area.Min.X+i, slices.Min(t.tops[from:i+1])-half, slices.Max(t.bottoms[from:i+1])+half, colour)
		}
	}
	if s.Faint || f.data.Whole || s.Style != plot.Line && s.Style != plot.Band {
		return
	}
	spacing := f.Px(9)
	for i := spacing * (s.Shape%5 + 1) / 6; i < len(t.tops); i += spacing {
		if t.reaches(i) {
			canvas.Mark(s.Shape, image.Pt(f.area.Min.X+i, int((t.tops[i]+t.bottoms[i])/2+0.5)), 0.3*f.Em, colour)
		}
	}
}

// reading is one line of the box of values.
type reading struct {
	plot.Series
	value float64
	text  string
}

// readings returns where the pointer snaps to, and the first series of each name that reaches there.
func (f *frame) readings() (at float64, readings []reading) {
	target, at := f.valueAt(f.pointer.X), math.Inf(1)
	for _, s := range f.shown {
		if x := s.X[s.Nearest(target)]; math.Abs(x-target) < math.Abs(at-target) {
			at = x
		}
	}
	for _, s := range f.shown {
		if at < s.X[0] || at > s.X[len(s.X)-1] || slices.ContainsFunc(readings, func(r reading) bool { return r.Name == s.Name }) {
			continue
		}
		value, low, high := s.At(s.Nearest(at))
		text := f.amount(value)
		if s.Style == plot.Band || s.Style == plot.Bars {
			text += "  (" + look.Amount(low) + " to " + look.Amount(high) + ")"
		}
		readings = append(readings, reading{s, value, text})
	}
	return at, readings
}

// drawValues shows the point nearest to the pointer.
func (f *frame) drawValues() {
	where, readings := f.readings()
	if readings == nil {
		return
	}
	x, line := f.drawRule(where, 1), f.Px(1.4)
	title, plain := f.data.XName+" "+f.xLabel(where, 6), paint.Style{Colour: f.Ink}
	size := image.Pt(f.Measure(title, plain), line+f.Px(0.6))
	for _, r := range readings {
		size = image.Pt(max(size.X, f.Px(2.4)+f.Measure(r.Name+r.text, plain)), size.Y+line)
	}
	size.X += f.Px(1.4)
	corner := image.Pt(x+f.Px(1), max(min(f.pointer.Y-size.Y/2, f.area.Max.Y-size.Y), 0))
	if corner.X+size.X > f.Clip.Max.X {
		corner.X = max(x-f.Px(1)-size.X, 0)
	}
	box := image.Rectangle{Min: corner, Max: corner.Add(size)}
	f.Tint(box, f.Card, 0.94)
	f.Outline(box, 1, paint.Mix(f.Rule, f.Faint, 0.5))
	at := corner.Add(image.Pt(f.Px(0.7), f.Px(1)))
	f.Text(title, at, paint.Style{Colour: f.Faint})
	for _, r := range readings {
		at.Y += line
		f.Within(f.area.Inset(-f.Px(0.5))).Mark(r.Shape, image.Pt(x, int(f.y(r.value)+0.5)), 0.36*f.Em, f.Legible(r.Colour))
		f.Mark(r.Shape, at.Add(image.Pt(f.Px(0.35), 0)), 0.33*f.Em, f.Legible(r.Colour))
		f.Text(r.Name, at.Add(image.Pt(f.Px(1.1), 0)), plain)
		f.Text(r.text, image.Pt(box.Max.X-f.Px(0.7), at.Y), paint.Style{Colour: f.Ink, Align: paint.Right})
	}
}
