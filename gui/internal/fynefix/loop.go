package fynefix

import (
	"time"

	"fyne.io/fyne/v2"
)

// Loop does the chores that keep Fyne's event loop alive and cheap. The zero Loop is ready to use.
type Loop struct{ idler idler }

// Do is the package's [Do], and also ends any wait for input. It may be called from any goroutine.
func (l *Loop) Do(f func()) {
	Do(f)
	l.idler.wake()
}

// Start begins the chores, which end when closed returns true. animating reports
// whether Fyne may be moving something by itself, such as a cursor.
func (l *Loop) Start(canvas fyne.Canvas, animating, closed func() bool) {
	repeat(idleAfter, closed, func() time.Duration { return l.idler.idle(animating()) })
	repeat(keepAliveEvery, closed, func() time.Duration {
		keepAlive(canvas)
		return keepAliveEvery
	})
}

// repeat runs a chore on the UI thread. The chore returns how soon to run it again.
func repeat(after time.Duration, closed func() bool, chore func() time.Duration) {
	time.AfterFunc(after, func() {
		if !closed() {
			Do(func() { repeat(chore(), closed, chore) })
		}
	})
}
