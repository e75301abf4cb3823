package codeview

import (
	"errors"
	"image"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gui/internal/uitest"
)

func showEditor(t *testing.T, text string, locked error) *Editor {
	window, e := uitest.New(t).Window, NewEditor()
	e.SetBuffer(codeedit.New(text), locked)
	window.SetContent(e)
	window.Resize(fyne.NewSize(400, 300))
	uitest.Draw(e)
	return e
}

func TestOnlyKeysThatChangeTheTextAreReported(t *testing.T) {
	e, changes := showEditor(t, "abc", nil), 0
	e.OnChanged = func() { changes++ }
	uitest.Keys(e, fyne.KeyHome, fyne.KeyBackspace)
	e.KeyDown(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	uitest.Keys(e, fyne.KeyRight, fyne.KeyRight)
	e.KeyUp(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	e.TypedShortcut(&fyne.ShortcutCut{})
	uitest.Keys(e, fyne.KeyEnd)
	e.TypedShortcut(&fyne.ShortcutPaste{})
	if got := e.Buffer.Text(); got != "cab" || changes != 2 {
		t.Errorf("the text is %q after %d changes", got, changes)
	}
}

func TestLockedCodeCanBeCopiedAndSaysWhyItCannotBeChanged(t *testing.T) {
	locked := errors.New("it is a copy")
	e := showEditor(t, "pass", locked)
	var refusal error
	e.OnRefused = func(err error) { refusal = err }
	e.TypedShortcut(&fyne.ShortcutSelectAll{})
	e.TypedShortcut(&fyne.ShortcutCut{})
	test.Type(e, "x")
	if got := e.Buffer.Text(); got != "pass" || !errors.Is(refusal, locked) || e.AcceptsTab() {
		t.Errorf("the text is %q, and the refusal %v", got, refusal)
	}
	if got := fyne.CurrentApp().Clipboard().Content(); got != "pass" {
		t.Errorf("the clipboard has %q", got)
	}
}

func TestAMarkedLineComesIntoViewWhereItCanBeClicked(t *testing.T) {
	e := showEditor(t, strings.Repeat("x = 1\n", 500), nil)
	e.SetMark(Mark{Line: 300})
	uitest.Draw(e)
	at := image.Pt(e.xOf(2), e.View.Min.Y+299*e.cell.Y+e.cell.Y/2-e.Offset.Y)
	if !at.In(e.View) {
		t.Fatalf("the line is at %v, outside %v", at, e.View)
	}
	e.MouseDown(uitest.Mouse(at))
	if got := e.Buffer.Cursor(); got != (codeedit.Position{Line: 299, Offset: 2}) {
		t.Errorf("the cursor is at %+v", got)
	}
}

func TestAWrappedLineNeedsNoScrollingSidewaysAndEachOfItsRowsCanBeClicked(t *testing.T) {
	const long = "    Assume: `all(len(row) == len(grid) for row in grid)` (größe is square) 漢字"
	e := showEditor(t, long+"\n"+strings.Repeat("x", 100)+"\npass", nil)
	e.Wraps = true
	uitest.Draw(e)
	rows := e.rows()
	if e.Content.X > e.View.Dx() || rows[1].Line != 0 || long[rows[1].From-1] != ' ' {
		t.Fatalf("the rows %v take %d pixels of %d", rows, e.Content.X, e.View.Dx())
	}
	for i, row := range rows {
		y := e.View.Min.Y + i*e.cell.Y + e.cell.Y/2
		if e.MouseDown(uitest.Mouse(image.Pt(e.xOf(row.Margin), y))); e.Buffer.Cursor() != (codeedit.Position{Line: row.Line, Offset: row.From}) {
			t.Errorf("a click at the start of %+v goes to %+v", row, e.Buffer.Cursor())
		}
		if e.MouseDown(uitest.Mouse(image.Pt(e.View.Max.X-1, y))); rows.Find(e.Buffer.Cursor()) != i {
			t.Errorf("a click after the end of %+v goes to %+v", row, e.Buffer.Cursor())
		}
	}
}
