package growthtab

import (
	"image"
	"math"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"petrilab/gridops/growth/edit"
	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
)

// dishView is the dish. The mouse and the keyboard move one cursor over its
// cells, and press and release the same gestures with it.
type dishView struct {
	paint.Surface
	tab    *Tab
	camera gridview.Camera

	cursor     image.Point
	cursorOn   bool
	inAfter    bool // the cursor is in the right pane
	byKeyboard bool
	shift      bool
	panFrom    *image.Point

	afterPane image.Rectangle // where it was last drawn; empty unless side by side
	paneShift image.Point
	layers    [2]layer
}

var (
	_ desktop.Hoverable  = (*dishView)(nil)
	_ desktop.Mouseable  = (*dishView)(nil)
	_ desktop.Keyable    = (*dishView)(nil)
	_ desktop.Cursorable = (*dishView)(nil)
	_ fyne.Draggable     = (*dishView)(nil)
	_ fyne.Scrollable    = (*dishView)(nil)
)

func newDishView(t *Tab) *dishView {
	v := &dishView{tab: t}
	v.Init(v, fyne.NewSize(16, 6), v.draw)
	return v
}

// point moves the cursor to a pointer event, and returns its pixel as if in the left pane.
func (v *dishView) point(at fyne.Position) image.Point {
	pixel := v.Pixel(at)
	if v.inAfter = pixel.In(v.afterPane) && !v.tab.editor.Pressed(); v.inAfter {
		pixel = pixel.Sub(v.paneShift)
	}
	v.cursor, v.cursorOn, v.byKeyboard = v.camera.CellAt(pixel), true, false
	return pixel
}

func (v *dishView) press() {
	if t := v.tab; t.ready() {
		t.editor.Press(edit.Tool(t.tools.Chosen()), inks[t.inks.Chosen()], v.cursor)
		t.about = ""
		t.refresh()
	}
}

func (v *dishView) release() {
	v.panFrom = nil
	if move := v.tab.editor.Release(); move != nil {
		v.tab.apply(move)
	}
	v.tab.refresh()
}

func (v *dishView) moved() {
	if !v.tab.editor.Pressed() {
		v.Refresh()
		return
	}
	v.tab.editor.Drag(v.cursor)
	v.tab.refresh()
}

func (v *dishView) MouseDown(event *desktop.MouseEvent) {
	look.Focus(v)
	v.point(event.Position)
	if event.Button != desktop.MouseButtonPrimary || v.tab.tools.Chosen() == panTool || v.inAfter {
		v.panFrom = new(v.Pixel(event.Position))
	} else {
		v.press()
	}
}

func (v *dishView) follow(at fyne.Position) {
	if v.panFrom != nil {
		v.camera.Pan(v.Pixel(at).Sub(*v.panFrom))
		*v.panFrom = v.Pixel(at)
	}
	cursor, shown, inAfter := v.cursor, v.cursorOn, v.inAfter
	if v.point(at); v.panFrom != nil || v.cursor != cursor || !shown || v.inAfter != inAfter {
		v.moved()
	}
}

// MouseMoved also carries a drag with the right button, for which Fyne sends no Dragged.
func (v *dishView) MouseMoved(event *desktop.MouseEvent) {
	if event.Button == 0 {
		v.panFrom = nil // it was let go outside the view
	}
	v.follow(event.Position)
}

// MouseIn takes the keyboard, so that the keys work again after a click on the rule.
func (v *dishView) MouseIn(event *desktop.MouseEvent) {
	if v.tab.desk.Window.Canvas().Overlays().Top() == nil {
		look.Focus(v)
	}
	v.MouseMoved(event)
}

func (v *dishView) MouseOut() {
	v.cursorOn = v.byKeyboard
	v.Refresh()
}

func (v *dishView) Scrolled(event *fyne.ScrollEvent) {
	v.camera.Zoom(v.point(event.Position), gridview.WheelSteps(event))
	v.Refresh()
}

