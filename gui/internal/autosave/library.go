package autosave

import (
	"context"
	"sync"
	"sync/atomic"

	"petrilab/storage"
)

// Library opens the store when it is first needed, and tries again each time
// until that works. So a library that was locked at the start still gets the work.
type Library struct {
	open    func(context.Context) (*storage.Store, error)
	opening sync.Mutex
	store   atomic.Pointer[storage.Store]
}

// NewLibrary returns a library that is not open yet.
func NewLibrary(open func(context.Context) (*storage.Store, error)) *Library {
	return &Library{open: open}
}

// Store returns the open store. It may wait for another program's lock.
func (l *Library) Store(ctx context.Context) (*storage.Store, error) {
	l.opening.Lock()
	defer l.opening.Unlock()
	if store := l.store.Load(); store != nil {
		return store, nil
	}
	store, err := l.open(ctx)
	if err != nil {
		return nil, err
	}
	store.SetPatience(patience)
	l.store.Store(store)
	return store, nil
}

// IfOpen returns the store at once, or nil if it has not been opened.
func (l *Library) IfOpen() *storage.Store { return l.store.Load() }
