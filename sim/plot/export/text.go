package export

import (
	"image"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"

	"petrilab/sim/plot"
	"petrilab/sim/plot/lettering"
	"petrilab/sim/plot/render"
)

var setter = sync.OnceValue(func() *lettering.Setter { return lettering.NewSetter(false, liberationsansregular.TTF) })

// A writer puts a line on a page, from the start of its baseline. It gives a canvas that embeds it its text.
type writer func(text string, start plot.Point, style render.Style)

func (write writer) Text(text string, at image.Point, style render.Style) int {
	width := write.Measure(text, style)
	if text != "" {
		back, drop := float64(width)*float64(style.Align)/2, 0.36*style.Size
		write(text, along(plot.Point{X: float64(at.X), Y: float64(at.Y)}, -back, drop, style), style)
	}
	return width
}

func (writer) Measure(text string, style render.Style) int {
	width, isPlain := setter().PlainWidth(text)
	if !isPlain {
		width = setter().Set(text).Width
	}
	return int(width*style.Size + 0.5)
}

func (write writer) Fit(text string, width int, style render.Style) string {
	for runes := []rune(text); len(runes) > 0 && write.Measure(text, style) > width; {
		runes = runes[:len(runes)-1]
		text = string(runes) + "…"
	}
	return text
}

// along moves a point forwards and down, as text of some style reads.
func along(from plot.Point, forwards, down float64, style render.Style) plot.Point {
	if style.Upwards {
		return plot.Point{X: from.X + down, Y: from.Y - forwards}
	}
	return plot.Point{X: from.X + forwards, Y: from.Y + down}
}

// asShapes writes text in any script by filling its outlines.
func asShapes(fill render.Filler) writer {
	return func(text string, start plot.Point, style render.Style) {
		outlines := setter().Set(text).Outlines
		for _, outline := range outlines {
			for i, p := range outline {
				outline[i] = along(start, p.X*style.Size, p.Y*style.Size, style)
			}
		}
		fill(outlines, style.Colour, 1)
	}
}

func newPNG(s sheet) (render.Raster, render.Canvas) {
	raster := render.NewRaster(s.pixels, s.scale)
	return raster, struct {
		render.Raster
		writer
	}{raster, asShapes(raster.Filler)}
}
