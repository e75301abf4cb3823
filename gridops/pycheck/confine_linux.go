package pycheck

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The versions of Landlock that brought each thing.
const (
	landlockFiles    = 1
	landlockRefer    = 2
	landlockTruncate = 3
	landlockNetwork  = 4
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
	return Confinement{Files: landlockVersion() >= landlockFiles, Network: landlockVersion() >= landlockNetwork}
}

// startConfined starts a command from a thread that has given up its rights, and then ends that thread.
// The library go-landlock is no use for this: it confines every thread of the process that calls it.
func startConfined(command *exec.Cmd, readable []string, scratch string) error {
	if landlockVersion() < landlockFiles {
		return command.Start()
	}
	started := make(chan error)
	go func() {
		runtime.LockOSThread()            // and never unlocked, so that the thread ends with this goroutine
		if unix.Gettid() == os.Getpid() { // Go cannot end its first thread, so hold that and use another
			defer runtime.UnlockOSThread()
			started <- startConfined(command, readable, scratch)
			return
		}
		if err := restrictThread(readable, scratch); err != nil {
			started <- fmt.Errorf("it could not be confined: %w", err)
			return
		}
		started <- command.Start()
	}()
	return <-started
}

func handledRights(version int) unix.LandlockRulesetAttr {
	handled := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_REFER - 1} // all the rights before that one
	if version >= landlockRefer {
		handled.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if version >= landlockTruncate {
		handled.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if version >= landlockNetwork {
		handled.Handled_access_net = unix.LANDLOCK_ACCESS_NET_BIND_TCP | unix.LANDLOCK_ACCESS_NET_CONNECT_TCP
	}
	if version >= landlockScopes {
		handled.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	return handled
}

func restrictThread(readable []string, scratch string) error {
	handled := handledRights(landlockVersion())
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&handled)), unsafe.Sizeof(handled), 0)
	if errno != 0 {
		return errno
	}
	defer func() { _ = unix.Close(int(ruleset)) }() // nothing was written to it
	rights := map[string]uint64{scratch: handled.Handled_access_fs &^ devices, os.DevNull: rightsOfFile}
	for _, path := range slices.Concat(systemFiles, readable) {
		rights[path] = reading
	}
	for path, allowed := range rights {
		if err := allow(ruleset, path, allowed&handled.Handled_access_fs); err != nil {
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
func allow(ruleset uintptr, path string, rights uint64) error {
	file, _ := os.OpenFile(path, unix.O_PATH, 0)
	if file == nil {
		return nil
	}
	defer func() { _ = file.Close() }() // nothing was written to it
	if info, err := file.Stat(); err != nil || !info.IsDir() {
		rights &= rightsOfFile
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights, Parent_fd: int32(file.Fd())}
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
