package librarytab

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"petrilab/gui/internal/desk"
	"petrilab/storage"
)

type listing struct{ items, trash []storage.Item }

func readListing(ctx context.Context, store *storage.Store) (listing, error) {
	items, err := store.List(ctx)
	if errors.Is(err, storage.ErrLocked) {
		return listing{}, err
	}
	trash, trashErr := store.ListTrash(ctx)
	return listing{items, trash}, cmp.Or(err, trashErr)
}

func (t *Tab) reload() {
	t.stale = true
	if !t.visible || t.reading {
		return
	}
	t.stale, t.reading = false, true
	t.state.Readings++
	desk.Read(t.desk, readListing, func(l listing, err error) {
		t.reading = false
		arriving := t.arriving && t.state.Readings > t.arrivedAfter
		t.take(l, err, arriving)
		if arriving {
			t.arrive()
		}
		if t.stale {
			t.reload()
		}
	})
}

// take shows a new list. The selection moves only if the user has just come to the tab.
func (t *Tab) take(l listing, err error, arriving bool) {
	t.failure = err
	if err != nil && (l.items != nil || t.state.Items != nil) {
		t.desk.Status.Warn(fmt.Errorf("some items may be missing: %w", err))
	}
	if err != nil && l.items == nil {
		l = listing{t.state.Items, t.state.Trash}
	}
	isNew := len(l.items) > 0 && (len(t.state.Items) == 0 || l.items[0].ID != t.state.Items[0].ID)
	if arriving && isNew && !t.preview.editing() {
		t.preview.show(nil)
	}
	t.state.Take(l.items, l.trash, t.state.Readings)
	t.filters.offerKinds(t.state.Tags())
	t.filterKeeping(t.preview.item.ID)
}

func (t *Tab) arrive() {
	waiting := t.waiting
	t.arriving, t.waiting = false, nil
	for _, act := range waiting {
		if t.visible && t.desk.Window.Canvas().Overlays().Top() == nil { // an earlier key may have opened another tab, or a dialog
			act()
		}
	}
}

// whenListed holds a key back until the list has arrived, so that it does not act on an old one.
func (t *Tab) whenListed(act func()) {
	if t.arriving {
		t.waiting = append(t.waiting, act)
	} else {
		act()
	}
}
