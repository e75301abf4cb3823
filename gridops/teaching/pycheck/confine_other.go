//go:build !linux

package pycheck

import (
	"os/exec"
	"time"
)

func systemConfinement() Confinement { return Confinement{} }

func startConfined(command *exec.Cmd, _ rights, _ int) error { return command.Start() }

func countProcesses(int) int { return 0 }

func timeKeptWaiting(int) time.Duration { return 0 }
