package fynefix

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
)

// NewApp returns an app that keeps no preferences file. Fyne races with its own
// watcher when it rewrites that file on exit, and logs an error. Its hook for
// saving the file can also miss the end of its loop, and then Run never returns.
//
// Not needed once TestARunAndAnEditInProgressSurviveHoweverTheWindowEnds in
// gui/e2e passes 50 times with app.NewWithID and the real ID.
func NewApp(metadata fyne.AppMetadata) fyne.App {
	enableDeadKeys()
	spareACore()
	metadata.ID = ""
	app.SetMetadata(metadata)
	application := app.NewWithID("")
	if lifecycle, ok := application.Lifecycle().(stoppedHook); ok {
		lifecycle.SetOnStoppedHookExecuted(nil)
	}
	return application
}

type stoppedHook interface{ SetOnStoppedHookExecuted(func()) }

// do is fyne.Do, but drops f if the window has gone. Fyne's loop outlives the window by a moment, and f could panic.
//
// Not needed once the same test passes 50 times with fyne.Do.
func do(f func()) {
	fyne.Do(func() {
		if len(fyne.CurrentApp().Driver().AllWindows()) > 0 {
			f()
		}
	})
}
