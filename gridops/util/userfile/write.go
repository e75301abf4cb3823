package userfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Write makes or replaces the file at path with what write produces. If
// anything fails, what was there before is untouched.
func Write(path string, write func(io.Writer) error) error {
	return Replace(path, func(temporary *os.File) error {
		buffered := bufio.NewWriter(temporary)
		if err := write(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// CheckDestination says why [Write] could not make a file at path, if it is a
// folder or has no folder to go in. It is for asking before long work.
func CheckDestination(path string) error {
	folder := filepath.Dir(path)
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, folder)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is not an ordinary file", path)
	}
	return nil
}

// Replace is [Write] for a writer that needs the empty temporary file itself.
func Replace(path string, fill func(temporary *os.File) error) error {
	if err := replace(path, fill); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	return nil
}

func replace(path string, fill func(*os.File) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := os.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return errors.New("it is not an ordinary file")
		}
		mode = info.Mode().Perm()
	}
	name := filepath.Join(filepath.Dir(path), ".petrilab-"+rand.Text()+".tmp")
	temporary, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if err = fill(temporary); err == nil {
		err = temporary.Sync()
	}
	if err = errors.Join(err, temporary.Close()); err == nil {
		err = os.Rename(name, path)
	}
	if err != nil {
		_ = os.Remove(name) // the first failure is the one to report
	}
	return err
}

// SafeName replaces the characters that some system forbids in a file's name, and any dot that would hide the file.
func SafeName(name string) string {
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, name)
	if rest, hidden := strings.CutPrefix(name, "."); hidden {
		return "-" + rest
	}
	return name
}
