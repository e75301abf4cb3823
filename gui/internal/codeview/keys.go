package codeview

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gui/internal/look"
)

var (
	_ desktop.Keyable   = (*Editor)(nil)
	_ fyne.Shortcutable = (*Editor)(nil)
	_ fyne.Tabbable     = (*Editor)(nil)
)

// Edit makes a change, unless the text is locked, and shows it.
func (e *Editor) Edit(change func(*codeedit.Buffer) error) {
	before, err := e.Buffer.Text(), e.locked
	if err == nil {
		err = change(e.Buffer)
	}
	e.RevealCursor()
	if err != nil && e.OnRefused != nil {
		e.OnRefused(err)
	}
	if e.Buffer.Text() != before && e.OnChanged != nil {
		e.OnChanged()
	}
}

// surely adapts a change that cannot be refused.
func surely(change func(*codeedit.Buffer)) func(*codeedit.Buffer) error {
	return func(b *codeedit.Buffer) error {
		change(b)
		return nil
	}
}

// AcceptsTab implements fyne.Tabbable. Escape leaves the editor.
func (e *Editor) AcceptsTab() bool { return e.locked == nil }

// TypedRune implements fyne.Focusable.
func (e *Editor) TypedRune(r rune) { e.Edit(func(b *codeedit.Buffer) error { return b.Type(r) }) }

var motions = map[fyne.KeyName]codeedit.Motion{
	fyne.KeyLeft:  codeedit.Left,
	fyne.KeyRight: codeedit.Right,
	fyne.KeyHome:  codeedit.Home,
	fyne.KeyEnd:   codeedit.End,
}

// TypedKey implements fyne.Focusable.
func (e *Editor) TypedKey(key *fyne.KeyEvent) {
	page := max(e.View.Dy()/max(e.cell.Y, 1)-1, 1)
	lines := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page}[key.Name]
	switch motion, moves := motions[key.Name]; {
	case moves:
		e.Buffer.Move(motion, e.Shift)
		e.RevealCursor()
	case lines != 0:
		e.Buffer.MoveLines(lines, e.Shift)
		e.RevealCursor()
	case key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter:
		e.Edit((*codeedit.Buffer).NewLine)
	case key.Name == fyne.KeyBackspace:
		e.Edit(surely((*codeedit.Buffer).Backspace))
	case key.Name == fyne.KeyDelete:
		e.delete(codeedit.Right)
	case key.Name == fyne.KeyTab && e.Shift:
		e.Edit(surely((*codeedit.Buffer).Outdent))
	case key.Name == fyne.KeyTab:
		e.Edit((*codeedit.Buffer).Indent)
	case key.Name == fyne.KeyEscape && e.OnEscape != nil:
		e.OnEscape()
	}
}

func (e *Editor) delete(m codeedit.Motion) { e.Edit(surely(func(b *codeedit.Buffer) { b.Delete(m) })) }

// TypedShortcut implements fyne.Shortcutable.
func (e *Editor) TypedShortcut(shortcut fyne.Shortcut) {
	clipboard, selected := fyne.CurrentApp().Clipboard(), e.Buffer.Selected()
	switch s := shortcut.(type) {
	case *fyne.ShortcutUndo:
		e.Edit(surely((*codeedit.Buffer).Undo))
	case *fyne.ShortcutRedo:
		e.Edit(surely((*codeedit.Buffer).Redo))
	case *fyne.ShortcutSelectAll:
		e.Buffer.SelectAll()
		e.Refresh()
	case *fyne.ShortcutCopy:
		if selected != "" {
			clipboard.SetContent(selected)
		}
	case *fyne.ShortcutCut:
		if selected != "" {
			clipboard.SetContent(selected)
			e.delete(codeedit.Right)
		}
	case *fyne.ShortcutPaste:
		e.Edit(func(b *codeedit.Buffer) error { return b.Paste(clipboard.Content()) })
	case *desktop.CustomShortcut:
		e.typedWithModifier(s)
	}
}

var longMotions = map[fyne.KeyName]codeedit.Motion{
	fyne.KeyLeft:  codeedit.WordLeft,
	fyne.KeyRight: codeedit.WordRight,
	fyne.KeyHome:  codeedit.Top,
	fyne.KeyEnd:   codeedit.Bottom,
}

func (e *Editor) typedWithModifier(s *desktop.CustomShortcut) {
	motion, moves := longMotions[s.KeyName]
	if runtime.GOOS == "darwin" && s.Modifier&fyne.KeyModifierSuper != 0 && (s.KeyName == fyne.KeyLeft || s.KeyName == fyne.KeyRight) {
		motion += codeedit.Home - codeedit.WordLeft // there, Alt goes by words, and Cmd to the ends of the line
	}
	switch shift := s.Modifier&fyne.KeyModifierShift != 0; {
	case moves:
		e.Buffer.Move(motion, shift)
		e.RevealCursor()
	case s.KeyName == fyne.KeyBackspace:
		e.delete(codeedit.WordLeft)
	case s.KeyName == fyne.KeyDelete:
		e.delete(codeedit.WordRight)
	case s.KeyName == fyne.KeyZ && shift:
		e.Edit(surely((*codeedit.Buffer).Redo))
	case (s.KeyName == fyne.KeyReturn || s.KeyName == fyne.KeyEnter) && e.OnSubmit != nil:
		e.OnSubmit()
	default:
		look.PassOnShortcut(s)
	}
}
