package storage

import (
	"context"
	"maps"
	"time"
)

// OwnCode is the level of an attempt that is a check of the learner's own code.
const OwnCode = -1

// Attempt is one check of an answer to a practice case, or of code.
type Attempt struct {
	Exercise string // the name of the Python function
	Level    int
	Correct  bool
	Revealed bool // the steps had been shown, so it does not solve the level
}

// Progress is how far a learner has got with one exercise.
type Progress struct {
	Attempts   int
	Solved     map[int]bool // by level
	CodePassed bool         // at some time
}

// With returns the progress after one more attempt.
func (p Progress) With(a Attempt) Progress {
	p.Attempts++
	switch solves := a.Correct && !a.Revealed; {
	case solves && a.Level == OwnCode:
		p.CodePassed = true
	case solves:
		p.Solved = maps.Collect(maps.All(p.Solved))
		p.Solved[a.Level] = true
	}
	return p
}

const insertAttempt = "INSERT INTO attempts (exercise, level, correct, revealed, created) VALUES (?, ?, ?, ?, ?)"

// AddAttempt records an attempt.
func (s *Store) AddAttempt(ctx context.Context, a Attempt) error {
	return s.execute(ctx, insertAttempt, a.Exercise, a.Level, a.Correct, a.Revealed, time.Now().UTC().Format(time.RFC3339))
}

// Progress returns the progress of each exercise that has been attempted.
func (s *Store) Progress(ctx context.Context) (map[string]Progress, error) {
	attempts, err := s.attemptCounts(ctx)
	all := map[string]Progress{}
	for _, a := range attempts {
		for range a.count {
			all[a.Exercise] = all[a.Exercise].With(a.Attempt)
		}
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
	attempts, err := query(ctx, s.reader(), func(a *attemptCount) []any {
		return []any{&a.Exercise, &a.Level, &a.Correct, &a.Revealed, &a.created, &a.count}
	}, "SELECT exercise, level, correct, revealed, created, count(*) FROM attempts GROUP BY 1, 2, 3, 4, 5 ORDER BY min(id)")
	return attempts, s.explain(err)
}
