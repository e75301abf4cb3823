package storage

import (
	"context"
	"time"
)

// Handout is the file of a teacher's exercises.
type Handout struct {
	Key   string // saving under the same one replaces it
	Saved time.Time
	File  string
}

// SaveHandout adds a handout or replaces it.
func (s *Store) SaveHandout(ctx context.Context, h Handout) error {
	const statement = "INSERT INTO handouts (key, saved, file) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET saved = ?2, file = ?3"
	return s.execute(ctx, statement, h.Key, h.Saved.UnixMilli(), h.File)
}

// RemoveHandout leaves the code and the attempts, which are there again if it is opened again.
func (s *Store) RemoveHandout(ctx context.Context, key string) error {
	return s.execute(ctx, "DELETE FROM handouts WHERE key = ?", key)
}

// Handouts returns them in the order in which they were first opened.
func (s *Store) Handouts(ctx context.Context) ([]Handout, error) {
	handouts, err := query(ctx, s.reader(), func(h *Handout) []any { return []any{&h.Key, (*milliseconds)(&h.Saved), &h.File} },
		"SELECT key, saved, file FROM handouts ORDER BY rowid")
	return handouts, s.explain(err)
}

// mergeHandouts adds those that the library lacks.
func (m *merger) mergeHandouts(tx *transaction) {
	handouts, err := m.from.Handouts(tx.ctx)
	tx.fail(err)
	for _, h := range handouts {
		m.Handouts += tx.exec("INSERT OR IGNORE INTO handouts (key, saved, file) VALUES (?, ?, ?)", h.Key, h.Saved.UnixMilli(), h.File)
	}
}
