package storage

import (
	"context"
	"crypto/rand"
	"time"
)

// MaxVersions is how many versions of the code for one exercise are kept, besides the last that passed.
const MaxVersions = 200

// Code is one version of what a learner has written for an exercise.
type Code struct {
	Identity string // saving under the same one changes the version in place
	Exercise string // the name of the Python function
	Saved    time.Time
	Verdict  string // "pass" or "fail", or empty if it was not checked
	Text     string
}

// SaveCode adds a version or changes it, and drops the oldest past [MaxVersions].
func (s *Store) SaveCode(ctx context.Context, c Code) error {
	return s.transact(ctx, func(tx *transaction) {
		tx.exec("REPLACE INTO code (identity, exercise, saved, verdict, text) VALUES (?, ?, ?, ?, ?)",
			c.Identity, c.Exercise, c.Saved.UnixMilli(), c.Verdict, c.Text)
		tx.exec(`DELETE FROM code
			WHERE identity IN (SELECT identity FROM code WHERE exercise = ?1 ORDER BY saved DESC LIMIT -1 OFFSET ?2)
			AND identity IS NOT (SELECT identity FROM code WHERE exercise = ?1 AND verdict = 'pass' ORDER BY saved DESC LIMIT 1)`,
			c.Exercise, MaxVersions)
	})
}

// LatestCode returns the newest version for each exercise that has any.
func (s *Store) LatestCode(ctx context.Context) (map[string]Code, error) {
	newest, err := s.selectCode(ctx, "WHERE saved = (SELECT max(saved) FROM code other WHERE other.exercise = code.exercise) ORDER BY rowid")
	latest := map[string]Code{}
	for _, c := range newest {
		latest[c.Exercise] = c
	}
	return latest, err
}

// CodeVersions returns every version for an exercise, newest first.
func (s *Store) CodeVersions(ctx context.Context, exercise string) ([]Code, error) {
	return s.selectCode(ctx, "WHERE exercise = ? ORDER BY saved DESC, rowid DESC", exercise)
}

func (s *Store) selectCode(ctx context.Context, clause string, args ...any) ([]Code, error) {
	versions, err := query(ctx, s.reader(), func(c *Code) []any {
		return []any{&c.Identity, &c.Exercise, (*milliseconds)(&c.Saved), &c.Verdict, &c.Text}
	}, "SELECT identity, exercise, saved, verdict, text FROM code "+clause, args...)
	return versions, s.explain(err)
}

// milliseconds scans a time.
type milliseconds time.Time

func (m *milliseconds) Scan(value any) error {
	count, _ := value.(int64)
	*m = milliseconds(time.UnixMilli(count))
	return nil
}

// mergeCode adds each version whose text the library lacks.
func (m *merger) mergeCode(tx *transaction) {
	const statement = `INSERT INTO code (identity, exercise, saved, verdict, text)
		SELECT ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS (SELECT 1 FROM code WHERE exercise = ?2 AND text = ?5)`
	versions, err := m.from.selectCode(tx.ctx, "")
	tx.fail(err)
	for _, c := range versions {
		c.Identity = rand.Text() // the library may have the same version with later changes
		m.Versions += tx.exec(statement, c.Identity, c.Exercise, c.Saved.UnixMilli(), c.Verdict, c.Text)
	}
}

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
