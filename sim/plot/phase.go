package plot

import (
	"image/color"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// View is a way to look at [Lines]. The zero View leaves them as they are.
type View struct {
	Log bool
	// Across and Up, if set, name the two series of a phase plot.
	Across, Up string
}

// Of returns the chart to draw. It ignores a phase plot that the lines do not offer.
func (v View) Of(l Lines) Chart {
	l.Log = v.Log
	names := l.PhaseNames()
	if !slices.Contains(names, v.Across) || !slices.Contains(names, v.Up) {
		return l
	}
	named := func(name string) Series {
		return l.Series[slices.IndexFunc(l.Series, func(s Series) bool { return s.Name == name })]
	}
	return Phase{Across: named(v.Across), Up: named(v.Up), Log: v.Log}
}

// PhaseNames lists the series that can be set against each other, because they have the same times. It lists none or at least two.
func (l Lines) PhaseNames() (names []string) {
	entries := l.Legend()
	for _, s := range entries {
		if (s.Style == Line || s.Style == Band) && slices.Equal(s.X, entries[0].X) {
			names = append(names, s.Name)
		}
	}
	if len(names) < 2 {
		return nil
	}
	return names
}

// Phase is the path of one series against another, as time goes on.
type Phase struct {
	Across, Up Series
	Log        bool
}

// Len returns how many points the path has.
func (p Phase) Len() int { return len(p.Across.X) }

// At returns a point of the path.
func (p Phase) At(i int) (across, up float64) {
	across, _, _ = p.Across.At(i)
	up, _, _ = p.Up.At(i)
	return across, up
}

// Key says how to read the path.
func (p Phase) Key() string {
	if p.Across.Style == Band {
		return "The typical run goes from the square to the disc."
	}
	return "The run goes from the square to the disc."
}

// PhaseColour is that of the path, which belongs to neither species.
var PhaseColour = Colour("#0b7a75")

func (p Phase) axes() *plot.Plot {
	chart := plot.New()
	for axis, s := range map[*plot.Axis]Series{&chart.X: p.Across, &chart.Y: p.Up} {
		axis.Min, axis.Max = 0, 1.05*max(s.Peak(0, math.Inf(1)), 1)
		styleAxis(axis, s.Name, nil, 1)
		if p.Log {
			NewLogScale(s).style(axis)
		}
	}
	return chart
}

func (p Phase) draw(page draw.Canvas) {
	chart := p.axes()
	chart.Add(faintGrid(), plotterFunc(p.drawPath))
	chart.Draw(writeBlock(page, p.Key(), 9, draw.YBottom))
}

func (p Phase) drawPath(c draw.Canvas, chart *plot.Plot) {
	const disc, square = 0, 1
	at, path := project(c, chart), make([]vg.Point, p.Len())
	for i := range path {
		path[i] = at(p.At(i))
	}
	c.StrokeLines(draw.LineStyle{Color: PhaseColour, Width: 1.2}, path)
	c.DrawGlyph(draw.GlyphStyle{Color: color.Gray{Y: 90}, Radius: 4, Shape: glyph(square)}, path[0])
	c.DrawGlyph(draw.GlyphStyle{Color: PhaseColour, Radius: 4.5, Shape: glyph(disc)}, path[len(path)-1])
}

// WriteThumbnail implements [Chart].
func (p Phase) WriteThumbnail(w io.Writer) error {
	return writeThumbnail(w, func(c draw.Canvas) { p.drawPath(c, p.axes()) })
}
