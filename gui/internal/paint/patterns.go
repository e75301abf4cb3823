package paint

import (
	"image"
	"image/color"
	"math"

	"petrilab/sim/plot"
)

// Dashes draws a dashed border just inside a rectangle.
func (c *Canvas) Dashes(r image.Rectangle, width, dash int, colour color.RGBA) {
	c = c.Within(r)
	for i := 0; i < max(r.Dx(), r.Dy()); i += 2 * dash {
		x, y := r.Min.X+i, r.Min.Y+i
		c.Fill(image.Rect(x, r.Min.Y, x+dash, r.Min.Y+width), colour)
		c.Fill(image.Rect(x, r.Max.Y-width, x+dash, r.Max.Y), colour)
		c.Fill(image.Rect(r.Min.X, y, r.Min.X+width, y+dash), colour)
		c.Fill(image.Rect(r.Max.X-width, y, r.Max.X, y+dash), colour)
	}
}

// Hatch fills a rectangle with diagonal lines.
func (c *Canvas) Hatch(r image.Rectangle, colour color.RGBA) {
	pitch := c.Px(0.55)
	r = r.Intersect(c.Clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.Row(r.Min.X, r.Max.X, y)
		for i := pitch - 1 - (r.Min.X+y)%pitch; i < r.Dx(); i += pitch {
			Set(row, i, colour)
		}
	}
}

// The outlines of a tick, and of the two strokes of a cross.
var (
	tick    = []plot.Point{{X: -1.2, Y: 0.2}, {X: -0.4, Y: 1}, {X: 1.3, Y: -0.7}, {X: 0.9, Y: -1.1}, {X: -0.4, Y: 0.2}, {X: -0.8, Y: -0.2}}
	rising  = []plot.Point{{X: 1.1, Y: -0.7}, {X: 0.7, Y: -1.1}, {X: -1.1, Y: 0.7}, {X: -0.7, Y: 1.1}}
	falling = []plot.Point{{X: -1.1, Y: -0.7}, {X: -0.7, Y: -1.1}, {X: 1.1, Y: 0.7}, {X: 0.7, Y: 1.1}}
)

// Tick draws a tick.
func (c *Canvas) Tick(centre image.Point, radius float64, colour color.RGBA) {
	c.stamp(plot.Mask(radius, tick), centre, colour)
}

// Cross draws a cross.
func (c *Canvas) Cross(centre image.Point, radius float64, colour color.RGBA) {
	c.stamp(plot.Mask(radius, rising), centre, colour)
	c.stamp(plot.Mask(radius, falling), centre, colour)
}

// Arrow draws an arrow between two points that are close together.
func (c *Canvas) Arrow(from, to image.Point, width float64, colour color.RGBA) {
	dx, dy := float64(to.X-from.X), float64(to.Y-from.Y)
	length := math.Hypot(dx, dy)
	if length == 0 {
		return
	}
	neck := max(length-4*width, 0)
	var outline []plot.Point
	for _, p := range [][2]float64{{0, 0.5}, {neck, 0.5}, {neck, 2}, {length, 0}, {neck, -2}, {neck, -0.5}, {0, -0.5}} {
		along, across := p[0]/length, p[1]*width/length
		outline = append(outline, plot.Point{X: along*dx - across*dy, Y: along*dy + across*dx})
	}
	c.stamp(plot.Mask(1, outline), from, colour)
}
