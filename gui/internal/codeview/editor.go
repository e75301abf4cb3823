// Package codeview has the editor for Python code, and the board that shows its variables.
// Both draw themselves, as Fyne's text field is too slow for a long file and has no colours.
package codeview

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// Editor shows a [codeedit.Buffer]. It draws only the lines in view.
type Editor struct {
	paint.Scroller
	// OnChanged follows each change of the text.
	OnChanged func()
	// OnRefused is told why a key or a paste did nothing.
	OnRefused func(error)
	// OnSubmit is for Ctrl+Enter, and OnEscape for the key that leaves the editor.
	OnSubmit, OnEscape func()

	// IsProse shows plain words in ordinary type, for a text that is locked.
	IsProse bool

	// Wraps shows a long line on several rows, so that nothing has to be scrolled sideways. It changes no text.
	Wraps bool

	// Flagged are lines, from 1, that something has been said about.
	Flagged []int

	// SetBuffer and SetMark change these.
	Buffer *codeedit.Buffer
	Mark   Mark

	isOutput bool // of a program, and no code

	// locked, if set, says why the text cannot be changed here.
	locked  error
	problem Problem

	reveal *codeedit.Position // to bring into view at the next drawing
	cell   image.Point        // the size of a character, as last drawn
	gutter int
	// columns is the most that a row has, or 0 if lines are not wrapped.
	columns int

	// The editor finds a double click by itself, as Fyne's way would delay every single one.
	pressed   codeedit.Position
	pressedAt time.Time
}

// Mark is the line that a step is on. The zero Mark is none.
type Mark struct {
	Line    int // from 1
	IsWrong bool
}

// Problem is a syntax error. The zero Problem is none.
type Problem struct{ Line, Column int } // from 1

// NewEditor returns an empty editor.
func NewEditor() *Editor {
	e := &Editor{Buffer: codeedit.New("")}
	e.Init(e, fyne.NewSize(12, 6), e.draw)
	return e
}

// SetBuffer changes the buffer on show. If locked is not nil, it says why the text cannot be changed.
func (e *Editor) SetBuffer(b *codeedit.Buffer, locked error) {
	if b != e.Buffer {
		e.Buffer, e.Mark, e.problem = b, Mark{}, Problem{}
		e.Offset = image.Point{}
		e.RevealCursor()
	}
	e.locked = locked
}

// SetMark marks a line, and brings it into view.
func (e *Editor) SetMark(m Mark) {
	if m.Line > 0 && m != e.Mark {
		e.reveal = &codeedit.Position{Line: m.Line - 1}
	}
	e.Mark = m
	e.Refresh()
}

// SetProblem marks a syntax error.
func (e *Editor) SetProblem(p Problem) {
	e.problem = p
	e.Refresh()
}

// RevealCursor scrolls as little as it takes to show the cursor.
func (e *Editor) RevealCursor() {
	e.reveal = new(e.Buffer.Cursor())
	e.Refresh()
}

// ScrollTo puts a line, from 1, near the top.
func (e *Editor) ScrollTo(line int) {
	const above = 3            // lines
	e.Offset.Y = math.MaxInt32 // from where revealing a line stops as soon as that is in view
	e.reveal = &codeedit.Position{Line: max(line-1-above, 0)}
	e.Refresh()
}

func codeStyle(colour color.RGBA) paint.Style { return paint.Style{Colour: colour, Mono: true} }

var kindColours = map[codeedit.Kind]string{
	codeedit.Keyword:    "#8e5bc2",
	codeedit.Builtin:    "#0072b2",
	codeedit.Definition: "#0b7a75",
	codeedit.Number:     "#c25400",
	codeedit.Text:       "#1d7a3c",
}

func colourOf(c *paint.Canvas, kind codeedit.Kind) color.RGBA {
	switch kind {
	case codeedit.Plain:
		return c.Ink
	case codeedit.Comment:
		return c.Faint
	}
	return c.Legible(c.Legible(plot.Colour(kindColours[kind]))) // twice, as thin letters need more light than marks do
}

