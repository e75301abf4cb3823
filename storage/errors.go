package storage

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/mattn/go-sqlite3"
)

// ErrorCode says what kind of thing went wrong, so that a program need not read an error's message.
type ErrorCode int

// The codes of errors.
const (
	// Fault is a failure of the disk or the system, which may pass. It is the code of any error that has no other.
	Fault ErrorCode = iota
	// Locked means that another program kept the library to itself for too long.
	Locked
	// Unusable means that the file is damaged, another program's, or from a newer Petrilab.
	Unusable
	// Invalid means that no library would take the change, such as a name that is too long.
	Invalid
	// NotFound means that the library has no such item.
	NotFound
	// Conflict means that the change clashes with another item.
	Conflict
)

// IsRefusal reports whether the change itself is at fault, so that trying it again would make no difference.
func (c ErrorCode) IsRefusal() bool { return c == Invalid || c == NotFound || c == Conflict }

// CodeOf returns the code of an error from this package, however it has been wrapped.
func CodeOf(err error) ErrorCode {
	if failure, ok := errors.AsType[*codedError](err); ok {
		return failure.code
	}
	return Fault
}

type codedError struct {
	code ErrorCode
	err  error
}

func (e *codedError) Error() string { return e.err.Error() }
func (e *codedError) Unwrap() error { return e.err }

// errorf is [fmt.Errorf] with a code.
func errorf(code ErrorCode, format string, args ...any) error {
	return &codedError{code, fmt.Errorf(format, args...)}
}

// ErrLocked is in every error whose code is [Locked].
var ErrLocked = errorf(Locked, "another program is keeping the library locked")

var (
	errNotALibrary = errorf(Unusable, "it is not a Petrilab library, and was left untouched")
	errForeign     = errorf(Unusable, "it is another program's database, and was left untouched")
	errDamaged     = errorf(Unusable, "the library is damaged, and was left untouched; what is still readable can be imported into a new one")
	errReadOnly    = errors.New("the library or its folder is read-only")
)

// isDamage reports whether a row could not be read, or held what no library would have stored.
func isDamage(err error) bool {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return slices.Contains([]sqlite3.ErrNo{sqlite3.ErrCorrupt, sqlite3.ErrConstraint, sqlite3.ErrMismatch, sqlite3.ErrTooBig, sqlite3.ErrError}, failure.Code)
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

// explain puts a plain cause before SQLite's own words. It keeps those only as text, so no error is explained twice.
func (s *Store) explain(err error) error {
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
		cause = errReadOnly
	case failure.Code == sqlite3.ErrCantOpen:
		cause = errors.New("the file or its folder cannot be written to")
	case failure.Code == sqlite3.ErrProtocol || slices.Contains(lockFailures, failure.ExtendedCode):
		cause = fmt.Errorf("the network share or disk that holds %s cannot lock files; name a library on a local disk with --library", folder)
	case failure.Code == sqlite3.ErrIoErr:
		cause = fmt.Errorf("the disk is full or failing, or %s is on a network share that does not answer", folder)
	default:
		return err
	}
	return fmt.Errorf("%w (%s)", cause, err.Error())
}
