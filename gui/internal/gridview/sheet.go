package gridview

import (
	"image"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
)

// Sheet is a grid of short texts that scrolls, and can be typed in as a
// spreadsheet can. It asks only for the cells in view, so size costs nothing.
type Sheet struct {
	paint.Scroller
	// OnEdit makes the sheet editable. It is called for every keystroke, with the
	// cell's whole text, and returns false to refuse it.
	OnEdit func(at image.Point, text string) bool
	// OnToggle, if set, is called for a click or Space, and each key replaces a cell's text.
	OnToggle func(at image.Point)
	// OnSubmit, if set, is called for Enter.
	OnSubmit func()
	OnFocus  func()
	// Peers scroll along with the sheet, while they have the same cells.
	Peers []*Sheet

	Model  Model        // as SetModel left it
	Cursor image.Point  // as MoveTo left it
	typed  *string      // the cursor's cell, while it is being typed in
	reveal *image.Point // a cell to bring into view at the next drawing

	// As last drawn.
	area     image.Rectangle // of the cells, without the scroll bars
	cellSize image.Point
}

// Model is what a sheet shows.
type Model struct {
	// Cells are the positions that exist. Those of a margin may be negative.
	Cells image.Rectangle
	At    func(image.Point) Cell
	// RowLabel names a row, or is nil for its index.
	RowLabel                    func(row int) string
	NoRowLabels, NoColumnLabels bool
	// With no cells, the sheet shows either a value Instead of them, or a Notice.
	Instead string
	Notice  []string
}

// Cell is one cell of a [Model].
type Cell struct {
	Text  string
	Look  Look
	Light Light
}

// Look is what a cell holds. Each differs from the others by more than colour.
type Look int

// The looks.
const (
	Plain     Look = iota
	Absent         // not part of the grid
	Unwritten      // a dotted outline
	Vacant         // hatched and faint, for None
	Match          // bold, with a tick
	Mismatch       // hatched, with a cross
	Header
	Bacterium
	Newborn
	Wall
)

// Light is what is being done to a cell.
type Light int

// The lights.
const (
	Unlit   Light = iota
	Reading       // a dashed frame
	Writing       // a solid frame
	Wrong         // a solid frame with a cross
)

var (
	_ desktop.Keyable   = (*Sheet)(nil)
	_ desktop.Mouseable = (*Sheet)(nil)
	_ fyne.Draggable    = (*Sheet)(nil)
	_ fyne.Scrollable   = (*Sheet)(nil)
	_ fyne.Tabbable     = (*Sheet)(nil)
)

// NewSheet returns an empty sheet.
func NewSheet() *Sheet {
	s := &Sheet{}
	s.Init(s, fyne.NewSize(6, 4), s.draw)
	return s
}

// SetModel changes what the sheet shows, and keeps its place.
func (s *Sheet) SetModel(model Model) {
	s.Model = model
	if kept := s.clamp(s.Cursor); kept != s.Cursor {
		s.Cursor, s.typed = kept, nil
	}
	s.Refresh()
}

// MoveTo puts the cursor on a cell, ending any typing, and brings it into view.
func (s *Sheet) MoveTo(at image.Point) {
	s.Cursor, s.typed = s.clamp(at), nil
	s.Reveal(s.Cursor)
}

// Reveal scrolls as little as it takes to show a cell.
func (s *Sheet) Reveal(at image.Point) {
	s.inStep(func(sheet *Sheet) { sheet.reveal = &at })
}

func (s *Sheet) inStep(move func(*Sheet)) {
	for _, sheet := range append([]*Sheet{s}, s.Peers...) {
		if sheet.Model.Cells == s.Model.Cells {
			move(sheet)
			sheet.Refresh()
		}
	}
}

// scrollTo takes the peers along.
func (s *Sheet) scrollTo(offset image.Point) {
	if cell := s.cellSize; cell.X > 0 {
		s.inStep(func(sheet *Sheet) {
			sheet.Offset = image.Pt(offset.X*sheet.cellSize.X/cell.X, offset.Y*sheet.cellSize.Y/cell.Y)
		})
	}
}

func (s *Sheet) clamp(p image.Point) image.Point {
	cells := s.Model.Cells
	return image.Pt(max(min(p.X, cells.Max.X-1), cells.Min.X), max(min(p.Y, cells.Max.Y-1), cells.Min.Y))
}

func (s *Sheet) editable() bool { return s.OnEdit != nil && !s.Model.Cells.Empty() }

func (s *Sheet) edit(text string) {
	if s.editable() && s.OnEdit(s.Cursor, text) && s.OnToggle == nil {
		s.typed = &text
	}
	s.Reveal(s.Cursor)
}

