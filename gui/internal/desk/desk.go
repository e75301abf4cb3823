// Package desk is what the window lends to every tab: the status line, the
// library, dialogs, and a way to be remembered.
package desk

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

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
		var value T
		err := d.unavailable
		if err == nil {
			value, err = work(context.Background(), d.store)
		}
		d.Queue.Post(func() { done(value, err) })
	})
}

// Change is [Read] for work that changes the library, and calls done only on
// success. Work that fails is kept, to be tried again on request and on quitting.
func Change[T any](d *Desk, work func(context.Context, *storage.Store) (T, error), done func(T)) {
	again := func() { Change(d, work, done) }
	Read(d, func(ctx context.Context, store *storage.Store) (T, error) {
		value, err := work(ctx, store)
		if err != nil && !errors.Is(err, storage.ErrNotFound) && !errors.Is(err, storage.ErrNameTaken) {
			d.mu.Lock()
			defer d.mu.Unlock()
			d.unsaved = append(d.unsaved, unsaved{err, again})
		}
		return value, err
	}, func(value T, err error) {
		if err != nil {
			d.Status.Fail(fmt.Errorf("not saved: %w", err))
		} else {
			done(value)
		}
		d.Status.showUnsaved(d.Unsaved(), d.retry)
		for _, watcher := range d.watchers {
			watcher()
		}
	})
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

func (d *Desk) retry() {
	for _, change := range d.takeUnsaved() {
		change.retry()
	}
}

// Watch calls changed after each [Change].
func (d *Desk) Watch(changed func()) { d.watchers = append(d.watchers, changed) }

// Now reads the library at once, and shows any failure. It is for starting up.
func Now[T any](d *Desk, read func(*storage.Store, context.Context) (T, error)) (value T) {
	if d.store != nil {
		var err error
		if value, err = read(d.store, context.Background()); err != nil {
			d.Status.Fail(err)
		}
	}
	return value
}

// Recall fills value, at once, with what was remembered under key.
func (d *Desk) Recall(key string, value any) {
	Now(d, func(store *storage.Store, ctx context.Context) (any, error) { return nil, store.State(ctx, key, value) })
}

// Memory keeps one part of the window's state in the library.
type Memory struct {
	desk     *Desk
	key      string
	snapshot func() any
	timer    task.Slot
}

// Remember returns a memory of what snapshot returns, which must not change afterwards.
func (d *Desk) Remember(key string, snapshot func() any) *Memory {
	m := &Memory{desk: d, key: key, snapshot: snapshot}
	d.memories = append(d.memories, m)
	return m
}

// Changed has the state saved within a second, or when the window closes.
func (m *Memory) Changed() {
	if !m.timer.Busy() {
		task.After(m.desk.Queue, &m.timer, time.Second, func() { m.desk.Keep(m.key, m.snapshot()) })
	}
}

// Keep saves a value now, for [Desk.Recall].
func (d *Desk) Keep(key string, value any) {
	if d.store == nil {
		return
	}
	d.library.Add(func() {
		if err := d.store.SetState(context.Background(), key, value); err != nil {
			err = fmt.Errorf("the %s will not be remembered: %w", key, err)
			if d.Queue.Closed() {
				d.failures = append(d.failures, err)
			}
			d.Queue.Post(func() { d.Status.Warn(err) })
		}
	})
}

// Close finishes all saving, and returns what failed too late to be shown.
func (d *Desk) Close() error {
	for _, m := range d.memories {
		if m.timer.Busy() {
			m.timer.Cancel()
			d.Keep(m.key, m.snapshot())
		}
	}
	d.files.Wait()
	d.library.Wait()
	d.retry()
	d.library.Wait()
	for _, change := range d.takeUnsaved() {
		d.failures = append(d.failures, change.cause)
	}
	return errors.Join(d.failures...)
}