func (v *dishView) Cursor() desktop.Cursor {
	if v.tab.tools.Chosen() == panTool || v.inAfter || v.tab.tools.Chosen() == int(edit.Selector) && v.cursor.In(v.tab.editor.State().Selection) {
		return desktop.PointerCursor
	}
	return desktop.CrosshairCursor
}

func (v *dishView) MouseUp(*desktop.MouseEvent)   { v.release() }
func (v *dishView) Dragged(event *fyne.DragEvent) { v.follow(event.Position) }
func (v *dishView) DragEnd()                      { v.release() }
func (v *dishView) FocusGained()                  { v.SetFocused(true) }

func (v *dishView) FocusLost() {
	v.shift = false
	v.SetFocused(false)
}

func (v *dishView) KeyDown(key *fyne.KeyEvent) { v.shift = v.shift || gridview.IsShift(key.Name) }
func (v *dishView) KeyUp(key *fyne.KeyEvent)   { v.shift = v.shift && !gridview.IsShift(key.Name) }

func (v *dishView) TypedKey(key *fyne.KeyEvent) {
	t := v.tab
	switch key.Name {
	case fyne.KeySpace:
		v.toggleGesture()
	case fyne.KeyReturn, fyne.KeyEnter:
		t.timeline.playOrPause()
	case fyne.KeyHome:
		t.timeline.jump(0)
	case fyne.KeyEnd:
		t.timeline.jump(math.MaxInt32)
	case fyne.KeyDelete, fyne.KeyBackspace:
		if !t.editor.State().Selection.Empty() {
			t.apply(edit.Clear)
		}
	case fyne.KeyEscape:
		if !t.editor.Pressed() {
			t.editor.Select(image.Rectangle{})
		}
		t.editor.Cancel()
		t.refresh()
	default:
		if step := gridview.Direction(key.Name); step != (image.Point{}) {
			v.arrow(step)
		}
	}
}

func (v *dishView) arrow(step image.Point) {
	if v.shift {
		step = step.Mul(10)
	}
	if v.tab.tools.Chosen() == panTool {
		v.camera.Pan(step.Mul(-40))
	} else {
		v.putCursor(v.cursor.Add(step))
	}
	v.moved()
}

func (v *dishView) putCursor(at image.Point) {
	size := v.tab.editor.State().Dish.Bounds().Size()
	v.cursor = image.Pt(min(max(at.X, 0), size.X-1), min(max(at.Y, 0), size.Y-1))
	v.cursorOn, v.byKeyboard, v.inAfter = true, true, false
	v.camera.Reveal(v.cursor)
}

// toggleGesture is Space: a dot of the pencil, or either end of anything else.
func (v *dishView) toggleGesture() {
	v.putCursor(v.cursor)
	switch tool := v.tab.tools.Chosen(); {
	case v.tab.editor.Pressed():
		v.release()
	case tool == int(edit.Pencil):
		v.press()
		v.release()
	case tool != panTool:
		v.press()
		v.moved()
	}
}

func (v *dishView) TypedRune(r rune) {
	t, r := v.tab, unicode.ToLower(r)
	changes := map[rune]edit.Edit{'x': edit.FlipHorizontally, 'y': edit.FlipVertically, '>': edit.RotateRight, '<': edit.RotateLeft}
	switch tool, ink := strings.IndexRune("plrsh", r), strings.IndexRune("bwe", r); {
	case tool >= 0:
		t.tools.Choose(tool)
	case ink >= 0:
		t.inks.Choose(ink)
	case changes[r] != nil:
		t.apply(changes[r])
	case r == '.':
		t.timeline.step(1)
	case r == ',':
		t.timeline.step(-1)
	case r == 'f':
		t.askDensity()
	case r == 'n':
		t.askNew()
	case v.camera.ZoomKey(r):
		v.Refresh()
	}
}
