package storage

import (
	"cmp"
	"context"
	"fmt"

	"petrilab/storage/internal/document"
)

// SetState keeps a value, as JSON, for the next time the window opens.
func (s *Store) SetState(ctx context.Context, key string, value any) error {
	body, err := document.Pack(value)
	if err != nil {
		return &codedError{Invalid, err}
	}
	return s.execute(ctx, "REPLACE INTO state (key, value) VALUES (?, ?)", key, body)
}

// State decodes a kept value into the pointer value, which it leaves alone if there is none.
func (s *Store) State(ctx context.Context, key string, value any) error {
	states, err := s.selectStates(ctx, "WHERE key = ?", key)
	return cmp.Or(err, states.Get(key, value))
}

// States are all the kept values at one moment. Reading them never waits for the library.
type States map[string][]byte

// States reads every kept value. With an error, it also returns those that it could read.
func (s *Store) States(ctx context.Context) (States, error) { return s.selectStates(ctx, "") }

func (s *Store) selectStates(ctx context.Context, clause string, args ...any) (States, error) {
	type row struct {
		key  string
		body []byte
	}
	rows, err := query(ctx, s.reader(), func(r *row) []any { return []any{&r.key, &r.body} }, "SELECT key, value FROM state "+clause, args...)
	states := States{}
	for _, r := range rows {
		states[r.key] = r.body
	}
	return states, s.explain(err)
}

// Get is like [Store.State].
func (s States) Get(key string, value any) error {
	body, ok := s[key]
	if !ok {
		return nil
	}
	if err := document.ReadKnown(body, value); err != nil {
		return fmt.Errorf("the saved state of the %s is damaged: %w", key, err)
	}
	return nil
}
