package plot

import (
	"image/color"
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// HeatMap is a value for each pair of two settings. Row 0 is at the bottom.
type HeatMap struct {
	XName, YName, Name string
	Columns, Rows      []string
	Colour             color.RGBA
	Values             []float64 // row after row; NaN where there is none yet
}

// At returns one cell's value.
func (h HeatMap) At(column, row int) float64 { return h.Values[row*len(h.Columns)+column] }

// Top returns the value that gets the full colour.
func (h HeatMap) Top() (top float64) {
	for _, value := range h.Values {
		if value > top {
			top = value
		}
	}
	if top == 0 {
		return 1
	}
	return top
}

func (h HeatMap) axes() *plot.Plot {
	chart := plot.New()
	chart.X.Min, chart.X.Max, chart.Y.Min, chart.Y.Max = -0.5, float64(len(h.Columns))-0.5, -0.5, float64(len(h.Rows))-0.5
	styleAxis(&chart.X, h.XName, h.Columns, 1)
	styleAxis(&chart.Y, h.YName, h.Rows, 1)
	return chart
}

func (h HeatMap) draw(page draw.Canvas) {
	const room, steps = 70, 40
	page = writeBlock(page, h.Name, 11, draw.YTop)
	chart := h.axes()
	chart.Add(plotterFunc(h.drawCells))
	chart.Draw(draw.Crop(page, 0, -room, 0, 0))

	left, bottom, step := page.Max.X-room+14, page.Min.Y+40, (page.Size().Y-40)/steps
	for i := range steps {
		y := bottom + vg.Length(i)*step
		fill(page, h.shade(float64(i)/(steps-1)), vg.Point{X: left, Y: y}, vg.Point{X: left + 12, Y: y + step + 0.5})
	}
	page.FillText(sans(10), vg.Point{X: left + 16, Y: bottom}, "0")
	page.FillText(sans(10), vg.Point{X: left + 16, Y: page.Max.Y - 9}, Figures(h.Top()))
}

func (h HeatMap) shade(fraction float64) color.RGBA {
	mix := func(full uint8) uint8 { return uint8(248 + (float64(full)-248)*fraction) }
	return color.RGBA{R: mix(h.Colour.R), G: mix(h.Colour.G), B: mix(h.Colour.B), A: 255}
}

func fill(c draw.Canvas, colour color.Color, from, to vg.Point) {
	c.FillPolygon(colour, []vg.Point{from, {X: from.X, Y: to.Y}, to, {X: to.X, Y: from.Y}})
}

func (h HeatMap) drawCells(c draw.Canvas, p *plot.Plot) {
	at, top, style := project(c, p), h.Top(), sans(9)
	style.XAlign, style.YAlign = draw.XCenter, draw.YCenter
	for i, value := range h.Values {
		if math.IsNaN(value) {
			continue
		}
		x, y := float64(i%len(h.Columns)), float64(i/len(h.Columns))
		from, to, shade := at(x-0.5, y-0.5), at(x+0.5, y+0.5), h.shade(value/top)
		fill(c, shade, from, to)
		if text := Figures(value); c.Size().X > 200 && to.X-from.X > style.Width(text)+6 && to.Y-from.Y > 12 {
			style.Color = Contrasting(shade)
			c.FillText(style, at(x, y), text)
		}
	}
}

// WriteThumbnail implements [Chart].
func (h HeatMap) WriteThumbnail(w io.Writer) error {
	return writeThumbnail(w, func(c draw.Canvas) { h.drawCells(c, h.axes()) })
}
