//go:build linux

package e2e

import (
	"bytes"
	"io"
	"os"
	"strconv"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

func (w *window) connect() (*xgb.Conn, xproto.Window) {
	xgb.Logger.SetOutput(io.Discard)
	return must(xgb.NewConnDisplay(w.display)), xproto.Window(must(strconv.Atoi(w.id)))
}

// background returns the colour of an empty spot of the tab bar, which is black until the first paint.
func (w *window) background() [3]byte { return w.pixel(900, 45) }

// pixel returns blue, green and red.
func (w *window) pixel(x, y int16) [3]byte {
	server, id := w.connect()
	defer server.Close()
	return [3]byte(must(xproto.GetImage(server, xproto.ImageFormatZPixmap, xproto.Drawable(id), x, y, 1, 1, 0xffffff).Reply()).Data)
}

// dimmed reports whether a dialog has put the window in shadow.
func (w *window) dimmed() bool { return w.background() != w.undimmed }

func (w *window) awaitDialog() {
	w.Helper()
	w.await("a dialog", w.dimmed)
}

func (w *window) awaitNoDialog() {
	w.Helper()
	w.await("the dialog to close", func() bool { return !w.dimmed() })
}

// confirm presses a key that asks a question, and agrees.
func (w *window) confirm(key string) {
	w.Helper()
	w.press(key)
	w.awaitDialog()
	w.press("Tab", "Return")
	w.awaitNoDialog()
}

func TestEscapeClosesADialogAfterAClickOutsideIt(t *testing.T) {
	w := newUser(t).open()
	for _, key := range []string{"ctrl+o", "ctrl+i", "ctrl+p", "ctrl+s"} {
		w.press(key)
		w.awaitDialog()
		w.xdotool("mousemove", "--window", w.id, "5", "400", "click", "1")
		w.press("Escape")
		w.awaitNoDialog()
	}
	w.quit()
}

func TestTheWindowsClassIsItsLaunchersWhateverTabIsInFront(t *testing.T) {
	w := newUser(t).open()
	x, id := w.connect()
	defer x.Close()
	class := must(xproto.GetProperty(x, false, id, xproto.AtomWmClass, xproto.AtomString, 0, 100).Reply()).Value
	launcher := must(os.ReadFile("../../.make/petrilab.desktop"))
	if string(class) != "Petrilab\x00Petrilab\x00" || !bytes.Contains(launcher, []byte("\nStartupWMClass=Petrilab\n")) {
		t.Errorf("the class is %q", class)
	}
	w.quit()
}

func (u *user) openWithKeyboard(layout string) *window {
	u.startDisplay()
	if r := u.finish(u.command("setxkbmap", layout)); r.code != 0 {
		u.Fatal(r.err)
	}
	return u.open()
}

func TestEveryActionHasAKeyOnOtherKeyboards(t *testing.T) {
	for _, layout := range []string{"us", "de", "pt", "es", "fr"} {
		t.Run(layout, func(t *testing.T) {
			u := newUser(t)
			w := u.openWithKeyboard(layout)
			keys := []string{"ctrl+k", "ctrl+slash"}
			if layout == "fr" { // Fyne has no name for the key that types / there
				keys = keys[:1]
			}
			for _, key := range keys {
				w.press(key)
				w.awaitDialog()
				w.press("Escape")
				w.awaitNoDialog()
			}
			w.press("ctrl+t", "ctrl+period")
			u.awaitItems(1)
			w.press("ctrl+l") // a text field must not swallow them
			w.press("ctrl+Up", "ctrl+Up", "ctrl+Up", "ctrl+Down", "ctrl+plus", "ctrl+equal", "ctrl+plus", "ctrl+minus")
			w.quit()
			zoom := remembered[struct{ Zoom float64 }](u, "window").Zoom
			speed := remembered[struct{ Speed float64 }](u, "simulation form").Speed
			if zoom != 1.25 || speed != 6 {
				t.Errorf("the text is at %v and the speed at %v, want 1.25 and 6", zoom, speed)
			}
		})
	}
}

func TestADeadKeyWorksWhateverLocalesAreInstalled(t *testing.T) {
	for _, locale := range []string{"C.UTF-8", "cs_XX.UTF-8"} {
		u := newUser(t)
		u.environment = []string{"LANG=" + locale}
		w := u.openWithKeyboard("cz")
		w.press("ctrl+s")
		w.awaitDialog()
		w.press("dead_caron", "c", "Return")
		if name := u.awaitItems(1)[0].Name; name != "č" {
			t.Errorf("under %s it typed %q", locale, name)
		}
		w.quit()
	}
}
