// Package desk is what the window lends to every tab: the status line, the
// library, dialogs, and a way to be remembered.
package desk

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/task"
	"petrilab/storage"
)

// Desk belongs to the UI thread, except where a method says otherwise.
type Desk struct {
	Window fyne.Window
	Queue  *task.Queue
	Status *Status

	store       *storage.Store
	unavailable error
	library     task.Line // in order, so that a read sees the saves before it
	files       task.Line
	watchers    []func()
	memories    []*Memory
	failures    []error // of the last memories, which have no window to be shown in
	folder      string  // where the user last opened or saved a file
	opening     task.Slot

	mu      sync.Mutex
	unsaved []unsaved
}

// New returns a desk. If the library could not be opened, store is nil and unavailable says why.
func New(window fyne.Window, queue *task.Queue, store *storage.Store, unavailable error) *Desk {
	d := &Desk{Window: window, Queue: queue, Status: newStatus(), store: store, unavailable: unavailable}
	d.Recall("folder", &d.folder)
	return d
}

// Read runs work on the library in the background, and gives its result to done
// on the UI thread. It may be called from any goroutine.
func Read[T any](d *Desk, work func(context.Context, *storage.Store) (T, error), done func(T, error)) {
	d.library.Add(func() {
		value, err := perform(d, work)
		d.Queue.Post(func() { done(value, err) })
	})
}

func perform[T any](d *Desk, work func(context.Context, *storage.Store) (T, error)) (value T, err error) {
	if d.unavailable != nil {
		return value, d.unavailable
	}
	return work(context.Background(), d.store)
}

// Change is [Read] for work that changes the library, and calls done only on
// success. Work that fails is kept, to be tried again on request and on quitting.
func Change[T any](d *Desk, work func(context.Context, *storage.Store) (T, error), done func(T)) {
	d.library.Add(func() {
		value, err := perform(d, work)
		if err != nil && !errors.Is(err, storage.ErrNotFound) && !errors.Is(err, storage.ErrNameTaken) {
			d.mu.Lock()
			d.unsaved = append(d.unsaved, unsaved{err, func() { Change(d, work, done) }})
			d.mu.Unlock()
		}
		d.Queue.Post(func() {
			if err != nil {
				d.Status.Fail(fmt.Errorf("not saved: %w", err))
			} else {
				done(value)
			}
			d.Status.showUnsaved(d.Unsaved(), d.Retry)
			d.Changed()
		})
	})
}

// Changed tells the watchers that the library may have changed.
func (d *Desk) Changed() {
	for _, watcher := range d.watchers {
		watcher()
	}
}

type unsaved struct {
	cause error
	retry func()
}

// Unsaved returns how many changes have failed and are waiting to be tried again.
func (d *Desk) Unsaved() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.unsaved)
}

func (d *Desk) takeUnsaved() []unsaved {
	d.mu.Lock()
	defer d.mu.Unlock()
	taken := d.unsaved
	d.unsaved = nil
	return taken
}

// Retry tries the failed changes again.
func (d *Desk) Retry() {
	for _, change := range d.takeUnsaved() {
		change.retry()
	}
}

// Watch calls changed after each [Change].
func (d *Desk) Watch(changed func()) { d.watchers = append(d.watchers, changed) }

// Close finishes all saving, and returns what failed too late to be shown.
func (d *Desk) Close() error {
	d.saveMemories()
	d.files.Wait()
	d.library.Wait()
	d.Retry()
	d.library.Wait()
	for _, change := range d.takeUnsaved() {
		d.failures = append(d.failures, change.cause)
	}
	return errors.Join(d.failures...)
}
