package desk

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"petrilab/gui/internal/task"
	"petrilab/storage"
)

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
	// Rescue, if set, is called in the background before the memory is saved
	// over one that another window has saved since.
	Rescue func(context.Context, *storage.Store) error
	stamp  string // of the version that this window last saw or wrote
}

// Remember returns a memory of what snapshot returns, which must not change afterwards.
func (d *Desk) Remember(key string, snapshot func() any) *Memory {
	m := &Memory{desk: d, key: key, snapshot: snapshot}
	d.Recall(m.stampKey(), &m.stamp)
	d.memories = append(d.memories, m)
	return m
}

// Changed has the state saved within a second, or when the window closes.
func (m *Memory) Changed() {
	if !m.timer.Busy() {
		task.After(m.desk.Queue, &m.timer, time.Second, m.save)
	}
}

func (m *Memory) stampKey() string { return "stamp of " + m.key }

func (m *Memory) save() {
	value := m.snapshot()
	m.desk.keep(m.key, func(ctx context.Context, store *storage.Store) error {
		if m.Rescue != nil {
			if err := m.claim(ctx, store); err != nil {
				return err
			}
		}
		return store.SetState(ctx, m.key, value)
	})
}

func (m *Memory) claim(ctx context.Context, store *storage.Store) error {
	var stored string
	if err := store.State(ctx, m.stampKey(), &stored); err == nil && stored != m.stamp {
		if err := m.Rescue(ctx, store); err != nil {
			return err
		}
	}
	stamp := rand.Text()
	err := store.SetState(ctx, m.stampKey(), stamp)
	if err == nil {
		m.stamp = stamp
	}
	return err
}

// Keep saves a value now, for [Desk.Recall].
func (d *Desk) Keep(key string, value any) {
	d.keep(key, func(ctx context.Context, store *storage.Store) error { return store.SetState(ctx, key, value) })
}

func (d *Desk) keep(key string, save func(context.Context, *storage.Store) error) {
	if d.store == nil {
		return
	}
	d.library.Add(func() {
		if err := save(context.Background(), d.store); err != nil {
			err = fmt.Errorf("the %s will not be remembered: %w", key, err)
			if d.Queue.Closed() {
				d.failures = append(d.failures, err)
			}
			d.Queue.Post(func() { d.Status.Warn(err) })
		}
	})
}

func (d *Desk) saveMemories() {
	for _, m := range d.memories {
		if m.timer.Busy() {
			m.timer.Cancel()
			m.save()
		}
	}
}
