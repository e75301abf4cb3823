package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
)

// Imported counts what an import did with the items of a backup.
type Imported struct {
	Added, Present, Damaged int
	// Incomplete means that the backup is too damaged to tell all that it held.
	Incomplete bool
	// Annotated is how many of those present gained notes from the backup.
	Annotated int
	// Trashed is how many went from the backup's trash to the library's.
	Trashed int
	// Versions is how many versions of a learner's code were added.
	Versions int
	Handouts int // that were added
}

func (i Imported) String() string {
	text := fmt.Sprintf("Imported: %d new, %d already here, %d damaged.", i.Added, i.Present, i.Damaged)
	if i.Annotated > 0 {
		text += fmt.Sprintf(" Notes were added to %d.", i.Annotated)
	}
	if i.Trashed > 0 {
		text += fmt.Sprintf(" The Trash got %d from the backup's Trash.", i.Trashed)
	}
	if i.Handouts > 0 {
		text += fmt.Sprintf(" Handouts that were added: %d.", i.Handouts)
	}
	if i.Versions > 0 {
		text += fmt.Sprintf(" Versions of your code that were added: %d.", i.Versions)
	}
	if i.Incomplete {
		text += " Part of the backup could not be read."
	}
	return text
}

// Import adds the items, notes, code and attempts of another library that this one lacks.
// It replaces nothing, skips what is damaged, and leaves the other file as it is.
//
// It writes a few items at a time, so the library can be used meanwhile. Now and then it tells progress
// how much is done, from 0 to 1. progress may be nil. If it fails or is cancelled, the items so far stay, each of
// them whole, and another import adds the rest.
func (s *Store) Import(ctx context.Context, path string, progress func(fraction float64)) (Imported, error) {
	imported, err := s.importFrom(ctx, path, progress)
	if err != nil {
		return Imported{}, fmt.Errorf("cannot import %s: %w", path, err)
	}
	return imported, nil
}

func (s *Store) importFrom(ctx context.Context, path string, progress func(float64)) (Imported, error) {
	if s.owns(path) {
		return Imported{}, errors.New("it is the library itself")
	}
	if progress == nil {
		progress = func(float64) {}
	}
	const copying = 0.1 // about its share of the time
	from, err := openSource(ctx, path, func(fraction float64) { progress(copying * fraction) })
	if err != nil {
		return Imported{}, err
	}
	defer from.close()
	m := &merger{from: from, into: s}
	err = m.merge(ctx, func(fraction float64) { progress(1 - (1-copying)*(1-fraction)) })
	return m.Imported, err
}

// A merger adds one library to another.
type merger struct {
	Imported
	matcher
	from *source
	into *Store
	tx   *sql.Tx // of the step that is under way
}

// A matcher finds a library's copies of a source's items.
type matcher struct {
	matched map[int64]bool // the library's items that stand for one of the source's
	names   map[label]bool // of the source's items
}

type label struct {
	kind    Kind
	name    string
	created int64
}

func newMatcher(items []Item) matcher {
	m := matcher{matched: map[int64]bool{}, names: map[label]bool{}}
	for _, item := range items {
		m.names[label{item.Kind, item.Name, item.Created.Unix()}] = true
	}
	return m
}

func (m *merger) merge(ctx context.Context, progress func(float64)) error {
	items, err := m.from.catalogue(ctx)
	if err != nil {
		return err
	}
	m.matcher = newMatcher(items)
	m.Incomplete = m.from.isIncomplete()
	for left := items; len(left) > 0; {
		var some []storedItem
		some, left = m.readSome(ctx, left)
		if err := m.step(ctx, func(ctx context.Context) error { return m.mergeItems(ctx, some) }); err != nil {
			return err
		}
		progress(1 - float64(len(left))/float64(len(items)))
	}
	for _, work := range []func(context.Context) error{m.mergeCode, m.mergeHandouts, m.mergeAttempts} {
		if err := m.step(ctx, work); err != nil {
			return err
		}
	}
	return nil
}

// step does some work in a transaction of its own.
func (m *merger) step(ctx context.Context, work func(context.Context) error) error {
	before := m.Imported
	return m.into.transact(ctx, func(tx *sql.Tx) error {
		m.tx, m.Imported = tx, before // this may be a second try
		return work(ctx)
	})
}

// readSome reads as many items as can be written in a moment. The library is not locked meanwhile, which gives others their turn.
func (m *merger) readSome(ctx context.Context, items []Item) (some []storedItem, left []Item) {
	const mostItems, mostBytes = 100, 1 << 20
	for size := 0; len(items) > 0 && len(some) < mostItems && size < mostBytes && ctx.Err() == nil; items = items[1:] {
		item, err := m.from.read(ctx, items[0])
		if err != nil {
			m.Damaged++
			continue
		}
		m.Incomplete = m.Incomplete || item.lacksRuns
		some = append(some, item)
		size += item.size()
	}
	return some, items
}

