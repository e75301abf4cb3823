// Package picture draws dishes. It serves only the app.
package picture

import (
	"context"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"slices"

	"petrilab/gridops/growth"
)

// Shade is an index into a palette. Where one pixel covers many cells the
// highest shade wins, so that a lone bacterium never disappears.
type Shade = uint8

// The shades. Cycles of arrival run from Earliest to Latest.
const (
	Empty Shade = iota
	Wall
	Earliest
	Latest    = Earliest + 63
	Bacterium = Latest + 1
	Newborn   = Bacterium + 1
)

// Palette returns the colour of each shade, on a dish of the given colour.
func Palette(empty color.RGBA) []color.RGBA {
	palette := make([]color.RGBA, Newborn+1)
	palette[Empty], palette[Wall] = empty, color.RGBA{52, 62, 70, 255}
	if empty.G < 128 {
		palette[Wall] = color.RGBA{176, 186, 193, 255}
	}
	palette[Bacterium], palette[Newborn] = color.RGBA{16, 138, 130, 255}, color.RGBA{240, 160, 20, 255}
	// Lightness rises steadily along the ramp, so it reads without colour vision too.
	stops := []color.RGBA{{92, 44, 150, 255}, {48, 108, 184, 255}, {28, 164, 150, 255}, {124, 202, 86, 255}, {246, 222, 56, 255}}
	const steps = int(Latest-Earliest) + 1
	for i := range steps {
		stop, along := i*(len(stops)-1)/steps, i*(len(stops)-1)%steps
		mix := func(a, b uint8) uint8 { return uint8((int(a)*(steps-along) + int(b)*along) / steps) }
		from, to := stops[stop], stops[stop+1]
		palette[int(Earliest)+i] = color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
	}
	return palette
}

// Scene is a dish at some cycle.
type Scene struct {
	Dish      growth.Dish
	Growth    *growth.Growth // may be nil at cycle 0
	Cycle     int
	ByArrival bool
}

// At returns one cell.
func (s Scene) At(p image.Point) growth.Cell {
	if s.Cycle == 0 {
		return s.Dish.At(p)
	}
	switch born := int(s.Growth.Arrivals(p.Y)[p.X]); {
	case born == s.Cycle:
		return growth.Newborn
	case born >= 0 && born < s.Cycle:
		return growth.Bacterium
	}
	return s.Dish.At(p)
}

// Snapshot returns the whole dish.
func (s Scene) Snapshot() growth.Dish {
	if s.Cycle == 0 {
		return s.Dish
	}
	return s.Growth.At(s.Cycle)
}

var startShades = [256]Shade{growth.Wall: Wall, growth.Bacterium: Bacterium, growth.Newborn: Newborn}

// Shades fills out with the highest shade in each column of a block of cells.
func (s Scene) Shades(block image.Rectangle, out []Shade) {
	out = out[:block.Dx()]
	clear(out)
	for y := block.Min.Y; y < block.Max.Y; y++ {
		cells := s.Dish.Row(y)[block.Min.X:block.Max.X]
		if s.Growth == nil || s.Cycle == 0 && !s.ByArrival {
			for x, cell := range cells {
				out[x] = max(out[x], startShades[cell])
			}
			continue
		}
		perCycle := int64(Latest-Earliest) << 32 / int64(max(s.Growth.Cycles(), 1))
		for x, born := range s.Growth.Arrivals(y)[block.Min.X:block.Max.X] {
			shade := Bacterium
			switch {
			case uint32(born) > uint32(s.Cycle): // later, or never
				shade = startShades[cells[x]]
			case s.ByArrival:
				shade = Earliest + Shade((int64(born)*perCycle+1<<31)>>32)
			case int(born) == s.Cycle:
				shade = Newborn
			}
			out[x] = max(out[x], shade)
		}
	}
}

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
	rule := Shade(len(palette))
	palette = append(palette, color.RGBA{222, 228, 231, 255})

	blocks := size.Add(image.Pt(cells-1, cells-1)).Div(cells)
	out, shades := image.NewPaletted(image.Rectangle{Max: blocks.Mul(pixels)}, palette), make([]Shade, size.X)
	for y := range blocks.Y {
		s.Shades(image.Rect(0, y*cells, size.X, min((y+1)*cells, size.Y)), shades)
		line := out.Pix[y*pixels*out.Stride:][:out.Stride]
		for x := range line {
			first := x / pixels * cells
			if line[x] = slices.Max(shades[first:min(first+cells, size.X)]); pixels >= smallestRuledCell && x%pixels == pixels-1 {
				line[x] = rule
			}
		}
		for i := 1; i < pixels; i++ {
			copy(out.Pix[(y*pixels+i)*out.Stride:], line)
		}
		if pixels >= smallestRuledCell {
			copy(out.Pix[((y+1)*pixels-1)*out.Stride:], slices.Repeat([]Shade{rule}, out.Stride))
		}
	}
	return out
}

// WritePNG writes the scene with at least a pixel for every cell.
func (s Scene) WritePNG(w io.Writer) error {
	return png.Encode(w, s.Image(max(1200, s.Dish.Bounds().Dx(), s.Dish.Bounds().Dy())))
}

// WriteGIF animates the growth from start to finish. A long one skips cycles evenly.
func (s Scene) WriteGIF(ctx context.Context, w io.Writer) error {
	const side, mostSteps, lengthInHundredths = 720, 100, 600
	steps := min(s.Growth.Cycles(), mostSteps)
	var animation gif.GIF
	for i := range steps + 1 {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		s.Cycle = i * s.Growth.Cycles() / max(steps, 1)
		animation.Image = append(animation.Image, s.Image(side))
		animation.Delay = append(animation.Delay, min(lengthInHundredths/max(steps, 1), 60))
	}
	animation.Delay[0], animation.Delay[steps] = 80, 200
	return gif.EncodeAll(w, &animation)
}
