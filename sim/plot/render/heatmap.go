package render

import (
	"image"
	"image/color"
	"math"

	"petrilab/sim/plot"
)

// Cells is where those of a heat map go. Its Area is empty if there was no room to draw them.
type Cells struct {
	Area image.Rectangle
	size image.Point
}

// Rect returns the pixels of a cell.
func (c Cells) Rect(cell image.Point) image.Rectangle {
	x := func(column int) int { return c.Area.Min.X + c.Area.Dx()*column/c.size.X }
	y := func(row int) int { return c.Area.Max.Y - c.Area.Dy()*row/c.size.Y }
	return image.Rect(x(cell.X), y(cell.Y+1), x(cell.X+1), y(cell.Y))
}

// At returns the cell that has a pixel of the Area.
func (c Cells) At(p image.Point) image.Point {
	return image.Pt((p.X-c.Area.Min.X)*c.size.X/c.Area.Dx(), (c.Area.Max.Y-1-p.Y)*c.size.Y/c.Area.Dy())
}

// each visits the cells that have a value, with its shade between two colours.
func (c Cells) each(h plot.HeatMap, none, full color.RGBA, visit func(r image.Rectangle, value float64, shade color.RGBA)) {
	top := h.Top()
	for i, value := range h.Values {
		if !math.IsNaN(value) {
			visit(c.Rect(image.Pt(i%c.size.X, i/c.size.X)), value, plot.Mix(none, full, value/top))
		}
	}
}

// HeatMap draws a heat map, with its scale of colours.
func (p Page) HeatMap(h plot.HeatMap) Cells {
	widest := 0
	for _, label := range h.Rows {
		widest = max(widest, p.Measure(label, p.caption(Right)))
	}
	c := Cells{p.inset(3, 4.6, 3), h.Size()}
	c.Area.Min.X += widest + p.Px(1.2)
	if c.Area.Empty() || len(h.Values) == 0 {
		return Cells{}
	}
	full := p.Legible(h.Colour)
	p.Fill(c.Area.Inset(-1), p.Rule)
	p.Fill(c.Area, p.Card)
	c.each(h, p.Backdrop, full, func(r image.Rectangle, value float64, shade color.RGBA) {
		p.Fill(r, shade)
		text, style := plot.Figures(value), p.caption(Middle)
		style.Colour = plot.Contrasting(shade)
		if r.Dy() > p.Px(1.1) && r.Dx() > p.Measure(text, style)+4 {
			p.Text(text, Centre(r), style)
		}
	})
	if p.Medium != Paper {
		p.note(h.Name, p.Room.Min.Y+p.Px(0.9), p.heading(Left))
	}
	p.nameAxes(c.Area, h.XName, h.YName, p.Room.Min.Y+p.Px(2.2), p.caption)
	p.labelCells(c, h)
	p.drawScale(image.Rect(c.Area.Max.X+p.Px(0.6), c.Area.Min.Y, c.Area.Max.X+p.Px(1.2), c.Area.Max.Y), full, h.Top())
	return c
}

// labelCells leaves out labels that would overlap.
func (p Page) labelCells(c Cells, h plot.HeatMap) {
	free := math.MinInt
	for column, label := range h.Columns {
		x := Centre(c.Rect(image.Pt(column, 0))).X
		if half := p.Measure(label, p.caption(Middle)) / 2; x-half >= free {
			p.Text(label, image.Pt(x, c.Area.Max.Y+p.Px(0.9)), p.caption(Middle))
			free = x + half + p.Px(0.8)
		}
	}
	free = math.MaxInt
	for row, label := range h.Rows {
		if y := Centre(c.Rect(image.Pt(0, row))).Y; y <= free {
			p.Text(label, image.Pt(c.Area.Min.X-p.Px(0.5), y), p.caption(Right))
			free = y - p.Px(1.2)
		}
	}
}

func (p Page) drawScale(bar image.Rectangle, full color.RGBA, top float64) {
	const shades = 100
	step := bar.Dy()/shades + 1
	for y := 0; y < bar.Dy(); y += step {
		strip := image.Rect(bar.Min.X, bar.Max.Y-y-2*step, bar.Max.X, bar.Max.Y-y) // they overlap, so that no seam shows
		p.Fill(strip.Intersect(bar), plot.Mix(p.Backdrop, full, float64(y)/float64(bar.Dy())))
	}
	p.Text("0", image.Pt(bar.Max.X+p.Px(0.3), bar.Max.Y-p.Px(0.4)), p.caption(Left))
	p.Text(plot.Figures(top), image.Pt(bar.Max.X+p.Px(0.3), bar.Min.Y+p.Px(0.4)), p.caption(Left))
}