func (m *merger) mergeItems(ctx context.Context, items []storedItem) error {
	for _, item := range items {
		if err := m.mergeItem(ctx, item); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (m *merger) mergeItem(ctx context.Context, theirs storedItem) error {
	ours, err := m.match(ctx, m.tx, theirs)
	if err != nil {
		return err
	}
	var id int64
	if ours == nil {
		id, err = m.add(ctx, theirs)
	} else {
		id, err = ours.ID, m.complete(ctx, *ours, theirs)
	}
	if err != nil {
		return err
	}
	m.matched[id] = true
	if theirs.Kind != KindExperiment {
		return nil
	}
	return addBatches(ctx, m.tx, id, theirs.batches, covered(theirs.batches), theirs.Summary, theirs.thumbnail)
}

// match finds the library's copy of an item, or returns nil. A dish or model
// that was saved over is no copy, so both versions are kept.
//
// Items of the first release share an identity if they are equal and were saved
// in one second. Each then takes its namesake, or else one that has none.
func (m matcher) match(ctx context.Context, db querier, theirs storedItem) (*storedItem, error) {
	fields := func(i *storedItem) []any { return []any{&i.ID, &i.Name, &i.Notes, &i.Tags, &i.Starred, &i.trashed} }
	copies, err := query(ctx, db, fields, `SELECT id, name, notes, tags, starred, trashed FROM items JOIN documents ON item_id = id
		WHERE identity = ? AND +kind = ? AND body = ? ORDER BY id`, theirs.identity, theirs.Kind, theirs.body)
	copies = slices.DeleteFunc(copies, func(ours storedItem) bool { return m.matched[ours.ID] })
	i := slices.IndexFunc(copies, func(ours storedItem) bool { return ours.Name == theirs.Name })
	if i < 0 {
		i = slices.IndexFunc(copies, func(ours storedItem) bool { return !m.isAwaited(ours, theirs) })
	}
	if i < 0 {
		return nil, err
	}
	return &copies[i], err
}

// isAwaited reports whether a twin of theirs has the name of ours.
func (m matcher) isAwaited(ours, theirs storedItem) bool {
	return m.names[label{theirs.Kind, ours.Name, theirs.Created.Unix()}]
}

func (m *merger) add(ctx context.Context, item storedItem) (id int64, err error) {
	if item.trashed != nil {
		m.Trashed++
	} else {
		m.Added++
		if item.Name, err = freeName(ctx, m.tx, item.Item); err != nil {
			return 0, err
		}
	}
	err = m.tx.QueryRowContext(ctx, `INSERT INTO items (identity, kind, name, created, summary, details, notes, tags, starred, trashed)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		item.identity, item.Kind, item.Name, item.created, item.Summary, item.Details, item.Notes, item.Tags, item.Starred, item.trashed).Scan(&id)
	if err != nil {
		return 0, err
	}
	_, err = m.tx.ExecContext(ctx, "INSERT INTO documents (item_id, format, thumbnail, body) VALUES (?, ?, ?, ?)",
		id, item.format, item.thumbnail, item.body)
	return id, err
}

// complete gives our copy of an item their notes, tags and star, and takes it out of the trash unless theirs is there too.
func (m *merger) complete(ctx context.Context, ours, theirs storedItem) error {
	if both := ours.annotatedWith(theirs.Item); both != ours.Item {
		if both.Notes != ours.Notes {
			m.Annotated++
		}
		const statement = "UPDATE items SET notes = ?, tags = ?, starred = ? WHERE id = ?"
		if _, err := m.tx.ExecContext(ctx, statement, both.Notes, both.Tags, both.Starred, ours.ID); err != nil {
			return err
		}
	}
	if ours.trashed != nil && theirs.trashed == nil {
		m.Added++
		return restore(ctx, m.tx, ours.ID)
	}
	m.Present++
	return nil
}

func (m *merger) mergeAttempts(ctx context.Context) error {
	attempts, err := m.from.attemptCounts(ctx)
	if err != nil {
		return err
	}
	for _, a := range attempts {
		var have int
		values := []any{a.Exercise, a.Level, a.Correct, a.Revealed, a.created}
		const count = "SELECT count(*) FROM attempts WHERE (exercise, level, correct, revealed, created) = (?, ?, ?, ?, ?)"
		if err := m.tx.QueryRowContext(ctx, count, values...).Scan(&have); err != nil {
			return err
		}
		for range a.count - have {
			if _, err := m.tx.ExecContext(ctx, insertAttempt, values...); err != nil {
				return err
			}
		}
	}
	return nil
}
