package userfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"time"
)

// scratchName has the ID of the process that made the folder, unless the first release made it.
var scratchName = regexp.MustCompile(`^petrilab-(?:import|check)(?:-(\d+)-)?\d+$`)

// Scratch makes a private temporary folder for an "import" or a "check". Its
// caller removes it, and [ClearScratch] does so if the caller is killed first.
func Scratch(purpose string) (string, error) {
	return os.MkdirTemp("", fmt.Sprintf("petrilab-%s-%d-", purpose, os.Getpid()))
}

// ClearScratch removes the temporary folders of processes that have ended.
func ClearScratch() {
	entries, _ := os.ReadDir(os.TempDir()) // clearing is not worth failing for
	for _, entry := range entries {
		found := scratchName.FindStringSubmatch(entry.Name())
		if found != nil && entry.IsDir() && isAbandoned(entry, found[1]) {
			_ = os.RemoveAll(filepath.Join(os.TempDir(), entry.Name())) // it may be another user's
		}
	}
}

func isAbandoned(folder os.DirEntry, owner string) bool {
	id, err := strconv.Atoi(owner)
	if err != nil {
		info, err := folder.Info()
		return err == nil && time.Since(info.ModTime()) > time.Hour
	}
	process, err := os.FindProcess(id)
	if err != nil {
		return true
	}
	defer func() { _ = process.Release() }() // this only frees a handle
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
