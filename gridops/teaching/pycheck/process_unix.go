//go:build unix

package pycheck

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

func prepare(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// A group is a process and all that it starts. It ends with Petrilab, even if that is killed:
// its leader is a shell that waits for our end of a pipe to close, and then kills the group.
type group struct{ leader *exec.Cmd }

func startGroup(command *exec.Cmd, allowed rights) (*group, error) {
	g := &group{leader: exec.Command("/bin/sh", "-c", "read line; kill -s KILL 0")}
	g.leader.Env = []string{}
	prepare(g.leader)
	if _, err := g.leader.StdinPipe(); err != nil { // which stays open until Wait
		return nil, err
	}
	if err := g.leader.Start(); err != nil {
		return nil, err
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.leader.Process.Pid}
	if err := startConfined(command, allowed, g.leader.Process.Pid); err != nil {
		g.kill()
		return nil, err
	}
	return g, nil
}

func (g *group) kill() {
	_ = syscall.Kill(-g.leader.Process.Pid, syscall.SIGKILL) // it may have ended already
	_ = g.leader.Wait()                                      // it was killed
}

func (g *group) isCrowded() bool { return countProcesses(g.leader.Process.Pid)-1 > mostProcesses }

func freeBytes() (uint64, error) {
	var disk unix.Statfs_t
	if err := unix.Statfs(os.TempDir(), &disk); err != nil {
		return 0, err
	}
	if disk.Blocks == 0 { // it has no set size
		return leastRoom, nil
	}
	return disk.Bavail * uint64(disk.Bsize), nil
}
