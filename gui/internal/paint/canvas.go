// Package paint draws into one reused image, which Fyne shows far faster than
// thousands of its own shapes. All lengths are in device pixels.
package paint

import (
	"image"
	"image/color"
	"image/draw"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"petrilab/gui/internal/look"
	"petrilab/sim/plot"
	"petrilab/sim/plot/render"
)

// Canvas is an image being drawn, with the theme's text size and colours.
type Canvas struct {
	Image *image.RGBA
	Clip  image.Rectangle
	Em    float64 // the height of normal text
	Palette
}

// Palette is the theme's colours.
type Palette struct {
	render.Colours
	Error, Success, Warning, Food color.RGBA
}

// CurrentPalette reads the theme.
func CurrentPalette() Palette {
	get := func(name fyne.ThemeColorName) color.RGBA {
		r, g, b, _ := theme.Color(name).RGBA()
		return color.RGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8), A: 255}
	}
	return Palette{
		Colours: render.Colours{
			Card: get(look.ColorCard), Backdrop: get(theme.ColorNameBackground), Ink: get(theme.ColorNameForeground),
			Faint: get(theme.ColorNameDisabled), Rule: get(theme.ColorNameSeparator), Accent: get(theme.ColorNamePrimary),
		},
		Error: get(theme.ColorNameError), Success: get(theme.ColorNameSuccess), Warning: get(theme.ColorNameWarning),
		Food: get(look.ColorFood),
	}
}

// Page returns the canvas as the room for a chart.
func (c *Canvas) Page() render.Page {
	return render.Page{Canvas: c, Colours: c.Colours, Room: c.Clip, Em: c.Em}
}

// Mix goes a fraction of the way from one colour to another.
func Mix(from, to color.RGBA, fraction float64) color.RGBA { return plot.Mix(from, to, fraction) }

// Px converts a length in text heights to whole pixels.
func (c *Canvas) Px(ems float64) int { return int(ems*c.Em + 0.5) }

// Within returns a canvas that draws only inside r.
func (c *Canvas) Within(r image.Rectangle) *Canvas {
	inner := *c
	inner.Clip = c.Clip.Intersect(r)
	return &inner
}

// Row returns the bytes of the pixels from x0 up to x1 on line y.
func (c *Canvas) Row(x0, x1, y int) []uint8 {
	return c.Image.Pix[c.Image.PixOffset(x0, y):c.Image.PixOffset(x1, y)]
}

// Set colours pixel i of a row.
func Set(row []uint8, i int, colour color.RGBA) {
	*(*[4]uint8)(row[4*i:]) = [4]uint8{colour.R, colour.G, colour.B, 255}
}

// Fill paints a rectangle.
func (c *Canvas) Fill(r image.Rectangle, colour color.RGBA) {
	if r = r.Intersect(c.Clip); r.Empty() {
		return
	}
	first := c.Row(r.Min.X, r.Max.X, r.Min.Y)
	for i := range r.Dx() {
		Set(first, i, colour)
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(c.Row(r.Min.X, r.Max.X, y), first)
	}
}

// Tint lays a see-through colour over a rectangle.
func (c *Canvas) Tint(r image.Rectangle, colour color.RGBA, opacity float64) {
	r = r.Intersect(c.Clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.Row(r.Min.X, r.Max.X, y)
		for i := 0; i < len(row); i += 4 {
			blend(row[i:], colour, uint32(opacity*255))
		}
	}
}

// Ghost moves what is drawn in a rectangle, and leaves it faded where it was.
func (c *Canvas) Ghost(r image.Rectangle, by image.Point) {
	lifted := image.NewRGBA(r)
	draw.Draw(lifted, r, c.Image, r.Min, draw.Src)
	c.Tint(r, c.Card, 0.75)
	to := r.Add(by).Intersect(c.Clip)
	draw.Draw(c.Image, to, lifted, to.Min.Sub(by), draw.Src)
}

// Outline draws a border just inside a rectangle.
func (c *Canvas) Outline(r image.Rectangle, width int, colour color.RGBA) {
	c.Dashes(r, width, max(r.Dx(), r.Dy()), colour) // one dash is a whole side
}

func blend(pixel []uint8, colour color.RGBA, alpha uint32) {
	p := (*[3]uint8)(pixel)
	p[0] = uint8((uint32(p[0])*(255-alpha) + uint32(colour.R)*alpha) / 255)
	p[1] = uint8((uint32(p[1])*(255-alpha) + uint32(colour.G)*alpha) / 255)
	p[2] = uint8((uint32(p[2])*(255-alpha) + uint32(colour.B)*alpha) / 255)
}

// stamp paints through a mask whose origin is put at the given point.
func (c *Canvas) stamp(mask *image.Alpha, at image.Point, colour color.RGBA) {
	r := mask.Rect.Add(at).Intersect(c.Clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.Row(r.Min.X, r.Max.X, y)
		for i, alpha := range mask.Pix[mask.PixOffset(r.Min.X-at.X, y-at.Y):][:r.Dx()] {
			if alpha != 0 {
				blend(row[4*i:], colour, uint32(alpha))
			}
		}
	}
}

type markKey struct{ shape, halfPixels int }

// marks, like every cache in this package, belongs to the UI thread.
var marks = map[markKey]*image.Alpha{}

// Mark draws a species' shape. Shape 0 is a disc.
func (c *Canvas) Mark(shape int, centre image.Point, radius float64, colour color.RGBA) {
	key := markKey{shape, int(2*radius + 0.5)}
	mask, ok := marks[key]
	if !ok {
		mask = plot.Mask(float64(key.halfPixels)/2, plot.Shape(shape))
		marks[key] = mask
	}
	c.stamp(mask, centre, colour)
}

// Centre returns the middle of a rectangle.
func Centre(r image.Rectangle) image.Point { return render.Centre(r) }
