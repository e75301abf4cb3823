package pycheck

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The versions of Landlock that brought each thing.
const (
	landlockFiles    = 1
	landlockRefer    = 2
	landlockTruncate = 3
	landlockScopes   = 6
)

const (
	reading      = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR | unix.LANDLOCK_ACCESS_FS_EXECUTE
	rightsOfFile = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	devices      = unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK
)

// systemFiles are what Python itself is linked to, and reads.
var systemFiles = []string{
	"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store", "/usr/share/zoneinfo",
	"/etc/ld.so.cache", "/etc/localtime", "/dev/urandom",
}

func landlockVersion() int {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(version)
}

func systemConfinement() Confinement {
	return Confinement{Files: landlockVersion() >= landlockFiles, Network: canFilter()}
}

// startConfined starts a command from a thread that has given up its rights, and then ends that thread.
// The library go-landlock is no use for this: it links libpsx, and on some kernels that can limit signals it does not.
func startConfined(command *exec.Cmd, allowed rights, group int) error {
	started := make(chan error)
	go func() {
		runtime.LockOSThread()            // and never unlocked, so that the thread ends with this goroutine
		if unix.Gettid() == os.Getpid() { // Go cannot end its first thread, so hold that and use another
			defer runtime.UnlockOSThread()
			started <- startConfined(command, allowed, group)
			return
		}
		started <- startFromThisThread(command, allowed, group)
	}()
	return <-started
}

func startFromThisThread(command *exec.Cmd, allowed rights, group int) error {
	can := systemConfinement()
	if can.Files {
		if err := restrictThread(allowed); err != nil {
			return fmt.Errorf("cannot use Landlock: %w", err)
		}
	}
	if can.Network {
		if err := filterThread(allowed, group); err != nil {
			return err
		}
	}
	if err := command.Start(); err != nil {
		return err
	}
	limitTasks(command.Process.Pid)
	return nil
}

// limitTasks stops processes that multiply too fast to be counted. The kernel's limit is on all of a user's threads.
func limitTasks(process int) {
	const spare = 1000
	var system unix.Sysinfo_t
	if unix.Sysinfo(&system) == nil {
		most := uint64(system.Procs) + spare
		_ = unix.Prlimit(process, unix.RLIMIT_NPROC, &unix.Rlimit{Cur: most, Max: most}, nil) // a lower limit may be in force
	}
}

func countProcesses(group int) (count int) {
	entries, _ := os.ReadDir("/proc") // without it, only the kernel's limit holds
	for _, entry := range entries {
		if process, err := strconv.Atoi(entry.Name()); err == nil {
			if its, _ := unix.Getpgid(process); its == group { // it may have ended
				count++
			}
		}
	}
	return count
}

func handledRights(version int, isStranger bool) unix.LandlockRulesetAttr {
	handled := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_REFER - 1} // all the rights before that one
	if !isStranger {
		handled.Handled_access_fs &^= reading
	}
	if version >= landlockRefer {
		handled.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if version >= landlockTruncate {
		handled.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if version >= landlockScopes && isStranger {
		handled.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	return handled
}

func restrictThread(allowed rights) error {
	handled := handledRights(landlockVersion(), allowed.isStranger)
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&handled)), unsafe.Sizeof(handled), 0)
	if errno != 0 {
		return errno
	}
	defer func() { _ = unix.Close(int(ruleset)) }() // nothing was written to it
	access := map[string]uint64{allowed.scratch: handled.Handled_access_fs &^ devices, os.DevNull: rightsOfFile}
	if allowed.isStranger {
		for _, path := range slices.Concat(systemFiles, allowed.readable) {
			access[path] = reading
		}
	}
	for path, granted := range access {
		if err := allow(ruleset, path, granted&handled.Handled_access_fs); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

// allow passes over a path that cannot be opened, which then stays forbidden.
func allow(ruleset uintptr, path string, access uint64) error {
	file, _ := os.OpenFile(path, unix.O_PATH, 0)
	if file == nil {
		return nil
	}
	defer func() { _ = file.Close() }() // nothing was written to it
	if info, err := file.Stat(); err != nil || !info.IsDir() {
		access &= rightsOfFile
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(file.Fd())}
	if _, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

// timeKeptWaiting returns for how long a process has been ready to run while the cores were busy with others.
func timeKeptWaiting(process int) time.Duration {
	var running, waiting time.Duration
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", process)) // without it, no time is given back
	_, _ = fmt.Sscan(string(text), &running, &waiting)
	return waiting
}
