package pycheck

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func sourceFileOf(t *testing.T, name, data string, mode os.FileMode) *SourceFile {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := errors.Join(os.WriteFile(path, []byte(data), 0o600), os.Chmod(path, mode)); err != nil {
		t.Fatal(err)
	}
	file, err := (&SourceFile{Path: path}).Reread()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAFileIsWrittenBackInItsOwnForm(t *testing.T) {
	for before, want := range map[string]string{
		"":                          "é\n",
		"a\n```\n":                  "a\n```\né\n",
		"\ufeffa\r\nb\r\n":          "\ufeffa\r\nb\r\né\r\n",
		"a\r":                       "a\ré\r",
		"# -*- coding: utf-8 -*-\n": "# -*- coding: utf-8 -*-\né\n",
	} {
		file := sourceFileOf(t, "set.py", before, 0o666)
		written, err := file.Replace(file.Text + "é\n")
		if got, _ := os.ReadFile(file.Path); err != nil || string(got) != want {
			t.Fatalf("%q became %q: %v", before, got, err)
		}
		if info, _ := os.Stat(file.Path); info.Mode().Perm() != 0o666 && runtime.GOOS != "windows" {
			t.Errorf("its permissions became %v", info.Mode())
		}
		if now, _ := written.Reread(); now != written {
			t.Errorf("%q seems to have changed since it was written", want)
		}
		if _, err := file.Replace("stale"); !errors.Is(err, ErrChangedOnDisk) {
			t.Errorf("writing over a change gives %v", err)
		}
	}
}

func TestAFileThatCannotBeWrittenBackSaysWhy(t *testing.T) {
	for _, c := range []struct {
		name, data string
		mode       os.FileMode
		text, why  string
	}{
		{"set.py", "a\n", 0o444, "a\n", "set.py is read-only"},
		{"set.py", "# caf\xe9\n", 0o644, "# café\n", "not in UTF-8"},
		{"set.py", "a\x00b\x00\n\x00", 0o644, "ab\n", "not in UTF-8"},
		{"set.py", "# coding: latin-1\n", 0o644, "# coding: latin-1\n", "names the encoding latin-1"},
		{"set.py", "a\r\nb\n", 0o644, "a\nb\n", "mixes kinds of line ending"},
		{"set.ipynb", `{"cells": []}`, 0o644, "", "is a notebook"},
	} {
		file := sourceFileOf(t, c.name, c.data, c.mode)
		if file.Text != c.text || file.Locked == nil || !strings.Contains(file.Locked.Error(), c.why) {
			t.Errorf("%q reads as %q, locked by %v", c.data, file.Text, file.Locked)
		}
		_, err := file.Replace("b\n")
		if got, _ := os.ReadFile(file.Path); err == nil || !strings.Contains(err.Error(), c.why) || string(got) != c.data {
			t.Errorf("%q became %q: %v", c.data, got, err)
		}
	}
}
