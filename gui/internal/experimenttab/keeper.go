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
	item      atomic.Pointer[storage.Item] // its ID is 0 until the first save, which may put a number after its name
	stored    atomic.Pointer[experiment.Results]
	abandoned atomic.Bool // the tab has moved on
}

func newKeeper(d *desk.Desk, item storage.Item, stored experiment.Results, saved func()) *keeper {
	k := &keeper{desk: d, name: item.Name, saved: saved}
	k.item.Store(&item)
	k.stored.Store(&stored)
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
	if k.item.Load().ID == 0 {
		name, err := store.UnusedName(ctx, storage.KindExperiment, k.name)
		if err != nil {
			return err
		}
		item, err := store.SaveExperiment(ctx, name, r.Plan)
		if err != nil {
			return err
		}
		k.item.Store(&item)
		if !k.abandoned.Load() {
			k.desk.Keep(openKey, item.ID)
		}
	}
	err := store.ExtendExperiment(ctx, k.item.Load().ID, r, *k.stored.Load())
	if errors.Is(err, storage.ErrNotFound) { // it was deleted, but is being run, so it is wanted after all
		k.item.Store(&storage.Item{Name: k.name})
		k.stored.Store(new(r.Begin()))
		return k.save(ctx, store, r)
	}
	if err == nil {
		k.stored.Store(&r)
	}
	return err
}