// TypedRune replaces the cell's text, or adds to what is being typed.
func (s *Sheet) TypedRune(r rune) {
	const longestText = 200
	switch {
	case r == ' ' && s.OnToggle != nil && s.editable():
		s.OnToggle(s.Cursor)
	case s.typed == nil && !unicode.IsSpace(r):
		s.edit(string(r))
	case s.typed != nil && len(*s.typed) < longestText:
		s.edit(*s.typed + string(r))
	}
}

// TypedKey moves the cursor, or erases.
func (s *Sheet) TypedKey(key *fyne.KeyEvent) {
	page := max(s.area.Dy()/max(s.cellSize.Y, 1)-1, 1)
	switch key.Name {
	case fyne.KeyBackspace:
		if s.typed != nil {
			_, size := utf8.DecodeLastRuneInString(*s.typed)
			s.edit((*s.typed)[:len(*s.typed)-size])
			break
		}
		fallthrough
	case fyne.KeyDelete:
		s.edit("")
		s.typed = nil
	case fyne.KeyF2:
		if s.editable() && s.OnToggle == nil {
			s.typed = new(s.Model.At(s.Cursor).Text)
			s.Refresh()
		}
	case fyne.KeyReturn, fyne.KeyEnter:
		if s.OnSubmit == nil {
			s.MoveTo(s.Cursor.Add(image.Pt(0, 1)))
			break
		}
		s.MoveTo(s.Cursor)
		s.OnSubmit()
	case fyne.KeyTab:
		s.MoveTo(s.tabStop())
	case fyne.KeyEscape:
		s.MoveTo(s.Cursor)
		look.Focus(nil) // so that Tab leaves a large grid
	default:
		if step := Stride(key.Name, page, image.Pt(s.Model.Cells.Dx(), 0)); step != (image.Point{}) {
			s.MoveTo(s.Cursor.Add(step))
		}
	}
}

// Stride is [Direction] with the keys that go further: by a page of rows, or as far as End goes.
func Stride(key fyne.KeyName, page int, end image.Point) image.Point {
	further := map[fyne.KeyName]image.Point{fyne.KeyPageUp: {Y: -page}, fyne.KeyPageDown: {Y: page}, fyne.KeyHome: end.Mul(-1), fyne.KeyEnd: end}
	return Direction(key).Add(further[key])
}

// tabStop is the next cell in reading order, or with Shift the one before. It may be off the grid.
func (s *Sheet) tabStop() image.Point {
	cells, step := s.Model.Cells, 1
	if s.Shift {
		step = -1
	}
	switch next := s.Cursor.Add(image.Pt(step, 0)); {
	case next.X >= cells.Max.X:
		return image.Pt(cells.Min.X, next.Y+1)
	case next.X < cells.Min.X:
		return image.Pt(cells.Max.X-1, next.Y-1)
	default:
		return next
	}
}

// AcceptsTab lets Tab leave the sheet from its last cell.
func (s *Sheet) AcceptsTab() bool { return s.editable() && s.tabStop().In(s.Model.Cells) }

// FocusGained implements fyne.Focusable.
func (s *Sheet) FocusGained() {
	s.Surface.FocusGained()
	if s.OnFocus != nil {
		s.OnFocus()
	}
}

// FocusLost implements fyne.Focusable.
func (s *Sheet) FocusLost() {
	s.typed = nil
	s.Surface.FocusLost()
}

// MouseDown takes hold of a scroll bar, or moves the cursor.
func (s *Sheet) MouseDown(event *desktop.MouseEvent) {
	look.Focus(s)
	pixel := s.Pixel(event.Position)
	if s.Grab(pixel) {
		s.scrollTo(s.Offset)
		return
	}
	if !pixel.In(s.area) {
		return
	}
	s.MoveTo(s.cellAt(pixel))
	if s.OnToggle != nil && s.editable() {
		s.OnToggle(s.Cursor)
	}
}

// Dragged moves a scroll bar.
func (s *Sheet) Dragged(event *fyne.DragEvent) {
	if s.DragBar(s.Pixel(event.Position)) {
		s.scrollTo(s.Offset)
	}
}

// Scrolled scrolls, sideways if that is the only way.
func (s *Sheet) Scrolled(event *fyne.ScrollEvent) {
	by := s.Pixel(fyne.NewPos(event.Scrolled.DX, event.Scrolled.DY)).Mul(3)
	if s.Content.Y <= s.View.Dy() {
		by = image.Pt(by.X+by.Y, 0)
	}
	s.scrollTo(s.Offset.Sub(by))
}
