package plot

import (
	"fmt"
	"image/color"
	"io"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func (l Lines) draw(page draw.Canvas) {
	if l.Key != "" {
		page = writeBlock(page, l.Key, 9, draw.YBottom)
	}
	chart, legend := l.axes(), plot.NewLegend()
	chart.Add(faintGrid(), plotterFunc(l.drawSeries), plotterFunc(l.drawMarks))
	legend.TextStyle, legend.Top, legend.Left, legend.Padding = sans(11), true, true, 4
	var room vg.Length
	for _, s := range l.Legend() {
		name := fmt.Sprintf("%.36s", s.Name)
		legend.Add(name, &plotter.Line{LineStyle: s.stroke(1.2)}, &plotter.Scatter{GlyphStyle: s.glyph()})
		room = max(room, legend.TextStyle.Width(name)+40)
	}
	chart.Draw(draw.Crop(page, 0, -room, 0, 0))
	legend.Draw(draw.Crop(page, page.Size().X-room+12, 0, 0, 0))
}

func (l Lines) axes() *plot.Plot {
	chart, peak, xStep := plot.New(), l.Unit(), 0.0
	for _, s := range l.Series {
		peak = max(peak, s.Peak(l.Start, l.End))
	}
	if l.Whole {
		xStep = 1
	}
	chart.X.Min, chart.X.Max, chart.Y.Min, chart.Y.Max = l.Start, l.End, 0, peak*1.05
	styleAxis(&chart.X, l.XName, l.Labels, xStep)
	styleAxis(&chart.Y, l.YName, nil, l.Unit())
	if l.Log {
		NewLogScale(l.Series...).style(&chart.Y)
	}
	return chart
}

func faintGrid() *plotter.Grid {
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 228}, color.Gray{Y: 228}
	return grid
}

type plotterFunc func(draw.Canvas, *plot.Plot)

func (f plotterFunc) Plot(c draw.Canvas, p *plot.Plot) { f(c, p) }

// projection turns a chart's values into points of the page.
type projection func(x, y float64) vg.Point

func project(c draw.Canvas, p *plot.Plot) projection {
	x, y := p.Transforms(&c)
	return func(a, b float64) vg.Point { return vg.Point{X: x(a), Y: y(b)} }
}

func (l Lines) drawSeries(c draw.Canvas, p *plot.Plot) {
	at := project(c, p)
	for _, s := range slices.Backward(l.Series) {
		s.drawSpread(c, s.nudged(at))
	}
	for place, s := range slices.Backward(l.Series) {
		at := s.nudged(at)
		if s.Style != Dots && s.Style != Columns {
			c.StrokeLines(s.stroke(1.2), c.ClipLinesXY(s.path(at))...)
		}
		spacing := max(len(s.X)/8, 1)
		for i, x := range s.X {
			marked := (s.Style == Line || s.Style == Band) && !s.Faint && i%spacing == spacing*(place+1)/(len(l.Series)+1)
			if value, _, _ := s.At(i); marked || s.Style == Dots || s.Style == Bars {
				c.DrawGlyph(s.glyph(), at(x, value))
			}
		}
	}
}

func (s Series) nudged(at projection) projection {
	return func(x, y float64) vg.Point { return at(x, y).Add(vg.Point{X: vg.Length(10 * s.Nudge)}) }
}

func (s Series) drawSpread(c draw.Canvas, at projection) {
	var upper, lower []vg.Point
	for i, x := range s.X {
		value, low, high := s.At(i)
		upper, lower = append(upper, at(x, high)), append(lower, at(x, max(low, 0)))
		switch top, bottom, tip := upper[i], lower[i], (vg.Point{X: 3}); s.Style {
		case Bars:
			c.StrokeLines(s.stroke(1), []vg.Point{top, bottom}, []vg.Point{top.Sub(tip), top.Add(tip)}, []vg.Point{bottom.Sub(tip), bottom.Add(tip)})
		case Columns:
			left, right := x-0.46*s.ColumnWidth(), x+0.46*s.ColumnWidth()
			c.FillPolygon(s.Colour, []vg.Point{at(left, 0), at(left, value), at(right, value), at(right, 0)})
		}
	}
	if s.Style == Band {
		slices.Reverse(lower)
		c.FillPolygon(s.shade(40), c.ClipPolygonXY(append(upper, lower...)))
	}
}

// path passes through the extremes between a line's points.
func (s Series) path(at projection) (path []vg.Point) {
	for i, x := range s.X {
		value, low, high := s.At(i)
		if before, _, _ := s.At(max(i-1, 0)); s.Style == Line {
			for spike := range Spikes(before, value, low, high) {
				if spike.AtStart {
					path = append(path, at(s.X[i-1], spike.Value))
				} else {
					path = append(path, at(x, spike.Value))
				}
			}
		}
		path = append(path, at(x, value))
	}
	return path
}

func (s Series) shade(alpha uint8) color.Color {
	return color.NRGBA{R: s.Colour.R, G: s.Colour.G, B: s.Colour.B, A: alpha}
}

func (s Series) stroke(width vg.Length) draw.LineStyle {
	style := draw.LineStyle{Color: s.Colour, Width: width}
	if s.Faint {
		style.Color = s.shade(80)
	}
	if s.Style == Dashed && !s.Faint { // dashes along a noisy line would only blur it
		style.Dashes = []vg.Length{5, 3}
	}
	return style
}

func (s Series) glyph() draw.GlyphStyle {
	return draw.GlyphStyle{Color: s.Colour, Radius: 3.2, Shape: glyph(s.Shape)}
}

// glyph draws the mark with this shape.
type glyph int

func (g glyph) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	var outline []vg.Point
	for _, corner := range Shape(int(g)) {
		outline = append(outline, at.Add(vg.Point{X: vg.Length(corner.X), Y: -vg.Length(corner.Y)}.Scale(style.Radius)))
	}
	c.FillPolygon(style.Color, outline)
}

func (l Lines) drawMarks(c draw.Canvas, p *plot.Plot) {
	const mostLabels = 6
	at, style, labels := project(c, p), sans(9), 0
	for _, mark := range l.Marks {
		x := at(mark.X, 0).X
		c.StrokeLine2(draw.LineStyle{Color: color.Gray{Y: 90}, Width: 0.6, Dashes: []vg.Length{2, 2}}, x, c.Min.Y, x, c.Max.Y)
		if mark.Label != "" && labels < mostLabels {
			labels++
			c.FillText(style, vg.Point{X: min(x+3, c.Max.X-style.Width(mark.Label)), Y: c.Max.Y - vg.Length(11*labels)}, mark.Label)
		}
	}
}

// WriteThumbnail implements [Chart].
func (l Lines) WriteThumbnail(w io.Writer) error {
	return writeThumbnail(w, func(c draw.Canvas) {
		at := project(c, l.axes())
		for _, s := range l.Series {
			if s.Faint || s.Style == Dashed || len(s.X) == 0 {
				continue
			}
			if s.Style == Band {
				s.drawSpread(c, at)
			}
			path, thinned := s.path(at), []vg.Point{}
			for i := 0; i < len(path); i += len(path)/120 + 1 {
				thinned = append(thinned, path[i])
			}
			if len(s.X) == 1 { // a single point would not show
				thinned = append(thinned, thinned[0].Add(vg.Point{X: 16}))
			}
			c.StrokeLines(s.stroke(3.5), thinned)
		}
	})
}
