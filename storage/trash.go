package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// MoveToTrash hides all of these items, or none, and frees their names.
// [Store.Restore] brings them back. One that is already gone is no error.
func (s *Store) MoveToTrash(ctx context.Context, ids ...int64) error {
	now := time.Now().UTC().Format(time.RFC3339)
	return s.executeEach(ctx, "UPDATE items SET trashed = ?2 WHERE id = ?1 AND trashed IS NULL", ids, now)
}

// ListTrash returns the items in the trash, with the last to go there first.
func (s *Store) ListTrash(ctx context.Context) ([]Item, error) {
	return s.selectItems(ctx, "WHERE trashed IS NOT NULL ORDER BY trashed DESC, id DESC")
}

// Restore takes items out of the trash. One whose name has been taken since gets a number after it.
func (s *Store) Restore(ctx context.Context, ids ...int64) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		for _, id := range ids {
			if err := restore(ctx, tx, id); err != nil {
				return err
			}
		}
		return nil
	})
}

// EmptyTrash deletes for ever those of these items that are still in the trash.
func (s *Store) EmptyTrash(ctx context.Context, ids ...int64) error {
	return s.executeEach(ctx, "DELETE FROM items WHERE id = ? AND trashed IS NOT NULL", ids)
}

func restore(ctx context.Context, tx *sql.Tx, id int64) error {
	var item Item
	err := tx.QueryRowContext(ctx, "SELECT kind, name FROM items WHERE id = ? AND trashed IS NOT NULL", id).Scan(&item.Kind, &item.Name)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	if err != nil {
		return err
	}
	name, err := freeName(ctx, tx, item)
	if err != nil {
		return err
	}
	return update(ctx, tx, "UPDATE items SET name = ?, trashed = NULL WHERE id = ?", name, id)
}

// freeName returns the item's name, with a number after it if another item of its kind has that name.
func freeName(ctx context.Context, tx *sql.Tx, item Item) (string, error) {
	if item.Kind.sharesNames() {
		return item.Name, nil
	}
	return unusedItemName(ctx, tx, item.Kind, item.Name)
}

// UnusedName returns a name that fits, as [FitName] does, with a number after it if an item of the kind has it already.
func (s *Store) UnusedName(ctx context.Context, kind Kind, name string) (string, error) {
	if err := s.Check(ctx); err != nil {
		return "", err
	}
	name, err := unusedItemName(ctx, s.db, kind, FitName(name))
	return name, s.explain(err)
}

func unusedItemName(ctx context.Context, db querier, kind Kind, wanted string) (string, error) {
	const isTaken = "SELECT EXISTS (SELECT 1 FROM items WHERE kind = ? AND name = ? AND trashed IS NULL)"
	name := wanted
	for n := 2; ; n++ {
		var taken bool
		if err := db.QueryRowContext(ctx, isTaken, kind, name).Scan(&taken); err != nil || !taken {
			return name, err
		}
		name = onOneLine(fmt.Sprintf("%.190s (%d)", wanted, n))
	}
}
