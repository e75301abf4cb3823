package fynefix

import (
	"sync"
	"time"

	"fyne.io/fyne/v2"
)

// Loop does the chores that keep Fyne's event loop alive and cheap. The zero Loop is ready to use.
//
// Fyne looks for input 60 times a second, which costs a battery about 2% of a
// core. While nothing is happening, the Loop has the UI thread wait for input
// instead. It calls GLFW itself, and gives up for good if that ever fails.
//
// Not needed once BenchmarkIdleWindow in gui/e2e is as low without it.
type Loop struct {
	mu        sync.Mutex
	waiting   bool
	lastWoken time.Time
	broken    bool
}

const (
	idleAfter = 1500 * time.Millisecond
	// Fyne's own timers cannot end a wait, so this is the most that they are delayed.
	longestWait = 250 * time.Millisecond
)

// Do runs f on the UI thread. It ends any wait for input, and puts off the next. It may be called from any goroutine.
func (l *Loop) Do(f func()) {
	do(f)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lastWoken = time.Now()
	if l.waiting && !interruptWait() {
		l.broken = true
	}
}

// Start begins the chores, which end when closed returns true. animating reports
// whether Fyne may be moving something by itself, such as a cursor.
func (l *Loop) Start(canvas fyne.Canvas, animating, closed func() bool) {
	repeat(idleAfter, closed, func() time.Duration { return l.idle(animating()) })
	repeat(keepAliveEvery, closed, func() time.Duration {
		keepAlive(canvas)
		return keepAliveEvery
	})
}

// idle runs on the UI thread, and returns how soon to call it again.
func (l *Loop) idle(animating bool) time.Duration {
	if !l.beginWait(animating) {
		return idleAfter
	}
	began := time.Now()
	worked := waitForInput(longestWait)
	l.endWait(worked)
	if time.Since(began) < longestWait {
		return idleAfter
	}
	return time.Millisecond // for Fyne to draw anything that it has been waiting to
}

func (l *Loop) beginWait(animating bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = !animating && !l.broken && time.Since(l.lastWoken) > idleAfter
	return l.waiting
}

func (l *Loop) endWait(worked bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = false
	l.broken = l.broken || !worked
}

// repeat runs a chore on the UI thread. The chore returns how soon to run it again.
func repeat(after time.Duration, closed func() bool, chore func() time.Duration) {
	time.AfterFunc(after, func() {
		if !closed() {
			do(func() { repeat(chore(), closed, chore) })
		}
	})
}
