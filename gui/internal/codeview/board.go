package codeview

import (
	"image"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"petrilab/gridops/teaching/trace"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
)

// Board shows variables, grids and texts, in sections from top to bottom.
type Board struct {
	paint.Scroller
	// OnKey is given the keys that do not scroll.
	OnKey    func(fyne.KeyName)
	Sections []Section // as SetSections left them

	notice string
	follow bool // the next drawing brings what is lit into view
}

// Section is a heading and what stands under it.
type Section struct {
	Title     string
	Variables []trace.Variable
	// Wrong has the cells to mark in a variable that is the result.
	Wrong []image.Point
	// IsPicture means that those are characters in a list of strings.
	IsPicture bool
	// Reveal has cells of its grids, of which the first is scrolled into view.
	Reveal []image.Point

	// Lines are broken to fit, and read from the first. Text is neither.
	Lines []string

	Text       string
	Mismatches []int // for each line of Text, the byte from which to mark it, or -1
	// MarksMissing marks the end of a line that is too short, or a line that is not there.
	MarksMissing bool
}

// Height estimates what it needs on a board of some width.
func (s Section) Height(width float32) float32 {
	const line, row, character = 1.75, 2.1, 0.7 // in text heights; a character has its share of what wrapping wastes
	columns := max(int(width/look.Em(character)), 20)
	height := line + 1.4*float32(strings.Count(s.Text, "\n")+1)
	for _, text := range s.Lines {
		height += line * float32(1+len(text)/columns)
	}
	for _, v := range s.Variables {
		if v.Grid != nil {
			height += row * float32(len(v.Grid.Rows))
		} else {
			height += line * float32(len(v.Text)/columns)
		}
	}
	return look.Em(height + 0.5)
}

var (
	_ desktop.Mouseable = (*Board)(nil)
	_ fyne.Draggable    = (*Board)(nil)
	_ fyne.Scrollable   = (*Board)(nil)
	_ fyne.Focusable    = (*Board)(nil)
)

// NewBoard returns an empty board.
func NewBoard() *Board {
	b := &Board{}
	b.Init(b, fyne.NewSize(7, 4), b.draw)
	return b
}

// SetSections changes what is on the board.
func (b *Board) SetSections(sections ...Section) {
	b.Sections, b.notice, b.follow = sections, "", true
	b.Refresh()
}

// Notice says why there is nothing to show.
func (b *Board) Notice(text string) {
	b.SetSections()
	b.notice = text
}

// An item is something with a place on the board.
type item struct {
	bounds image.Rectangle
	draw   func(c *paint.Canvas, corner image.Point)
	lit    image.Rectangle // within it, what the step touched
}

// A page places items from left to right, and then on the next row.
type page struct {
	items         []item
	at            image.Point
	margin, width int
	gap           image.Point
	size          image.Point
}

func (p *page) add(i item) {
	if p.at.X+i.bounds.Dx() > p.width {
		p.endRow()
	}
	i.bounds, i.lit = i.bounds.Add(p.at), i.lit.Add(p.at)
	p.items = append(p.items, i)
	p.at.X = i.bounds.Max.X + p.gap.X
	p.size = image.Pt(max(p.size.X, i.bounds.Max.X+p.margin), max(p.size.Y, i.bounds.Max.Y+p.gap.Y))
}

func (p *page) endRow() { p.at = image.Pt(p.margin, p.size.Y) }

func (b *Board) arrange(c *paint.Canvas) *page {
	margin := c.Px(0.5)
	p := &page{margin: margin, width: c.Clip.Dx() - margin, gap: image.Pt(c.Px(1.3), c.Px(0.35))}
	for _, s := range b.Sections {
		p.endRow()
		p.add(label(c, s.Title, paint.Style{Colour: c.Faint, Size: 0.88 * c.Em, Bold: true}, p.width-margin))
		p.endRow()
		p.addVariables(c, s)
		if s.Lines != nil {
			p.endRow()
			p.add(linesItem(c, s.Lines, p.width-margin))
		}
		if s.Text != "" || s.Mismatches != nil {
			p.endRow()
			p.add(textItem(c, s))
		}
	}
	return p
}

// addVariables puts short values first and long ones last, so that those do not push the grids out of view.
func (p *page) addVariables(c *paint.Canvas, s Section) {
	var grids, long []item
	for _, v := range s.Variables {
		if v.Grid != nil {
			grids = append(grids, gridItem(c, v, s))
			for _, cell := range cutCells(c, v) {
				long = append(long, plainVariable(c, cell, p.width-p.margin))
			}
		} else if plain := plainVariable(c, v, p.width-p.margin); plain.bounds.Dy() > c.Px(1.4) || v.IsReturned && !v.Changed {
			long = append(long, plain)
		} else {
			p.add(plain)
		}
	}
	for _, group := range [][]item{grids, long} {
		p.endRow()
		for _, i := range group {
			p.add(i)
		}
	}
}

