package codeview

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"petrilab/gridops/teaching/trace"
	"petrilab/gui/internal/paint"
)

const widestCell = 8 // in text heights

// A gridPicture is a list, or a list of lists, laid out. Its positions are from its own corner.
type gridPicture struct {
	*trace.Grid
	name    string
	changed bool
	wrong   []image.Point

	cell    image.Point
	origin  image.Point // of row 0, column 0
	columns int
	extent  image.Rectangle // of the cells, with those outside the grid that are marked
}

func gridItem(c *paint.Canvas, v trace.Variable, s Section) item {
	p := &gridPicture{Grid: v.Grid, name: v.Name, changed: v.Changed, wrong: s.wrongIn(v)}
	p.measure(c)
	size := p.rect(p.extent.Max.X, p.extent.Max.Y).Min
	if p.ties() {
		size.X += c.Px(4.8)
	}
	if slices.ContainsFunc(p.Rows, func(r trace.Row) bool { return r.More > 0 }) {
		size.X += c.Px(5.5)
	}
	size.X = max(size.X, c.Measure(p.name, codeStyle(c.Ink))+c.Measure("  "+p.Remark, c.Caption(paint.Left)))
	made := item{bounds: image.Rectangle{Max: size}, lit: p.lit(), draw: p.draw}
	if cells := slices.Concat(p.wrong, s.Reveal); made.lit.Empty() && len(cells) > 0 {
		made.lit = p.rect(cells[0].X, cells[0].Y)
	}
	return made
}

// wrongIn returns the wrong cells of a variable as it is drawn. A list of strings has a cell for each character, or else for each string.
func (s Section) wrongIn(v trace.Variable) (cells []image.Point) {
	switch {
	case !v.IsResult:
	case v.Grid.IsStrings == s.IsPicture:
		cells = s.Wrong
	case s.IsPicture && v.Grid.IsFlat:
		for _, at := range s.Wrong {
			cells = append(cells, image.Pt(at.Y, 0))
		}
	}
	return cells
}

func (p *gridPicture) isCompact() bool { return len(p.Rows) > 3 || p.columns > 5 }

// shown leaves the quotes off a single character in a large grid, unless it could pass for a number.
func (p *gridPicture) shown(text string) string {
	if p.isCompact() && len(text) == len("'B'") && text[0] == '\'' && !strings.ContainsAny(text, " 0123456789") {
		return text[1:2]
	}
	return text
}

func (p *gridPicture) measure(c *paint.Canvas) {
	for _, row := range p.Rows {
		p.columns = max(p.columns, len(row.Cells))
	}
	const sampled = 30 // rows and columns, for the width of a cell
	widest := 0
	for _, row := range p.Rows[:min(len(p.Rows), sampled)] {
		for _, text := range append([]string{row.Text}, row.Cells[:min(len(row.Cells), sampled)]...) {
			widest = max(widest, c.Measure(p.shown(text), codeStyle(c.Ink)))
		}
	}
	side := c.Px(2.1)
	if p.isCompact() {
		side = c.Px(1.5)
	}
	p.cell = image.Pt(min(max(widest+c.Px(0.5), side), c.Px(widestCell)), side)
	p.extent = image.Rect(0, 0, max(p.columns, 1), len(p.Rows))
	include := func(x, y int) { p.extent = p.extent.Union(image.Rect(x, y, x+1, y+1)) }
	for y, row := range p.Rows {
		for _, mark := range row.Marks {
			include(mark.At, y)
		}
	}
	for _, mark := range p.Outside {
		include(0, mark.At)
	}
	for _, at := range p.wrong {
		include(at.X, at.Y)
	}
	p.origin = image.Pt(-p.extent.Min.X*p.cell.X, c.Px(1.1)-p.extent.Min.Y*p.cell.Y)
	if p.name != "" {
		p.origin.Y += c.Px(1.4)
	}
	if !p.IsFlat {
		p.origin.X += c.Px(1.6)
	}
}

