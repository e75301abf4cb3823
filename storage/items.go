package storage

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Kind is what an item holds.
type Kind string

// The kinds of item.
const (
	KindRun        Kind = "run"
	KindScenario   Kind = "scenario"
	KindDish       Kind = "dish"
	KindExperiment Kind = "experiment"
	KindFit        Kind = "fit"
	KindClass      Kind = "class"
)

// Noun is what users call the kind.
func (k Kind) Noun() string {
	if k == KindScenario {
		return "model"
	}
	return string(k)
}

// sharesNames is true of results, which are never saved over.
func (k Kind) sharesNames() bool { return k == KindRun || k == KindExperiment || k == KindFit }

const (
	maxNameLength  = 200
	maxNotesLength = 20_000
)

// ErrNotFound means that the library has no such item.
var ErrNotFound = errorf(NotFound, "not in the library")

// ErrNameTaken means that another item of the kind has the name. Runs, experiments and fits may share one.
var ErrNameTaken = errorf(Conflict, "that name is taken")

// Item is an entry of the library, without its contents.
type Item struct {
	ID      int64
	Kind    Kind
	Name    string
	Created time.Time
	Summary string // a line on what it is, or how it ended
	Details string // its settings
	Notes   string
	Tags    string // with ", " between them; see [Item.TagList]
	Starred bool
	People  string // the names of a class's students, a line each
}

// ClashesWith reports whether another item has this one's name, and is of a kind whose names must differ.
func (i Item) ClashesWith(other Item) bool {
	return i.ID != other.ID && i.Kind == other.Kind && i.Name == other.Name && !i.Kind.sharesNames()
}

// List returns every item outside the trash, newest first. If the list itself is
// damaged, it returns those that it could read along with the error.
func (s *Store) List(ctx context.Context) ([]Item, error) {
	items, err := s.selectItems(ctx, "WHERE trashed IS NULL ORDER BY id DESC")
	err = cmp.Or(err, s.explain(s.reader().damage["items"]))
	// SQLite would give no rows at all if it met damage while sorting.
	slices.SortStableFunc(items, func(a, b Item) int { return b.Created.Compare(a.Created) })
	return items, err
}

// ListKind returns the items of one kind, in order of name.
func (s *Store) ListKind(ctx context.Context, kind Kind) ([]Item, error) {
	return s.selectItems(ctx, "WHERE trashed IS NULL AND kind = ? ORDER BY name COLLATE NOCASE, id", kind)
}

// Item returns one item.
func (s *Store) Item(ctx context.Context, id int64) (item Item, err error) {
	err = s.scanItem(ctx, item.fields(), selectItem+"WHERE trashed IS NULL AND id = ?", id)
	return item, err
}

func notFound(id int64) error { return fmt.Errorf("item %d is %w", id, ErrNotFound) }

func (s *Store) selectItems(ctx context.Context, clause string, args ...any) ([]Item, error) {
	items, err := query(ctx, s.reader(), (*Item).fields, selectItem+clause, args...)
	return items, s.explain(err)
}

const selectItem = "SELECT id, kind, name, created, summary, details, notes, tags, starred, people FROM items "

func (i *Item) fields() []any {
	return []any{&i.ID, &i.Kind, &i.Name, (*timestamp)(&i.Created), &i.Summary, &i.Details, &i.Notes, &i.Tags, &i.Starred, &i.People}
}

// timestamp scans a date. A damaged one is zero, and does not hide its item.
type timestamp time.Time

func (t *timestamp) Scan(value any) error {
	text, _ := value.(string)
	parsed, _ := time.Parse(time.RFC3339, text)
	*t = timestamp(parsed)
	return nil
}

// Thumbnail returns an item's picture as a PNG, or nil if it has none.
func (s *Store) Thumbnail(ctx context.Context, id int64) (png []byte, err error) {
	err = s.scanItem(ctx, []any{&png}, "SELECT thumbnail FROM documents WHERE item_id = ?", id)
	return png, err
}

// scanItem reads the one row that a statement finds for an item.
func (s *Store) scanItem(ctx context.Context, fields []any, statement string, id int64) error {
	err := s.reader().QueryRowContext(ctx, statement, id).Scan(fields...)
	if errors.Is(err, sql.ErrNoRows) {
		damage := s.reader().damage // a scratch copy lacks what is damaged in the library
		err = cmp.Or(damage["items"], damage["documents"], notFound(id))
	}
	return s.explain(err)
}

func onOneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return strings.ToValidUTF8(strings.Join(words, " "), "\ufffd")
}

// FitName makes a name that [CleanName] accepts. It is for a name that a program has made, which nobody is there to correct.
func FitName(name string) string {
	name = cmp.Or(onOneLine(name), "Untitled")
	if utf8.RuneCountInString(name) > maxNameLength {
		return fmt.Sprintf("%.*s…", maxNameLength-1, name)
	}
	return name
}

// CleanName returns a name as it would be stored, on one line, or says why it would be refused.
func CleanName(name string) (string, error) {
	name = onOneLine(name)
	if n := utf8.RuneCountInString(name); n == 0 || n > maxNameLength {
		return "", errorf(Invalid, "a name must have from 1 to %d characters, not %d", maxNameLength, n)
	}
	return name, nil
}

// Rename changes an item's name.
func (s *Store) Rename(ctx context.Context, id int64, name string) error {
	name, err := CleanName(name)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) {
		const findNamesake = `SELECT kind FROM items this JOIN items other USING (kind)
			WHERE this.id = ?1 AND other.id != ?1 AND other.name = ?2 AND other.trashed IS NULL`
		var kind Kind
		if tx.scan([]any{&kind}, findNamesake, id, name) && !kind.sharesNames() {
			tx.fail(fmt.Errorf("%q: %w", name, ErrNameTaken))
		}
		update(tx, "UPDATE items SET name = ? WHERE id = ?", name, id)
	})
}

// update fails if there is no such item.
func update(tx *transaction, statement, value string, id int64) {
	if tx.exec(statement, value, id) == 0 {
		tx.fail(notFound(id))
	}
}
