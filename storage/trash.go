package storage

import (
	"context"
	"fmt"
	"time"
)

// MoveToTrash hides all of these items, or none, and frees their names.
// [Store.Restore] brings them back. One that is already gone is no error.
func (s *Store) MoveToTrash(ctx context.Context, ids ...int64) error {
	now := time.Now().UTC().Format(time.RFC3339)
	return s.forEach(ctx, ids, func(tx *transaction, id int64) {
		tx.exec("UPDATE items SET trashed = ? WHERE id = ? AND trashed IS NULL", now, id)
	})
}

// ListTrash returns the items in the trash, with the last to go there first.
func (s *Store) ListTrash(ctx context.Context) ([]Item, error) {
	return s.selectItems(ctx, "WHERE trashed IS NOT NULL ORDER BY trashed DESC, id DESC")
}

// Restore takes items out of the trash. One whose name has been taken since gets a number after it.
func (s *Store) Restore(ctx context.Context, ids ...int64) error {
	return s.forEach(ctx, ids, restore)
}

// EmptyTrash deletes for ever those of these items that are still in the trash. Nothing of a class stays in the file.
func (s *Store) EmptyTrash(ctx context.Context, ids ...int64) error {
	hadClass := false
	err := s.forEach(ctx, ids, func(tx *transaction, id int64) {
		var kind Kind
		tx.scan([]any{&kind}, "DELETE FROM items WHERE id = ? AND trashed IS NOT NULL RETURNING kind", id)
		hadClass = hadClass || kind == KindClass
	})
	if err != nil || !hadClass {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	// The rows are overwritten already, but SQLite may have left scraps where it once moved them between pages.
	if _, err := s.db.ExecContext(ctx, "VACUUM"); err != nil {
		return errorf(Conflict, "the class is deleted, but scraps of it may stay in the file until another class is: %w", s.explain(err))
	}
	return nil
}

func restore(tx *transaction, id int64) {
	var item Item
	if tx.scan([]any{&item.Kind, &item.Name}, "SELECT kind, name FROM items WHERE id = ? AND trashed IS NOT NULL", id) {
		tx.exec("UPDATE items SET name = ?, trashed = NULL WHERE id = ?", freeName(tx, item), id)
	}
}

// freeName returns the item's name, with a number after it if another item of its kind has that name.
func freeName(tx *transaction, item Item) string {
	if item.Kind.sharesNames() {
		return item.Name
	}
	return unusedItemName(tx, item.Kind, item.Name)
}

// UnusedName returns a name that fits, as [FitName] does, with a number after it if an item of the kind has it already.
func (s *Store) UnusedName(ctx context.Context, kind Kind, name string) (string, error) {
	if err := s.Check(ctx); err != nil {
		return "", err
	}
	tx := &transaction{ctx: ctx, db: s.db} // it only reads, so it needs no lock
	name = unusedItemName(tx, kind, FitName(name))
	return name, s.explain(tx.err)
}

func unusedItemName(tx *transaction, kind Kind, wanted string) string {
	const findNamesake = "SELECT id FROM items WHERE kind = ? AND name = ? AND trashed IS NULL"
	name := wanted
	for n := 2; tx.scan([]any{new(int64)}, findNamesake, kind, name); n++ {
		name = onOneLine(fmt.Sprintf("%.190s (%d)", wanted, n))
	}
	return name
}
