package plot

import (
	"image"
	"math"

	"golang.org/x/image/vector"
)

// Bounds returns the pixels that outlines touch, when they are scaled.
func Bounds(scale float64, outlines ...[]Point) (bounds image.Rectangle) {
	for _, outline := range outlines {
		for _, p := range outline {
			x, y := int(math.Floor(scale*p.X)), int(math.Floor(scale*p.Y))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}

// Mask fills outlines that are scaled to pixels. The mask's origin is theirs.
func Mask(scale float64, outlines ...[]Point) *image.Alpha {
	mask := image.NewAlpha(Bounds(scale, outlines...))
	shape := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
	for _, outline := range outlines {
		pen := shape.MoveTo
		for _, p := range outline {
			pen(float32(scale*p.X-float64(mask.Rect.Min.X)), float32(scale*p.Y-float64(mask.Rect.Min.Y)))
			pen = shape.LineTo
		}
		shape.ClosePath()
	}
	shape.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}