func (e *Editor) rows() codeedit.Rows { return codeedit.Wrap(e.Buffer.Lines(), e.columns) }

// arrange works out the sizes and the scrolling. It returns the rows in view, and the index of the first.
func (e *Editor) arrange(c *paint.Canvas) (_ codeedit.Rows, first int) {
	lines := e.Buffer.Lines()
	e.cell = image.Pt(c.Measure("0", codeStyle(c.Ink)), c.Px(1.45))
	e.gutter = e.cell.X * (max(len(strconv.Itoa(len(lines))), 2) + 3)
	if e.isOutput {
		e.gutter = e.cell.X
	}
	view := image.Rect(e.gutter, c.Px(0.3), c.Clip.Max.X, c.Clip.Max.Y)
	if e.Wraps {
		const fewestColumns = 20
		e.columns = max(view.Dx()/e.cell.X-1, fewestColumns) // one is for the cursor
	}
	rows := e.rows()
	if p := e.reveal; p != nil && p.Line < len(lines) {
		i := rows.Find(*p)
		at := image.Pt(e.cell.X*rows[i].Column(lines[p.Line], p.Offset), e.cell.Y*i)
		e.BringIntoView(image.Rectangle{Min: at, Max: at.Add(e.cell)}.Inset(-e.cell.Y), view.Size())
	}
	e.reveal = nil
	first = max(min(e.Offset.Y/e.cell.Y, len(rows)-view.Dy()/e.cell.Y, len(rows)-1), 0)
	widest := 0
	for _, row := range rows[first:min(first+view.Dy()/e.cell.Y+2, len(rows))] {
		if e.IsProse {
			widest = max(widest, c.Measure(lines[row.Line], paint.Style{}))
		} else {
			widest = max(widest, e.cell.X*(row.Column(lines[row.Line], row.To)+1))
		}
	}
	height := e.cell.Y * len(rows)
	if !e.isOutput {
		height += e.cell.Y
	}
	e.Settle(view, image.Pt(widest, height))
	first = min(e.Offset.Y/e.cell.Y, len(rows)-1)
	return rows[first:min(first+view.Dy()/e.cell.Y+2, len(rows))], first
}

func (e *Editor) draw(c *paint.Canvas) {
	rows, first := e.arrange(c)
	firstLine, endLine := rows[0].Line, rows[len(rows)-1].Line+1
	colours := make([][]codeedit.Span, endLine-firstLine)
	if !e.isOutput {
		colours = e.Buffer.Colours(firstLine, endLine)
		c.Fill(image.Rect(0, 0, e.gutter-e.cell.X/2, c.Clip.Max.Y), paint.Mix(c.Card, c.Backdrop, 0.6))
	}
	for i, part := range rows {
		top := e.View.Min.Y + (first+i)*e.cell.Y - e.Offset.Y
		row := shownRow{Row: part, line: e.Buffer.Lines()[part.Line], area: image.Rect(0, top, c.Clip.Max.X, top+e.cell.Y)}
		if !e.isOutput {
			e.drawGutter(c, row)
		}
		code := c.Within(image.Rect(e.gutter-1, 0, c.Clip.Max.X, c.Clip.Max.Y))
		if e.IsProse {
			code.Text(row.line, image.Pt(e.xOf(0), paint.Centre(row.area).Y), paint.Style{Colour: c.Ink})
			continue
		}
		e.drawSelection(code, row)
		e.drawText(code, row, colours[row.Line-firstLine])
		e.drawCursor(code, row)
	}
	e.DrawBars(c)
}

// A shownRow has the text of its whole line, and its place on the canvas.
type shownRow struct {
	codeedit.Row
	line string
	area image.Rectangle
}

func (r shownRow) column(offset int) int { return r.Column(r.line, offset) }

func (r shownRow) isLast() bool { return r.To == len(r.line) }

// has reports whether an offset of its line is shown in this row.
func (r shownRow) has(offset int) bool { return offset >= r.From && (offset < r.To || r.isLast()) }

