package pycheck

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

func prepare(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}

// A group is a process and all that it starts. It is a job, which limits them and ends with Petrilab, even if that is killed.
type group struct{ job windows.Handle }

func startGroup(command *exec.Cmd, _ rights) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &group{job: job}
	prepare(command)
	if err := command.Start(); err != nil {
		g.kill()
		return nil, err
	}
	if err := g.add(command.Process); err != nil {
		g.kill()
		return nil, errors.Join(err, command.Process.Kill(), command.Wait())
	}
	return g, nil
}

func (g *group) add(process *os.Process) error {
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{JobMemoryLimit: 1 << 30}
	limits.BasicLimitInformation.ActiveProcessLimit = uint32(mostProcesses)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_JOB_MEMORY | windows.JOB_OBJECT_LIMIT_ACTIVE_PROCESS
	_, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	var assignErr error
	handleErr := process.WithHandle(func(handle uintptr) {
		assignErr = windows.AssignProcessToJobObject(g.job, windows.Handle(handle))
	})
	return errors.Join(err, handleErr, assignErr)
}

func (g *group) kill() { _ = windows.CloseHandle(g.job) }

// isCrowded is never so, since the job refuses a process too many.
func (g *group) isCrowded() bool { return false }

func freeBytes() (free uint64, err error) {
	folder, err := windows.UTF16PtrFromString(os.TempDir())
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(folder, &free, nil, nil)
	}
	return free, err
}
