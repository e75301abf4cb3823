package storage

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"petrilab/sim/plot"
	"petrilab/sim/plot/render"
	"petrilab/storage/internal/document"
)

// entry is an item that is ready to be saved.
type entry struct {
	Item
	document  any
	thumbnail []byte
}

// thumbnailOf draws a chart as a small PNG.
func thumbnailOf(chart plot.Chart) []byte {
	var thumbnail bytes.Buffer
	_ = render.WriteThumbnail(&thumbnail, chart) // only the writer can fail, and a buffer does not
	return thumbnail.Bytes()
}

const putDocument = "REPLACE INTO documents (item_id, format, thumbnail, body) VALUES (?, ?, ?, ?)"

// save puts a dish or model in place of the newest of its kind and name, which keeps its ID, identity, notes and tags.
func (s *Store) save(ctx context.Context, e entry) (Item, error) {
	name, err := CleanName(e.Name)
	if err != nil {
		return Item{}, err
	}
	body, err := document.Pack(e.document)
	if err != nil {
		return Item{}, errorf(Invalid, "cannot save %q: %w", name, err)
	}
	e.Name, e.Created = name, time.Now().UTC().Truncate(time.Second)
	err = s.transact(ctx, func(tx *transaction) {
		tx.scan([]any{&e.ID, &e.Notes, &e.Tags, &e.Starred}, `INSERT INTO items (id, kind, name, created, summary, details, identity)
			VALUES ((SELECT max(id) FROM items WHERE ?1 AND kind = ?2 AND name = ?3 AND trashed IS NULL), ?2, ?3, ?4, ?5, ?6, ?7)
			ON CONFLICT (id) DO UPDATE SET created = ?4, summary = ?5, details = ?6
			RETURNING id, notes, tags, starred`,
			!e.Kind.sharesNames(), e.Kind, e.Name, e.Created.Format(time.RFC3339), e.Summary, e.Details, rand.Text())
		tx.exec(putDocument, e.ID, document.Format, e.thumbnail, body)
	})
	if err != nil {
		return Item{}, fmt.Errorf("cannot save %q: %w", name, err)
	}
	return e.Item, nil
}

// load reads an item's document, and turns it into its live form with restore.
func load[D, T any](ctx context.Context, s *Store, id int64, kind Kind, restore func(stored *D, name string) (T, error)) (T, error) {
	var (
		none   T
		found  Kind
		name   string
		format int
		body   []byte
	)
	const statement = "SELECT kind, name, format, body FROM items JOIN documents ON item_id = id WHERE id = ? AND trashed IS NULL"
	err := s.scanItem(ctx, []any{&found, &name, &format, &body}, statement, id)
	if err != nil {
		return none, err
	}
	if found != kind {
		return none, fmt.Errorf("%q is a %s, not a %s", name, found, kind)
	}
	var stored D
	var value T
	err = document.Read(format, body, &stored)
	if err == nil {
		value, err = restore(&stored, name)
	}
	if errors.Is(err, document.ErrNewer) {
		return none, fmt.Errorf("%q was %w", name, err)
	}
	if err != nil {
		return none, fmt.Errorf("%q is damaged: %w", name, err)
	}
	return value, nil
}
