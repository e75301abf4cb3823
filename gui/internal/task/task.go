// Package task moves work off the UI thread and brings its results back.
package task

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// Queue is the way to the UI thread.
type Queue struct {
	do     func(func())
	closed atomic.Bool
}

// NewQueue returns a queue that hands its functions to do: fyne.Do, in the app.
func NewQueue(do func(func())) *Queue { return &Queue{do: do} }

// Post runs f on the UI thread, unless the queue is closed by then.
func (q *Queue) Post(f func()) {
	if q.closed.Load() {
		return
	}
	q.do(func() {
		if !q.closed.Load() {
			f()
		}
	})
}

// Close drops all further posts. Once the window has gone, Fyne would run them
// on the wrong goroutine.
func (q *Queue) Close() { q.closed.Store(true) }

// Closed reports whether the window has gone.
func (q *Queue) Closed() bool { return q.closed.Load() }

// Coalesce returns a function that posts f unless it is already waiting, so
// that a fast producer cannot flood a slow window.
func (q *Queue) Coalesce(f func()) func() {
	var waiting atomic.Bool
	return func() {
		if !waiting.Swap(true) {
			q.Post(func() {
				waiting.Store(false)
				f()
			})
		}
	}
}

// Slot holds one background job at a time. It belongs to the UI thread.
type Slot struct{ cancel context.CancelFunc }

// Busy reports whether a job's result is still to come.
func (s *Slot) Busy() bool { return s.cancel != nil }

// Cancel stops the job, if there is one. Its result is never delivered.
func (s *Slot) Cancel() {
	if s.cancel != nil {
		s.cancel()
		s.cancel = nil
	}
}

// Start cancels the slot's job, runs work in its place, and gives the result to done on the UI thread.
func Start[T any](q *Queue, s *Slot, work func(context.Context) (T, error), done func(T, error)) {
	s.Cancel()
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	go func() {
		value, err := work(ctx)
		q.Post(func() {
			if ctx.Err() == nil {
				s.Cancel()
				done(value, err)
			}
		})
	}()
}

// After calls f on the UI thread after a delay, unless the slot is cancelled or reused first.
func After(q *Queue, s *Slot, delay time.Duration, f func()) {
	Start(q, s, func(ctx context.Context) (none struct{}, err error) {
		select {
		case <-ctx.Done():
		case <-time.After(delay):
		}
		return none, nil
	}, func(struct{}, error) { f() })
}

// Line runs jobs in the background, one after another, in the order given.
type Line struct {
	mu   sync.Mutex
	last chan struct{}
}

// Add puts a job at the end of the line, and returns a channel that closes when it is done.
func (l *Line) Add(job func()) <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	previous, done := l.last, make(chan struct{})
	l.last = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		job()
	}()
	return done
}

// Wait returns when every job added so far is done.
func (l *Line) Wait() { <-l.Add(func() {}) }

// Newest is a [Slot] for work that cannot stop at once. Its jobs never run side by side,
// so a burst of them costs no more than the first and the last.
type Newest struct {
	Slot
	line Line
}

// StartNewest is [Start] for a [Newest].
func StartNewest[T any](q *Queue, n *Newest, work func(context.Context) (T, error), done func(T, error)) {
	Start(q, &n.Slot, func(ctx context.Context) (value T, err error) {
		<-n.line.Add(func() {
			if err = ctx.Err(); err == nil {
				value, err = work(ctx)
			}
		})
		return value, err
	}, done)
}
