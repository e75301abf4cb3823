package gridview

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestEveryPixelLiesInTheRectangleOfItsCellAndZoomKeepsItThere(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var c Camera
		c.Frame(image.Rect(30, 20, 930, 620), image.Pt(10+r.IntN(500), 10+r.IntN(500)), 13)
		for range 10 {
			bounds := c.Bounds()
			pixel := bounds.Min.Add(image.Pt(r.IntN(bounds.Dx()), r.IntN(bounds.Dy())))
			cell := c.CellAt(pixel)
			if !pixel.In(c.CellRect(cell.X, cell.Y)) || !cell.In(c.Visible()) {
				t.Fatalf("%v is in cell %v, which covers %v", pixel, cell, c.CellRect(cell.X, cell.Y))
			}
			c.Zoom(pixel, r.Float64()*2)
			if !pixel.In(c.CellRect(cell.X, cell.Y).Inset(-2)) {
				t.Fatalf("zooming about %v moved its cell to %v", pixel, c.CellRect(cell.X, cell.Y))
			}
		}
	}
}