func (b *Board) draw(c *paint.Canvas) {
	if b.notice != "" {
		c.Notice(b.notice)
	}
	p := b.arrange(c)
	for _, i := range p.items {
		if b.follow && !i.lit.Empty() {
			b.BringIntoView(i.bounds, c.Clip.Size())
			b.BringIntoView(i.lit.Inset(-c.Px(1)), c.Clip.Size())
		}
	}
	b.follow = false
	b.Settle(c.Clip, p.size)
	for _, i := range p.items {
		if bounds := i.bounds.Sub(b.Offset); bounds.Overlaps(c.Clip) {
			i.draw(c, bounds.Min)
		}
	}
	b.DrawBars(c)
}

func label(c *paint.Canvas, text string, style paint.Style, widest int) item {
	text = c.Fit(text, widest, style)
	height := c.Px(1.4)
	return item{
		bounds: image.Rect(0, 0, c.Measure(text, style), height),
		draw:   func(c *paint.Canvas, at image.Point) { c.Text(text, at.Add(image.Pt(0, height/2)), style) },
	}
}

const mostLines, longestLine = 200, 300 // of a text

// textItem shows spaces as dots where two texts are compared, so that a wrong one can be seen.
func textItem(c *paint.Canvas, s Section) item {
	lines := strings.Split(strings.TrimSuffix(s.Text, "\n"), "\n")
	if s.Mismatches == nil {
		lines = lines[max(len(lines)-mostLines, 0):] // the latest are the ones that matter
	}
	for s.MarksMissing && len(lines) < len(s.Mismatches) {
		lines = append(lines, "")
	}
	lines = lines[:min(len(lines), mostLines)]
	cell := image.Pt(c.Measure("0", codeStyle(c.Ink)), c.Px(1.4))
	widest := 0
	for i, line := range lines {
		lines[i] = strings.ToValidUTF8(line[:min(len(line), longestLine)], "")
		widest = max(widest, c.Measure(lines[i], codeStyle(c.Ink))+cell.X)
	}
	made := item{bounds: image.Rect(0, 0, widest, cell.Y*len(lines))}
	if s.Mismatches == nil && len(lines) > 3 {
		made.lit = image.Rect(0, made.bounds.Max.Y-cell.Y, 1, made.bounds.Max.Y)
	}
	made.draw = func(c *paint.Canvas, at image.Point) {
		for y, line := range lines {
			row := image.Rect(at.X, at.Y+y*cell.Y, at.X+widest, at.Y+(y+1)*cell.Y)
			if row.Overlaps(c.Clip) {
				drawTextLine(c, s, y, line, row)
			}
		}
	}
	return made
}

func drawTextLine(c *paint.Canvas, s Section, y int, line string, row image.Rectangle) {
	style := codeStyle(c.Ink)
	if y < len(s.Mismatches) && s.Mismatches[y] >= 0 && (s.Mismatches[y] < len(line) || s.MarksMissing) {
		wrong := row
		wrong.Min.X += c.Measure(line[:min(s.Mismatches[y], len(line))], style)
		wrong.Max.X = max(row.Min.X+c.Measure(line, style), wrong.Min.X+c.Measure("0", style))
		c.Fill(wrong, paint.Mix(c.Card, c.Error, 0.25))
		c.Fill(image.Rect(wrong.Min.X, wrong.Max.Y-2, wrong.Max.X, wrong.Max.Y), c.Error)
	}
	at := image.Pt(row.Min.X, paint.Centre(row).Y)
	c.Text(strings.ReplaceAll(line, "\t", "→"), at, style)
	if s.Mismatches != nil {
		c.Text(strings.Map(dotForSpace, line), at, codeStyle(c.Faint))
	}
}

func dotForSpace(r rune) rune {
	if r == ' ' {
		return '·'
	}
	return ' '
}

// MouseDown implements desktop.Mouseable.
func (b *Board) MouseDown(event *desktop.MouseEvent) {
	look.Focus(b)
	b.Grab(b.Pixel(event.Position))
	b.Refresh()
}

// Dragged implements fyne.Draggable.
func (b *Board) Dragged(event *fyne.DragEvent) {
	if !b.DragBar(b.Pixel(event.Position)) {
		b.Offset = b.Offset.Sub(b.Pixel(fyne.NewPos(event.Dragged.DX, event.Dragged.DY)))
	}
	b.Refresh()
}

// TypedKey implements fyne.Focusable.
func (b *Board) TypedKey(key *fyne.KeyEvent) {
	switch step := b.View.Dy() / 4; {
	case key.Name == fyne.KeyUp:
		b.Offset.Y -= step
	case key.Name == fyne.KeyDown:
		b.Offset.Y += step
	case b.OnKey != nil:
		b.OnKey(key.Name)
	}
	b.Refresh()
}
