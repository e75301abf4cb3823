package picture

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
)

// Image draws the scene at most side pixels wide and high.
func (s Scene) Image(side int) *image.Paletted {
	const largestCell, smallestRuledCell = 48, 8
	size := s.Dish.Bounds().Size()
	longest := max(size.X, size.Y)
	pixels, cells := min(max(side/longest, 1), largestCell), (longest+side-1)/side // one of the two is 1
	var palette color.Palette
	for _, c := range Palette(color.RGBA{255, 255, 255, 255}) {
		palette = append(palette, c)
	}
	if s.Growth() == nil && s.Expected == nil { // so that its cycle is worked out only once
		s = Scene{Dish: s.Snapshot()}
	}
	blocks := size.Add(image.Pt(cells-1, cells-1)).Div(cells)
	out, shades := image.NewPaletted(image.Rectangle{Max: blocks.Mul(pixels)}, palette), make([]Shade, size.X)
	isLine := func(pixel int) bool { return pixels >= smallestRuledCell && pixel%pixels == pixels-1 }
	for y := range out.Rect.Dy() {
		top := y / pixels * cells
		s.Shades(image.Rect(0, top, size.X, min(top+cells, size.Y)), shades)
		line := out.Pix[y*out.Stride:][:out.Stride]
		for x := range line {
			first := x / pixels * cells
			if line[x] = slices.Max(shades[first:min(first+cells, size.X)]); isLine(x) || isLine(y) {
				line[x] = gridLine
			}
		}
	}
	return out
}

// WritePNG writes the scene with at least a pixel for every cell.
func (s Scene) WritePNG(w io.Writer) error {
	return png.Encode(w, s.Image(max(1200, s.Dish.Bounds().Dx(), s.Dish.Bounds().Dy())))
}
