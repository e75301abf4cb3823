//go:build linux

// Package e2e tests the real binary: its commands, and its window under Xvfb.
package e2e

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"petrilab/storage"
)

var binary string

func TestMain(m *testing.M) { os.Exit(buildAndRun(m)) }

func buildAndRun(m *testing.M) int {
	folder := must(os.MkdirTemp("", "petrilab-e2e"))
	defer func() { check(os.RemoveAll(folder)) }()
	check(os.Chmod(folder, 0o755)) // one test runs it as another user
	binary = filepath.Join(folder, "petrilab")
	if err := buildProgram(binary); err != nil {
		fmt.Fprintln(os.Stderr, "cannot build:", err)
		return 1
	}
	return m.Run()
}

// buildProgram does what make does, but puts the engine of the web page beside the program, and leaves the project as it is.
func buildProgram(program string, flags ...string) error {
	folder, built := filepath.Dir(program), must(filepath.Abs("../../sim/page/built"))
	replaced := map[string]string{}
	for _, name := range []string{"engine.wasm.gz", "wasm_exec.js"} {
		replaced[filepath.Join(built, name)] = filepath.Join(folder, name)
	}
	overlay := filepath.Join(folder, "overlay.json")
	check(os.WriteFile(overlay, must(json.Marshal(map[string]any{"Replace": replaced})), 0o600))
	for _, args := range [][]string{
		{"run", "petrilab/sim/page/build", folder},
		slices.Concat([]string{"build", "-ldflags=-s", "-overlay", overlay, "-o", program}, flags, []string{"petrilab"}),
	} {
		if output, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
	}
	return nil
}

// must turns an error in setting up a test into a failure with a stack trace.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// user has a home folder and a library of their own, and a display once they open a window.
type user struct {
	testing.TB
	binary, home, library, display string
	screen                         string   // its size, if not the usual
	environment                    []string // added to, or in place of, the usual
}

func newUser(t testing.TB) *user {
	home := filepath.Join(t.TempDir(), "Zoë's home ?#%41")
	check(os.Mkdir(home, 0o750))
	return &user{TB: t, binary: binary, home: home, library: filepath.Join(home, "library.db")}
}

func (u *user) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(u.Context(), program, args...)
	command.Dir = u.home
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + u.home, "LANG=en_US.UTF-8", "DISPLAY=" + u.display, "PETRILAB_LIBRARY=" + u.library,
	}
	command.Env = append(command.Env, u.environment...)
	return command
}

type result struct {
	out, err string
	code     int
}

func (u *user) try(args ...string) result { return u.finish(u.command(u.binary, args...)) }

func (u *user) finish(command *exec.Cmd) result {
	var out, errs bytes.Buffer
	command.Stdout, command.Stderr = &out, &errs
	if err := command.Run(); command.ProcessState == nil {
		u.Fatal(err)
	}
	return result{out.String(), errs.String(), command.ProcessState.ExitCode()}
}

// run returns the output of a command that must succeed.
func (u *user) run(args ...string) string {
	u.Helper()
	r := u.try(args...)
	if r.code != 0 {
		u.Fatalf("%v: exit %d: %s", args, r.code, r.err)
	}
	return r.out
}

func (u *user) write(name, text string) string {
	check(os.WriteFile(filepath.Join(u.home, name), []byte(text), 0o600))
	return name
}

