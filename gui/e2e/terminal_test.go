//go:build linux

package e2e

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestCtrlCEndsPrintingEvenIntoAPipeThatIsFull(t *testing.T) {
	u := newUser(t)
	u.write("large.rle", "x = 2000, y = 2000\no!")
	for _, line := range []string{
		"experiment --runs 2 --every 0.001",
		"experiment --runs 200 --each --report report.html",
		"experiment --runs 100000 --each",
		"simulate --every 0.0001",
		"grow large.rle",
	} {
		command := u.command(u.binary, strings.Fields(line)...)
		out := must(command.StdoutPipe())
		check(command.Start())
		must(io.ReadFull(out, make([]byte, 10)))
		check(command.Process.Signal(os.Interrupt))
		u.await(line+" to end", func() bool {
			return strings.Contains(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", command.Process.Pid)))), ") Z ")
		})
		if _ = command.Wait(); command.ProcessState.ExitCode() != 1 {
			t.Errorf("%s: %v", line, command.ProcessState)
		}
	}
}

// newTerminal returns a terminal for a program to write to, and its screen.
func newTerminal(t *testing.T) (terminal, screen *os.File) {
	screen = must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0))
	check(unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number := must(unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN))
	terminal = must(os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0))
	t.Cleanup(func() { check(screen.Close()) })
	return terminal, screen
}

func TestALongSimulationShowsItsProgressOnATerminal(t *testing.T) {
	u := newUser(t)
	terminal, screen := newTerminal(t)
	command := u.command(u.binary, strings.Fields("simulate --set TS=1e9 --set TA=never --set TM=never --every 1e9")...)
	command.Stderr = terminal
	check(command.Start())
	check(terminal.Close())
	defer func() { _ = command.Wait() }() // it is interrupted
	defer func() { check(command.Process.Signal(os.Interrupt)) }()
	timeout := time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() })
	defer timeout.Stop()
	lines := bufio.NewReader(screen)
	must(lines.ReadString('\r'))
	if line := must(lines.ReadString('\r')); !regexp.MustCompile(`^t = \S+ of 1e\+09 \(0%\), about \S+ left`).MatchString(line) {
		t.Errorf("it shows %q", line)
	}
}
