package storage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"petrilab/gridops/util/userfile"
)

// sidecars are the endings of the files in which SQLite keeps changes that are not yet in a database.
var sidecars = []string{"-journal", "-wal"}

// Backup copies the library to path. If a file there holds anything that
// the copy lacks, that file is kept under a numbered name, which is returned.
func (s *Store) Backup(ctx context.Context, path string) (kept string, err error) {
	path, err = filepath.Abs(path) // or SQLite might take it for a URL
	if err != nil {
		return "", err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if s.owns(path) {
		return "", fmt.Errorf("%s is the library itself; choose another name", path)
	}
	for _, suffix := range sidecars {
		if holdsData(path + suffix) { // SQLite would apply it to whatever we put there
			return "", fmt.Errorf("%s is a library that is in use; choose another name", path)
		}
	}
	err = s.copyTo(ctx, path, func(backup string) error {
		if !holdsData(path) || supersedes(ctx, backup, path) {
			return nil
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		kept = unusedName(path)
		return os.Rename(path, kept)
	})
	if err != nil && kept != "" && !holdsData(path) {
		err = errors.Join(err, os.Rename(kept, path))
	}
	if err != nil {
		return "", err
	}
	return kept, nil
}

// copyTo writes a private copy of the library. If beforeReplacing is set, it is
// given the finished copy while any older file is still at path.
func (s *Store) copyTo(ctx context.Context, path string, beforeReplacing func(backup string) error) error {
	return userfile.Replace(path, func(temporary *os.File) error {
		_ = temporary.Chmod(privateFile) // a memory stick may have no permissions to set
		_, err := s.db.ExecContext(ctx, "VACUUM INTO ?", temporary.Name())
		_ = os.Remove(temporary.Name() + "-journal") // left behind only by a failure
		if err != nil || beforeReplacing == nil {
			return s.explain(err)
		}
		return beforeReplacing(temporary.Name())
	})
}

func holdsData(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}

// unusedName returns path, or if that is taken, the first of a.1.db, a.2.db and so on that is not.
func unusedName(path string) string {
	extension := filepath.Ext(path)
	name := path
	for n := 1; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s.%d%s", strings.TrimSuffix(path, extension), n, extension)
	}
}

// owns reports whether path is the library, or a file that SQLite may keep beside it.
func (s *Store) owns(path string) bool {
	library, _ := os.Stat(s.path) // a file that is not there is the same as no other
	return slices.ContainsFunc(append([]string{"", "-shm"}, sidecars...), func(suffix string) bool {
		file, _ := os.Stat(strings.TrimSuffix(path, suffix))
		return os.SameFile(file, library)
	})
}
