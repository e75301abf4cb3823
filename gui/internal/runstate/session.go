// Package runstate is what the Simulation tab knows, without its widgets: the
// [Form] of the next run, and the [Session] that holds the run on show.
package runstate

import (
	"sync"
	"sync/atomic"

	"petrilab/sim"
	"petrilab/sim/live"
)

// Run is a run that is, or was, on show.
type Run struct {
	*live.Runner
	From sim.Scenario // what it began from
	// Replaying says that the status line shows the progress of a replay.
	Replaying bool
	// Abandoned says that the tab has moved on. The run is still saved.
	Abandoned atomic.Bool
}

// Session holds the run on show. The zero Session has none.
type Session struct {
	// Frame is the moment on show, or nil. With no run, it is a preview of the start.
	Frame *live.Frame

	run     *Run
	running sync.WaitGroup // includes abandoned runs that are still to be saved
}

// Run returns the run on show, or nil.
func (s *Session) Run() *Run { return s.run }

// Phase asks the runner, which alone knows.
func (s *Session) Phase() live.Phase {
	if s.run == nil {
		return live.Ready
	}
	return s.run.Phase()
}

// Going reports whether a run has begun and not ended.
func (s *Session) Going() bool {
	phase := s.Phase()
	return phase == live.Running || phase == live.Paused
}

// Seek pauses the run, if there is one, and shows it at a time.
func (s *Session) Seek(time float64) {
	if s.run != nil {
		s.run.Seek(time)
	}
}

// SeekEvent is [Session.Seek] to just after an event.
func (s *Session) SeekEvent(number int64) {
	if s.run != nil {
		s.run.SeekEvent(number)
	}
}

// Show abandons the run on show for another, or with nil for none.
func (s *Session) Show(next *Run) {
	if s.run != nil {
		s.run.Abandoned.Store(true)
		s.run.Close()
	}
	s.run = next
	if next != nil {
		s.running.Go(next.Wait)
	}
}

// Close ends the run on show, and returns once every run has been handed over to be saved.
func (s *Session) Close() {
	if s.run != nil {
		s.run.Close()
	}
	s.running.Wait()
}
