package fynefix

import (
	"sync"
	"time"
)

// Fyne looks for input 60 times a second, which costs a battery about 2% of a
// core. While nothing is happening, an idler has the UI thread wait for input
// instead. It calls GLFW itself, and gives up for good if that ever fails.
//
// Not needed once BenchmarkIdleWindow in gui/e2e is as low without it.
type idler struct {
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

// wake ends any wait, and puts off the next. It may be called from any goroutine.
func (i *idler) wake() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.lastWoken = time.Now()
	if i.waiting && !interruptWait() {
		i.broken = true
	}
}

// idle runs on the UI thread, and returns how soon to call it again.
func (i *idler) idle(animating bool) time.Duration {
	if !i.beginWait(animating) {
		return idleAfter
	}
	began := time.Now()
	worked := waitForInput(longestWait)
	i.endWait(worked)
	if time.Since(began) < longestWait {
		return idleAfter
	}
	return time.Millisecond // for Fyne to draw anything that it has been waiting to
}

func (i *idler) beginWait(animating bool) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.waiting = !animating && !i.broken && time.Since(i.lastWoken) > idleAfter
	return i.waiting
}

func (i *idler) endWait(worked bool) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.waiting = false
	i.broken = i.broken || !worked
}
