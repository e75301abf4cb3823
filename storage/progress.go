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
	return s.execute(ctx, "INSERT INTO attempts (exercise, level, correct, revealed, created) VALUES (?, ?, ?, ?, ?)",
		a.Exercise, a.Level, a.Correct, a.Revealed, time.Now().UTC().Format(time.RFC3339))
}

// Progress returns the progress of each exercise that has been attempted.
func (s *Store) Progress(ctx context.Context) (map[string]Progress, error) {
	attempts, err := s.attemptCounts(ctx)
	all := map[string]Progress{}
	for _, a := range attempts {
		p, seen := all[a.Exercise]
		if !seen {
			p.Solved = map[int]bool{}
		}
		if p.Attempts += a.count; a.Correct && !a.Revealed {
			p.Solved[a.Level] = true
		}
		all[a.Exercise] = p
	}
	return all, err
}

// ResetProgress forgets every attempt at the exercises.
func (s *Store) ResetProgress(ctx context.Context) error {
	return s.execute(ctx, "DELETE FROM attempts")
}

// attemptCount is how many identical attempts were made in one second.
type attemptCount struct {
	Attempt
	created string
	count   int
}

func (s *Store) attemptCounts(ctx context.Context) ([]attemptCount, error) {
	return query(ctx, s, func(a *attemptCount) []any {
		return []any{&a.Exercise, &a.Level, &a.Correct, &a.Revealed, &a.created, &a.count}
	}, "SELECT exercise, level, correct, revealed, created, count(*) FROM attempts GROUP BY 1, 2, 3, 4, 5 ORDER BY min(id)")
}
