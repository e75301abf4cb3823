// Package autosave makes every write of the window to the library, and to a file that saves itself.
//
// A change waits in a list until it has been written. A newer change to the
// same target takes its place, so an old one can never overwrite a new one. One
// that fails stays in the list, and is tried again until the library takes it,
// unless the library refuses the change itself.
package autosave

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"petrilab/storage"
)

const (
	// patience is how long a write waits for another program's lock, before the user is told.
	patience     = 2 * time.Second
	lastPatience = 5 * time.Second
	// The pause before trying again doubles from the first of these to the second.
	shortestPause = time.Second
	longestPause  = 16 * time.Second
)

// Change is one write to the library.
type Change struct {
	// Target names what is written to. Changes to one target are written in
	// order. A change with no target, such as a new run, stands alone.
	Target string
	// Adds means that it builds on the earlier changes to its target, and does not replace them.
	Adds bool
	// What names it for the user, as in "the notes of “Week 3”".
	What string
	// Minor means that it is no work of the user's, like the size of the window.
	// It is tried again like any other, but quitting does not ask about it.
	Minor bool
	// SkipsLibrary means that it writes a file of the user's. Write is given no library, so a failure of that does not hold it up.
	// It has to keep in the library whatever the file does not take.
	SkipsLibrary bool
	// Write is called again after each failure, so it must do all of its work or none.
	Write func(context.Context, *storage.Store) error
	// Done, if set, is called in the background when the change leaves the list:
	// with nil if it was written, or with the reason why it never can be.
	// It is not called for a change that was replaced.
	Done func(refusal error)
}

// Unsaved is a change that is still in the list.
type Unsaved struct {
	What         string
	Minor        bool
	SkipsLibrary bool
	Cause        error // why its last try failed, or nil if none has yet
}

// Failure says what could not be saved, and why.
func (u Unsaved) Failure() error { return fmt.Errorf("%s could not be saved: %w", u.What, u.Cause) }

type entry struct {
	Change
	number  int   // orders it by the oldest change that it stands for
	due     bool  // it is to be tried as soon as it can be
	writing bool  // it is being tried now
	cause   error // why it, or the change that it replaced, last failed
}

// Saver writes changes in the background. It is safe for concurrent use.
type Saver struct {
	tried   func()
	open    func(context.Context) (*storage.Store, error)
	opening sync.Mutex
	store   atomic.Pointer[storage.Store]

	mu       sync.Mutex
	progress *sync.Cond
	entries  []*entry
	count    int  // of all the changes so far
	working  bool // a goroutine is going through the entries
	closed   bool
	pause    time.Duration
	timer    *time.Timer // for the next try, or nil
}

// New returns a saver that calls tried, in the background, after each try.
// It opens the library when that is first needed, and tries again each time
// until that works. So a library that was locked at the start still gets the work.
func New(open func(context.Context) (*storage.Store, error), tried func()) *Saver {
	s := &Saver{open: open, tried: tried, pause: shortestPause}
	s.progress = sync.NewCond(&s.mu)
	return s
}

// Store returns the library when each change so far has been written or has failed,
// so that a read sees the saves before it. It may wait for another program's lock.
func (s *Saver) Store(ctx context.Context) (*storage.Store, error) {
	store, err := s.opened(ctx)
	if err == nil {
		s.wait()
	}
	return store, err
}

// IfOpen returns the library at once, or nil if it has not been opened.
func (s *Saver) IfOpen() *storage.Store { return s.store.Load() }

func (s *Saver) opened(ctx context.Context) (*storage.Store, error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	if s.IfOpen() == nil {
		store, err := s.open(ctx)
		if err != nil {
			return nil, err
		}
		store.SetPatience(patience)
		s.store.Store(store)
	}
	return s.IfOpen(), nil
}

// Save adds a change to the list, and returns at once.
func (s *Saver) Save(change Change) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.count++
	added := &entry{Change: change, number: s.count, due: true}
	s.entries = slices.DeleteFunc(s.entries, func(older *entry) bool {
		if !added.sharesTarget(older) || older.writing {
			return false
		}
		if added.Adds {
			older.due = true // it has to be written first
			return false
		}
		added.takeOver(older)
		return true
	})
	s.entries = append(s.entries, added)
	s.start()
}

func (e *entry) sharesTarget(other *entry) bool { return e.Target != "" && e.Target == other.Target }

