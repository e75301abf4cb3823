package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"petrilab/sim"
)

func backupOf(t testing.TB, s *Store) string {
	path := filepath.Join(t.TempDir(), "backup.db")
	must(s.Backup(t.Context(), path))
	return path
}

// describe lists items as "name" or "name: notes".
func describe(items []Item, err error) string {
	check(err)
	var texts []string
	for _, item := range items {
		texts = append(texts, strings.TrimSuffix(item.Name+": "+item.Notes, ": "))
	}
	return strings.Join(texts, ", ")
}

func TestImportingReplacesNothingAndRepeatsNothing(t *testing.T) {
	theirs, mine, ctx := newStore(t), newStore(t), t.Context()
	check(setNotes(ctx, theirs, must(theirs.SaveRun(ctx, "run", simulate("classic", 500))).ID, "a note"))
	must(theirs.SaveScenario(ctx, must(sim.Scenario{}.WithName("Set").With("TR", "3"))))
	for _, correct := range []bool{false, false, true} {
		check(theirs.AddAttempt(ctx, Attempt{Exercise: "flatten_grid", Level: 2, Correct: correct}))
	}
	check(theirs.execute(ctx, "UPDATE items SET created = '2020-01-01T00:00:00Z'"))
	kept := must(mine.SaveScenario(ctx, sim.Scenario{}.WithName("Set")))
	backup := backupOf(t, theirs)

	first, second := must(mine.Import(ctx, backup, nil)), must(mine.Import(ctx, backup, nil))
	if first != (Imported{Added: 2}) || second != (Imported{Present: 2}) {
		t.Errorf("got %+v, then %+v", first, second)
	}
	// The imported items are older, so they come after ours.
	if got := describe(mine.List(ctx)); got != "Set, Set (2), run: a note" || must(mine.Item(ctx, kept.ID)) != kept {
		t.Errorf("got %s", got)
	}
	if got := must(mine.Progress(ctx)); !reflect.DeepEqual(got, must(theirs.Progress(ctx))) || got["flatten_grid"].Attempts != 3 {
		t.Errorf("got %+v", got)
	}
}

// withTwins has equal runs, saved in one second, each with its name as its notes.
func withTwins(t testing.TB, names ...string) *Store {
	s, ctx := newStore(t), t.Context()
	for _, name := range names {
		check(setNotes(ctx, s, must(s.SaveRun(ctx, name, simulate("classic", 500))).ID, name))
	}
	check(s.execute(ctx, "UPDATE items SET created = '2020-01-01T00:00:00Z'"))
	return s
}

func TestEqualItemsSavedInOneSecondStayApart(t *testing.T) {
	twins, ctx := withTwins(t, "a", "b", "c", "c"), t.Context()
	for release, backup := range map[string]string{"first": oldLibrary(t, twins, 3), "this": backupOf(t, twins)} {
		s := newStore(t)
		if got := must(s.Import(ctx, backup, nil)); got != (Imported{Added: 4}) {
			t.Errorf("from the %s release: got %+v", release, got)
		}
		deleteForEver(ctx, s, 1)
		check(s.Rename(ctx, 4, "renamed"))
		must(s.Import(ctx, backup, nil))
		must(s.Import(ctx, backup, nil))
		if got := must(s.List(ctx)); len(got) != 4 {
			t.Errorf("from the %s release: got %s", release, describe(got, nil))
		}
		deleteForEver(ctx, s, 2)
		if got := must(s.Import(ctx, backup, nil)); got.Added != 1 || got.Present != 3 {
			t.Errorf("from the %s release, after deleting one: got %+v", release, got)
		}
	}
}

func TestADeletedTwinOfTheFirstReleaseComesBackWithItsOwnNotes(t *testing.T) {
	twins, ctx := withTwins(t, "a", "b"), t.Context()
	backup := oldLibrary(t, twins, 3)
	deleteForEver(ctx, twins, 1)
	s := openAt(t, oldLibrary(t, twins, 3))
	must(s.Import(ctx, backup, nil))
	if got := describe(s.List(ctx)); got != "a: a, b: b" {
		t.Errorf("got %s", got)
	}
}

func TestNotesFromBothLibrariesAreKept(t *testing.T) {
	for _, c := range []struct{ ours, theirs, want string }{
		{"", "theirs", "theirs"},
		{"ours", "", "ours"},
		{"begun", "begun and ended", "begun and ended"},
		{"begun and ended", "begun", "begun and ended"},
		{"both\nours", "both\ntheirs", "both\nours\ntheirs"},
		{"TR = 2", "TR = 25", "TR = 2\nTR = 25"},
		{"Trial 12", "Trial 1", "Trial 12\nTrial 1"},
		{"not good", "good", "not good\ngood"},
	} {
		theirs, ctx := withTwins(t, "run"), t.Context()
		mine := openAt(t, backupOf(t, theirs))
		check(setNotes(ctx, mine, 1, c.ours))
		check(setNotes(ctx, theirs, 1, c.theirs))
		backup := backupOf(t, theirs)
		first, second := must(mine.Import(ctx, backup, nil)), must(mine.Import(ctx, backup, nil))
		if got := must(mine.Item(ctx, 1)).Notes; got != c.want || (first.Annotated == 1) != (got != c.ours) || second != (Imported{Present: 1}) {
			t.Errorf("%q with %q gives %q, %+v and then %+v", c.ours, c.theirs, got, first, second)
		}
	}
}

