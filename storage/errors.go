package storage

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/mattn/go-sqlite3"
)

// ErrLocked means that another program kept the library to itself for too long.
var ErrLocked = errors.New("another program is keeping the library locked")

// ErrUnusable matches the error for a file that will never take a save: one
// that is damaged, another program's, or from a newer Petrilab.
var ErrUnusable = errors.New("the file cannot be used as a library")

// unusable is an [ErrUnusable] that says why.
type unusable string

func (u unusable) Error() string      { return string(u) }
func (unusable) Is(target error) bool { return target == ErrUnusable }

const (
	errNotALibrary unusable = "it is not a Petrilab library, and was left untouched"
	errForeign     unusable = "it is another program's database, and was left untouched"
	errDamaged     unusable = "the library is damaged, and was left untouched; what is still readable can be imported into a new one"
)

// explained is one of SQLite's errors, after a plain cause.
type explained struct{ cause, detail error }

func (e explained) Error() string   { return fmt.Sprintf("%v (%v)", e.cause, e.detail) }
func (e explained) Unwrap() []error { return []error{e.cause, e.detail} }

func code(err error) sqlite3.ErrNo {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return failure.Code
}

// lockFailures come from a file system that has no working locks.
var lockFailures = []sqlite3.ErrNoExtended{
	sqlite3.ErrIoErrLock,
	sqlite3.ErrIoErrRDlock,
	sqlite3.ErrIoErrUnlock,
	sqlite3.ErrIoErrCheckReservedLock,
	sqlite3.ErrIoErrSHMOpen,
	sqlite3.ErrIoErrSHMLock,
	sqlite3.ErrIoErrSHMMap,
}

// explain puts a plain cause before SQLite's own words.
func (s *Store) explain(err error) error {
	if _, done := errors.AsType[explained](err); done {
		return err
	}
	failure, _ := errors.AsType[sqlite3.Error](err)
	folder := filepath.Dir(s.path)
	var cause error
	switch {
	case failure.Code == sqlite3.ErrNotADB:
		cause = errNotALibrary
	case failure.Code == sqlite3.ErrCorrupt:
		cause = errDamaged
	case failure.Code == sqlite3.ErrBusy:
		cause = ErrLocked
	case failure.Code == sqlite3.ErrFull:
		cause = errors.New("the disk is full")
	case failure.Code == sqlite3.ErrReadonly:
		cause = errors.New("the library or its folder is read-only")
	case failure.Code == sqlite3.ErrCantOpen:
		cause = errors.New("the file or its folder cannot be written to")
	case failure.Code == sqlite3.ErrProtocol || slices.Contains(lockFailures, failure.ExtendedCode):
		cause = fmt.Errorf("the network share or disk that holds %s cannot lock files; name a library on a local disk with --library", folder)
	case failure.Code == sqlite3.ErrIoErr:
		cause = fmt.Errorf("the disk is full or failing, or %s is on a network share that does not answer", folder)
	default:
		return err
	}
	return explained{cause, err}
}
