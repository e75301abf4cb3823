package storage

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mattn/go-sqlite3"

	"petrilab/sim"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

func TestANewLibraryAndItsBackupsArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such permissions")
	}
	s := openAt(t, filepath.Join(t.TempDir(), "petrilab", "library.db"))
	for path, want := range map[string]os.FileMode{filepath.Dir(s.Path()): 0o700, s.Path(): 0o600, backupOf(t, s): 0o600} {
		if got := must(os.Stat(path)).Mode().Perm(); got != want {
			t.Errorf("%s has the permissions %o, want %o", path, got, want)
		}
	}
}

func TestEveryConnectionFlushesToTheDiskItself(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	for range 3 {
		connection := must(s.db.Conn(ctx))
		defer func() { check(connection.Close()) }()
		var on bool
		check(connection.QueryRowContext(ctx, "PRAGMA fullfsync").Scan(&on))
		if !on {
			t.Error("fullfsync is off")
		}
	}
}

// Two names for one file stand for two computers: they share its contents and
// its locks, but not the memory that a write-ahead log needs.
func TestTwoComputersThatShareALibraryKeepEachOthersSaves(t *testing.T) {
	ctx := t.Context()
	path, link := oldLibrary(t, newStore(t), 3), filepath.Join(t.TempDir(), "library.db")
	check(os.Link(path, link))
	computers := []*Store{openAt(t, path), openAt(t, link)}
	for i, name := range []string{"a", "b", "c", "d"} {
		must(computers[i%2].SaveScenario(ctx, sim.Scenario{}.WithName(name)))
	}
	for _, s := range computers {
		if got := describe(s.List(ctx)); got != "d, c, b, a" {
			t.Errorf("one computer sees %s", got)
		}
	}
}

func TestAFolderWithoutLocksIsNamedAsAShare(t *testing.T) {
	s := newStore(t)
	for _, code := range []sqlite3.ErrNoExtended{sqlite3.ErrIoErrLock, sqlite3.ErrIoErrSHMMap, sqlite3.ErrIoErrWrite} {
		text := s.explain(sqlite3.Error{Code: sqlite3.ErrIoErr, ExtendedCode: code}).Error()
		if !strings.Contains(text, "network share") || !strings.Contains(text, filepath.Dir(s.Path())) {
			t.Errorf("got %q", text)
		}
	}
}

func TestAWriteToALockedLibraryGivesUpAndSaysWhy(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	lock := must(openAt(t, s.Path()).db.BeginTx(ctx, nil))
	s.SetPatience(time.Millisecond)
	if err := s.SetState(ctx, "key", 1); !errors.Is(err, ErrLocked) {
		t.Errorf("got %v", err)
	}
	check(lock.Rollback())
	check(s.SetState(ctx, "key", 1))
}

func TestWhateverASpeciesIsCalledItsRunReadsBack(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	for _, name := range []string{"a\u2028b", "a\u2029b", "a\ufeffb", "“a” \u00a0b", `a"\b`, "```", "# [[species]]"} {
		scenario := must(sim.Scenario{}.WithModel(model.Model{
			Parameters: []model.Setting{{Name: "life", Value: "2"}},
			Species:    []model.SpeciesRules{{Name: name, Count: "3", Rules: []sim.Rule{{Do: rulekind.Die, Every: "life"}}}},
		}))
		run := must(s.Run(ctx, must(s.SaveRun(ctx, "run", must(sim.NewWorld(scenario)).Record())).ID))
		fromFile := must(sim.ReadScenario(strings.NewReader(sim.FormatScenario(scenario))))
		if !run.Scenario.Same(scenario) || !fromFile.Same(scenario) {
			t.Errorf("%q came back as %q, and from its file as %q", name, run.Scenario.SpeciesNames(), fromFile.SpeciesNames())
		}
	}
}

func TestAScenarioIsReadStrictlyAsTheFirstReleaseStoredIt(t *testing.T) {
	stored := scenarioDocument{"[[species]]\nname = \"a\u2028b\"\n"}
	if got := must(stored.scenario()).SpeciesNames()[0]; got != "a\u2028b" {
		t.Errorf("got %q", got)
	}
	loose := scenarioDocument{"[parameters]\nTR = 0,5\n"}
	if _, err := loose.scenario(); err == nil {
		t.Error("a stored scenario was mended")
	}
}
