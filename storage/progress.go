package storage

import (
	"context"
	"time"
)

// Attempt is one check of an answer to a practice case.
type Attempt struct {
	Exercise string // the name of the Python function
	Level    int
	Correct  bool
	Revealed bool // the steps had been shown, so it does not solve the level
}

// Progress is how far a learner has got with one exercise.
type Progress struct {
	Attempts int
	Solved   map[int]bool // by level
}

// AddAttempt records an attempt.
func (s *Store) AddAttempt(ctx context.Context, a Attempt) error {
	_, err := s.db.ExecContext(ctx, "INSERT INTO attempts (exercise, level, correct, revealed, created) VALUES (?, ?, ?, ?, ?)",
		a.Exercise, a.Level, a.Correct, a.Revealed, time.Now().UTC().Format(time.RFC3339))
	return explain(err)
}

// Progress returns the progress of each exercise that has been attempted.
func (s *Store) Progress(ctx context.Context) (map[string]Progress, error) {
	rows, err := s.db.QueryContext(ctx, "SELECT exercise, level, count(*), max(correct AND NOT revealed) FROM attempts GROUP BY exercise, level")
	if err != nil {
		return nil, explain(err)
	}
	defer func() { _ = rows.Close() }() // rows.Err has the error
	all := map[string]Progress{}
	for rows.Next() {
		var (
			exercise        string
			level, attempts int
			solved          bool
		)
		if err := rows.Scan(&exercise, &level, &attempts, &solved); err != nil {
			return nil, explain(err)
		}
		p, seen := all[exercise]
		if !seen {
			p.Solved = map[int]bool{}
		}
		if p.Attempts += attempts; solved {
			p.Solved[level] = true
		}
		all[exercise] = p
	}
	return all, explain(rows.Err())
}

// ResetProgress forgets every attempt at the exercises.
func (s *Store) ResetProgress(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM attempts")
	return explain(err)
}
