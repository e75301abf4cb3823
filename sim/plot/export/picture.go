package export

import (
	"fmt"
	"image"

	"petrilab/sim/plot"
	"petrilab/sim/plot/render"
)

// A stage is a picture's page, drawn once, on which one moment after another is shown.
type stage struct {
	render.Page
	raster render.Raster
	scale  float64 // pixels to one of the page
	line   float64 // the height of an entry of the legend
	dishes []image.Rectangle
	legend image.Rectangle
}

// newStage draws only what stays the same.
func newStage(f plot.Figure, p plot.Picture) *stage {
	raster, canvas := newPNG(sheetOf(f))
	s := &stage{Page: newPage(canvas, f), raster: raster, scale: sheetOf(f).scale}
	s.place(p)
	for _, dish := range s.dishes {
		s.Fill(dish.Inset(-2), plot.Colour("#aaaaaa"))
	}
	for i, swatch := range p.Legend {
		s.Mark(swatch.Shape, image.Pt(s.legend.Min.X+13, s.entryY(i)), 0.28*s.line, swatch.Colour)
		s.Text(label(swatch), image.Pt(s.legend.Min.X+38, s.entryY(i)), s.style(render.Left))
	}
	return s
}

func label(s plot.Swatch) string { return fmt.Sprintf("%.24s", s.Name) }

func (s *stage) style(align render.Align) render.Style {
	return render.Style{Colour: s.Ink, Size: 0.66 * s.line, Align: align}
}

// entryY returns the middle of an entry of the legend. The moment's label stands above the first.
func (s *stage) entryY(entry int) int { return s.legend.Min.Y + int(s.line*(float64(entry)+2)) }

func (s *stage) place(p plot.Picture) {
	const gap, markAndCount = 31, 178
	room := s.Room.Size()
	s.line = min(18*perPoint, float64(room.Y)/float64(len(p.Legend)+2))
	names := 0
	for _, swatch := range p.Legend {
		names = max(names, s.Measure(label(swatch), s.style(render.Left)))
	}
	legendWidth := min(names+markAndCount, room.X/2)
	room.X -= legendWidth + gap
	size := s.arrange(p, room)
	corner := s.Room.Min.Add(room.Sub(size).Div(2))
	for i := range s.dishes {
		s.dishes[i] = s.dishes[i].Add(corner)
	}
	left := corner.X + size.X + gap
	s.legend = image.Rect(left, s.Room.Min.Y, left+legendWidth, s.Room.Max.Y)
}

// arrange puts the dishes in as many rows as makes them largest. Each of a strip has a line above it, for its label.
func (s *stage) arrange(p plot.Picture, room image.Point) (size image.Point) {
	count, spacing := max(len(p.Strip), 1), image.Point{}
	if len(p.Strip) > 0 {
		spacing = image.Pt(int(0.6*s.line), int(1.3*s.line))
	}
	var cell float64
	columns, rows := count, 1
	for down := 1; down <= count; down++ {
		across := (count + down - 1) / down
		width, height := (room.X+spacing.X)/across-spacing.X, room.Y/down-spacing.Y
		if fits := min(float64(width)/float64(p.Cells.X), float64(height)/float64(p.Cells.Y)); fits > cell {
			cell, columns, rows = fits, across, (count+across-1)/across
		}
	}
	dish := image.Pt(int(float64(p.Cells.X)*cell+0.5), int(float64(p.Cells.Y)*cell+0.5))
	pitch := dish.Add(spacing)
	for i := range count {
		corner := image.Pt(i%columns*pitch.X, i/columns*pitch.Y+spacing.Y)
		s.dishes = append(s.dishes, image.Rectangle{Max: dish}.Add(corner))
	}
	return image.Pt(columns*pitch.X-spacing.X, rows*pitch.Y)
}

func (s *stage) pixels(r image.Rectangle) image.Rectangle {
	scaled := func(length int) int { return int(float64(length)*s.scale + 0.5) }
	return image.Rect(scaled(r.Min.X), scaled(r.Min.Y), scaled(r.Max.X), scaled(r.Max.Y)).Intersect(s.raster.Image.Rect)
}

func (s *stage) paint(m plot.Moment, dish image.Rectangle) {
	if pixels := s.pixels(dish); !pixels.Empty() {
		m.Paint(s.raster.Image.SubImage(pixels).(*image.RGBA))
	}
}

func (s *stage) show(m plot.Moment) {
	s.paint(m, s.dishes[0])
	s.Text(m.Label, s.legend.Min.Add(image.Pt(0, int(0.55*s.line))), render.Style{Colour: s.Ink, Size: 0.85 * s.line})
	for i, count := range m.Counts {
		s.Text(count, image.Pt(s.legend.Max.X, s.entryY(i)), s.style(render.Right))
	}
}

func (s *stage) showStrip(moments []plot.Moment) {
	for i, m := range moments {
		s.paint(m, s.dishes[i])
		s.Text(m.Label, s.dishes[i].Min.Sub(image.Pt(0, int(0.55*s.line))), s.style(render.Left))
	}
}
