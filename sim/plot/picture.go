package plot

import (
	"fmt"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/png"
	"io"
	"math"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	imagefont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// Picture is a dish beside its legend.
type Picture struct {
	Cells  image.Point // columns and rows
	Legend []Swatch
	Moment
	Strip []Moment // if there are any, they stand side by side in the place of Moment
}

// Swatch is an entry of a picture's legend.
type Swatch struct {
	Name   string
	Colour color.RGBA
	Shape  int
}

// Moment is the part of a picture that changes in an animation.
type Moment struct {
	Label  string   // such as "t = 2.5"
	Counts []string // for the first entries of the legend
	Paint  func(dish *image.RGBA)
}

// placement is where the changing parts go on the page.
type placement struct {
	dishes []vg.Rectangle
	legend vg.Rectangle
	line   vg.Length // the height of an entry
}

func (p Picture) place(page draw.Canvas) placement {
	const gap, markAndCount = 14, 80
	room := page.Size()
	line := min(18, room.Y/vg.Length(len(p.Legend)+2))
	var names vg.Length
	for _, swatch := range p.Legend {
		names = max(names, sans(0.66*line).Width(swatch.label()))
	}
	legendWidth := min(names+markAndCount, room.X/2)
	dishes, size := p.arrange(vg.Point{X: room.X - legendWidth - gap, Y: room.Y}, line)
	corner := vg.Point{X: page.Min.X + (room.X-size.X-gap-legendWidth)/2, Y: page.Min.Y + (room.Y-size.Y)/2}
	for i := range dishes {
		dishes[i] = vg.Rectangle{Min: dishes[i].Min.Add(corner), Max: dishes[i].Max.Add(corner)}
	}
	left := corner.X + size.X + gap
	return placement{
		dishes: dishes,
		legend: vg.Rectangle{Min: vg.Point{X: left, Y: page.Min.Y}, Max: vg.Point{X: left + legendWidth, Y: page.Max.Y}},
		line:   line,
	}
}

// arrange puts the dishes in as many rows as makes them largest. Each of a strip has a line above it, for its label.
func (p Picture) arrange(room vg.Point, line vg.Length) (dishes []vg.Rectangle, size vg.Point) {
	count, spacing := max(len(p.Strip), 1), vg.Point{}
	if len(p.Strip) > 0 {
		spacing = vg.Point{X: 0.6 * line, Y: 1.3 * line}
	}
	var cell vg.Length
	columns, rows := count, 1
	for down := 1; down <= count; down++ {
		across := (count + down - 1) / down
		fits := min(((room.X+spacing.X)/vg.Length(across)-spacing.X)/vg.Length(p.Cells.X), (room.Y/vg.Length(down)-spacing.Y)/vg.Length(p.Cells.Y))
		if fits > cell {
			cell, columns, rows = fits, across, (count+across-1)/across
		}
	}
	dish := vg.Point{X: vg.Length(p.Cells.X) * cell, Y: vg.Length(p.Cells.Y) * cell}
	pitch := dish.Add(spacing)
	for i := range count {
		corner := vg.Point{X: vg.Length(i%columns) * pitch.X, Y: vg.Length(rows-1-i/columns) * pitch.Y}
		dishes = append(dishes, vg.Rectangle{Min: corner, Max: corner.Add(dish)})
	}
	return dishes, vg.Point{X: vg.Length(columns)*pitch.X - spacing.X, Y: vg.Length(rows) * pitch.Y}
}

func (s Swatch) label() string { return fmt.Sprintf("%.24s", s.Name) }

// baseline returns that of an entry of the legend. The moment's label stands above the first.
func (p placement) baseline(entry int) vg.Length {
	return p.legend.Max.Y - p.line*(vg.Length(entry)+2.2)
}

// draw draws only what stays the same, and a [stage] adds the rest.
func (p Picture) draw(page draw.Canvas) {
	at := p.place(page)
	style := sans(0.66 * at.line)
	for i, swatch := range p.Legend {
		start := vg.Point{X: at.legend.Min.X, Y: at.baseline(i)}
		mark := draw.GlyphStyle{Color: swatch.Colour, Radius: 0.28 * at.line, Shape: glyph(swatch.Shape)}
		page.DrawGlyphNoClip(mark, start.Add(vg.Point{X: 6, Y: 0.24 * at.line}))
		page.SetColor(style.Color)
		page.FillString(font.DefaultCache.Lookup(style.Font, style.Font.Size), start.Add(vg.Point{X: 17}), swatch.label())
	}
	page.SetLineStyle(draw.LineStyle{Color: color.Gray{Y: 170}, Width: 1.5})
	for _, dish := range at.dishes {
		page.Stroke(dish.Path())
	}
}

// WriteThumbnail implements [Chart].
func (p Picture) WriteThumbnail(w io.Writer) error {
	const longest = 96
	thumbnail := image.NewRGBA(image.Rectangle{Max: p.Cells.Mul(longest).Div(max(p.Cells.X, p.Cells.Y)).Add(image.Pt(1, 1))})
	p.Paint(thumbnail)
	return png.Encode(w, thumbnail)
}

// A stage is a picture's page, drawn once, on which one moment after another is shown.
type stage struct {
	image, blank *image.RGBA
	at           placement
	scale        float64 // pixels to a point
	label, count imagefont.Face
}

var stageFont = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(liberationsansregular.TTF) // it is built in
	return parsed
})

