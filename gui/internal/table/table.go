// Package table is a table that can change many times a second. It is drawn,
// not made of labels, because Fyne keeps a texture for every text that a label has shown.
package table

import (
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// Data is what a table shows.
type Data struct {
	Notes   []string // above the rows; all but the first are faint
	Columns []Column
	Rows    int
	Row     func(i int) []Cell
	Empty   string // shown in place of no rows
	Lit     int    // the row to highlight, from 1
	MoreLit int    // rows after it that are highlighted too, and are then scrolled into view
	Tail    bool   // new rows come at the end, so the view stays there
	Choose  func(row int)
}

// Column is a heading. Its cells are set to the right, as numbers, unless it holds words.
type Column = spreadsheet.Column

// Words returns columns of text.
func Words(titles ...string) []Column { return spreadsheet.Words(titles...) }

// Numbers returns columns of numbers.
func Numbers(titles ...string) []Column { return spreadsheet.Numbers(titles...) }

// Cell is a text, perhaps with a species' mark before it.
type Cell struct {
	Text   string
	Value  string // what a spreadsheet is given, in a column of numbers
	Link   func()
	Tone   Tone
	shape  int
	colour color.RGBA
}

// Tone is the colour of a cell's text.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Good
	Bad
	Caution
	Faint
)

// Texts returns plain cells.
func Texts(texts ...string) (cells []Cell) {
	for _, text := range texts {
		cells = append(cells, Cell{Text: text, Value: text})
	}
	return cells
}

// Cells returns those of a table that [plot] has made.
func Cells(row ...plot.Cell) (cells []Cell) {
	for _, cell := range row {
		cells = append(cells, Cell{Text: cell.Text, Value: cell.Value})
	}
	return cells
}

// Marked returns a cell with a mark in a colour, "#rrggbb".
func Marked(text string, shape int, colour string) Cell {
	return Cell{Text: text, shape: shape, colour: plot.Colour(colour)}
}

// Table is the widget.
type Table struct {
	paint.Surface
	// OnRune, if set, is given each character that is typed.
	OnRune func(rune)

	data    Data
	top     int // the first row in view
	left    int // pixels scrolled sideways
	cursor  int // the row that the keyboard is on
	widths  []float64
	pointer image.Point
	reveals bool // the next drawing brings the cursor into view

	// Where things were last drawn.
	body     image.Rectangle
	line     int
	overflow int
	links    []link
}

type link struct {
	image.Rectangle
	follow func()
}

var (
	_ desktop.Hoverable  = (*Table)(nil)
	_ desktop.Cursorable = (*Table)(nil)
	_ fyne.Draggable     = (*Table)(nil)
	_ fyne.Focusable     = (*Table)(nil)
	_ fyne.Scrollable    = (*Table)(nil)
	_ fyne.Tappable      = (*Table)(nil)
)

// New returns an empty table.
func New() *Table {
	t := &Table{line: 1}
	t.Init(t, fyne.NewSize(10, 4), t.draw)
	return t
}

// Data returns what is on show.
func (t *Table) Data() Data { return t.data }

// SetData changes what is shown, and keeps the place.
func (t *Table) SetData(data Data) {
	if !slices.Equal(data.Columns, t.data.Columns) || data.Rows == 0 {
		t.widths, t.top, t.left, t.cursor = nil, 0, 0, 0
	}
	if data.Tail && t.top >= t.data.Rows-t.rowsInView() {
		t.top, t.cursor = data.Rows, data.Rows-1
	}
	if data.MoreLit > 0 && data.Lit != t.data.Lit && (data.Lit <= t.top || data.Lit > t.top+t.rowsInView()-data.MoreLit) {
		t.top = data.Lit - 1
	}
	t.data, t.cursor = data, max(min(t.cursor, data.Rows-1), 0)
	t.Refresh()
}

// Reveal puts the keyboard on a row, and scrolls as little as it takes to show that.
func (t *Table) Reveal(row int) {
	t.cursor, t.reveals = max(row, 0), true
	t.Refresh()
}

