package table

import (
	"image"
	"image/color"
	"strings"

	"petrilab/gui/internal/paint"
)

const (
	smallestText = 0.8  // of the normal size; a table that is still too wide scrolls
	mostStretch  = 1.35 // any more, and a value would stand far from its label
)

func (t *Table) draw(c *paint.Canvas) {
	t.line, t.links = c.Px(1.45), nil
	t.body = image.Rect(c.Px(0.5), 0, c.Clip.Max.X-c.Px(0.8), c.Clip.Max.Y)
	t.drawNotes(c)
	if t.data.Rows == 0 {
		c.Within(t.body).Notice(strings.Split(t.data.Empty, "\n")...)
		return
	}
	t.body.Min.Y += t.line
	if t.reveals {
		t.top, t.reveals = max(min(t.top, t.cursor), t.cursor-t.rowsInView()+1), false
	}
	t.top = max(min(t.top, t.data.Rows-t.rowsInView()), 0)
	rows := [][]Cell{make([]Cell, len(t.data.Columns))}
	for i, column := range t.data.Columns {
		rows[0][i].Text = column.Title
	}
	for i := t.top; i < min(t.data.Rows, t.top+t.rowsInView()+1); i++ {
		rows = append(rows, t.data.Row(i))
	}
	scale := t.measure(c, rows)
	for i, cells := range rows {
		y := t.body.Min.Y + (i-1)*t.line
		band, style := image.Rect(t.body.Min.X, y, t.body.Max.X, y+t.line), paint.Style{Colour: c.Faint, Size: c.Em * min(scale, 1)}
		if i > 0 {
			style.Colour = c.Ink
			t.drawBackground(c, band, t.top+i-1)
		}
		t.drawCells(c.Within(band), cells, style, scale)
	}
	view := image.Rectangle{Min: t.body.Min, Max: c.Clip.Max}
	hidden := image.Pt(t.overflow, (t.data.Rows-t.rowsInView())*t.line)
	c.ScrollBars(view, view.Size().Add(hidden), image.Pt(t.left, t.top*t.line))
}

// drawNotes wraps them, and leaves the rest of the room to the rows.
func (t *Table) drawNotes(c *paint.Canvas) {
	style := paint.Style{Colour: c.Ink}
	for _, note := range t.data.Notes {
		for _, line := range c.Wrap(note, t.body.Dx(), style) {
			c.Text(line, image.Pt(t.body.Min.X, t.body.Min.Y+t.line/2), style)
			t.body.Min.Y += c.Px(1.35)
		}
		style.Colour = c.Faint
	}
	t.body.Min.Y = min(t.body.Min.Y+c.Px(0.15), t.body.Max.Y)
}

// measure returns how much the columns are stretched to use the width. They
// never narrow, so that changing numbers do not shake the table.
func (t *Table) measure(c *paint.Canvas, rows [][]Cell) (scale float64) {
	if t.widths == nil {
		t.widths = make([]float64, len(t.data.Columns))
	}
	total := 0.0
	for i := range t.widths {
		for _, cells := range rows {
			ems := float64(c.Measure(cells[i].Text, paint.Style{}))/c.Em + 1.1
			if cells[i].colour.A != 0 {
				ems += 1.1
			}
			t.widths[i] = min(max(t.widths[i], ems, 3), 30)
		}
		total += t.widths[i] * c.Em
	}
	scale = min(max(float64(t.body.Dx())/total, smallestText), mostStretch)
	t.overflow = max(int(total*scale)-t.body.Dx(), 0)
	t.left = min(max(t.left, 0), t.overflow)
	return scale
}

func (t *Table) drawBackground(c *paint.Canvas, band image.Rectangle, row int) {
	if row+1 >= t.data.Lit && row+1 <= t.data.Lit+t.data.MoreLit {
		c.Tint(band, c.Accent, 0.16)
	} else if t.data.Choose != nil && row == t.rowAt(t.pointer) {
		c.Tint(band, c.Ink, 0.05)
	}
	c.Fill(image.Rect(band.Min.X, band.Min.Y, band.Max.X, band.Min.Y+1), c.Rule)
	if t.Focused && row == t.cursor {
		c.Outline(band, 1, c.Accent)
	}
}

func (t *Table) drawCells(c *paint.Canvas, cells []Cell, style paint.Style, scale float64) {
	left, y, pad := float64(t.body.Min.X-t.left), c.Clip.Min.Y+t.line/2+1, c.Px(0.4*min(scale, 1))
	for i, cell := range cells {
		from, to, style := int(left)+pad, int(left+t.widths[i]*c.Em*scale)-pad, style
		left += t.widths[i] * c.Em * scale
		if i > 0 && t.data.Columns[i].Words && !t.data.Columns[i-1].Words && scale > 1.1 {
			from += pad // words just after a number would run into it
		}
		if cell.colour.A != 0 {
			c.Mark(cell.shape, image.Pt(from+c.Px(0.35), y), 0.36*style.Size, c.Legible(cell.colour))
			from += int(1.1 * style.Size)
		}
		area := image.Rect(from-pad, c.Clip.Min.Y, to+pad, c.Clip.Max.Y)
		text := c.Fit(cell.Text, to-from+pad, style)
		width := c.Measure(text, style)
		if !t.data.Columns[i].Words {
			from = to - width
		}
		if cell.Link != nil {
			style.Colour = c.Accent
			t.links = append(t.links, link{area, cell.Link})
		}
		if cell.Tone != Plain {
			style.Colour = [...]color.RGBA{Good: c.Success, Bad: c.Error, Caution: c.Warning, Faint: c.Faint}[cell.Tone]
		}
		c.Text(text, image.Pt(from, y), style)
	}
}
