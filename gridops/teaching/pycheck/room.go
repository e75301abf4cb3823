package pycheck

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// The limits on the room that code takes. They are looked at in rounds, so code may pass them for a moment.
const (
	roundInterval    = 100 * time.Millisecond
	mostScratchBytes = 256 << 20
	mostScratchFiles = 10_000
	// leastRoom must be free for temporary files. Printing alone may take half of it.
	leastRoom = 32 << 20
)

// mostProcesses has room for a pool with a process on every core.
var mostProcesses = 32 + runtime.NumCPU()

// checkRoom keeps a full disk from being taken for a mistake in the code.
func checkRoom() error {
	free, err := freeBytes()
	switch {
	case err != nil:
		return fmt.Errorf("the folder for temporary files, %s, cannot be used: %w", os.TempDir(), err)
	case free < leastRoom:
		return fmt.Errorf("the disk for temporary files is nearly full: %s has %d MB free, and needs %d MB", os.TempDir(), free>>20, leastRoom>>20)
	}
	return nil
}

// excess returns the type of error for a limit that the code has passed, or "".
func (s *session) excess() string {
	switch {
	case s.group.isCrowded():
		return crowded
	case isOverfull(s.scratch):
		return overfull
	}
	return ""
}

func isOverfull(scratch string) (isOver bool) {
	var files, bytes int64
	_ = filepath.WalkDir(scratch, func(_ string, entry fs.DirEntry, err error) error { // which returns no error
		if err == nil {
			if info, err := entry.Info(); err == nil { // or it has just been removed
				files, bytes = files+1, bytes+info.Size()
			}
		}
		// A folder that cannot be listed could hide any amount.
		if isOver = files > mostScratchFiles || bytes > mostScratchBytes || os.IsPermission(err); isOver {
			return fs.SkipAll
		}
		return nil
	})
	return isOver
}
