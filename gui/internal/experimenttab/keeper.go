package experimenttab

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/sim/experiment"
	"petrilab/storage"
)

// A keeper saves one experiment as it grows. Each save takes all that is not yet
// stored, so the newest can replace any that are still waiting.
type keeper struct {
	desk      *desk.Desk
	name      string
	saved     func()
	id        atomic.Int64 // 0 until the first save
	stored    atomic.Int64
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
	k.desk.Save(autosave.Change{
		Target: fmt.Sprintf("experiment %p", k), // it may have no ID yet
		What:   fmt.Sprintf("the experiment “%s”", k.name),
		Write:  func(ctx context.Context, store *storage.Store) error { return k.save(ctx, store, r) },
	}, func() {
		if !k.abandoned.Load() {
			k.saved()
		}
	})
}

func (k *keeper) save(ctx context.Context, store *storage.Store, r experiment.Results) error {
	if k.id.Load() == 0 {
		item, err := store.SaveExperiment(ctx, k.name, r.Plan)
		if err != nil {
			return err
		}
		k.id.Store(item.ID)
		if !k.abandoned.Load() {
			k.desk.Keep(openKey, item.ID)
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
