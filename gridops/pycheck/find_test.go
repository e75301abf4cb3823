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
