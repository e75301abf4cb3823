package storage

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"
)

const (
	// documentFormat is the version of the JSON documents in this package.
	documentFormat = 1
	// maxDocumentBytes is several times the largest that we write.
	maxDocumentBytes = 256 << 20
)

// pack encodes a document as gzipped JSON. The checksum of gzip shows any damage.
func pack(document any) ([]byte, error) {
	var body bytes.Buffer
	zip, err := gzip.NewWriterLevel(&body, gzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	err = errors.Join(json.NewEncoder(zip).Encode(document), zip.Close())
	return body.Bytes(), err
}

func unpack(body []byte, document any) error {
	zip, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return err
	}
	text, err := io.ReadAll(io.LimitReader(zip, maxDocumentBytes))
	if err != nil {
		return err
	}
	return json.Unmarshal(text, document)
}

// entry is an item that is ready to be saved.
type entry struct {
	Item
	document  any
	thumbnail []byte
	// replace puts it in place of the newest item of its kind and name, which keeps its ID, identity and notes.
	replace bool
}

func (s *Store) save(ctx context.Context, e entry) (Item, error) {
	name, err := CleanName(e.Name)
	if err != nil {
		return Item{}, err
	}
	body, err := pack(e.document)
	if err != nil {
		return Item{}, err
	}
	e.Name, e.Created = name, time.Now().UTC().Truncate(time.Second)
	err = s.transact(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `INSERT INTO items (id, kind, name, created, summary, details, identity)
			VALUES ((SELECT max(id) FROM items WHERE ?1 AND kind = ?2 AND name = ?3 AND trashed IS NULL), ?2, ?3, ?4, ?5, ?6, ?7)
			ON CONFLICT (id) DO UPDATE SET created = ?4, summary = ?5, details = ?6
			RETURNING id, notes`,
			e.replace, e.Kind, e.Name, e.Created.Format(time.RFC3339), e.Summary, e.Details, rand.Text()).Scan(&e.ID, &e.Notes)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, "REPLACE INTO documents (item_id, format, thumbnail, body) VALUES (?, ?, ?, ?)",
			e.ID, documentFormat, e.thumbnail, body)
		return err
	})
	if err != nil {
		return Item{}, fmt.Errorf("cannot save %q: %w", name, err)
	}
	return e.Item, nil
}

// load reads an item's document, and turns it into its live form with restore.
func load[D, T any](ctx context.Context, s *Store, id int64, kind Kind, restore func(document *D, name string) (T, error)) (T, error) {
	var (
		none   T
		found  Kind
		name   string
		format int
		body   []byte
	)
	statement := "SELECT kind, name, format, body FROM items JOIN documents ON item_id = id WHERE id = ? AND " + s.outsideTrash()
	err := s.db.QueryRowContext(ctx, statement, id).Scan(&found, &name, &format, &body)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return none, notFound(id)
	case err != nil:
		return none, s.explain(err)
	case found != kind:
		return none, fmt.Errorf("%q is a %s, not a %s", name, found, kind)
	case format > documentFormat:
		return none, fmt.Errorf("%q was saved by a newer Petrilab", name)
	}
	var document D
	value, err := none, unpack(body, &document)
	if err == nil {
		value, err = restore(&document, name)
	}
	if err != nil {
		return none, fmt.Errorf("%q is damaged: %w", name, err)
	}
	return value, nil
}