func TestAModelThatWasSavedOverIsImportedBesideTheNewOne(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	must(s.SaveScenario(ctx, sim.Scenario{}.WithName("Mine")))
	backup := backupOf(t, s)
	must(s.SaveScenario(ctx, must(sim.Scenario{}.WithName("Mine").With("TR", "3"))))
	first, second := must(s.Import(ctx, backup, nil)), must(s.Import(ctx, backup, nil))
	if got := describe(s.ListKind(ctx, KindScenario)); got != "Mine, Mine (2)" || first.Added != 1 || second.Added != 0 {
		t.Errorf("got %s, after %+v and %+v", got, first, second)
	}
}

func TestWhatIsReadableInALibraryThatWasCutShortIsRecovered(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads hundreds of runs, on one goroutine")
	}
	whole, ctx := newStore(t), t.Context()
	for i := range 21 {
		must(whole.SaveRun(ctx, fmt.Sprint("run ", i), simulate("classic", 500)))
	}
	for _, path := range []string{oldLibrary(t, whole, 3), backupOf(t, whole)} {
		data := must(os.ReadFile(path))
		for _, missing := range []int{1, 4096, 10_000} {
			check(os.WriteFile(path, data[:len(data)-missing], 0o600))
			s := newStore(t)
			got := must(s.Import(ctx, path, nil))
			if got.Added < 17 || got.Added < 21 && got.Damaged == 0 && !got.Incomplete {
				t.Errorf("without its last %d bytes: %+v", missing, got)
			}
			for _, item := range must(s.List(ctx)) {
				must(s.Run(ctx, item.ID))
			}
		}
	}
}

func TestItemsBeyondADamagedPartOfTheListAreRecovered(t *testing.T) {
	whole, ctx := newStore(t), t.Context()
	for i := range 60 {
		must(whole.SaveScenario(ctx, sim.Scenario{}.WithName(fmt.Sprint("model ", i))))
	}
	path := backupOf(t, whole)
	data := must(os.ReadFile(path))
	page := bytes.LastIndex(data, []byte("model 020")) / 4096 // the first name, and the start of its date
	clear(data[page*4096:][:4096])
	check(os.WriteFile(path, data, 0o600))

	s := newStore(t)
	got := must(s.Import(ctx, path, nil))
	hasLast := slices.ContainsFunc(must(s.List(ctx)), func(item Item) bool { return item.Name == "model 59" })
	if !got.Incomplete || got.Added < 30 || got.Added == 60 || !hasLast {
		t.Errorf("got %+v", got)
	}
}

func TestARefusedImportChangesNothing(t *testing.T) {
	s, ctx := withTwins(t, "run"), t.Context()
	newer := openAt(t, backupOf(t, s))
	check(newer.execute(ctx, "PRAGMA user_version = 99"))
	essay, empty := filepath.Join(t.TempDir(), "essay.db"), filepath.Join(t.TempDir(), "empty.db")
	check(os.WriteFile(essay, []byte("my essay"), 0o600))
	check(os.WriteFile(empty, nil, 0o600))
	before := must(os.ReadFile(s.Path()))
	for path, want := range map[string]string{
		essay:        "not a Petrilab library",
		empty:        "it is empty",
		newer.Path(): "newer Petrilab",
		s.Path():     "the library itself",
		t.TempDir():  "directory",
	} {
		if _, err := s.Import(ctx, path, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if !bytes.Equal(before, must(os.ReadFile(s.Path()))) {
		t.Error("the library was changed")
	}
}

func TestAnEditOfNotesKeepsWhatAnotherProgramAddedAndDropsWhatWasDeleted(t *testing.T) {
	s, ctx := withTwins(t, "run"), t.Context()
	check(setNotes(ctx, s, 1, "first note\na slip\nadded at home"))
	check(s.EditNotes(ctx, 1, "First note", []string{"first note\na slip", "first note"}))
	if got := must(s.Item(ctx, 1)).Notes; got != "First note\nadded at home" {
		t.Errorf("the notes are %q", got)
	}
}

func TestALongImportLetsOthersInAndGoesOnFromWhereItWasCancelled(t *testing.T) {
	theirs, mine := newStore(t), newStore(t)
	must(theirs.SaveRun(t.Context(), "run", simulate("classic", 1)))
	for range 8 { // doubling makes 256
		check(theirs.execute(t.Context(), `INSERT INTO items (identity, kind, name, created, summary, details)
			SELECT hex(randomblob(8)), kind, name, created, summary, details FROM items`))
	}
	check(theirs.execute(t.Context(), "INSERT INTO documents (item_id, format, thumbnail, body) SELECT id, format, thumbnail, body FROM items, documents WHERE id > 1"))
	backup := backupOf(t, theirs)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var done float64
	_, err := mine.Import(ctx, backup, func(fraction float64) {
		done = fraction
		must(mine.SaveScenario(ctx, sim.Scenario{}))
		if len(must(mine.ListKind(ctx, KindRun))) > 0 {
			cancel()
		}
	})
	sofar := len(must(mine.ListKind(t.Context(), KindRun)))
	if !errors.Is(err, context.Canceled) || sofar == 0 || sofar == 256 || math.Abs(done-float64(sofar)/256) > 0.1 {
		t.Fatalf("%d runs came, with a progress of %v: %v", sofar, done, err)
	}
	if got := must(mine.Import(t.Context(), backup, func(fraction float64) { done = fraction })); got != (Imported{Added: 256 - sofar, Present: sofar}) || done != 1 {
		t.Errorf("the second import gives %+v, with a progress of %v", got, done)
	}
}
