package storage

import (
	"context"
	"crypto/rand"
	"database/sql"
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
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := putCode(ctx, tx, c); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM code
			WHERE identity IN (SELECT identity FROM code WHERE exercise = ?1 ORDER BY saved DESC LIMIT -1 OFFSET ?2)
			AND identity IS NOT (SELECT identity FROM code WHERE exercise = ?1 AND verdict = 'pass' ORDER BY saved DESC LIMIT 1)`,
			c.Exercise, MaxVersions)
		return err
	})
}

func putCode(ctx context.Context, tx *sql.Tx, c Code) error {
	_, err := tx.ExecContext(ctx, "REPLACE INTO code (identity, exercise, saved, verdict, text) VALUES (?, ?, ?, ?, ?)",
		c.Identity, c.Exercise, c.Saved.UnixMilli(), c.Verdict, c.Text)
	return err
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
func (m *merger) mergeCode(ctx context.Context) error {
	versions, err := m.from.selectCode(ctx, "")
	if err != nil {
		return err
	}
	for _, c := range versions {
		var isPresent bool
		const statement = "SELECT EXISTS (SELECT 1 FROM code WHERE exercise = ? AND text = ?)"
		if err := m.tx.QueryRowContext(ctx, statement, c.Exercise, c.Text).Scan(&isPresent); err != nil {
			return err
		}
		if isPresent {
			continue
		}
		c.Identity = rand.Text() // the library may have the same version with later changes
		if err := putCode(ctx, m.tx, c); err != nil {
			return err
		}
		m.Versions++
	}
	return nil
}
