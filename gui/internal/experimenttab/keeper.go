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
	stored    atomic.Pointer[experiment.Results]
	savedAs   atomic.Pointer[string] // the name, with a number if another experiment had it
	abandoned atomic.Bool            // the tab has moved on
}

func newKeeper(d *desk.Desk, item storage.Item, stored experiment.Results, saved func()) *keeper {
	k := &keeper{desk: d, name: item.Name, saved: saved}
	k.id.Store(item.ID)
	k.stored.Store(&stored)
	k.savedAs.Store(&item.Name)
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
		name, err := store.UnusedName(ctx, storage.KindExperiment, k.name)
		if err != nil {
			return err
		}
		item, err := store.SaveExperiment(ctx, name, r.Plan)
		if err != nil {
			return err
		}
		k.id.Store(item.ID)
		k.savedAs.Store(&item.Name)
		if !k.abandoned.Load() {
			k.desk.Keep(openKey, item.ID)
		}
	}
	err := store.ExtendExperiment(ctx, k.id.Load(), r, *k.stored.Load())
	if errors.Is(err, storage.ErrNotFound) { // it was deleted, but is being run, so it is wanted after all
		k.id.Store(0)
		k.stored.Store(new(r.Begin()))
		return k.save(ctx, store, r)
	}
	if err == nil {
		k.stored.Store(&r)
	}
	return err
}