// await polls for something that another process does.
func (u *user) await(what string, happened func() bool) {
	u.Helper()
	poll, deadline := time.NewTicker(50*time.Millisecond), time.After(30*time.Second)
	defer poll.Stop()
	for !happened() {
		select {
		case <-poll.C:
		case <-deadline:
			u.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (u *user) awaitFile(name string) string {
	u.Helper()
	var data []byte
	u.await(name, func() bool {
		data, _ = os.ReadFile(filepath.Join(u.home, name))
		return data != nil
	})
	return string(data)
}

func inLibrary[T any](u *user, read func(*storage.Store, context.Context) (T, error)) T {
	store := must(storage.Open(u.Context(), u.library))
	defer func() { check(store.Close()) }()
	return must(read(store, u.Context()))
}

func (u *user) items() []storage.Item { return inLibrary(u, (*storage.Store).List) }

func (u *user) awaitItems(count int) []storage.Item {
	u.Helper()
	u.await(fmt.Sprint(count, " items"), func() bool { return len(u.items()) == count })
	return u.items()
}

// remembered returns part of the state that the window keeps.
func remembered[T any](u *user, key string) T {
	return inLibrary(u, func(store *storage.Store, ctx context.Context) (value T, err error) {
		return value, store.State(ctx, key, &value)
	})
}

func (u *user) startDisplay(options ...string) {
	server := u.command("Xvfb", append(options, "-displayfd", "1", "-screen", "0", cmp.Or(u.screen, "1280x800")+"x24", "-nolisten", "tcp", "-noreset")...)
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	number := bufio.NewReader(must(server.StdoutPipe()))
	if err := server.Start(); err != nil {
		u.Fatalf("%v; make test installs it", err)
	}
	u.Cleanup(func() { _ = server.Wait() }) // it ends with the test's context
	u.display = ":" + strings.TrimSpace(must(number.ReadString('\n')))
}

type window struct {
	*user
	process  *exec.Cmd
	id       string
	log      bytes.Buffer
	undimmed [3]byte
}

func (u *user) open(args ...string) *window {
	w := u.launch(args...)
	w.attach()
	return w
}

func (u *user) launch(args ...string) *window {
	if u.display == "" {
		u.startDisplay()
	}
	w := &window{user: u, process: u.command(u.binary, args...)}
	w.process.Stderr = &w.log
	check(w.process.Start())
	u.Cleanup(func() { _ = w.process.Wait() })
	return w
}

// attach waits for the window, and gives it the keyboard.
func (w *window) attach() {
	w.await("the window", func() bool {
		w.id = strings.TrimSpace(w.finish(w.command("xdotool", "search", "--all", "--onlyvisible",
			"--pid", fmt.Sprint(w.process.Process.Pid), "--name", "Petrilab")).out)
		return w.id != ""
	})
	w.xdotool("windowfocus", "--sync", w.id)
	w.await("its title", func() bool { return strings.Contains(w.xdotool("getwindowname", w.id), " - Petrilab") })
	w.await("its first paint", func() bool {
		w.undimmed = w.background()
		return w.undimmed != [3]byte{}
	})
}

func (w *window) xdotool(args ...string) string {
	w.Helper()
	r := w.finish(w.command("xdotool", args...))
	if r.code != 0 {
		w.Fatalf("xdotool %v: %s", args, r.err)
	}
	return r.out
}

func (w *window) press(keys ...string) {
	w.xdotool(append([]string{"key", "--delay", "30"}, keys...)...)
}

// write types text. xdotool would type "\n" as Linefeed, not Return.
func (w *window) write(text string) {
	w.xdotool("type", "--delay", "10", "--", strings.ReplaceAll(text, "\n", "\r"))
}

func (w *window) showing(tab string) bool {
	return strings.HasPrefix(w.xdotool("getwindowname", w.id), tab)
}

func (w *window) goTo(tab string) {
	w.Helper()
	w.press(map[string]string{"Exercises": "ctrl+1", "Growth": "ctrl+2", "Simulation": "ctrl+3", "Experiments": "ctrl+4", "Library": "ctrl+5"}[tab])
	w.await("the tab "+tab, func() bool { return w.showing(tab) })
}

// openNewest opens the first item of the library, which belongs in tab.
func (w *window) openNewest(tab string) {
	w.Helper()
	w.goTo("Library")
	w.press("Return")
	w.await("the item to open", func() bool { return w.showing(tab) })
}

// export saves the tab's first export under a name, and returns what is in it, without the mark that a CSV file must have.
func (w *window) export(name string) string {
	w.Helper()
	w.await("something to export", func() bool {
		w.press("ctrl+e") // which does nothing under a dialog
		return w.dimmed()
	})
	w.write(name + "\n")
	text, isMarked := strings.CutPrefix(w.awaitFile(name), "\ufeff")
	if isMarked != strings.HasSuffix(name, ".csv") {
		w.Errorf("%s: has a byte order mark: %v", name, isMarked)
	}
	return text
}

func (w *window) quit() {
	w.Helper()
	w.press("ctrl+q")
	w.awaitExit()
}

func (w *window) awaitExit() {
	w.Helper()
	timeout := time.AfterFunc(time.Minute, func() { _ = w.process.Process.Signal(syscall.SIGQUIT) })
	defer timeout.Stop()
	if err := w.process.Wait(); err != nil || strings.Contains(w.log.String(), "Fyne error") {
		w.Fatalf("the window ended with %v:\n%s", err, &w.log)
	}
}

// drag holds the left button from one point of the window to the next.
func (w *window) drag(x0, y0, x1, y1 int) {
	w.xdotool("mousemove", "--sync", "--window", w.id, fmt.Sprint(x0), fmt.Sprint(y0), "mousedown", "1",
		"mousemove", "--sync", "--window", w.id, fmt.Sprint(x1), fmt.Sprint(y1), "mouseup", "1")
}

func (w *window) click(x, y int) {
	w.xdotool("mousemove", "--window", w.id, fmt.Sprint(x), fmt.Sprint(y), "click", "1")
}
