// Package uitest puts a tab in Fyne's test window, over a real library. The
// test's goroutine plays the UI thread.
package uitest

import (
	"context"
	"database/sql"
	"errors"
	"image"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
	"petrilab/storage"
)

// Bench is a window with a desk.
type Bench struct {
	*desk.Desk
	Store *storage.Store

	t      testing.TB
	tab    desk.Tab
	posted chan func()
}

// New returns a bench with an empty library.
func New(t testing.TB) *Bench {
	store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "library.db"))
	if err != nil {
		t.Fatal(err)
	}
	test.NewApp().Settings().SetTheme(look.Theme{Mode: look.Light, Zoom: 1})
	b := &Bench{Store: store, t: t, posted: make(chan func(), 1<<16)}
	b.open()
	t.Cleanup(func() {
		b.close()
		if err := store.Close(); err != nil {
			t.Error(err)
		}
	})
	return b
}

func (b *Bench) open() {
	queue := task.NewQueue(func(f func()) { b.posted <- f })
	b.Desk = desk.New(test.NewWindow(nil), queue, func(context.Context) (*storage.Store, error) { return b.Store, nil })
}

func (b *Bench) close() {
	b.Queue.Close()
	if b.tab != nil {
		b.tab.Close()
	}
	if err := b.Close(); err != nil {
		b.t.Error(err)
	}
}

// Lock has another program keep the library from being written to, until unlock is called.
func (b *Bench) Lock() (unlock func()) {
	b.t.Helper()
	other, err := sql.Open("sqlite3", "file:"+b.Store.Path()+"?_txlock=immediate")
	if err != nil {
		b.t.Fatal(err)
	}
	tx, err := other.BeginTx(b.t.Context(), nil)
	if err != nil {
		b.t.Fatal(err)
	}
	b.Store.SetPatience(time.Millisecond)
	return func() {
		if err := errors.Join(tx.Rollback(), other.Close()); err != nil {
			b.t.Error(err)
		}
	}
}

// DialogText returns all the text of the top dialog, or "" if there is none.
func (b *Bench) DialogText() string {
	top := b.Window.Canvas().Overlays().Top()
	if top == nil {
		return ""
	}
	var text strings.Builder
	for _, object := range test.LaidOutObjects(top) {
		if label, ok := object.(*widget.Label); ok {
			text.WriteString(label.Text + "\n")
		}
	}
	return text.String()
}

// Restart closes the window as quitting does, and gives the bench a new desk.
func (b *Bench) Restart() {
	b.close()
	b.open()
}

// Kill opens another window on the library as it is now. What the old one saves on quitting comes too late for it.
func (b *Bench) Kill() {
	old := b.Desk
	old.Queue.Close()
	b.open()
	if b.tab != nil {
		b.tab.Close()
	}
	_ = old.Close() // a program that is killed reports nothing
}

// Show puts a tab in the window.
func (b *Bench) Show(tab desk.Tab) {
	b.tab = tab
	b.Window.SetContent(container.NewBorder(nil, b.Status.Content, nil, nil, tab.Content()))
	b.Window.Resize(fyne.NewSize(1280, 660))
	tab.SetVisible(true)
	b.Begin()
}

// Until runs what background work posts until a condition holds.
func (b *Bench) Until(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.After(time.Minute); !holds(); {
		select {
		case first := <-b.posted:
			more := len(b.posted)
			first()
			for range more {
				(<-b.posted)()
			}
		case <-deadline:
			b.t.Fatalf("gave up waiting for %s; the status line says %q", what, b.Status.Text())
		}
	}
}

// UntilSaid waits for the status line to contain some text.
func (b *Bench) UntilSaid(text string) {
	b.t.Helper()
	b.Until(text, func() bool { return strings.Contains(b.Status.Text(), text) })
}

// Press taps the visible button with this label, in the top dialog if there is one.
func (b *Bench) Press(label string) {
	b.t.Helper()
	var button fyne.Tappable
	b.Until("the button "+label, func() bool {
		root := b.Window.Content()
		if dialog := b.Window.Canvas().Overlays().Top(); dialog != nil {
			root = dialog
		}
		button = findButton(root, label)
		return button != nil
	})
	button.Tapped(&fyne.PointEvent{})
}

func findButton(object fyne.CanvasObject, label string) fyne.Tappable {
	var children []fyne.CanvasObject
	if !object.Visible() {
		return nil
	}
	switch o := object.(type) {
	case *widget.Button:
		if o.Text == label && !o.Disabled() {
			return o
		}
	case *look.DialogButton:
		if o.Text == label {
			return o
		}
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		if button := findButton(child, label); button != nil {
			return button
		}
	}
	return nil
}

// Answer types into the field that has the keyboard, and presses Enter.
func (b *Bench) Answer(text string) {
	field := b.Window.Canvas().Focused().(*look.Entry)
	field.SetText(text)
	field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
}

// Look draws the window, which is when a drawn widget learns where its parts are.
func (b *Bench) Look() image.Image { return b.Window.Canvas().Capture() }

// Mouse returns a primary-button event at a pixel of a widget.
func Mouse(at image.Point) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(float32(at.X), float32(at.Y))}, Button: desktop.MouseButtonPrimary}
}

// Drag returns the event of dragging between two pixels of a widget.
func Drag(from, to image.Point) *fyne.DragEvent {
	return &fyne.DragEvent{PointEvent: Mouse(to).PointEvent, Dragged: fyne.NewDelta(float32(to.X-from.X), float32(to.Y-from.Y))}
}

// Keys presses keys.
func Keys(on fyne.Focusable, names ...fyne.KeyName) {
	for _, name := range names {
		on.TypedKey(&fyne.KeyEvent{Name: name})
	}
}

// Draw has a drawn widget paint one frame, as the real window would.
func Draw(w fyne.Widget) image.Image {
	return test.WidgetRenderer(w).Objects()[0].(*canvas.Raster).Generator(int(w.Size().Width), int(w.Size().Height))
}
