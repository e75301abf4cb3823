//go:build unix

package pycheck

import (
	"os/exec"
	"syscall"
)

func prepare(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// confine returns how to end a started process together with its children.
func confine(command *exec.Cmd) (kill func(), err error) {
	return func() { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }, nil // it may have ended already
}
