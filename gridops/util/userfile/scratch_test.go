package userfile

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyTheScratchFoldersOfEndedProcessesAreCleared(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ended := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	if err := ended.Run(); err != nil {
		t.Fatal(err)
	}
	own, err := Scratch("import")
	if err != nil {
		t.Fatal(err)
	}
	const oldOfFirstRelease = "petrilab-import456"
	stays := map[string]bool{
		filepath.Base(own): true,
		fmt.Sprintf("petrilab-import-%d-123", ended.Process.Pid): false,
		fmt.Sprintf("petrilab-check-%d-123", ended.Process.Pid):  false,
		oldOfFirstRelease:    false,
		"petrilab-import789": true,
		"petrilab-notes":     true,
	}
	for name := range stays {
		if err := os.MkdirAll(filepath.Join(temporary, name, "contents"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Chtimes(filepath.Join(temporary, oldOfFirstRelease), time.Time{}, time.Now().Add(-2*time.Hour)); err != nil {
		t.Fatal(err)
	}
	ClearScratch()
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(temporary, name)); (err == nil) != want {
			t.Errorf("%s: got %v, want it to stay: %v", name, err, want)
		}
	}
}
