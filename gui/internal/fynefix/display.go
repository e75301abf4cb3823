package fynefix

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
)

func noWindow(cause string) error {
	return errors.New("cannot open the window: " + cause + ". The commands need no display: see petrilab --help")
}

// NewWindow turns Fyne's panic at a missing display into advice.
//
// Not needed once Fyne returns an error there. TestWithoutAUsableDisplayItPointsToTheCommands in gui/e2e covers this and [Show].
func NewWindow(app fyne.App, title string) (w fyne.Window, err error) {
	display := os.Getenv("DISPLAY")
	if display == "" && runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		return nil, noWindow("there is no display (DISPLAY is not set)")
	}
	defer func() {
		if failure := recover(); strings.Contains(fmt.Sprint(failure), "GLFW library is not initialized") {
			err = noWindow(fmt.Sprintf("the display %s does not answer", display))
		} else if failure != nil {
			panic(failure)
		}
	}()
	return app.NewWindow(title), nil
}

// Show checks that the window really exists. Without OpenGL, Fyne would wait for ever with none.
//
// Not needed once Fyne's own Show or Run fails there.
func Show(w fyne.Window) (err error) {
	w.Show()
	if native, ok := w.(driver.NativeWindow); ok {
		native.RunNative(func(context any) {
			switch context {
			case driver.X11WindowContext{}, driver.WindowsWindowContext{}, driver.MacWindowContext{}:
				err = noWindow("the display does not offer OpenGL 2.1")
			}
		})
	}
	return err
}

// SizeThatFits returns the size of a window that is on show, less whatever would be beyond the screen.
//
// Not needed once Fyne tells the size of the screen, or keeps a window within it.
func SizeThatFits(w fyne.Window) fyne.Size {
	const titleBar = 40
	size, area, scale := w.Canvas().Size(), largestWorkArea(), w.Canvas().Scale()
	if area.X == 0 {
		return size
	}
	size.Width = min(size.Width, float32(area.X)/scale)
	if height := float32(area.Y) / scale; size.Height > height {
		size.Height = height - titleBar
	}
	return size
}

// spareACore keeps one core for the simulation where OpenGL is drawn in
// software, as in a virtual machine. Mesa would otherwise take them all.
//
// Not needed once BenchmarkWatchedRun in gui/e2e is as fast without it.
func spareACore() {
	const name = "LP_NUM_THREADS"
	if os.Getenv(name) == "" {
		_ = os.Setenv(name, strconv.Itoa(max(runtime.NumCPU()-2, 0))) // with 0, the UI thread draws
	}
}

// SetTitle does nothing before the window is on the screen. X11 would take that
// title as the window's class, by which a dock finds its launcher.
//
// Not needed once TestTheWindowsClassIsItsLaunchersWhateverTabIsInFront in gui/e2e passes without it.
func SetTitle(w fyne.Window, shown bool, title string) {
	if shown {
		w.SetTitle(title)
	}
}
