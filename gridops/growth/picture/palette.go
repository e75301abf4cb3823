package picture

import (
	"image"
	"image/color"
	"math"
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

	gridLine    = Newborn + 1
	firstColony = gridLine + 1
	// Wrong is a cell that departs from the rule.
	Wrong = firstColony + colonyShades
)

const colonyShades = 64

// Palette returns the colour of each shade, on a dish of the given colour.
func Palette(empty color.RGBA) []color.RGBA {
	palette := make([]color.RGBA, Wrong+1)
	palette[Empty], palette[Wall] = empty, color.RGBA{52, 62, 70, 255}
	if empty.G < 128 {
		palette[Wall] = color.RGBA{176, 186, 193, 255}
	}
	palette[Bacterium], palette[Newborn] = color.RGBA{16, 138, 130, 255}, color.RGBA{240, 160, 20, 255}
	palette[gridLine], palette[Wrong] = color.RGBA{222, 228, 231, 255}, color.RGBA{214, 40, 57, 255}
	for colony := range colonyShades {
		palette[ColonyShade(colony)] = colonyColour(colony)
	}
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

// ColonyShade returns the shade of a colony. With very many colonies, some share one.
func ColonyShade(colony int) Shade { return firstColony + Shade(colony%colonyShades) }

// colonyColour begins with colours that differ even without colour vision, and then steps round the hues by the golden angle.
func colonyColour(number int) color.RGBA {
	first := []color.RGBA{{0, 114, 178, 255}, {230, 159, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {86, 180, 233, 255}, {213, 94, 0, 255}}
	if number < len(first) {
		return first[number]
	}
	hue := float64(number) * math.Pi * (3 - math.Sqrt(5))
	brightness := 115 + 28*float64(number%3)
	channel := func(third float64) uint8 { return uint8(brightness + 80*math.Cos(hue-third*2*math.Pi/3)) }
	return color.RGBA{channel(0), channel(1), channel(2), 255}
}

// SeeThrough changes what [Scene.Image] drew, so that it suits a light or a dark background.
func SeeThrough(drawn *image.Paletted) {
	if len(drawn.Palette) > int(gridLine) {
		drawn.Palette[Empty] = color.NRGBA{128, 138, 146, 24}
		drawn.Palette[gridLine] = color.NRGBA{128, 138, 146, 64}
		drawn.Palette[Wall] = color.RGBA{112, 122, 130, 255}
	}
}
