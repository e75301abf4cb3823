// Package picture draws dishes. It serves only the app.
package picture

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"

	"petrilab/gridops/growth"
)

// Scene is a dish at some cycle.
type Scene struct {
	Dish      growth.Dish
	Course    growth.Course // may be nil at cycle 0
	Cycle     int
	ByArrival bool

	Colonies *growth.Colonies // of the Growth, to colour it by
	// Expected, if set, gives the dish that the Course should have at a cycle. Cells that differ are marked.
	Expected func(cycle int) growth.Dish
}

// Growth returns the Course of a dish that simply spreads, and otherwise nil.
func (s Scene) Growth() *growth.Growth {
	g, _ := s.Course.(*growth.Growth)
	return g
}

// At returns one cell.
func (s Scene) At(p image.Point) growth.Cell {
	if s.Cycle == 0 || s.Growth() == nil {
		return s.Snapshot().At(p)
	}
	switch born := int(s.Growth().Arrivals(p.Y)[p.X]); {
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
	return s.Course.At(s.Cycle)
}

var cellShades = [256]Shade{growth.Wall: Wall, growth.Bacterium: Bacterium, growth.Newborn: Newborn}

// Shades fills out with the highest shade in each column of a block of cells.
func (s Scene) Shades(block image.Rectangle, out []Shade) {
	out = out[:block.Dx()]
	clear(out)
	if s.Growth() != nil && (s.Cycle > 0 || s.ByArrival || s.Colonies != nil) {
		s.shadeGrowth(block, out)
		return
	}
	dish := s.Snapshot()
	for y := block.Min.Y; y < block.Max.Y; y++ {
		cells := dish.Row(y)[block.Min.X:block.Max.X]
		for x, cell := range cells {
			out[x] = max(out[x], cellShades[cell])
		}
		if s.Expected == nil {
			continue
		}
		for x, expected := range s.Expected(s.Cycle).Row(y)[block.Min.X:block.Max.X] {
			if cells[x] != expected {
				out[x] = Wrong
			}
		}
	}
}

func (s Scene) shadeGrowth(block image.Rectangle, out []Shade) {
	perCycle := int64(Latest-Earliest) << 32 / int64(max(s.Growth().Cycles(), 1))
	for y := block.Min.Y; y < block.Max.Y; y++ {
		cells := s.Dish.Row(y)[block.Min.X:block.Max.X]
		var colonies []int32
		if s.Colonies != nil {
			colonies = s.Colonies.Row(y)[block.Min.X:block.Max.X]
		}
		for x, born := range s.Growth().Arrivals(y)[block.Min.X:block.Max.X] {
			shade := Bacterium
			switch {
			case uint32(born) > uint32(s.Cycle): // later, or never
				shade = cellShades[cells[x]]
			case colonies != nil:
				shade = ColonyShade(int(colonies[x]))
			case s.ByArrival:
				shade = Earliest + Shade((int64(born)*perCycle+1<<31)>>32)
			case int(born) == s.Cycle:
				shade = Newborn
			}
			out[x] = max(out[x], shade)
		}
	}
}

// Line gives the shade of each pixel of a line that covers a strip of cells. Pixel i starts at column edges[i], and covers
// more than one if edges[i+1] is further on. scratch has room for a row of the strip.
// Where bacteria are common and come and go, one cell stands for each pixel, or the dish would look full.
func (s Scene) Line(strip image.Rectangle, edges []int, scratch []Shade, set func(pixel int, shade Shade)) {
	widest := strip.Dx()
	if s.isCrowded() {
		strip.Max.Y, widest = strip.Min.Y+1, 1
	}
	s.Shades(strip, scratch)
	for i, x := range edges[:len(edges)-1] {
		set(i, slices.Max(scratch[x-strip.Min.X:][:min(max(edges[i+1]-x, 1), widest)]))
	}
}

func (s Scene) isCrowded() bool {
	const sparse = 100 // cells to a bacterium
	history, ok := s.Course.(*growth.History)
	return ok && sparse*history.Population(s.Cycle) > s.Dish.Bounds().Dx()*s.Dish.Bounds().Dy()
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
