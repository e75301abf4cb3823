// Package storage is the library: one SQLite file of saved work.
//
// It keeps versioned documents, never live structs. Several programs may use
// one library at once, and a save that has returned survives a crash.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mattn/go-sqlite3"
)

// Store is an open library. It is safe for concurrent use.
type Store struct {
	db    *sql.DB
	path  string
	sound atomic.Bool // it has passed a check for damage
}

// DefaultPath returns PETRILAB_LIBRARY, or else a file in the user's data folder.
func DefaultPath() (string, error) {
	if path := os.Getenv("PETRILAB_LIBRARY"); path != "" {
		return path, nil
	}
	folder, err := dataFolder()
	if err != nil {
		return "", fmt.Errorf("cannot find a folder for the library (%w); name a file with --library", err)
	}
	return filepath.Join(folder, "petrilab", "library.db"), nil
}

func dataFolder() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%: a roaming profile may be on a network, where WAL fails
	case "darwin":
		return os.UserConfigDir()
	}
	if folder := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// Open opens the library at path, or at [DefaultPath] if that is empty. It
// creates or upgrades the file as needed, and leaves alone one that is damaged,
// another program's, or from a newer Petrilab.
func Open(ctx context.Context, path string) (store *Store, err error) {
	if path == "" {
		if path, err = DefaultPath(); err != nil {
			return nil, err
		}
	}
	if store, err = open(ctx, path); err != nil {
		return nil, fmt.Errorf("cannot open the library %s: %w", path, explain(err))
	}
	return store, nil
}

func open(ctx context.Context, path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite3", dataSource(path))
	if err != nil {
		return nil, err
	}
	s := &Store{db: db, path: path}
	if err := whileBusy(ctx, func() error { return s.prepare(ctx) }); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// dataSource is a URL, because SQLite would otherwise read ?, # and % in the path.
// It does not ask for WAL, as that would alter a file before we know it is ours.
func dataSource(path string) string {
	source := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_busy_timeout=10000&_foreign_keys=on&_synchronous=FULL&_txlock=immediate",
	}
	return source.String()
}

// whileBusy retries, because SQLite skips its busy timeout when two programs
// switch a new file to WAL at once.
func whileBusy(ctx context.Context, attempt func() error) error {
	for deadline := time.Now().Add(10 * time.Second); ; {
		err := attempt()
		if code(err) != sqlite3.ErrBusy || time.Now().After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// Path returns where the library is.
func (s *Store) Path() string { return s.path }

// Close closes the library.
func (s *Store) Close() error { return s.db.Close() }

var errDamaged = errors.New("the library is damaged, so it is left untouched; what is still readable can be imported into a new one")

// checkSound runs before the first write, and not on opening, because it reads
// the whole file and because a damaged library should still show what it can.
func (s *Store) checkSound(ctx context.Context) error {
	if s.sound.Load() {
		return nil
	}
	var verdict string
	switch err := s.db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); {
	case code(err) == sqlite3.ErrCorrupt || err == nil && verdict != "ok":
		return errDamaged
	case err != nil:
		return explain(err)
	}
	s.sound.Store(true)
	return nil
}

// transact is the only way that anything is written.
func (s *Store) transact(ctx context.Context, work func(*sql.Tx) error) error {
	if err := s.checkSound(ctx); err != nil {
		return err
	}
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return explain(err)
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite may have rolled back already
		return explain(err)
	}
	return explain(tx.Commit())
}

func (s *Store) execute(ctx context.Context, statement string, args ...any) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, statement, args...)
		return err
	})
}

// query returns a T for each row, scanned into the fields that it is given.
// With an error, it also returns the rows before it.
func query[T any](ctx context.Context, s *Store, fields func(*T) []any, statement string, args ...any) ([]T, error) {
	rows, err := s.db.QueryContext(ctx, statement, args...)
	if err != nil {
		return nil, explain(err)
	}
	defer func() { _ = rows.Close() }() // rows.Err has the error
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return all, explain(err)
		}
		all = append(all, row)
	}
	return all, explain(rows.Err())
}

func code(err error) sqlite3.ErrNo {
	var failure sqlite3.Error
	errors.As(err, &failure)
	return failure.Code
}

var causes = map[sqlite3.ErrNo]string{
	sqlite3.ErrNotADB:   "it is not a Petrilab library, and was left untouched",
	sqlite3.ErrCorrupt:  "the library is damaged, and was left untouched",
	sqlite3.ErrFull:     "the disk is full",
	sqlite3.ErrIoErr:    "the disk is full or failing",
	sqlite3.ErrReadonly: "the library or its folder is read-only",
	sqlite3.ErrCantOpen: "the file or its folder cannot be written to",
	sqlite3.ErrBusy:     "another program is keeping the library locked",
}

// explain puts a plain cause before SQLite's own words.
func explain(err error) error {
	if cause, ok := causes[code(err)]; ok && !strings.Contains(err.Error(), cause) {
		return fmt.Errorf("%s (%w)", cause, err)
	}
	return err
}
