// Package storage is the library: one SQLite file of saved work.
//
// It keeps versioned documents, never live structs. Several programs may use
// one library at once, and a save that has returned survives a crash.
//
//   - To open a library, use [Open].
//   - To save, use [Store.SaveRun], [Store.SaveScenario] or [Store.SaveDish]. An experiment
//     begins with [Store.SaveExperiment] or [Store.ResumeExperiment], and grows by [Store.ExtendExperiment].
//   - A class begins with [Store.SaveClass], changes by [Store.UpdateClass], and is read with [Store.Class].
//   - To find an [Item], use [Store.List], [Store.ListKind] or [ParseSearch].
//   - To read one, use [Store.Run], [Store.Scenario], [Store.Dish] or [Store.Experiment].
//   - To organise them, use [Store.Rename], [Store.EditNotes], [Store.SetTags] and [Store.MoveToTrash].
//   - To keep a learner's work, use [Store.SaveCode], [Store.AddAttempt] and [Store.SaveHandout].
//   - To copy a library, use [Store.Backup] and [Store.Import].
//   - To tell what went wrong, use [CodeOf].
package storage

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mattn/go-sqlite3"

	"petrilab/gridops/util/userfile"
)

// Store is an open library. It is safe for concurrent use.
type Store struct {
	db       *sql.DB
	path     string
	patience atomic.Int64 // a time.Duration

	reading atomic.Pointer[view]
	scratch *view // the copy that stood in for the library, if one did

	writing  sync.Mutex // so that our own writes never use up their patience on each other
	writable bool       // it is sound and up to date
}

// A library holds a student's work, so no one else may read it.
const (
	privateFolder = 0o700
	privateFile   = 0o600
)

const driverName = "petrilab-sqlite3"

func init() {
	sql.Register(driverName, &sqlite3.SQLiteDriver{ConnectHook: func(connection *sqlite3.SQLiteConn) error {
		// Without this, macOS leaves a commit in the disk's own cache.
		_, err := connection.Exec("PRAGMA fullfsync = ON", nil)
		return err
	}})
}

func dataFolder() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%: a roaming profile is copied whole between computers
	case "darwin":
		return os.UserConfigDir()
	}
	if folder := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// Open opens the library at path, or if that is empty, at PETRILAB_LIBRARY or else in the user's data folder. It
// creates or upgrades the file as needed, and leaves alone one that is damaged,
// another program's, or from a newer Petrilab.
func Open(ctx context.Context, path string) (store *Store, err error) {
	if path = cmp.Or(path, os.Getenv("PETRILAB_LIBRARY")); path == "" {
		folder, err := dataFolder()
		if err != nil {
			return nil, fmt.Errorf("cannot find a folder for the library (%w); name a file with --library", err)
		}
		path = filepath.Join(folder, "petrilab", "library.db")
	}
	userfile.ClearScratch()
	if store, err = open(ctx, path); err != nil {
		return nil, fmt.Errorf("cannot open the library %s: %w", path, err)
	}
	return store, nil
}

func open(ctx context.Context, path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), privateFolder); err != nil {
		return nil, err
	}
	s, version, err := connect(ctx, path)
	if err != nil {
		return nil, err
	}
	if version == 0 {
		_ = os.Chmod(path, privateFile) // a memory stick may have no permissions to set
	}
	if version == len(migrations) && !s.usesWriteAheadLog(ctx) {
		return s, nil
	}
	err = s.Check(ctx)
	if err == nil || version == len(migrations) {
		return s, nil
	}
	// A library that cannot be upgraded now can still be read, and each write tries again.
	if version == 0 || s.readFromCopy(ctx, version) != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// connect opens a library as it is.
func connect(ctx context.Context, path string) (s *Store, version int, err error) {
	db, err := sql.Open(driverName, dataSource(path))
	if err != nil {
		return nil, 0, err
	}
	s = &Store{db: db, path: path}
	s.reading.Store(&view{DB: db})
	s.SetPatience(defaultPatience)
	if version, err = schemaVersion(ctx, db); err != nil {
		return nil, 0, errors.Join(s.explain(err), db.Close())
	}
	return s, version, nil
}

func (s *Store) reader() *view { return s.reading.Load() }

// dataSource is a URL, because SQLite would otherwise read ?, # and % in the path.
// What is deleted is overwritten, since it may be a student's name or code.
// EXTRA also flushes the removal of the journal, which is the moment of a commit.
func dataSource(path string) string {
	source := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: fmt.Sprintf("_busy_timeout=%d&_foreign_keys=on&_secure_delete=on&_synchronous=EXTRA&_txlock=immediate", defaultPatience.Milliseconds()),
	}
	return source.String()
}

// Path returns where the library is.
func (s *Store) Path() string { return s.path }

// Close closes the library.
func (s *Store) Close() error {
	if s.scratch != nil {
		_ = s.scratch.Close() // it holds nothing of its own
	}
	return s.db.Close()
}
