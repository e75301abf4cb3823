package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// SetState keeps a value, as JSON, for the next time the window opens.
func (s *Store) SetState(ctx context.Context, key string, value any) error {
	body, err := pack(value)
	if err != nil {
		return err
	}
	return s.execute(ctx, "REPLACE INTO state (key, value) VALUES (?, ?)", key, body)
}

// State decodes a kept value into the pointer value, which it leaves alone if there is none.
func (s *Store) State(ctx context.Context, key string, value any) error {
	var body []byte
	switch err := s.db.QueryRowContext(ctx, "SELECT value FROM state WHERE key = ?", key).Scan(&body); {
	case errors.Is(err, sql.ErrNoRows):
		return nil
	case err != nil:
		return explain(err)
	}
	if err := unpack(body, value); err != nil {
		return fmt.Errorf("the saved state of the %s is damaged: %w", key, err)
	}
	return nil
}