func (p *gridPicture) rect(x, y int) image.Rectangle {
	return image.Rectangle{Max: p.cell}.Add(p.origin).Add(image.Pt(x*p.cell.X, y*p.cell.Y))
}

// ties reports whether any rows are one list.
func (p *gridPicture) ties() bool {
	for y, row := range p.Rows {
		if row.Same != y {
			return true
		}
	}
	return false
}

// lit returns the last cell that the step touched, preferring one that it wrote.
func (p *gridPicture) lit() (lit image.Rectangle) {
	for y, row := range p.Rows {
		for _, mark := range row.Marks {
			if lit.Empty() || mark.Writes {
				lit = p.rect(mark.At, y)
			}
		}
	}
	for _, mark := range p.Outside {
		lit = p.rect(0, mark.At)
	}
	return lit
}

func (p *gridPicture) draw(c *paint.Canvas, corner image.Point) {
	style := codeStyle(c.Ink)
	if p.changed {
		style.Colour = c.Accent
	}
	title := corner.Add(image.Pt(0, c.Px(0.7)))
	title.X += c.Text(p.name, title, style)
	c.Text("  "+p.Remark, title, c.Caption(paint.Left))

	placed := *p
	placed.origin = p.origin.Add(corner)
	for y, row := range p.Rows {
		if top := placed.rect(0, y); top.Max.Y > c.Clip.Min.Y && top.Min.Y < c.Clip.Max.Y {
			placed.drawRow(c, y, row)
		}
	}
	for _, mark := range p.Outside {
		whole := placed.rect(0, mark.At).Union(placed.rect(max(p.columns, 1)-1, mark.At))
		drawOutside(c, whole)
		placed.labelRow(c, mark.At, &mark)
	}
	for _, at := range p.wrong {
		if at.Y >= len(p.Rows) || at.X >= len(p.Rows[at.Y].Cells) { // it is missing
			c.Dashes(placed.rect(at.X, at.Y).Inset(1), 2, c.Px(0.3), c.Error)
		}
	}
	placed.labelColumns(c)
	placed.drawTies(c)
}

func (p *gridPicture) drawRow(c *paint.Canvas, y int, row trace.Row) {
	p.labelRow(c, y, row.Reach)
	after := p.rect(len(row.Cells), y)
	beside := image.Pt(after.Min.X+c.Px(0.3), paint.Centre(after).Y)
	switch {
	case row.Text != "":
		c.Text(c.Fit(row.Text, max(p.columns, 1)*p.cell.X, paint.Style{}), beside, paint.Style{Colour: c.Ink})
	case row.More > 0:
		c.Text("and "+strconv.Itoa(row.More)+" more", beside, c.Caption(paint.Left))
	case len(row.Cells) == 0 && len(row.Marks) == 0:
		c.Text("[ ]", beside, paint.Style{Colour: c.Faint})
	}
	for x, text := range row.Cells {
		if r := p.rect(x, y).Inset(1); r.Overlaps(c.Clip) {
			isWritten := slices.ContainsFunc(row.Marks, func(m trace.Mark) bool { return m.At == x && m.Writes })
			drawCell(c, r, p.shown(text), isWritten, slices.Contains(p.wrong, image.Pt(x, y)))
		}
	}
	for _, mark := range row.Marks {
		switch r := p.rect(mark.At, y).Inset(1); {
		case mark.At < 0 || mark.At >= len(row.Cells):
			drawOutside(c, r)
		case !mark.Writes:
			c.Dashes(r, c.Px(0.18), c.Px(0.35), c.Ink)
		}
	}
	if row.Reach != nil && row.Reach.Writes && len(row.Cells) > 0 {
		c.Outline(p.rect(0, y).Union(p.rect(len(row.Cells)-1, y)), c.Px(0.2), c.Accent)
	}
}

