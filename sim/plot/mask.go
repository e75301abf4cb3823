package plot

import (
	"image"
	"math"

	"golang.org/x/image/vector"
)

// Mask fills an outline that is scaled to pixels. The mask's origin is the outline's.
func Mask(outline []Corner, scale float64) *image.Alpha {
	reach := 0
	for _, corner := range outline {
		reach = max(reach, int(scale*max(math.Abs(corner.X), math.Abs(corner.Y)))+1)
	}
	shape := vector.NewRasterizer(2*reach, 2*reach)
	place := func(corner Corner) (x, y float32) {
		return float32(scale*corner.X + float64(reach)), float32(scale*corner.Y + float64(reach))
	}
	shape.MoveTo(place(outline[0]))
	for _, corner := range outline[1:] {
		shape.LineTo(place(corner))
	}
	shape.ClosePath()
	mask := image.NewAlpha(shape.Bounds())
	shape.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = mask.Rect.Sub(image.Pt(reach, reach))
	return mask
}
