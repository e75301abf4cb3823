package paint

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"petrilab/sim/plot"
	"petrilab/sim/plot/render"
)

// A trace is the highest and lowest that a path reaches in each column of
// pixels. Painting those is quick, and lets no spike slip between columns.
type trace struct {
	left          int
	tops, bottoms []float64
}

// traceOf follows a path that goes from left to right.
func traceOf(path []plot.Point) trace {
	left := int(path[0].X)
	columns := int(path[len(path)-1].X) - left + 1
	t := trace{left, slices.Repeat([]float64{math.Inf(1)}, columns), slices.Repeat([]float64{math.Inf(-1)}, columns)}
	touch := func(x int, y float64) {
		t.tops[x-left] = min(t.tops[x-left], y)
		t.bottoms[x-left] = max(t.bottoms[x-left], y)
	}
	from := path[0]
	for _, to := range path {
		for edge := int(from.X) + 1; edge <= int(to.X); edge++ {
			y := from.Y + (to.Y-from.Y)*(float64(edge)-from.X)/(to.X-from.X)
			touch(edge-1, y)
			touch(edge, y)
		}
		touch(int(to.X), to.Y)
		from = to
	}
	return t
}

// Line implements render.Canvas. A line that turns back has no dashes.
func (c *Canvas) Line(path []plot.Point, pen render.Pen) {
	switch {
	case len(path) == 0:
	case len(path) == 2 && path[0].X == path[1].X && pen.Gap > 0:
		x := int(path[0].X)
		c.Dashes(image.Rect(x, int(path[0].Y), x+1, int(path[1].Y)), 1, pen.Dash, pen.Colour)
	case slices.IsSortedFunc(path, func(a, b plot.Point) int { return cmp.Compare(a.X, b.X) }):
		c.drawTrace(traceOf(path), pen)
	default:
		for i, to := range path[1:] {
			c.segment(path[i], to, pen)
		}
	}
}

func (c *Canvas) drawTrace(t trace, pen render.Pen) {
	half := pen.Width / 2
	for i := range t.tops {
		if pen.Gap == 0 || i%(pen.Dash+pen.Gap) < pen.Dash {
			from := max(i-int(half+0.5), 0)
			c.span(t.left+i, slices.Min(t.tops[from:i+1])-half, slices.Max(t.bottoms[from:i+1])+half, pen.Colour)
		}
	}
}

// segment draws a straight line, column by column.
func (c *Canvas) segment(a, b plot.Point, pen render.Pen) {
	if a.X > b.X {
		a, b = b, a
	}
	slope, half := (b.Y-a.Y)/max(b.X-a.X, 1e-9), pen.Width/2
	for column := math.Round(a.X - half); column < math.Round(b.X+half); column++ {
		from := a.Y + slope*(min(max(column+0.5-half, a.X), b.X)-a.X)
		to := a.Y + slope*(min(max(column+0.5+half, a.X), b.X)-a.X)
		if b.X-a.X < 1 {
			from, to = a.Y, b.Y
		}
		c.span(int(column), min(from, to)-half, max(from, to)+half, pen.Colour)
	}
}

// span paints column x from top to bottom, with soft ends.
func (c *Canvas) span(x int, top, bottom float64, colour color.RGBA) {
	if x < c.Clip.Min.X || x >= c.Clip.Max.X {
		return
	}
	top, bottom = max(top, float64(c.Clip.Min.Y)), min(bottom, float64(c.Clip.Max.Y))
	for y := math.Floor(top); y < bottom; y++ {
		blend(c.Row(x, x+1, int(y)), colour, uint32(255*(min(bottom, y+1)-max(top, y))))
	}
}

// Band implements render.Canvas.
func (c *Canvas) Band(upper, lower []plot.Point, colour color.RGBA, opacity float64) {
	if len(upper) == 0 {
		return
	}
	highs, lows := traceOf(upper), traceOf(lower)
	for i, top := range highs.tops {
		c.Tint(image.Rect(highs.left+i, int(top), highs.left+i+1, int(lows.bottoms[i])+1), colour, opacity)
	}
}
