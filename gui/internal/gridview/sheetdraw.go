package gridview

import (
	"image"
	"image/color"
	"strconv"

	"petrilab/gridops/growth/edit"
	"petrilab/gridops/growth/picture"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

func (s *Sheet) rowLabel(row int) string {
	if s.Model.RowLabel != nil {
		return s.Model.RowLabel(row)
	}
	return strconv.Itoa(row)
}

// arrange makes the cells as large as fits, within reason, and centres them.
func (s *Sheet) arrange(c *paint.Canvas) (textSize float64) {
	cells, size := s.Model.Cells, s.Model.Cells.Size()
	room := c.Clip.Inset(c.Px(0.5))
	if !s.Model.NoRowLabels {
		room.Min.X += c.Px(0.5) + c.Measure(s.rowLabel(cells.Max.Y-1), c.Caption(paint.Right))
	}
	if !s.Model.NoColumnLabels {
		room.Min.Y += c.Px(1.3)
	}
	widest := 0
	const sampled = 24 // rows and columns, so that the width holds still while scrolling
	for at := range edit.Cells(cells.Intersect(image.Rectangle{Min: cells.Min, Max: image.Pt(sampled, sampled)})) {
		widest = max(widest, c.Measure(s.Model.At(at).Text, paint.Style{Bold: true}))
	}
	shape := min(max(float64(widest)/c.Em/2.2+0.3, 1), 5) // width over height
	height := min(max(min(float64(room.Dy()/size.Y), float64(room.Dx()/size.X)/shape), 1.9*c.Em), 4.2*c.Em)
	s.cellSize = image.Pt(int(height*shape), int(height))
	s.cellSize.X = max(s.cellSize.X, c.Measure(strconv.Itoa(cells.Max.X), c.Caption(paint.Middle))+c.Px(0.4))
	content := image.Pt(s.cellSize.X*size.X, s.cellSize.Y*size.Y)

	var bars image.Point // the room that they take
	for range 2 {        // each may make the other needed
		if content.Y > room.Dy()-bars.Y {
			bars.X = c.Px(0.8)
		}
		if content.X > room.Dx()-bars.X {
			bars.Y = c.Px(0.8)
		}
	}
	room.Max = room.Max.Sub(bars)
	shown := image.Pt(min(content.X, room.Dx()), min(content.Y, room.Dy()))
	s.area = image.Rectangle{Max: shown}.Add(room.Min.Add(room.Size().Sub(shown).Div(2)))

	if s.reveal != nil {
		s.BringIntoView(s.CellRect(*s.reveal).Sub(s.area.Min).Add(s.Offset), shown)
		s.reveal = nil
	}
	s.Settle(image.Rectangle{Min: s.area.Min, Max: s.area.Max.Add(bars)}, content.Add(bars))
	return min(height/2.2, 1.4*c.Em)
}

// CellRect returns where a cell was last drawn.
func (s *Sheet) CellRect(at image.Point) image.Rectangle {
	at = at.Sub(s.Model.Cells.Min)
	return image.Rectangle{Max: s.cellSize}.Add(image.Pt(at.X*s.cellSize.X, at.Y*s.cellSize.Y)).Add(s.area.Min).Sub(s.Offset)
}

func (s *Sheet) cellAt(pixel image.Point) image.Point {
	offset := pixel.Sub(s.area.Min).Add(s.Offset)
	return s.clamp(image.Pt(offset.X/s.cellSize.X, offset.Y/s.cellSize.Y).Add(s.Model.Cells.Min))
}

func (s *Sheet) draw(c *paint.Canvas) {
	if s.Model.Cells.Empty() {
		s.area, s.cellSize = image.Rectangle{}, image.Point{}
		c.Notice(s.Model.Notice...)
		c.Text(s.Model.Instead, paint.Centre(c.Clip), paint.Style{Colour: c.Ink, Size: 1.6 * c.Em, Bold: true, Align: paint.Middle})
		return
	}
	textSize := s.arrange(c)
	if s.area.Empty() {
		return
	}
	palette := picture.Palette(c.Card)
	first, last, inside := s.cellAt(s.area.Min), s.cellAt(s.area.Max.Sub(image.Pt(1, 1))), c.Within(s.area)
	litRows, litColumns := map[int]bool{}, map[int]bool{}
	for at := range edit.Cells(edit.Span(first, last)) {
		cell, hasCursor := s.Model.At(at), at == s.Cursor && s.Focused && s.editable()
		r := s.CellRect(at).Inset(1)
		if hasCursor && s.typed != nil {
			cell.Text, cell.Look = *s.typed+"|", Plain
		}
		drawCell(inside.Within(r), r, cell, textSize, palette)
		if hasCursor {
			inside.Outline(r.Inset(-1), 2, c.Ink)
		}
		if cell.Light == Reading || cell.Light == Writing || hasCursor {
			litRows[at.Y], litColumns[at.X] = true, true
		}
	}
	s.drawLabels(c, first, last, litRows, litColumns)
	s.DrawBars(c)
}

func drawCell(c *paint.Canvas, r image.Rectangle, cell Cell, textSize float64, palette []color.RGBA) {
	style, fill := paint.Style{Colour: c.Ink, Size: textSize, Align: paint.Middle}, paint.Mix(c.Card, c.Rule, 0.55)
	badge := r.Min.Add(image.Pt(r.Dx()-c.Px(0.45), c.Px(0.45)))
	switch cell.Look {
	case Absent:
	case Unwritten:
		c.Dashes(r, 1, 2, c.Faint)
	case Vacant:
		c.Hatch(r, paint.Mix(c.Card, c.Faint, 0.3))
		c.Outline(r, 1, c.Rule)
		style.Colour = paint.Mix(c.Faint, c.Ink, 0.3)
	case Match:
		c.Fill(r, paint.Mix(c.Card, c.Success, 0.2))
		c.Tick(badge, 0.26*c.Em, c.Success)
		style.Bold = true
	case Mismatch:
		c.Fill(r, paint.Mix(c.Card, c.Warning, 0.1))
		c.Hatch(r, paint.Mix(c.Card, c.Warning, 0.3))
		c.Cross(badge, 0.24*c.Em, c.Warning)
	case Header:
		c.Outline(r, 1, c.Rule)
		style.Colour, style.Bold = c.Accent, true
	case Bacterium, Newborn, Wall:
		fill = palette[map[Look]picture.Shade{Bacterium: picture.Bacterium, Newborn: picture.Newborn, Wall: picture.Wall}[cell.Look]]
		style.Colour, style.Bold = plot.Contrasting(fill), true
		fallthrough
	default:
		c.Fill(r, fill)
	}
	switch cell.Light {
	case Reading:
		c.Dashes(r, c.Px(0.22), c.Px(0.4), c.Ink)
	case Writing:
		c.Outline(r, c.Px(0.26), c.Ink)
	case Wrong:
		c.Fill(r, paint.Mix(c.Card, c.Error, 0.14))
		c.Outline(r, 2, c.Error)
		c.Cross(badge.Add(image.Pt(-1, 1)), 0.24*c.Em, c.Error)
		style.Colour = c.Ink
	}
	c.Text(c.Fit(cell.Text, r.Dx()-2, style), paint.Centre(r), style)
}

func (s *Sheet) drawLabels(c *paint.Canvas, first, last image.Point, litRows, litColumns map[int]bool) {
	view := s.area
	style := func(align paint.Align, lit bool) paint.Style {
		if lit {
			return paint.Style{Colour: c.Ink, Bold: true, Align: align}
		}
		return c.Caption(align)
	}
	for x := first.X; x <= last.X && !s.Model.NoColumnLabels; x++ {
		if at := paint.Centre(s.CellRect(image.Pt(x, 0))).X; at >= view.Min.X && at < view.Max.X {
			c.Text(strconv.Itoa(x), image.Pt(at, view.Min.Y-c.Px(0.7)), style(paint.Middle, litColumns[x]))
		}
	}
	for y := first.Y; y <= last.Y && !s.Model.NoRowLabels; y++ {
		if at := paint.Centre(s.CellRect(image.Pt(0, y))).Y; at >= view.Min.Y && at < view.Max.Y {
			c.Text(s.rowLabel(y), image.Pt(view.Min.X-c.Px(0.4), at), style(paint.Right, litRows[y]))
		}
	}
}