func (e *entry) takeOver(older *entry) {
	e.number = min(e.number, older.number)
	e.Minor = e.Minor && older.Minor
	e.cause = cmp.Or(older.cause, e.cause)
}

// Retry tries the failed changes again now.
func (s *Saver) Retry() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.entries {
		e.due = true
	}
	s.start()
}

// Unsaved returns the changes in the list, oldest first.
func (s *Saver) Unsaved() []Unsaved {
	s.mu.Lock()
	defer s.mu.Unlock()
	var unsaved []Unsaved
	for i, e := range s.entries {
		if !e.writing || s.successor(i) == nil {
			unsaved = append(unsaved, Unsaved{What: e.What, Minor: e.Minor, SkipsLibrary: e.SkipsLibrary, Cause: e.cause})
		}
	}
	return unsaved
}

func (s *Saver) wait() {
	s.mu.Lock()
	defer s.mu.Unlock()
	last := s.count
	for slices.ContainsFunc(s.entries, func(e *entry) bool { return e.number <= last && e.cause == nil }) {
		s.progress.Wait()
	}
}

// Flush tries the failed changes again, and returns when there is nothing left to try.
func (s *Saver) Flush() {
	s.Retry()
	s.waitUntilIdle()
}

// Close gives every change one last, patient try, and returns those that are still unsaved.
func (s *Saver) Close() []Unsaved {
	s.mu.Lock()
	s.closed = true
	if s.timer != nil {
		s.timer.Stop()
	}
	s.mu.Unlock()
	s.waitUntilIdle()
	if store := s.IfOpen(); store != nil {
		store.SetPatience(lastPatience)
	}
	s.Flush()
	return s.Unsaved()
}

func (s *Saver) waitUntilIdle() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.working {
		s.progress.Wait()
	}
}

// start is called with the mutex held.
func (s *Saver) start() {
	if !s.working {
		s.working = true
		go s.work()
	}
}

func (s *Saver) work() {
	for e := s.next(); e != nil; e = s.next() {
		err := s.write(e.Change)
		if err != nil && !storage.CodeOf(err).IsRefusal() {
			s.fail(e, err)
		} else {
			s.finish(e, err)
		}
		s.tried()
	}
}

func (s *Saver) write(change Change) error {
	ctx := context.Background()
	if change.SkipsLibrary {
		return change.Write(ctx, nil)
	}
	store, err := s.opened(ctx)
	if err != nil {
		return err
	}
	return change.Write(ctx, store)
}

// next returns the first entry that is due. With none, it ends the work and returns nil.
func (s *Saver) next() *entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.entries, func(e *entry) bool { return e.due }); i >= 0 {
		s.entries[i].writing = true
		return s.entries[i]
	}
	s.working = false
	s.progress.Broadcast()
	s.retryLater()
	return nil
}

// retryLater is called with the mutex held.
func (s *Saver) retryLater() {
	if len(s.entries) == 0 {
		s.pause = shortestPause
		return
	}
	if s.timer != nil || s.closed {
		return
	}
	s.timer = time.AfterFunc(s.pause, func() {
		s.mu.Lock()
		s.timer = nil
		s.mu.Unlock()
		s.Retry()
	})
	s.pause = min(2*s.pause, longestPause)
}

func (s *Saver) finish(e *entry, refusal error) {
	if e.Done != nil {
		e.Done(refusal)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.entries = slices.DeleteFunc(s.entries, func(other *entry) bool { return other == e })
	s.progress.Broadcast()
}

func (s *Saver) fail(failed *entry, cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	failed.writing = false
	failed.cause = cause
	i := slices.Index(s.entries, failed)
	newer := s.successor(i)
	if newer != nil {
		newer.takeOver(failed)
		s.entries = slices.Delete(s.entries, i, i+1)
	}
	isLocked := errors.Is(cause, storage.ErrLocked) // then each of the rest would wait just as long
	for _, e := range s.entries {
		if isLocked && !e.SkipsLibrary || e == failed || newer == nil && e.sharesTarget(failed) {
			e.due = false
			e.cause = cause
		}
	}
	s.progress.Broadcast()
}

// successor returns the change that replaced an entry while it was being written, or nil.
func (s *Saver) successor(i int) *entry {
	for _, later := range s.entries[i+1:] {
		if later.sharesTarget(s.entries[i]) && !later.Adds {
			return later
		}
	}
	return nil
}
