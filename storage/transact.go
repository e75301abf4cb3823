package storage

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// defaultPatience is how long reading and writing wait for another program's lock.
const defaultPatience = 10 * time.Second

// SetPatience sets how long each write waits for another program's lock before
// it fails with [ErrLocked]. It is ten seconds to begin with.
func (s *Store) SetPatience(patience time.Duration) { s.patience.Store(int64(patience)) }

// Check says why the library cannot take a save, as far as that can be told without one.
func (s *Store) Check(ctx context.Context) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.makeWritable(ctx)
}

// transact is the only way that anything is written. It may call work twice.
func (s *Store) transact(ctx context.Context, work func(*transaction)) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	attempt := func() error {
		if err := s.makeWritable(ctx); err != nil {
			return err
		}
		return s.commit(ctx, work)
	}
	err := attempt()
	if errors.Is(err, errReadOnly) {
		// A connection that was opened on a read-only file stays read-only after the file is mended.
		s.closeIdleConnections()
		err = attempt()
	}
	return err
}

func (s *Store) closeIdleConnections() {
	s.db.SetMaxIdleConns(0)
	s.db.SetMaxIdleConns(2)
}

func (s *Store) commit(ctx context.Context, work func(*transaction)) error {
	connection, err := s.db.Conn(ctx)
	if err != nil {
		return s.explain(err)
	}
	defer func() { _ = connection.Close() }() // this only returns it to the pool
	if err := waitForLocks(connection, time.Duration(s.patience.Load())); err != nil {
		return s.explain(err)
	}
	defer func() { _ = waitForLocks(connection, defaultPatience) }() // it fails only if the connection has gone

	begun, err := connection.BeginTx(ctx, nil)
	if err != nil {
		return s.explain(err)
	}
	tx := &transaction{ctx: ctx, db: begun}
	work(tx)
	if err := cmp.Or(tx.err, ctx.Err()); err != nil {
		_ = begun.Rollback() // SQLite may have rolled back already
		return s.explain(err)
	}
	return s.explain(begun.Commit())
}

// A transaction keeps its first error, as a [bufio.Writer] does. Its later
// statements do nothing and find nothing, and then all of it is rolled back.
type transaction struct {
	ctx context.Context
	db  querier
	err error
}

// fail does nothing with nil.
func (tx *transaction) fail(err error) { tx.err = cmp.Or(tx.err, err) }

// exec returns how many rows the statement changed.
func (tx *transaction) exec(statement string, args ...any) int {
	if tx.err != nil {
		return 0
	}
	result, err := tx.db.ExecContext(tx.ctx, statement, args...)
	if err != nil {
		tx.fail(err)
		return 0
	}
	changed, _ := result.RowsAffected() // SQLite always knows
	return int(changed)
}

// scan reads a statement's first row into the fields, and reports whether there was one.
func (tx *transaction) scan(fields []any, statement string, args ...any) bool {
	if tx.err != nil {
		return false
	}
	err := tx.db.QueryRowContext(tx.ctx, statement, args...).Scan(fields...)
	if !errors.Is(err, sql.ErrNoRows) {
		tx.fail(err)
	}
	return err == nil
}

func waitForLocks(connection *sql.Conn, patience time.Duration) error {
	_, err := connection.ExecContext(context.Background(), fmt.Sprintf("PRAGMA busy_timeout = %d", patience.Milliseconds()))
	return err
}

// makeWritable runs before the first write. It is no part of opening an
// up-to-date library, because it reads the whole file and because a damaged
// library should still show what it can.
func (s *Store) makeWritable(ctx context.Context) error {
	if s.writable {
		return nil
	}
	if err := s.checkSound(ctx); err != nil {
		return err
	}
	// A library of the first release goes back to SQLite's rollback journal. The log needs memory that every
	// user of the file shares, so two computers that use one network folder would overwrite each other's saves.
	if s.usesWriteAheadLog(ctx) {
		s.closeIdleConnections()
		// It fails while another program has the file open, and the next start tries again.
		_, _ = s.db.ExecContext(ctx, "PRAGMA journal_mode = DELETE")
	}
	if err := s.upgrade(ctx); err != nil {
		return err
	}
	s.reading.Store(&view{DB: s.db})
	s.writable = true
	return nil
}

func (s *Store) checkSound(ctx context.Context) error {
	var verdict string
	if err := s.db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return s.explain(err)
	}
	if verdict != "ok" {
		return errDamaged
	}
	return nil
}

func (s *Store) usesWriteAheadLog(ctx context.Context) bool {
	var mode string
	return s.db.QueryRowContext(ctx, "PRAGMA journal_mode").Scan(&mode) == nil && mode == "wal"
}

func (s *Store) execute(ctx context.Context, statement string, args ...any) error {
	return s.transact(ctx, func(tx *transaction) { tx.exec(statement, args...) })
}

// forEach works on each of some items, all in one transaction.
func (s *Store) forEach(ctx context.Context, ids []int64, work func(tx *transaction, id int64)) error {
	return s.transact(ctx, func(tx *transaction) {
		for _, id := range ids {
			work(tx, id)
		}
	})
}

// querier is a database or a transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

func oneText(text *string) []any { return []any{text} }

// query returns a T for each row, scanned into the fields that it is given.
// With an error, it also returns the rows before it.
func query[T any](ctx context.Context, db querier, fields func(*T) []any, statement string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, statement, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // rows.Err has the error
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return all, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
