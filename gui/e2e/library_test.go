//go:build linux

package e2e

import (
	"bufio"
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"petrilab/storage"
)

func (u *user) awaitNames(listed, trashed string) {
	u.Helper()
	names := func(list func(*storage.Store, context.Context) ([]storage.Item, error)) (text string) {
		for _, item := range inLibrary(u, list) {
			text += item.Name
		}
		return text
	}
	u.await("the library to have "+listed+", and its trash "+trashed, func() bool {
		return names((*storage.Store).List) == listed && names((*storage.Store).ListTrash) == trashed
	})
}

func TestDeletedItemsWaitInTheTrashThroughARestart(t *testing.T) {
	u := newUser(t)
	for _, name := range []string{"a", "b", "c"} {
		u.run("simulate", "--seed", "7", "--save", name)
	}
	w := u.open()
	w.goTo("Library")
	w.press("Down", "Return")
	w.await("the run to open", func() bool { return w.showing("Simulation") })
	w.goTo("Library")
	w.confirm("Delete")
	u.awaitNames("ca", "b")
	w.press("ctrl+z")
	u.awaitNames("cba", "")
	w.goTo("Growth")
	w.goTo("Library")
	w.press("ctrl+a")
	w.confirm("BackSpace")
	u.awaitNames("", "cba")
	w.quit()
	if list := u.run("library", "list"); list != "id,kind,name,created\n" {
		t.Errorf("the list is %q", list)
	}

	w = u.open()
	w.press("ctrl+shift+d", "Down", "Return")
	u.awaitNames("b", "ca")
	w.goTo("Growth")
	w.press("ctrl+shift+d", "ctrl+a")
	w.confirm("Delete")
	u.awaitNames("b", "")
	w.quit()
	if u.run("library", "export", "2") != u.run("simulate", "--seed", "7") {
		t.Error("the restored run is not whole")
	}
}

// lock has another program keep the library to itself, until unlock is called.
func (u *user) lock() (unlock func()) {
	db := must(sql.Open("sqlite3", (&url.URL{Scheme: "file", Path: u.library, RawQuery: "_txlock=exclusive&_busy_timeout=30000"}).String()))
	tx := must(db.BeginTx(u.Context(), nil))
	return func() { check(errors.Join(tx.Rollback(), db.Close())) }
}

func TestQuittingAsksAboutADishThatCouldNotBeSavedAndThenSavesIt(t *testing.T) {
	for fault, begin := range map[string]func(*window) (clearFault func()){
		"locked": func(w *window) func() { return w.lock() },
		"full": func(w *window) func() {
			w.limitFileSize(4096)
			return func() { w.limitFileSize(unix.RLIM_INFINITY) }
		},
	} {
		t.Run(fault, func(t *testing.T) {
			u := newUser(t)
			w := u.open()
			w.goTo("Growth")
			clearFault := begin(w)
			w.write("w ")
			w.press("ctrl+q") // before the dish's first save
			w.awaitUnsaved()
			w.awaitDialog()
			w.press("Escape")
			w.goTo("Exercises") // so it is still open
			clearFault()
			w.awaitSaved()
			if dish := remembered[struct{ Cells string }](u, "growth dish").Cells; !strings.HasPrefix(dish, "#....B.") {
				t.Errorf("the dish is %q", dish)
			}
			w.quit()
		})
	}
}

func TestABackupFromAnEmptyLibraryKeepsTheFileThatWasThere(t *testing.T) {
	u := newUser(t)
	want := u.run("simulate", "--seed", "7", "--save", "precious", "--library", "A.db")
	r := u.try("--library", "EMPTY.db", "library", "backup", "A.db")
	if r.code != 0 || !strings.Contains(r.err, "A.1.db") || u.run("library", "export", "1", "--library", "A.1.db") != want {
		t.Errorf("exit %d: %s", r.code, r.err)
	}
}

func TestTheCopyOfAKilledImportIsClearedLater(t *testing.T) {
	u := newUser(t)
	temporary := t.TempDir()
	u.environment = []string{"TMPDIR=" + temporary}
	// Opening a pipe that no one writes to holds the import up for ever.
	check(syscall.Mkfifo(filepath.Join(u.home, "backup.db"), 0o600))
	command := u.command(u.binary, "library", "import", "backup.db")
	check(command.Start())
	u.await("its folder", func() bool { return len(must(os.ReadDir(temporary))) == 1 })
	u.run("library", "list")
	if len(must(os.ReadDir(temporary))) != 1 {
		t.Error("the folder of a running import was cleared")
	}
	check(command.Process.Kill())
	_ = command.Wait() // it was killed
	u.run("library", "list")
	if left := must(os.ReadDir(temporary)); len(left) > 0 {
		t.Errorf("%v is still there", left)
	}
}

func TestAKilledExperimentOfManySpeciesKeepsItsRunsAndResumes(t *testing.T) {
	u := newUser(t)
	u.write("zoo.toml", "[parameters]\nN = 4\n"+numbered(16, "[[species]]\nname = 'S%d'\ncount = 2\nrules = [{do = 'reproduce', every = 4}, {do = 'die', every = 4}]\n"))
	args := strings.Fields("experiment zoo.toml --runs 30000 --seed 1 --workers 1 --save zoo")
	for _, reported := range []string{"runs there already: 0\n", "runs there already: [1-9]"} {
		before := u.items()
		command := u.command(u.binary, args...)
		messages := bufio.NewReader(must(command.StderrPipe()))
		check(command.Start())
		if line := must(messages.ReadString('\n')); !regexp.MustCompile(reported).MatchString(line) {
			t.Errorf("it says %q", line)
		}
		u.await("more runs in the library", func() bool {
			items := u.items()
			return !slices.Equal(items, before) && !strings.HasPrefix(items[0].Summary, "Unfinished: 0 of")
		})
		check(command.Process.Kill())
		_ = command.Wait() // it was killed
		if items := u.items(); len(items) != 1 || !strings.HasPrefix(items[0].Summary, "Unfinished") {
			t.Fatalf("nothing was saved until the end: %+v", items)
		}
	}
}
