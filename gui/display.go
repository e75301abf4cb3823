package gui

import (
	"errors"
	"os"
	"runtime"
)

// checkDisplay turns the commonest reason for Fyne to panic into advice.
func checkDisplay() error {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" {
		return nil
	}
	return errors.New("there is no display for the window (DISPLAY is not set); the commands work without one: see petrilab --help")
}
