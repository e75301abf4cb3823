package sketch

import (
	"image"
	"image/color"
	"math"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/picture"
	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/model"
	"petrilab/sim/plot"
)

// Palette has a colour for each character of a map.
type Palette [128]color.RGBA

// Paper is the colour of a plain cell in a picture that is not drawn in the window's theme.
var Paper = color.RGBA{245, 247, 248, 255}

// zones returns the colour of walls, and a pale one for each zone, on a dish of the given colour.
func zones(plain color.RGBA) *Palette {
	var p Palette
	for letter := range p {
		tint := Shade(uint8(letter))
		pale := func(ground, colour uint8) uint8 { return uint8((3*int(ground) + int(colour)) / 4) }
		p[letter] = color.RGBA{pale(plain.R, tint.R), pale(plain.G, tint.G), pale(plain.B, tint.B), 255}
	}
	p[model.Plain], p[model.Wall] = plain, picture.Palette(plain)[picture.Wall]
	return &p
}

// blend gives each mark the mean of the colours of its letters, leaving out those that look plain.
func (p *Palette) blend(layers *Layers, plain color.RGBA) {
	for _, mark := range []growth.Cell(model.OverlapMarks) {
		p[mark] = plain
		blended := 0.0
		for _, letter := range layers.Letters(mark) {
			if p[letter] != plain {
				blended++
				p[mark] = plot.Mix(p[mark], p[letter], 1/blended)
			}
		}
	}
}

// Colours returns those of a drawing, in which each species' own zone has its colour.
func Colours(m draft.Model, brushes []Brush, plain color.RGBA) *Palette {
	p := zones(plain)
	for _, brush := range brushes {
		if brush.Species >= 0 && brush.Ink != growth.Empty {
			p[brush.Ink] = plot.Colour(m.Species[brush.Species].Colour)
		}
	}
	p.blend(newLayers(m.Layout), plain)
	return p
}

// Ground returns the colours under a run. Where a species or a substance started is plain, as they show that themselves.
func Ground(s sim.Scenario, plain color.RGBA) *Palette {
	p := zones(plain)
	for _, species := range s.Model().Species {
		p[zoneOf(species.Region)] = plain
	}
	for _, substance := range s.Model().Substances {
		for _, zone := range readLevels(substance.Start).zones {
			p[zone] = plain
		}
	}
	p.blend(newLayers(s.Layout()), plain)
	return p
}

// Shade returns one of 256 colours. It steps round the hues by the golden angle, so that numbers that are close look different.
func Shade(number uint8) color.RGBA {
	hue := float64(number) * math.Pi * (3 - math.Sqrt(5))
	brightness := 125 + 25*float64(number%3)
	channel := func(third float64) uint8 { return uint8(brightness + 80*math.Cos(hue-third*2*math.Pi/3)) }
	return color.RGBA{channel(0), channel(1), channel(2), 255}
}

// Portrait draws a scenario's map, with its longer side in so many pixels.
func Portrait(s sim.Scenario, pixels int) image.Image {
	g, m := s.Geometry(), draft.ModelOf(s)
	cells, _ := growth.Build(g.Bounds().Dy(), g.Bounds().Dx(), func(at image.Point) growth.Cell { return growth.Cell(g.At(at)) })
	return Draw(cells, Colours(m, Brushes(m), Paper), pixels)
}

// Draw is [Portrait] for a drawing.
func Draw(cells growth.Dish, p *Palette, pixels int) image.Image {
	size := cells.Bounds().Size()
	longer := max(size.X, size.Y)
	drawn := image.NewRGBA(image.Rect(0, 0, max(size.X*pixels/longer, 1), max(size.Y*pixels/longer, 1)))
	for y := range drawn.Rect.Dy() {
		for x := range drawn.Rect.Dx() {
			block := image.Rect(x*longer/pixels, y*longer/pixels, min((x+1)*longer/pixels, size.X), min((y+1)*longer/pixels, size.Y))
			drawn.SetRGBA(x, y, p[Boldest(cells, block)])
		}
	}
	return drawn
}

// Boldest returns what one pixel shows of a block of cells, so that a thin wall never disappears. An empty block stands for its corner.
func Boldest(cells growth.Dish, block image.Rectangle) growth.Cell {
	shown := cells.At(block.Min)
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for _, cell := range cells.Row(y)[block.Min.X:block.Max.X] {
			if cell != shown && (shown == growth.Empty || cell == growth.Wall) {
				shown = cell
			}
		}
	}
	return shown
}
