package gui

import (
	"sync"
	"time"
)

// Fyne looks for input 60 times a second, which costs a battery about 2% of a
// core. While nothing is happening, a dozer has the UI thread wait for input instead.
type dozer struct {
	mu      sync.Mutex
	asleep  bool
	stirred time.Time
}

const (
	dozeAfter = 1500 * time.Millisecond
	// Fyne's own timers cannot end a doze, so this is the most that they are delayed.
	dozeLength = 250 * time.Millisecond
)

// stir ends any doze, and puts off the next. It may be called from any goroutine.
func (d *dozer) stir() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stirred = time.Now(); d.asleep {
		interruptWait()
	}
}

// doze runs on the UI thread, and returns how soon to call it again.
func (d *dozer) doze(animating bool) time.Duration {
	d.mu.Lock()
	d.asleep = !animating && time.Since(d.stirred) > dozeAfter
	asleep := d.asleep
	d.mu.Unlock()
	if !asleep {
		return dozeAfter
	}
	began := time.Now()
	waitForInput(dozeLength)
	d.mu.Lock()
	d.asleep = false
	d.mu.Unlock()
	if time.Since(began) < dozeLength {
		return dozeAfter
	}
	return time.Millisecond // for Fyne to draw anything that it has been waiting to
}
