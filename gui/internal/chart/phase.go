package chart

import (
	"image"
	"math"

	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

func drawPhase(c *paint.Canvas, p plot.Phase) {
	const disc, square = 0, 1
	area := image.Rectangle{Min: image.Pt(0, c.Px(2.2)), Max: c.Clip.Max.Sub(image.Pt(c.Px(1.8), c.Px(4.2)))}
	up := newAxis([]plot.Series{p.Up}, 0, math.Inf(1), 1, p.Log, area.Dy()/c.Px(2.4))
	across := newAxis([]plot.Series{p.Across}, 0, math.Inf(1), 1, p.Log, area.Dx()/c.Px(6))
	area.Min.X = c.Px(1.1) + up.widestLabel(c)
	if area.Empty() {
		return
	}
	x := func(value float64) float64 { return float64(area.Min.X) + across.place(value)*float64(area.Dx()) }
	y := func(value float64) float64 { return float64(area.Max.Y) - up.place(value)*float64(area.Dy()) }
	for _, tick := range up.spacedTicks(area.Dy(), c.Px(1)) {
		at := int(y(tick))
		c.Fill(image.Rect(area.Min.X, at, area.Max.X, at+1), c.Rule)
		c.Text(plot.Number(tick), image.Pt(area.Min.X-c.Px(0.5), at), c.Caption(paint.Right))
	}
	for _, tick := range across.ticks {
		at := int(x(tick))
		c.Fill(image.Rect(at, area.Min.Y, at+1, area.Max.Y), c.Rule)
		c.Text(plot.Number(tick), image.Pt(at, area.Max.Y+c.Px(0.95)), c.Caption(paint.Middle))
	}
	c.Text(p.Up.Name, image.Pt(c.Px(0.6), c.Px(0.9)), paint.Style{Colour: c.Ink, Bold: true})
	c.Text(p.Across.Name, image.Pt(paint.Centre(area).X, area.Max.Y+c.Px(2.1)), paint.Style{Colour: c.Ink, Bold: true, Align: paint.Middle})
	c.Text(c.Fit(p.Key(), c.Clip.Dx()-c.Px(1), c.Caption(paint.Left)), image.Pt(c.Px(0.6), area.Max.Y+c.Px(3.4)), c.Caption(paint.Left))

	point := func(i int) (float64, float64) {
		acrossValue, upValue := p.At(i)
		return x(acrossValue), y(upValue)
	}
	firstX, firstY := point(0)
	lastX, lastY := firstX, firstY
	for i := range p.Len() {
		nextX, nextY := point(i)
		c.Segment(lastX, lastY, nextX, nextY, c.Em/8, c.Accent)
		lastX, lastY = nextX, nextY
	}
	c.Mark(square, image.Pt(int(firstX), int(firstY)), 0.36*c.Em, c.Faint)
	c.Mark(disc, image.Pt(int(lastX), int(lastY)), 0.42*c.Em, c.Accent)
}
