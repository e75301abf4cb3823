package pycheck

import (
	"maps"
	"slices"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// deniedToAll are the system calls that change a file where Landlock does not look, or that leave the process group.
var deniedToAll = []string{
	"chmod", "fchmod", "fchmodat", "fchmodat2",
	"chown", "fchown", "lchown", "fchownat", "chown32", "fchown32", "lchown32",
	"utime", "utimes", "futimesat", "utimensat", "utimensat_time64",
	"setxattr", "lsetxattr", "fsetxattr", "setxattrat", "removexattr", "lremovexattr", "fremovexattr", "removexattrat",
	"truncate", "truncate64", // which Landlock sees only since Linux 6.2
	"io_uring_setup", // which makes calls that no filter sees
	"setsid", "setpgid",
}

// deniedToStrangers make or name a socket, or take disk space beyond the limit on a file's size.
var deniedToStrangers = []string{"socket", "socketcall", "socketpair", "bind", "connect", "listen", "fallocate"}

func canFilter() bool {
	_, err := arch.GetInfo("")
	return err == nil && seccomp.Supported()
}

// filterThread lists what is allowed, so that a call that is newer than the list, or of another architecture, is denied.
func filterThread(allowed rights, group int) error {
	known, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	calls := seccomp.SyscallGroup{Action: seccomp.ActionAllow}
	denied := deniedToAll
	if allowed.isStranger {
		denied = slices.Concat(deniedToAll, deniedToStrangers)
		// asyncio and multiprocessing need a pair of streams. A pair for datagrams could send to any named socket.
		calls.NamesWithCondtions = append(calls.NamesWithCondtions, onlyIfSecond("socketpair", seccomp.BitsNotSet, unix.SOCK_DGRAM))
	}
	calls.NamesWithCondtions = append(calls.NamesWithCondtions, onlyIfSecond("setpgid", seccomp.Equal, group))
	calls.Names = slices.DeleteFunc(slices.Sorted(maps.Keys(known.SyscallNames)), func(name string) bool { return slices.Contains(denied, name) })
	policy := seccomp.Policy{DefaultAction: seccomp.ActionErrno, Syscalls: []seccomp.SyscallGroup{calls}}
	return seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Policy: policy})
}

// onlyIfSecond puts a condition on the second argument of a call.
func onlyIfSecond(name string, operation seccomp.Operation, value int) seccomp.NameWithConditions {
	return seccomp.NameWithConditions{Name: name, Conditions: seccomp.ArgumentConditions{{Argument: 1, Operation: operation, Value: uint64(value)}}}
}
