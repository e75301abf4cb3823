package codestate

import (
	"context"
	"sync/atomic"
	"time"

	"petrilab/gridops/teaching/console"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/task"
)

const (
	// showingDelay keeps a flood of output from taking all the window's time.
	showingDelay   = 40 * time.Millisecond
	mostTypedAhead = 100 // lines
)

// Script is one run of a program as a script. It belongs to the UI thread.
type Script struct {
	Program pycheck.Program
	// Once it is no longer running, one of these says why.
	Ending     pycheck.Ending
	Failure    error // of Python, and not of the program
	WasStopped bool

	transcript       console.Transcript
	typed            chan string
	isWaiting        atomic.Bool
	running, showing task.Slot
	onChanged        func()
}

// RunScript starts a program. onChanged follows soon after it prints, waits for a line or ends.
func (p *Python) RunScript(program pycheck.Program, onChanged func()) *Script {
	s := &Script{Program: program, typed: make(chan string, mostTypedAhead), onChanged: onChanged}
	tell := p.queue.Coalesce(func() {
		if s.IsRunning() && !s.showing.Busy() {
			task.After(p.queue, &s.showing, showingDelay, onChanged)
		}
	})
	terminal := pycheck.Terminal{
		Printed: tellingWriter{transcript: &s.transcript, tell: tell},
		Typed:   s.typed,
		OnWaiting: func(isWaiting bool) {
			s.isWaiting.Store(isWaiting)
			tell()
		},
	}
	WithPython(p, &s.running, func(ctx context.Context, python pycheck.Python) (pycheck.Ending, error) {
		return python.RunScript(ctx, program, terminal)
	}, func(ending pycheck.Ending, err error) {
		s.Ending, s.Failure = ending, err
		s.finish()
	})
	return s
}

type tellingWriter struct {
	transcript *console.Transcript
	tell       func()
}

func (w tellingWriter) Write(data []byte) (int, error) {
	defer w.tell()
	return w.transcript.Write(data)
}

func (s *Script) finish() {
	s.showing.Cancel()
	s.onChanged()
}

// IsRunning reports whether it has yet to end.
func (s *Script) IsRunning() bool { return s.running.Busy() }

// IsWaiting reports whether it wants a line to be typed.
func (s *Script) IsWaiting() bool { return s.IsRunning() && s.isWaiting.Load() }

// Printed returns the latest of what it has printed, and whether there was more before that.
func (s *Script) Printed() (text string, isCut bool) { return s.transcript.Text() }

// Type gives it a line, now or when it next wants one. It reports false if too many are waiting already.
func (s *Script) Type(line string) bool { return s.send(line + "\n") }

// EndInput is what Ctrl+D is in a terminal.
func (s *Script) EndInput() { s.send("") }

func (s *Script) send(text string) bool {
	select {
	case s.typed <- text:
		return true
	default:
		return false
	}
}

// Stop ends it, if it is running.
func (s *Script) Stop() {
	if s.IsRunning() {
		s.running.Cancel()
		s.WasStopped = true
		s.finish()
	}
}
