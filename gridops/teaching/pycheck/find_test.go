//go:build unix

package pycheck

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestThePythonOfThonnyOrCondaIsFoundThoughItIsNotOnThePath(t *testing.T) {
	installed := python(t)
	for _, place := range []string{"apps/thonny/bin/python3.10", "miniconda3/bin/python3"} {
		home := t.TempDir()
		for name, value := range map[string]string{"HOME": home, "PATH": home, "PETRILAB_PYTHON": "", "CONDA_PREFIX": ""} {
			t.Setenv(name, value)
		}
		link := filepath.Join(home, place)
		if err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o750), os.Symlink(string(installed), link)); err != nil {
			t.Fatal(err)
		}
		if found, err := FindPython(t.Context(), ""); string(found) != link {
			t.Errorf("%s: found %q, %v", place, found, err)
		}
	}
}

func TestOnMacOSApplesStubIsTriedLast(t *testing.T) {
	const org, brew, stub = "Library/Frameworks/Python.framework/Versions/3.13/bin/python3", "opt/homebrew/bin/python3", "usr/bin/python3"
	root := folderWith(t, map[string]string{org: "", brew: "", stub: "", "venv/python3": ""})
	if err := errors.Join(os.Chmod(filepath.Join(root, stub), 0o700), os.Chmod(filepath.Join(root, "venv/python3"), 0o700)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Join(root, "usr/bin"))
	if got := candidates("darwin", root); got[0][0] != filepath.Join(root, org) || got[1][0] != filepath.Join(root, brew) {
		t.Errorf("from the Finder, the order is %q", got)
	}
	t.Setenv("PATH", filepath.Join(root, "venv"))
	if got := candidates("darwin", root); got[0][0] != "python3" {
		t.Errorf("with a Python of the user's choice on the path, the order is %q", got)
	}
}
