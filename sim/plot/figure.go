package plot

import (
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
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

const margin vg.Length = 16

// Figure is a chart with a title, and captions that say how to repeat it.
type Figure struct {
	Title    string
	Captions []string
	Chart    Chart
	Small    bool // for two to stand side by side
}

// Chart is [Lines] or a [HeatMap].
type Chart interface {
	draw(page draw.Canvas)
	// WriteThumbnail draws the bare chart, as a small PNG with no background.
	WriteThumbnail(io.Writer) error
}

// Write draws the figure as an image file.
func (f Figure) Write(w io.Writer, format Format) error {
	var width, height vg.Length = 720, 440
	if f.Small {
		width, height = 420, 300
	}
	var canvas vg.CanvasWriterTo = svgCanvas{vgsvg.New(width, height)}
	if format == PNG {
		canvas = pngCanvas{vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(160))}}
	}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	page = draw.Crop(page, margin, -margin, margin, -margin)

	page = writeBlock(page, f.Title, 14, draw.YTop)
	for _, caption := range slices.Backward(f.Captions) {
		page = writeBlock(page, caption, 9, draw.YBottom)
	}
	f.Chart.draw(page)
	_, err := canvas.WriteTo(w)
	return err
}

func writeThumbnail(w io.Writer, paint func(draw.Canvas)) error {
	canvas := vgimg.NewWith(vgimg.UseWH(168, 96), vgimg.UseDPI(72), vgimg.UseBackgroundColor(color.Transparent))
	paint(draw.Crop(draw.New(canvas), 3, -3, 3, -3))
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}

// writeBlock wraps words along the top or bottom of the page, and returns the rest of it.
func writeBlock(page draw.Canvas, words string, size vg.Length, edge text.YAlignment) draw.Canvas {
	const mostLines = 5
	style, lines := sans(size), []string{""}
	style.YAlign = edge
	for word := range strings.FieldsSeq(words) {
		if len(lines) > mostLines {
			lines[mostLines] = "…"
			break
		}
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

// styleAxis puts labels at 0, 1, 2…, or without any, round numbers.
func styleAxis(axis *plot.Axis, name string, labels []string, smallestStep float64) {
	axis.Label.Text, axis.Label.TextStyle.Font, axis.Tick.Label.Font = name, sans(11).Font, sans(10).Font
	axis.Padding, axis.Tick.Length = 0, 4
	var ticks plot.ConstantTicks
	for i := 0; i < len(labels); i += (len(labels)-1)/12 + 1 {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: labels[i]})
	}
	if labels == nil {
		for _, value := range Ticks(axis.Min, axis.Max, 10, smallestStep) {
			ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', -1, 64)})
		}
	}
	axis.Tick.Marker = ticks
}
