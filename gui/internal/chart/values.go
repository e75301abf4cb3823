package chart

import (
	"image"
	"math"
	"slices"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// reading is one line of the box of values.
type reading struct {
	plot.Series
	value float64
	text  string
}

// readings returns where the pointer snaps to, and the first series of each name that reaches there.
func (f *frame) readings() (at float64, readings []reading) {
	target, at := f.valueAt(f.Pointer.X), math.Inf(1)
	for _, s := range f.shown.Series {
		if x := s.X[s.Nearest(target)]; math.Abs(x-target) < math.Abs(at-target) {
			at = x
		}
	}
	for _, s := range f.shown.Series {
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
	title, plain := f.data.XName+" "+f.data.XLabel(where, 6), paint.Style{Colour: f.Ink}
	size := image.Pt(f.Measure(title, plain), line+f.Px(0.6))
	for _, r := range readings {
		size = image.Pt(max(size.X, f.Px(2.4)+f.Measure(r.Name+r.text, plain)), size.Y+line)
	}
	size.X += f.Px(1.4)
	corner := image.Pt(x+f.Px(1), max(min(f.Pointer.Y-size.Y/2, f.area.Max.Y-size.Y), 0))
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
		f.Within(f.area.Inset(-f.Px(0.5))).Mark(r.Shape, image.Pt(x, int(f.axes.Y(r.value)+0.5)), 0.36*f.Em, f.Legible(r.Colour))
		f.Mark(r.Shape, at.Add(image.Pt(f.Px(0.35), 0)), 0.33*f.Em, f.Legible(r.Colour))
		f.Text(r.Name, at.Add(image.Pt(f.Px(1.1), 0)), plain)
		f.Text(r.text, image.Pt(box.Max.X-f.Px(0.7), at.Y), paint.Style{Colour: f.Ink, Align: paint.Right})
	}
}
