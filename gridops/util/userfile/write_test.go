package userfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "data.csv")
	write := func(text string, failure error) error {
		return Write(path, func(w io.Writer) error {
			_, err := w.Write(append([]byte(text), make([]byte, 1<<16)...))
			return errors.Join(err, failure)
		})
	}
	if err := write("old", nil); err != nil {
		t.Fatal(err)
	}
	if err := write("new", io.ErrShortWrite); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
	data, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(folder); len(files) != 1 || string(data[:3]) != "old" {
		t.Errorf("the folder has %v, and the file starts %q", files, data[:3])
	}
}
