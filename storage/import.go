package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"petrilab/gridops/userfile"
)

// Imported counts what an import did with the items of a backup.
type Imported struct {
	Added, Present, Damaged int
	// Incomplete means that the backup is too damaged to tell all that it held.
	Incomplete bool
}

func (i Imported) String() string {
	text := fmt.Sprintf("Imported: %d new, %d already here, %d damaged.", i.Added, i.Present, i.Damaged)
	if i.Incomplete {
		text += " Part of the backup could not be read."
	}
	return text
}

// Import adds the items and attempts of another library that this one lacks.
// It replaces nothing, skips what is damaged, and leaves the other file as it is.
func (s *Store) Import(ctx context.Context, path string) (Imported, error) {
	imported, err := s.importCopy(ctx, path)
	if err != nil {
		return Imported{}, fmt.Errorf("cannot import %s: %w", path, explain(err))
	}
	return imported, nil
}

// importCopy works on a copy, which may need upgrading first.
func (s *Store) importCopy(ctx context.Context, path string) (imported Imported, err error) {
	if s.owns(path) {
		return imported, errors.New("it is the library itself")
	}
	folder, err := os.MkdirTemp("", "petrilab-import")
	if err != nil {
		return imported, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	duplicate := filepath.Join(folder, "library.db")
	if err := copyLibrary(duplicate, path); err != nil {
		return imported, err
	}
	source, err := open(ctx, duplicate)
	if err != nil {
		return imported, err
	}
	defer func() { _ = source.Close() }() // it is about to be removed

	items, listErr := source.items(ctx, "ORDER BY id")
	err = s.transact(ctx, func(tx *sql.Tx) error {
		for _, item := range items {
			if err := importItem(ctx, tx, source, item, &imported); err != nil {
				return err
			}
		}
		attempts, readErr := source.attemptCounts(ctx)
		imported.Incomplete = imported.Incomplete || listErr != nil || readErr != nil
		return importAttempts(ctx, tx, attempts)
	})
	return imported, err
}

func copyLibrary(to, from string) error {
	if info, err := os.Stat(from); err == nil && info.Size() == 0 {
		return errors.New("it is empty")
	}
	copyFile := func(suffix string) error {
		_, err := userfile.Read(from+suffix, func(r io.Reader) (any, error) {
			return nil, userfile.Write(to+suffix, func(w io.Writer) error {
				_, err := io.Copy(w, r)
				return err
			})
		})
		return err
	}
	if err := copyFile(""); err != nil {
		return err
	}
	if err := copyFile("-wal"); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

func importItem(ctx context.Context, tx *sql.Tx, source *Store, item Item, count *Imported) error {
	var (
		created         string
		format          int
		thumbnail, body []byte
		id              int64
	)
	err := source.db.QueryRowContext(ctx, "SELECT created, format, thumbnail, body FROM items JOIN documents ON item_id = id WHERE id = ?", item.ID).
		Scan(&created, &format, &thumbnail, &body)
	if damaged := err != nil || unpack(body, &struct{}{}) != nil; damaged {
		count.Damaged++
		return ctx.Err()
	}
	// The same item may have been renamed since, so its name does not identify it.
	err = tx.QueryRowContext(ctx, `SELECT id FROM items JOIN documents ON item_id = id
		WHERE created = ? AND kind = ? AND body = ?`, created, item.Kind, body).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		count.Added++
		if id, err = insertItem(ctx, tx, item, created); err == nil {
			_, err = tx.ExecContext(ctx, "INSERT INTO documents (item_id, format, thumbnail, body) VALUES (?, ?, ?, ?)", id, format, thumbnail, body)
		}
	} else {
		count.Present++
	}
	if err != nil {
		return err
	}
	whole, err := importBatches(ctx, tx, source, item, id, thumbnail)
	count.Incomplete = count.Incomplete || !whole
	return err
}

func insertItem(ctx context.Context, tx *sql.Tx, item Item, created string) (id int64, err error) {
	name, err := freeName(ctx, tx, item)
	if err != nil {
		return 0, err
	}
	err = tx.QueryRowContext(ctx, "INSERT INTO items (kind, name, created, summary, details, notes) VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
		item.Kind, name, created, item.Summary, item.Details, item.Notes).Scan(&id)
	return id, err
}

func freeName(ctx context.Context, tx *sql.Tx, item Item) (string, error) {
	for name, n := item.Name, 2; ; n++ {
		var taken bool
		err := tx.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM items WHERE kind = ? AND name = ?)", item.Kind, name).Scan(&taken)
		if err != nil || !taken || item.Kind.sharesNames() {
			return name, err
		}
		name = fmt.Sprintf("%.190s (%d)", item.Name, n)
	}
}

func importAttempts(ctx context.Context, tx *sql.Tx, attempts []attemptCount) error {
	for _, a := range attempts {
		for range a.count {
			_, err := tx.ExecContext(ctx, `INSERT INTO attempts (exercise, level, correct, revealed, created) SELECT ?1, ?2, ?3, ?4, ?5
				WHERE ?6 > (SELECT count(*) FROM attempts WHERE (exercise, level, correct, revealed, created) = (?1, ?2, ?3, ?4, ?5))`,
				a.Exercise, a.Level, a.Correct, a.Revealed, a.created, a.count)
			if err != nil {
				return err
			}
		}
	}
	return nil
}