// TypedRune implements fyne.Focusable.
func (t *Table) TypedRune(r rune) {
	if t.OnRune != nil {
		t.OnRune(r)
	}
}

func (t *Table) rowsInView() int { return max(t.body.Dy()/t.line, 1) }

func (t *Table) rowAt(p image.Point) int {
	if row := t.top + (p.Y-t.body.Min.Y)/t.line; p.In(t.body) && row < t.data.Rows {
		return row
	}
	return -1
}

func (t *Table) linkAt(p image.Point) int {
	return slices.IndexFunc(t.links, func(l link) bool { return p.In(l.Rectangle) })
}

// Tapped follows a link, or chooses a row.
func (t *Table) Tapped(event *fyne.PointEvent) {
	at := t.Pixel(event.Position)
	look.Focus(t)
	if i := t.linkAt(at); i >= 0 {
		t.links[i].follow()
	} else if row := t.rowAt(at); row >= 0 && t.data.Choose != nil {
		t.cursor = row
		t.data.Choose(row)
	}
}

// Scrolled implements fyne.Scrollable.
func (t *Table) Scrolled(event *fyne.ScrollEvent) {
	t.top, t.left = t.top-int(2*gridview.WheelSteps(event)), t.left-int(4*event.Scrolled.DX)
	t.Refresh()
}

// Dragged moves the scroll bar, or pulls a wide table sideways.
func (t *Table) Dragged(event *fyne.DragEvent) {
	at := t.Pixel(event.Position)
	if at.X > t.body.Max.X-2*t.line {
		t.top = (at.Y-t.body.Min.Y)*t.data.Rows/max(t.body.Dy(), 1) - t.rowsInView()/2
	} else {
		t.left -= int(event.Dragged.DX)
	}
	t.Refresh()
}

// TypedKey moves with the arrows. Enter chooses the row, and Space follows its link.
func (t *Table) TypedKey(key *fyne.KeyEvent) {
	page := t.rowsInView()
	step := gridview.Stride(key.Name, page, image.Pt(0, t.data.Rows))
	t.cursor, t.left = max(min(t.cursor+step.Y, t.data.Rows-1), 0), t.left+4*t.line*step.X
	t.top = max(min(t.top, t.cursor), t.cursor-page+1)
	t.Refresh()
	switch {
	case t.data.Rows == 0:
	case (key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter) && t.data.Choose != nil:
		t.data.Choose(t.cursor)
	case key.Name == fyne.KeySpace:
		cells := t.data.Row(t.cursor)
		if i := slices.IndexFunc(cells, func(c Cell) bool { return c.Link != nil }); i >= 0 {
			cells[i].Link()
		}
	}
}

// MouseIn implements desktop.Hoverable.
func (t *Table) MouseIn(event *desktop.MouseEvent) { t.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (t *Table) MouseMoved(event *desktop.MouseEvent) { t.point(t.Pixel(event.Position)) }

// MouseOut implements desktop.Hoverable.
func (t *Table) MouseOut() { t.point(image.Point{}) }

func (t *Table) point(at image.Point) {
	moved := t.rowAt(at) != t.rowAt(t.pointer)
	if t.pointer = at; moved && t.data.Choose != nil {
		t.Refresh()
	}
}

// Cursor shows what can be clicked.
func (t *Table) Cursor() desktop.Cursor {
	if t.linkAt(t.pointer) >= 0 || t.data.Choose != nil && t.rowAt(t.pointer) >= 0 {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// Sheet returns the table for a spreadsheet.
func (d Data) Sheet() spreadsheet.Table {
	sheet := spreadsheet.Table{Columns: d.Columns, Length: d.Rows}
	sheet.Rows = func(yield func([]string) bool) {
		for i := range d.Rows {
			var row []string
			for j, cell := range d.Row(i) {
				if d.Columns[j].Words {
					cell.Value = cell.Text
				}
				row = append(row, cell.Value)
			}
			if !yield(row) {
				return
			}
		}
	}
	return sheet
}
