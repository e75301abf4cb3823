package startview

import (
	"fmt"
	"image"
	"strconv"

	"petrilab/gridops/growth"
	"petrilab/gui/internal/paint"
	"petrilab/sim"
	"petrilab/sim/sketch"
)

// smallestMarkedCell is in pixels.
const smallestMarkedCell = 12

func (v *View) draw(c *paint.Canvas) {
	cells, camera := v.cells(), &v.Pad.Camera
	view := c.Clip.Inset(c.Px(0.4))
	view.Max.Y -= c.Px(1.6)
	if view.Empty() || cells.Bounds().Empty() {
		return
	}
	camera.Frame(view, cells.Bounds().Size(), c.Em)
	palette, rim := v.sketch.Colours(v.model, v.brushes, c.Card), v.rim()
	camera.Scan(c, func(pixels []uint8, strip image.Rectangle, edges []int) {
		for i, x := range edges[:len(edges)-1] {
			shown := growth.Wall
			if rim.At(image.Pt(x, strip.Min.Y)) != sim.Wall {
				shown = sketch.Boldest(cells, image.Rect(x, strip.Min.Y, edges[i+1], strip.Max.Y))
			}
			paint.Set(pixels, i, palette[shown])
		}
	})
	camera.Lines(c)
	if camera.CellSize() >= smallestMarkedCell {
		v.drawMarks(c.Within(view), rim)
	}
	v.Pad.DrawSelection(c.Within(view.Inset(-2)))
	if at, _, ok := v.Pad.Pointed(); ok {
		c.Within(view.Inset(-2)).Outline(camera.CellRect(at.X, at.Y).Inset(-2), 2, c.Ink)
		c.Text(v.describe(at, rim), image.Pt(c.Px(0.5), c.Clip.Max.Y-c.Px(1)), paint.Style{Colour: c.Ink})
	}
}

// rim has the walls of a round dish, which are no part of the drawing.
func (v *View) rim() sim.Geometry {
	size := v.cells().Bounds().Size()
	s, _ := sim.Scenario{}.WithLayout(sim.Layout{Rows: strconv.Itoa(size.Y), Columns: strconv.Itoa(size.X), Round: v.model.Layout.Round})
	return s.Geometry()
}

// brushOf takes a letter that has no brush yet for a zone.
func (v *View) brushOf(cell growth.Cell) sketch.Brush {
	for _, b := range v.brushes {
		if b.Ink == cell && b.Substance == "" {
			return b
		}
	}
	return sketch.Brush{Label: fmt.Sprintf("Zone %c", cell), Ink: cell, Species: -1}
}

// drawMarks gives each species its shape, and each zone its letter, so that colour is not all that tells them apart.
func (v *View) drawMarks(c *paint.Canvas, rim sim.Geometry) {
	camera, cells := &v.Pad.Camera, v.cells()
	visible := camera.Visible()
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			switch brush, centre := v.brushOf(cells.At(image.Pt(x, y))), paint.Centre(camera.CellRect(x, y)); {
			case rim.At(image.Pt(x, y)) == sim.Wall:
			case brush.IsZone():
				c.Text(string(rune(brush.Ink)), centre, c.Caption(paint.Middle))
			case brush.Species >= 0:
				c.Mark(brush.Species, centre, 0.22*camera.CellSize(), c.Card)
			}
		}
	}
}

func (v *View) describe(at image.Point, rim sim.Geometry) string {
	what := v.brushOf(v.cells().At(at)).Label
	switch {
	case rim.At(at) == sim.Wall:
		what = "outside the round dish"
	case v.cells().At(at) == growth.Empty:
		what = "plain"
	}
	return fmt.Sprintf("Cell (%d, %d): %s", at.X, at.Y, what)
}
