package plot

import (
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"petrilab/sim"
)

// Format is a kind of image file.
type Format string

// The formats of a figure.
const (
	PNG Format = ".png"
	SVG Format = ".svg"
)

// FormatOf tells the format from a file's name.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(path)))
	if format != PNG && format != SVG {
		return "", fmt.Errorf("the name of a chart must end in .png or .svg, not %q", filepath.Base(path))
	}
	return format, nil
}

const (
	width, height vg.Length = 720, 440
	margin        vg.Length = 16
	legendWidth   vg.Length = 100
)

// Write draws each species against time, captioned with all that is needed to repeat the run.
func Write(w io.Writer, r *sim.Record, format Format) error {
	var canvas vg.CanvasWriterTo = vgsvg.New(width, height)
	if format == PNG {
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(160))}
	}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	page = draw.Crop(page, margin, -margin, margin, -margin)

	seed, _ := r.Scenario.Seed()
	page = writeBlock(page, r.Title(), 14, draw.YTop)
	page = writeBlock(page, fmt.Sprintf("%s, seed=%d, engine=%d", r.Scenario, seed, r.Engine), 9, draw.YBottom)
	page = writeBlock(page, r.Outcome()+".", 10, draw.YBottom)

	chart, legend := newChart(r), plot.NewLegend()
	legend.TextStyle, legend.Top, legend.Left, legend.Padding = sans(11), true, true, 5
	for i, s := range r.Species {
		line, marks := curve(r, i)
		chart.Add(line, marks)
		legend.Add(fmt.Sprintf("%s  %d", s.Name, s.Final().Count), line, marks)
	}
	chart.Draw(draw.Crop(page, 0, -legendWidth, 0, 0))
	legend.Draw(draw.Crop(page, page.Size().X-legendWidth+12, 0, 0, 0))
	_, err := canvas.WriteTo(w)
	return err
}

func sans(size vg.Length) text.Style {
	return text.Style{
		Color: color.Gray{Y: 30}, Handler: plot.DefaultTextHandler,
		Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
	}
}

// writeBlock wraps words along the top or bottom of the page, and returns the rest of it.
func writeBlock(page draw.Canvas, words string, size vg.Length, edge text.YAlignment) draw.Canvas {
	style, lines := sans(size), []string{""}
	style.YAlign = edge
	for word := range strings.FieldsSeq(words) {
		last := &lines[len(lines)-1]
		if *last != "" && style.Width(*last+" "+word) > page.Size().X {
			lines = append(lines, word)
		} else {
			*last = strings.TrimSpace(*last + " " + word)
		}
	}
	block := strings.Join(lines, "\n")
	taken := style.Height(block) + size/2
	if edge == draw.YTop {
		page.FillText(style, vg.Point{X: page.Min.X, Y: page.Max.Y}, block)
		return draw.Crop(page, 0, 0, 0, -taken)
	}
	page.FillText(style, page.Min, block)
	return draw.Crop(page, 0, 0, taken, 0)
}

func newChart(r *sim.Record) *plot.Plot {
	chart, peak := plot.New(), 1
	for _, s := range r.Species {
		peak = max(peak, s.Peak)
	}
	chart.X.Min, chart.X.Max = 0, r.Time
	if r.Time == 0 {
		chart.X.Max = r.Scenario.Duration()
	}
	chart.Y.Min, chart.Y.Max = 0, float64(peak)*1.05
	styleAxis(&chart.X, "Time", 0)
	styleAxis(&chart.Y, "Bacteria", 1)
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 228}, color.Gray{Y: 228}
	chart.Add(grid)
	return chart
}

func styleAxis(axis *plot.Axis, label string, smallestStep float64) {
	axis.Label.Text, axis.Label.TextStyle.Font, axis.Tick.Label.Font = label, sans(11).Font, sans(10).Font
	axis.Padding, axis.Tick.Length = 0, 4
	var ticks plot.ConstantTicks
	for _, value := range Ticks(axis.Min, axis.Max, 10, smallestStep) {
		ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', -1, 64)})
	}
	axis.Tick.Marker = ticks
}

// curve draws a species, passing through the extremes between its points.
func curve(r *sim.Record, index int) (*plotter.Line, *plotter.Scatter) {
	s := r.Species[index]
	line := &plotter.Line{LineStyle: draw.LineStyle{Color: Colour(s.Colour), Width: 1.2}}
	marks := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: Colour(s.Colour), Radius: 3.2, Shape: glyph(index)}}
	spacing := max(len(s.Series)/8, 1)
	for i, p := range s.Series {
		for spike := range Spikes(s.Series[max(i-1, 0)].Count, p.Count, p.Min, p.Max) {
			time := r.Times[i]
			if spike.AtStart {
				time = r.Times[i-1]
			}
			line.XYs = append(line.XYs, plotter.XY{X: time, Y: float64(spike.Value)})
		}
		point := plotter.XY{X: r.Times[i], Y: float64(p.Count)}
		line.XYs = append(line.XYs, point)
		if i%spacing == spacing*(index+1)/(len(r.Species)+1) {
			marks.XYs = append(marks.XYs, point)
		}
	}
	return line, marks
}

// glyph draws the mark of the species with this index.
type glyph int

func (g glyph) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	var outline []vg.Point
	for _, corner := range Shape(int(g)) {
		outline = append(outline, at.Add(vg.Point{X: vg.Length(corner.X), Y: -vg.Length(corner.Y)}.Scale(style.Radius)))
	}
	c.FillPolygon(style.Color, outline)
}

// WriteThumbnail draws just the curves, as a small PNG with no background.
func WriteThumbnail(w io.Writer, r *sim.Record) error {
	canvas := vgimg.NewWith(vgimg.UseWH(168, 96), vgimg.UseDPI(72), vgimg.UseBackgroundColor(color.Transparent))
	chart, page := newChart(r), draw.Crop(draw.New(canvas), 3, -3, 3, -3)
	for i := range r.Species {
		line, _ := curve(r, i)
		var thinned plotter.XYs
		for j := 0; j < len(line.XYs); j += len(line.XYs)/120 + 1 {
			thinned = append(thinned, line.XYs[j])
		}
		if r.Time == 0 { // a single point would not show
			thinned = append(thinned, plotter.XY{X: chart.X.Max / 10, Y: thinned[0].Y})
		}
		line.XYs, line.Width = thinned, 3.5
		line.Plot(page, chart)
	}
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}