// drawGutter gives a sign and a number only to the first row of a line.
func (e *Editor) drawGutter(c *paint.Canvas, shown shownRow) {
	number, row := shown.Line+1, shown.area
	if shown.From > 0 {
		c = c.Within(image.Rect(e.gutter-e.cell.X/2, 0, c.Clip.Max.X, c.Clip.Max.Y))
	}
	style := codeStyle(c.Faint)
	style.Align = paint.Right
	sign := image.Pt(e.cell.X, paint.Centre(row).Y)
	switch {
	case number == e.problem.Line:
		style.Colour = c.Error
		c.Cross(sign, 0.26*c.Em, c.Error)
	case number == e.Mark.Line:
		style.Colour = c.Accent
		if e.Mark.IsWrong {
			style.Colour = c.Error
		}
		c.Fill(row, paint.Mix(c.Card, style.Colour, 0.18))
		c.Arrow(sign.Sub(image.Pt(e.cell.X*3/4, 0)), sign.Add(image.Pt(e.cell.X*3/4, 0)), 0.17*c.Em, style.Colour)
	case slices.Contains(e.Flagged, number):
		c.Fill(row, paint.Mix(c.Card, c.Warning, 0.12))
		c.Mark(0, sign, 0.22*c.Em, c.Warning)
	}
	c.Text(strconv.Itoa(number), image.Pt(e.gutter-e.cell.X, sign.Y), style)
}

// xOf returns the pixel of a column.
func (e *Editor) xOf(column int) int { return e.gutter + column*e.cell.X - e.Offset.X }

func (e *Editor) drawSelection(c *paint.Canvas, row shownRow) {
	from, to := e.Buffer.Selection()
	if row.Line < from.Line || row.Line > to.Line {
		return
	}
	left, right := row.Margin, row.column(row.To)
	if row.Line == from.Line {
		left = row.column(from.Offset)
	}
	if row.Line == to.Line {
		right = row.column(to.Offset)
	} else if row.isLast() {
		right++ // for the end of the line
	}
	c.Fill(image.Rect(e.xOf(left), row.area.Min.Y, e.xOf(right), row.area.Max.Y), paint.Mix(c.Card, c.Accent, 0.35))
}

func (e *Editor) drawText(c *paint.Canvas, row shownRow, spans []codeedit.Span) {
	column, style := 0, codeStyle(c.Ink)
	kind := codeedit.Plain
	for i, r := range row.line[row.From:row.To] {
		offset, x := row.From+i, e.xOf(row.Margin+column)
		if x > c.Clip.Max.X {
			return
		}
		for len(spans) > 0 && spans[0].To <= offset {
			spans = spans[1:]
		}
		now := codeedit.Plain
		if len(spans) > 0 && spans[0].From <= offset {
			now = spans[0].Kind
		}
		if now != kind {
			kind, style.Colour = now, colourOf(c, now)
		}
		if r > ' ' && x+2*e.cell.X > c.Clip.Min.X {
			c.Text(string(r), image.Pt(x, paint.Centre(row.area).Y), style)
		}
		column = codeedit.Advance(column, r)
	}
}

// drawCursor also underlines a syntax error.
func (e *Editor) drawCursor(c *paint.Canvas, row shownRow) {
	if row.Line+1 == e.problem.Line {
		runes := []rune(row.line)
		start := len(string(runes[:min(max(e.problem.Column-1, 0), len(runes))]))
		left, right := row.column(start), row.column(row.To)
		if row.has(start) {
			right = max(right, left+1)
		}
		c.Fill(image.Rect(e.xOf(left), row.area.Max.Y-2, e.xOf(right), row.area.Max.Y), c.Error)
	}
	if cursor := e.Buffer.Cursor(); e.Focused && !e.isOutput && cursor.Line == row.Line && row.has(cursor.Offset) {
		x := e.xOf(row.column(cursor.Offset))
		c.Fill(image.Rect(x-1, row.area.Min.Y, x-1+max(c.Px(0.15), 1), row.area.Max.Y), c.Ink)
	}
}