func newStage(f Figure, p Picture) *stage {
	canvas := f.raster()
	page := f.drawWords(canvas)
	p.draw(page)
	s := &stage{at: p.place(page), scale: canvas.DPI() / float64(vg.Inch)}
	s.image, s.blank = copyOf(canvas.Canvas), copyOf(canvas.Canvas)
	sized := func(size vg.Length) imagefont.Face {
		face, _ := opentype.NewFace(stageFont(), &opentype.FaceOptions{Size: size.Points(), DPI: canvas.DPI()}) // never fails
		return face
	}
	s.label, s.count = sized(0.85*s.at.line), sized(0.66*s.at.line)
	return s
}

func copyOf(canvas *vgimg.Canvas) *image.RGBA {
	duplicate := image.NewRGBA(canvas.Image().Bounds())
	imagedraw.Draw(duplicate, duplicate.Rect, canvas.Image(), image.Point{}, imagedraw.Src)
	return duplicate
}

func (s *stage) pixel(x, y vg.Length) image.Point {
	return image.Pt(int(math.Round(x.Points()*s.scale)), s.image.Rect.Dy()-int(math.Round(y.Points()*s.scale)))
}

func (s *stage) pixels(r vg.Rectangle) image.Rectangle {
	return image.Rectangle{Min: s.pixel(r.Min.X, r.Max.Y), Max: s.pixel(r.Max.X, r.Min.Y)}.Intersect(s.image.Rect)
}

// changing returns the pixels that a moment may change.
func (s *stage) changing() image.Rectangle {
	return s.pixels(s.at.dishes[0]).Union(s.pixels(s.at.legend))
}

func (s *stage) show(m Moment) {
	legend := s.pixels(s.at.legend)
	imagedraw.Draw(s.image, legend, s.blank, legend.Min, imagedraw.Src)
	if dish := s.pixels(s.at.dishes[0]); !dish.Empty() {
		m.Paint(s.image.SubImage(dish).(*image.RGBA))
	}
	pen := imagefont.Drawer{Dst: s.image.SubImage(legend).(*image.RGBA), Src: image.NewUniform(color.Gray{Y: 30}), Face: s.label}
	pen.Dot = fixed.P(legend.Min.X, s.pixel(0, s.at.legend.Max.Y-0.85*s.at.line).Y)
	pen.DrawString(m.Label)
	pen.Face = s.count
	for i, count := range m.Counts {
		pen.Dot = fixed.P(legend.Max.X-pen.MeasureString(count).Ceil(), s.pixel(0, s.at.baseline(i)).Y)
		pen.DrawString(count)
	}
}

func (s *stage) showStrip(moments []Moment) {
	pen := imagefont.Drawer{Dst: s.image, Src: image.NewUniform(color.Gray{Y: 30}), Face: s.count}
	for i, m := range moments {
		place := s.at.dishes[i]
		if dish := s.pixels(place); !dish.Empty() {
			m.Paint(s.image.SubImage(dish).(*image.RGBA))
		}
		start := s.pixel(place.Min.X, place.Max.Y+0.3*s.at.line)
		pen.Dot = fixed.P(start.X, start.Y)
		pen.DrawString(m.Label)
	}
}
