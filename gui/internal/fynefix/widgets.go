package fynefix

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/driver/desktop"
	"golang.org/x/image/font/gofont/gomono"
)

// CloseOnEscape makes Escape close the dialog that has just been shown, even
// when none of its controls has the focus, as after a click outside it.
//
// Not needed once TestEscapeClosesADialogAfterAClickOutsideIt in gui/e2e passes without it.
func CloseOnEscape(canvas fyne.Canvas, box dialog.Dialog) {
	overlay := canvas.Overlays().Top()
	previous := canvas.OnTypedKey()
	canvas.SetOnTypedKey(func(key *fyne.KeyEvent) {
		if key.Name == fyne.KeyEscape && canvas.Overlays().Top() == overlay {
			box.Hide()
		}
	})
	box.SetOnClosed(func() { canvas.SetOnTypedKey(previous) })
}

// StopCursor is for a field of a dialog that has closed. Fyne would blink its
// cursor unseen, and repaint the whole window for it.
//
// Not needed once TestFyneStillLeavesTheFocusInAClosedDialog fails.
func StopCursor(field fyne.Focusable) { field.FocusLost() }

// PassOnShortcut gives the window a shortcut of ours, which Fyne sends only to the field that has the focus.
//
// Not needed once Ctrl+= enlarges the text while a field has the focus, without it.
func PassOnShortcut(canvas fyne.Canvas, shortcut fyne.Shortcut) {
	_, isOurs := shortcut.(*desktop.CustomShortcut)
	if handler, ok := canvas.(fyne.Shortcutable); ok && isOurs {
		handler.TypedShortcut(shortcut)
	}
}

// UnlessCovered returns a menu's action that does nothing under a dialog, where Fyne still fires its shortcut.
//
// Not needed once Ctrl+1 leaves the tabs alone while a dialog is open, without it.
func UnlessCovered(canvas fyne.Canvas, action func()) func() {
	return func() {
		if action != nil && canvas.Overlays().Top() == nil {
			action()
		}
	}
}

// Foreground makes the colour of text all but opaque. Fyne colours a menu's shortcuts
// with the low byte of 95% of its alpha, which for an opaque colour is nearly invisible.
//
// Not needed once the shortcuts in a menu can be read without it.
func Foreground(c color.NRGBA) color.Color {
	const wide = 0x101
	return color.RGBA64{R: uint16(c.R) * wide, G: uint16(c.G) * wide, B: uint16(c.B) * wide, A: 0xff70}
}

// Monospace replaces Fyne's own font, whose underscores it clips away.
//
// Not needed once the underscore in an exercise's signature shows without it.
var Monospace = fyne.NewStaticResource("Go-Mono.ttf", gomono.TTF)

// InShortParagraphs breaks any very long line at the ends of some of its sentences.
// The time that Fyne takes to wrap a line grows with the square of its length.
//
// Not needed once Fyne measures each word only once.
func InShortParagraphs(text string) string {
	const veryLong, enough = 600, 200 // bytes
	var broken strings.Builder
	for line := range strings.Lines(text) {
		for isLong := len(line) > veryLong; isLong && len(line) > enough; {
			end := strings.Index(line[enough:], ". ")
			if end < 0 {
				break
			}
			broken.WriteString(line[:enough+end] + ".\n")
			line = line[enough+end+len(". "):]
		}
		broken.WriteString(line)
	}
	return broken.String()
}
