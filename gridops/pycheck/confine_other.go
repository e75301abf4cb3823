//go:build !linux

package pycheck

import (
	"os/exec"
	"time"
)

func systemConfinement() Confinement { return Confinement{} }

func startConfined(command *exec.Cmd, _ []string, _ string) error { return command.Start() }

func timeKeptWaiting(int) time.Duration { return 0 }
