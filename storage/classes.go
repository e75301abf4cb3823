package storage

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/storage/internal/document"
)

// classDocument is empty, and never changes: all that a class holds is in its parts.
type classDocument struct{}

// SaveClass adds a class, with a number after its name if another has that. [Store.UpdateClass] keeps it up to date.
func (s *Store) SaveClass(ctx context.Context, name string, book gradebook.Book) (id int64, err error) {
	if name, err = CleanName(name); err != nil {
		return 0, err
	}
	body, _ := document.Pack(classDocument{}) // it has nothing that could fail
	parts, err := changedParts(gradebook.Book{}, book)
	if err != nil {
		return 0, err
	}
	err = s.transact(ctx, func(tx *transaction) {
		tx.scan([]any{&id}, "INSERT INTO items (kind, name, created, summary, details, identity) VALUES (?, ?, ?, '', '', ?) RETURNING id",
			KindClass, unusedItemName(tx, KindClass, name), time.Now().UTC().Format(time.RFC3339), rand.Text())
		tx.exec(putDocument, id, document.Format, nil, body)
		putParts(tx, id, parts)
		describeClass(tx, id, book)
	})
	if err != nil {
		return 0, fmt.Errorf("cannot save %q: %w", name, err)
	}
	return id, nil
}

// UpdateClass writes what a book has gained and lost since it was last stored or read, and nothing else.
// So two programs can work on one class, and each keeps what the other did to other marks.
func (s *Store) UpdateClass(ctx context.Context, id int64, stored, book gradebook.Book) error {
	parts, err := changedParts(stored, book)
	if err != nil || parts == nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) {
		if !tx.scan([]any{new(int64)}, "SELECT id FROM items WHERE id = ? AND kind = ?", id, KindClass) {
			tx.fail(notFound(id))
		}
		putParts(tx, id, parts)
		describeClass(tx, id, book)
	})
}

func describeClass(tx *transaction, id int64, book gradebook.Book) {
	details := fmt.Sprintf("%s: %.500s", book.Title, strings.Join(book.Names(), ", "))
	tx.exec("UPDATE items SET summary = ?1, details = ?2 WHERE id = ?3 AND (summary, details) != (?1, ?2)", book.Summary(), details, id)
}

// Class returns a saved class. If some of it is damaged, it returns the rest and an error.
// The book has no Assignment if nothing can be shown.
func (s *Store) Class(ctx context.Context, id int64) (gradebook.Book, error) {
	name, err := load(ctx, s, id, KindClass, func(_ *classDocument, name string) (string, error) { return name, nil })
	if err != nil {
		return gradebook.Book{}, err
	}
	parts, err := classParts(ctx, s.reader(), id)
	if err != nil && !isDamage(err) {
		return gradebook.Book{}, s.explain(err)
	}
	book, partErr := bookOf(parts)
	switch err = cmp.Or(partErr, err, s.reader().damage["class_parts"]); {
	case errors.Is(err, document.ErrNewer):
		return gradebook.Book{}, fmt.Errorf("%q was %w", name, err)
	case book.Assignment == nil:
		return gradebook.Book{}, fmt.Errorf("%q is damaged: its exercises cannot be read", name)
	case err != nil:
		return book, fmt.Errorf("part of %q is damaged, so some work or marks may be missing: %w", name, err)
	}
	return book, nil
}

// ClassNamed returns the class with a name, or the ID 0 if there is none.
func (s *Store) ClassNamed(ctx context.Context, name string) (id int64, book gradebook.Book, err error) {
	if name, err = CleanName(name); err != nil {
		return 0, book, err
	}
	items, err := s.selectItems(ctx, "WHERE trashed IS NULL AND kind = ? AND name = ? ORDER BY id DESC", KindClass, name)
	if err != nil || items == nil {
		return 0, book, err
	}
	book, err = s.Class(ctx, items[0].ID)
	return items[0].ID, book, err
}
