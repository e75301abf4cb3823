package plot

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot"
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
	PDF Format = ".pdf"
	GIF Format = ".gif" // only for an animation
)

// FormatOf tells the format from a file's name.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(path)))
	if format != PNG && format != SVG && format != PDF {
		return "", fmt.Errorf("the name of a chart must end in .pdf, .png or .svg, not %q", filepath.Base(path))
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

	Size      image.Point // in pixels, or zero for [StandardSize]
	LargeText bool        // for a slide
}

// Chart is [Lines], a [Phase], a [HeatMap] or a [Picture].
type Chart interface {
	draw(page draw.Canvas)
	// WriteThumbnail draws the bare chart, as a small PNG with no background.
	WriteThumbnail(io.Writer) error
}

// StandardSize suits a page of a report.
var StandardSize = image.Pt(1600, 978)

// CheckSize says why a figure cannot have so many pixels, or returns nil.
func CheckSize(size image.Point) error {
	const shortest, longest, mostSkewed = 300, 6000, 3
	switch short, long := min(size.X, size.Y), max(size.X, size.Y); {
	case short < shortest || long > longest:
		return fmt.Errorf("the width and the height must each be from %d to %d pixels", shortest, longest)
	case long > mostSkewed*short:
		return fmt.Errorf("the longer side can be up to %d times the shorter", mostSkewed)
	}
	return nil
}

// page returns the figure's size on paper, and its pixels to the inch. Every size has about
// the same area of paper, so more pixels make a figure sharper and leave its look alone.
func (f Figure) page() (width, height vg.Length, dpi int) {
	if f.Small {
		return 420, 300, 160
	}
	size := cmp.Or(f.Size, StandardSize)
	density := 160 * math.Sqrt(float64(size.X*size.Y)/float64(StandardSize.X*StandardSize.Y))
	if f.LargeText {
		density *= 1.4
	}
	dpi = int(math.Round(density))
	return vg.Length(size.X) * vg.Inch / vg.Length(dpi), vg.Length(size.Y) * vg.Inch / vg.Length(dpi), dpi
}

// Write draws the figure as an image file.
func (f Figure) Write(w io.Writer, format Format) error {
	if err := CheckSize(cmp.Or(f.Size, StandardSize)); err != nil {
		return err
	}
	if format == PNG {
		return png.Encode(w, f.Image())
	}
	if _, isPicture := f.Chart.(Picture); isPicture {
		return errors.New("a picture of a dish is saved as PNG")
	}
	width, height, _ := f.page()
	var canvas vg.CanvasWriterTo = svgCanvas{vgsvg.New(width, height)}
	if format == PDF {
		canvas = newPDFCanvas(width, height, f.Title)
	}
	f.Chart.draw(f.drawWords(canvas))
	_, err := canvas.WriteTo(w)
	return err
}

// Image draws the figure. Its size must have passed [CheckSize].
func (f Figure) Image() image.Image {
	if picture, ok := f.Chart.(Picture); ok {
		stage := newStage(f, picture)
		if len(picture.Strip) > 0 {
			stage.showStrip(picture.Strip)
		} else {
			stage.show(picture.Moment)
		}
		return stage.image
	}
	canvas := f.raster()
	f.Chart.draw(f.drawWords(canvas))
	return canvas.Image()
}

func (f Figure) raster() pngCanvas {
	width, height, dpi := f.page()
	return pngCanvas{vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dpi))}
}

// drawWords begins a page with the title and captions, and returns the room that is left.
func (f Figure) drawWords(canvas vg.CanvasSizer) draw.Canvas {
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	page = draw.Crop(page, margin, -margin, margin, -margin)
	return writeCaptions(writeBlock(page, f.Title, 14, draw.YTop), f.Captions)
}

func writeThumbnail(w io.Writer, paint func(draw.Canvas)) error {
	canvas := vgimg.NewWith(vgimg.UseWH(168, 96), vgimg.UseDPI(72), vgimg.UseBackgroundColor(color.Transparent))
	paint(draw.Crop(draw.New(canvas), 3, -3, 3, -3))
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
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
			ticks = append(ticks, plot.Tick{Value: value, Label: Number(value)})
		}
	}
	axis.Tick.Marker = ticks
}
