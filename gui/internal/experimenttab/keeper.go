package experimenttab

import (
	"context"
	"errors"
	"sync/atomic"

	"petrilab/gui/internal/desk"
	"petrilab/sim/experiment"
	"petrilab/storage"
)

// A keeper saves one experiment as it grows. Each save takes all that is not yet
// stored, so only one need wait its turn, or wait to be retried on a full disk.
type keeper struct {
	desk      *desk.Desk
	name      string
	saved     func()
	id        atomic.Int64 // 0 until the first save
	stored    atomic.Int64
	latest    atomic.Pointer[experiment.Results]
	waiting   atomic.Bool
	failing   atomic.Bool
	abandoned atomic.Bool // the tab has moved on
}

func newKeeper(d *desk.Desk, item storage.Item, stored experiment.Results, saved func()) *keeper {
	k := &keeper{desk: d, name: item.Name, saved: saved}
	k.id.Store(item.ID)
	k.stored.Store(int64(len(stored.Replicates)))
	return k
}

// keep may be called from any goroutine.
func (k *keeper) keep(r experiment.Results) {
	if k.latest.Store(&r); k.waiting.Swap(true) {
		return
	}
	work := func(ctx context.Context, store *storage.Store) (any, error) {
		k.waiting.Store(false)
		err := k.save(ctx, store, *k.latest.Load())
		k.failing.Store(err != nil)
		return nil, err
	}
	done := func(any) {
		if !k.abandoned.Load() {
			k.saved()
		}
	}
	if !k.failing.Load() {
		desk.Change(k.desk, work, done)
		return
	}
	desk.Read(k.desk, work, func(_ any, err error) { // the desk holds the first failure already, to try again
		if err == nil {
			k.desk.Retry()
		}
	})
}

func (k *keeper) save(ctx context.Context, store *storage.Store, r experiment.Results) error {
	if k.id.Load() == 0 {
		item, err := store.SaveExperiment(ctx, k.name, r.Plan)
		if err != nil {
			return err
		}
		if k.id.Store(item.ID); !k.abandoned.Load() {
			_ = store.SetState(ctx, openKey, item.ID) // the experiment itself is safe
		}
	}
	err := store.ExtendExperiment(ctx, k.id.Load(), r, int(k.stored.Load()))
	if errors.Is(err, storage.ErrNotFound) { // it was deleted, but is being run, so it is wanted after all
		k.id.Store(0)
		k.stored.Store(0)
		return k.save(ctx, store, r)
	}
	if err == nil {
		k.stored.Store(int64(len(r.Replicates)))
	}
	return err
}
