package look

import (
	"fmt"
	"runtime"
	"slices"
	"unicode/utf8"

	"petrilab/sim/plot"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/fynefix"
)

// Entry is a text field that reports its focus, and refuses a paste large
// enough to freeze Fyne.
type Entry struct {
	widget.Entry
	OnFocus func(focused bool)
	// OnKey sees each key first, and returns true if it has dealt with it.
	OnKey func(fyne.KeyName) bool
	// OnShortcut does the same for each shortcut.
	OnShortcut func(fyne.Shortcut) bool
	limit      int
}

// NewEntry returns a one-line field.
func NewEntry() *Entry {
	e := &Entry{limit: 500}
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// NewNotes returns a field of several lines.
func NewNotes(limit int) *Entry {
	e := NewEntry()
	e.MultiLine, e.Wrapping, e.limit = true, fyne.TextWrapWord, limit
	return e
}

// SetQuietly changes the text without calling OnChanged.
func (e *Entry) SetQuietly(text string) {
	changed := e.OnChanged
	e.OnChanged = nil
	if e.Text != text {
		e.SetText(text)
	}
	e.OnChanged = changed
}

// SelectOnFocus is an OnFocus that selects the text, so that typing replaces it.
func (e *Entry) SelectOnFocus(focused bool) {
	if focused {
		e.Entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

// PlaceCursor moves the cursor to a row and column, from 0, and selects nothing.
func (e *Entry) PlaceCursor(row, column int) {
	e.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyLeft}) // it ends any selection
	e.CursorRow, e.CursorColumn = row, column
	e.Refresh()
	if e.OnCursorChanged != nil {
		e.OnCursorChanged()
	}
}

// AcceptsTab leaves Tab to move the focus, even in notes.
func (*Entry) AcceptsTab() bool { return false }

// FocusGained implements fyne.Focusable.
func (e *Entry) FocusGained() {
	e.Entry.FocusGained()
	if e.OnFocus != nil {
		e.OnFocus(true)
	}
}

// FocusLost implements fyne.Focusable.
func (e *Entry) FocusLost() {
	e.Entry.FocusLost()
	if e.OnFocus != nil {
		e.OnFocus(false)
	}
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	if e.OnKey == nil || !e.OnKey(key.Name) {
		e.Entry.TypedKey(key)
	}
}

// TypedRune implements fyne.Focusable. When Space presses a button that moves the focus
// here, the space arrives too, and must not take the place of the text.
func (e *Entry) TypedRune(r rune) {
	if r != ' ' || e.MultiLine || e.Text == "" || e.SelectedText() != e.Text {
		e.Entry.TypedRune(r)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	if e.OnShortcut != nil && e.OnShortcut(shortcut) {
		return
	}
	if paste, ok := shortcut.(*fyne.ShortcutPaste); ok {
		kept := utf8.RuneCountInString(e.Text) - utf8.RuneCountInString(e.SelectedText())
		if n := kept + utf8.RuneCountInString(paste.Clipboard.Content()); n > e.limit {
			message := fmt.Sprintf("This field takes %s characters. The paste would make it %s.", plot.Count(e.limit), plot.Count(n))
			new(Dialog).open(dialog.NewInformation("Too much to paste", message, theWindow()))
			return
		}
	}
	e.Entry.TypedShortcut(shortcut)
	PassOnShortcut(shortcut)
}

// PassOnShortcut gives the window a shortcut that the widget with the focus has no use for.
func PassOnShortcut(shortcut fyne.Shortcut) { fynefix.PassOnShortcut(theWindow().Canvas(), shortcut) }

// PassOnKey gives the window a key that the widget with the focus has no use for.
func PassOnKey(key *fyne.KeyEvent) {
	if handle := theWindow().Canvas().OnTypedKey(); handle != nil {
		handle(key)
	}
}

// KeyName writes the shortcut with a key, as "Ctrl+R".
func KeyName(key string) string {
	if runtime.GOOS == "darwin" {
		return "Cmd+" + key
	}
	return "Ctrl+" + key
}

// Select is a drop-down list that reports its focus.
type Select struct {
	widget.Select
	OnFocus func(focused bool)
}

// NewSelect returns a drop-down list.
func NewSelect(options []string, changed func(string)) *Select {
	s := &Select{}
	s.Options, s.OnChanged, s.PlaceHolder = options, changed, " "
	s.ExtendBaseWidget(s)
	return s
}

// Offer changes the options, and keeps the choice if that is still among them.
func (s *Select) Offer(options ...string) {
	if s.Options = options; !slices.Contains(options, s.Selected) {
		s.SetQuietly(append(options, "")[0])
	}
}

// SetQuietly shows a value, which need not be an option, without calling OnChanged.
func (s *Select) SetQuietly(value string) {
	if s.Selected != value {
		s.Selected = value
		s.Refresh()
	}
}

// FocusGained implements fyne.Focusable.
func (s *Select) FocusGained() {
	s.Select.FocusGained()
	if s.OnFocus != nil {
		s.OnFocus(true)
	}
}

// FocusLost implements fyne.Focusable.
func (s *Select) FocusLost() {
	s.Select.FocusLost()
	if s.OnFocus != nil {
		s.OnFocus(false)
	}
}

// TypedKey leaves Escape to any dialog that the list is in.
func (s *Select) TypedKey(key *fyne.KeyEvent) {
	if s.Select.TypedKey(key); key.Name == fyne.KeyEscape {
		PassOnKey(key)
	}
}

// Check is a box to tick that leaves Escape to any dialog that it is in.
type Check struct{ widget.Check }

// NewCheck returns an empty box.
func NewCheck(label string, changed func(bool)) *Check {
	c := &Check{}
	c.Text, c.OnChanged = label, changed
	c.ExtendBaseWidget(c)
	return c
}

// TypedKey implements fyne.Focusable.
func (*Check) TypedKey(key *fyne.KeyEvent) { PassOnKey(key) }

// SetChecked ticks a box without calling OnChanged.
func SetChecked(box *widget.Check, checked bool) {
	if box.Checked != checked {
		box.Checked = checked
		box.Refresh()
	}
}

// WheelOver makes the wheel move a scroller even over its text fields, which would swallow it.
func WheelOver(scroll *container.Scroll) fyne.CanvasObject {
	catcher := &wheelCatcher{scroll: scroll}
	catcher.ExtendBaseWidget(catcher)
	return container.NewStack(scroll, catcher)
}

type wheelCatcher struct {
	widget.BaseWidget
	scroll *container.Scroll
}

func (*wheelCatcher) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(layout.NewSpacer())
}

func (w *wheelCatcher) Scrolled(event *fyne.ScrollEvent) { w.scroll.Scrolled(event) }

// OnEscape returns an OnKey that acts on Escape alone.
func OnEscape(act func()) func(fyne.KeyName) bool {
	return func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			act()
		}
		return key == fyne.KeyEscape
	}
}

// DialogButton is a button that also answers to Enter, and dismisses its dialog on Escape.
type DialogButton struct {
	widget.Button
	// OnKey, if set, is given every other key.
	OnKey   func(fyne.KeyName)
	dismiss func()
}

// NewDialogButton returns a button for a dialog.
func NewDialogButton(label string, dismiss, tapped func()) *DialogButton {
	b := &DialogButton{dismiss: dismiss}
	b.Text, b.OnTapped = label, tapped
	b.ExtendBaseWidget(b)
	return b
}

// TypedKey implements fyne.Focusable.
func (b *DialogButton) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyEscape:
		b.dismiss()
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeySpace:
		b.OnTapped()
	default:
		if b.OnKey != nil {
			b.OnKey(key.Name)
		}
	}
}
