package typeset

import (
	"image"
	"math"

	"petrilab/sim/plot"
	"petrilab/sim/plot/render"
)

// A box is a part of a formula, measured in pixels from its axis: the line on which minus signs and fraction bars lie.
type box struct {
	width, above, below float64
	draw                func(c render.Canvas, x, axis float64)
}

func gap(width float64) box { return box{width: width, draw: func(render.Canvas, float64, float64) {}} }

func row(parts ...box) (whole box) {
	for _, part := range parts {
		whole.width += part.width
		whole.above = max(whole.above, part.above)
		whole.below = max(whole.below, part.below)
	}
	whole.draw = func(c render.Canvas, x, axis float64) {
		for _, part := range parts {
			part.draw(c, x, axis)
			x += part.width
		}
	}
	return whole
}

// lowered moves a box down, or by a negative distance up.
func (b box) lowered(by float64) box {
	return box{b.width, b.above - by, b.below + by, func(c render.Canvas, x, axis float64) { b.draw(c, x, axis+by) }}
}

// column puts rows one below another, with the middle of them all on the axis.
func column(spacing float64, rows ...box) (whole box) {
	height := -spacing
	for _, each := range rows {
		whole.width = max(whole.width, each.width)
		height += each.above + each.below + spacing
	}
	whole.above, whole.below = height/2, height/2
	whole.draw = func(c render.Canvas, x, axis float64) {
		top := axis - height/2
		for _, each := range rows {
			each.draw(c, x, top+each.above)
			top += each.above + each.below + spacing
		}
	}
	return whole
}

func pixel(x, y float64) image.Point { return image.Pt(int(math.Round(x)), int(math.Round(y))) }

// A setter makes boxes at one size of type.
type setter struct {
	canvas   render.Canvas // only to measure with
	style    render.Style
	smallest float64
}

func (s setter) em(length float64) float64 { return length * s.style.Size }

// small is for powers and subscripts.
func (s setter) small() setter {
	s.style.Size = max(s.em(0.72), s.smallest)
	return s
}

func (s setter) upright(text string) box {
	draw := func(c render.Canvas, x, axis float64) { c.Text(text, pixel(x, axis), s.style) }
	return box{float64(s.canvas.Measure(text, s.style)), s.em(0.5), s.em(0.58), draw}
}

func (s setter) italic(text string) box {
	s.style.Italic = true
	return row(s.upright(text), gap(s.em(0.06)))
}

func (s setter) sign(text string) box { return row(gap(s.em(0.3)), s.upright(text), gap(s.em(0.3))) }

// stroke draws a path whose points are measured from the left end of the axis.
func (s setter) stroke(c render.Canvas, x, axis float64, path ...plot.Point) {
	moved := make([]plot.Point, len(path))
	for i, p := range path {
		moved[i] = plot.Point{X: x + p.X, Y: axis + p.Y}
	}
	c.Line(moved, render.Pen{Colour: s.style.Colour, Width: max(s.em(0.065), 1)})
}

// rule draws a level line on whole pixels, so that it is sharp.
func (s setter) rule(c render.Canvas, x, y, length float64) {
	c.Fill(image.Rectangle{Min: pixel(x, y), Max: pixel(x+length, y+max(s.em(0.06), 1))}, s.style.Colour)
}

func (s setter) fraction(over, under box) box {
	margin, clearance := s.em(0.12), s.em(0.14)
	width := max(over.width, under.width) + 4*margin
	over = over.lowered(-over.below - clearance)
	under = under.lowered(under.above + clearance)
	return box{width, over.above, under.below, func(c render.Canvas, x, axis float64) {
		over.draw(c, x+(width-over.width)/2, axis)
		s.rule(c, x+margin, axis, width-2*margin)
		under.draw(c, x+(width-under.width)/2, axis)
	}}
}

func (s setter) raised(base, power box) box {
	return row(base, power.lowered(-max(base.above-s.em(0.1), power.below)))
}

func (s setter) root(inner box) box {
	hook, top := s.em(0.65), -math.Round(inner.above+s.em(0.12))
	return box{hook + inner.width + s.em(0.2), s.em(0.08) - top, inner.below, func(c render.Canvas, x, axis float64) {
		s.stroke(c, x, axis, plot.Point{Y: s.em(0.1)}, plot.Point{X: 0.25 * hook}, plot.Point{X: 0.55 * hook, Y: inner.below}, plot.Point{X: hook, Y: top})
		s.rule(c, x+hook, axis+top, inner.width+s.em(0.15))
		inner.draw(c, x+hook+s.em(0.08), axis)
	}}
}

// A fence is the outline of an opening bracket, in a square whose sides are 1.
type fence []plot.Point

var (
	round = fence{
		{X: 1}, {X: 0.55, Y: 0.09}, {X: 0.25, Y: 0.2}, {X: 0.06, Y: 0.35}, {Y: 0.5}, {X: 0.06, Y: 0.65}, {X: 0.25, Y: 0.8}, {X: 0.55, Y: 0.91}, {X: 1, Y: 1},
	}
	brace   = fence{{X: 1.3}, {X: 0.5, Y: 0.05}, {X: 0.5, Y: 0.44}, {X: -0.3, Y: 0.5}, {X: 0.5, Y: 0.56}, {X: 0.5, Y: 0.95}, {X: 1.3, Y: 1}}
	bar     = fence{{X: 0.5}, {X: 0.5, Y: 1}}
	floor   = fence{{}, {Y: 1}, {X: 1, Y: 1}}
	ceiling = fence{{X: 1}, {}, {Y: 1}}
)

// bracket is as tall as what it stands beside.
func (s setter) bracket(shape fence, beside box, closes bool) box {
	margin, width := s.em(0.1), s.em(0.24)
	above, below := beside.above+s.em(0.06), beside.below+s.em(0.02)
	return box{width + 2*margin, above, below, func(c render.Canvas, x, axis float64) {
		path := make([]plot.Point, len(shape))
		for i, p := range shape {
			if closes {
				p.X = 1 - p.X
			}
			path[i] = plot.Point{X: margin + p.X*width, Y: p.Y*(above+below) - above}
		}
		s.stroke(c, x, axis, path...)
	}}
}

func (s setter) fenced(shape fence, inner box) box {
	return row(s.bracket(shape, inner, false), inner, s.bracket(shape, inner, true))
}

// bracketed uses the font's own brackets, where they are tall enough.
func (s setter) bracketed(inner box) box {
	if inner.above+inner.below < s.em(1.7) {
		return row(s.upright("("), inner, s.upright(")"))
	}
	return s.fenced(round, inner)
}
