// Package typeset sets equations as a book does, with fractions, powers and Greek letters, on any [render.Canvas].
// It serves only the app.
package typeset

import (
	"image"

	"petrilab/sim/equations"
	"petrilab/sim/expression"
	"petrilab/sim/plot/render"
)

// Sheet is equations that have been laid out, one below another.
type Sheet struct {
	// Size is in pixels. It is wider than was asked for if a single term is.
	Size  image.Point
	lines []line
}

type line struct {
	box
	x, axis float64
}

// Set lines up the equals signs, and breaks a sum that is too wide before one of its signs. The style must have a size.
func Set(c render.Canvas, all []equations.Equation, width int, style render.Style) (sheet Sheet) {
	s := setter{canvas: c, style: style, smallest: 0.6 * style.Size}
	lefts := make([]box, len(all))
	for i, e := range all {
		lefts[i] = s.leftSide(e)
	}
	indent := min(column(0, lefts...).width, float64(width)/2)
	top := 0.0
	add := func(b box, x float64) {
		sheet.lines = append(sheet.lines, line{b, x, top + b.above})
		top += b.above + b.below + s.em(0.3)
		sheet.Size = pixel(max(float64(sheet.Size.X), x+b.width), top)
	}
	for i, e := range all {
		terms := s.terms(e.Right)
		current, x := row(lefts[i], terms[0]), max(indent-lefts[i].width, 0)
		for _, term := range terms[1:] {
			if x+current.width+term.width > float64(width) {
				add(current, x)
				current, x = gap(0), indent
			}
			current = row(current, term)
		}
		add(current, x)
		top += s.em(0.5)
	}
	return sheet
}

func (s setter) leftSide(e equations.Equation) box {
	left := s.name(e.Name)
	if e.IsRate {
		d := s.upright("d")
		if isWord(expression.Named(e.Name)) {
			d = s.upright("d ")
		}
		left = s.fraction(row(d, left), row(s.upright("d"), s.italic("t")))
	}
	return row(left, s.sign("="))
}

// Draw puts the sheet's top left corner at a point. It skips the lines that are out of view.
func (s Sheet) Draw(c render.Canvas, corner image.Point, view image.Rectangle) {
	for _, l := range s.lines {
		if axis := float64(corner.Y) + l.axis; axis+l.below >= float64(view.Min.Y) && axis-l.above <= float64(view.Max.Y) {
			l.draw(c, float64(corner.X)+l.x, axis)
		}
	}
}
