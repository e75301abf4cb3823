package storage

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"petrilab/gridops/userfile"
)

// Backup copies the library, while it is in use, to a file that is itself a library.
func (s *Store) Backup(ctx context.Context, path string) error {
	path, err := filepath.Abs(path) // or SQLite might take it for a URL
	if err != nil {
		return err
	}
	if s.owns(path) {
		return fmt.Errorf("%s is the library itself; choose another name", path)
	}
	// SQLite would apply that log to whatever we put there.
	if info, err := os.Stat(path + "-wal"); err == nil && info.Size() > 0 {
		return fmt.Errorf("%s is a library that is in use; choose another name", path)
	}
	return userfile.Replace(path, func(temporary *os.File) error {
		_, err := s.db.ExecContext(ctx, "VACUUM INTO ?", temporary.Name())
		_ = os.Remove(temporary.Name() + "-journal") // left behind only by a failure
		return explain(err)
	})
}

func (s *Store) owns(path string) bool {
	other, err := os.Stat(path)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if own, ownErr := os.Stat(s.path + suffix); err == nil && ownErr == nil && os.SameFile(own, other) {
			return true
		}
	}
	return false
}