func drawCell(c *paint.Canvas, r image.Rectangle, text string, isWritten, isWrong bool) {
	style := paint.Style{Colour: c.Ink, Align: paint.Middle, Mono: true}
	switch {
	case isWrong:
		c.Fill(r, paint.Mix(c.Card, c.Error, 0.2))
		c.Outline(r, 2, c.Error)
		c.Cross(image.Pt(r.Max.X-c.Px(0.4), r.Min.Y+c.Px(0.4)), 0.18*c.Em, c.Error)
	case isWritten:
		c.Fill(r, paint.Mix(c.Card, c.Accent, 0.3))
		c.Outline(r, c.Px(0.2), c.Accent)
	default:
		c.Fill(r, paint.Mix(c.Card, c.Rule, 0.7))
	}
	c.Text(c.Fit(text, r.Dx()-2, style), paint.Centre(r), style)
}

// drawOutside marks a place that the code asked for, and the list does not have.
func drawOutside(c *paint.Canvas, r image.Rectangle) {
	c.Hatch(r, paint.Mix(c.Card, c.Error, 0.5))
	c.Dashes(r, 2, c.Px(0.3), c.Error)
}

// indexLabel shows the index that the code used, if the step reached there. One that is negative stands out.
func indexLabel(c *paint.Canvas, index int, mark *trace.Mark, align paint.Align) (string, paint.Style) {
	style := c.Caption(align)
	if mark == nil {
		return strconv.Itoa(index), style
	}
	style.Colour, style.Bold = c.Ink, true
	if mark.Index != index {
		style.Colour = c.Warning
	}
	return strconv.Itoa(mark.Index), style
}

func (p *gridPicture) labelRow(c *paint.Canvas, y int, mark *trace.Mark) {
	if r := p.rect(p.extent.Min.X, y); !p.IsFlat {
		text, style := indexLabel(c, y, mark, paint.Right)
		c.Text(text, image.Pt(r.Min.X-c.Px(0.3), paint.Centre(r).Y), style)
	}
}

func (p *gridPicture) labelColumns(c *paint.Canvas) {
	marks := map[int]*trace.Mark{}
	for _, row := range p.Rows {
		for _, mark := range row.Marks {
			marks[mark.At] = &mark
		}
	}
	for x := p.extent.Min.X; x < p.extent.Max.X; x++ {
		if r := p.rect(x, p.extent.Min.Y); (x < p.columns || marks[x] != nil) && r.Max.X > c.Clip.Min.X && r.Min.X < c.Clip.Max.X {
			text, style := indexLabel(c, x, marks[x], paint.Middle)
			c.Text(text, image.Pt(paint.Centre(r).X, r.Min.Y-c.Px(0.55)), style)
		}
	}
}

// drawTies joins the rows that are one list, with a bracket for each such list.
func (p *gridPicture) drawTies(c *paint.Canvas) {
	const mostLanes = 3
	lanes := map[int]int{}
	left := p.rect(p.extent.Max.X, 0).Min.X + c.Px(0.2)
	for y, row := range p.Rows {
		if row.Same == y {
			continue
		}
		if _, has := lanes[row.Same]; !has {
			lanes[row.Same] = len(lanes) % mostLanes
		}
		top, bottom := paint.Centre(p.rect(0, row.Same)).Y, paint.Centre(p.rect(0, y)).Y
		right := left + c.Px(0.5+0.3*float64(lanes[row.Same]))
		c.Fill(image.Rect(left, top-1, right, top+1), c.Warning)
		c.Fill(image.Rect(left, bottom-1, right, bottom+1), c.Warning)
		c.Fill(image.Rect(right, top-1, right+2, bottom+1), c.Warning)
	}
	style := c.Caption(paint.Left)
	style.Colour = c.Warning
	for first := range lanes {
		c.Text("one list", image.Pt(left+c.Px(1.4), paint.Centre(p.rect(0, first)).Y), style)
	}
}
