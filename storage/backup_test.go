package storage

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"petrilab/sim"
)

func TestABackupNeverDestroysWhatItLacks(t *testing.T) {
	run := simulate("classic", 500)
	for what, change := range map[string]func(other *Store){
		"an item":    func(other *Store) { must(other.SaveRun(t.Context(), "more", run)) },
		"notes":      func(other *Store) { check(setNotes(t.Context(), other, 1, "written there")) },
		"an attempt": func(other *Store) { check(other.AddAttempt(t.Context(), Attempt{Exercise: "flatten_grid"})) },
		"a dish":     func(other *Store) { check(other.SetState(t.Context(), "growth dish", "B.")) },
		"a star":     func(other *Store) { check(other.SetStarred(t.Context(), true, 1)) },
		"a tag":      func(other *Store) { check(other.SetTags(t.Context(), 1, "homework")) },
		"code":       func(other *Store) { check(other.SaveCode(t.Context(), Code{Exercise: "flatten_grid", Text: "pass"})) },
		"a handout":  func(other *Store) { check(other.SaveHandout(t.Context(), Handout{Key: "week 1"})) },
		"more runs":  func(other *Store) { check(other.ExtendExperiment(t.Context(), 2, sweep(t), sweep(t).Begin())) },
		"damage":     func(other *Store) { check(other.execute(t.Context(), "UPDATE documents SET body = x'00'")) },
		"trash": func(other *Store) {
			check(other.MoveToTrash(t.Context(), must(other.SaveRun(t.Context(), "more", run)).ID))
		},
	} {
		s, ctx := newStore(t), t.Context()
		must(s.SaveRun(ctx, "run", run))
		must(s.SaveExperiment(ctx, "sweep", sweep(t).Plan))
		path := filepath.Join(t.TempDir(), "a.db")
		must(s.Backup(ctx, path))
		other := must(Open(ctx, path))
		change(other)
		check(other.Close())
		before := must(os.ReadFile(path))

		kept := must(s.Backup(ctx, path))
		if filepath.Base(kept) != "a.1.db" || !bytes.Equal(must(os.ReadFile(kept)), before) {
			t.Errorf("a file with %s was kept as %q", what, kept)
		}
		if len(must(openAt(t, path).List(ctx))) != 2 {
			t.Errorf("over a file with %s, the backup is not the library", what)
		}
	}
}

func TestABackupKeepsAnyOtherFileAndEachUnderItsOwnNumber(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	path := filepath.Join(t.TempDir(), "essay.txt")
	for _, want := range []string{"essay.1.txt", "essay.2.txt"} {
		check(os.WriteFile(path, []byte(want), 0o600))
		kept := must(s.Backup(ctx, path))
		if filepath.Base(kept) != want || string(must(os.ReadFile(kept))) != want {
			t.Errorf("it was kept as %q, want %q", kept, want)
		}
	}
}

func TestALaterBackupSimplyReplacesAnEarlierOne(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	path := filepath.Join(t.TempDir(), "a.db")
	first := must(s.SaveRun(ctx, "first", simulate("classic", 500)))
	check(setNotes(ctx, s, first.ID, "The start of a"))
	check(s.SetState(ctx, "window", 1))
	must(s.Backup(ctx, path))

	check(setNotes(ctx, s, first.ID, "The start of a note."))
	check(s.Rename(ctx, first.ID, "renamed"))
	check(s.SetState(ctx, "window", 2))
	must(s.SaveScenario(ctx, sim.Scenario{}))
	if kept := must(s.Backup(ctx, path)); kept != "" {
		t.Errorf("the earlier backup was kept as %s", kept)
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 || len(must(openAt(t, path).List(ctx))) != 2 {
		t.Errorf("the folder has %v", files)
	}
}

func TestARefusedBackupChangesNothing(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	folder := t.TempDir()
	busy := filepath.Join(folder, "busy.db")
	check(os.WriteFile(busy, []byte("library"), 0o600))
	check(os.WriteFile(busy+"-journal", []byte("changes"), 0o600))
	for path, want := range map[string]string{
		s.Path():              "the library itself",
		s.Path() + "-journal": "the library itself",
		busy:                  "in use",
		folder:                "not an ordinary file",
	} {
		if _, err := s.Backup(ctx, path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	if files := must(os.ReadDir(folder)); len(files) != 2 || string(must(os.ReadFile(busy))) != "library" {
		t.Errorf("the folder has %v", files)
	}
}

// oldLibrary writes the items of a library into a new file with an earlier
// schema, and with a write-ahead log, as the first release had.
func oldLibrary(t testing.TB, from *Store, version int) string {
	path, ctx := filepath.Join(t.TempDir(), "old.db"), t.Context()
	db := must(sql.Open(driverName, dataSource(path)))
	db.SetMaxOpenConns(1) // an attachment belongs to a connection
	tx := must(db.BeginTx(ctx, nil))
	old := &transaction{ctx: ctx, db: tx}
	migrate(old, 0, version)
	check(old.err)
	check(tx.Commit())
	must(db.ExecContext(ctx, `ATTACH ? AS new;
		INSERT INTO items SELECT id, kind, name, created, summary, details, notes FROM new.items;
		INSERT INTO documents SELECT * FROM new.documents;
		DETACH new;
		PRAGMA journal_mode = WAL`, from.Path()))
	check(db.Close())
	return path
}

func TestALibraryIsBackedUpBeforeItIsUpgraded(t *testing.T) {
	original, ctx := newStore(t), t.Context()
	run := simulate("classic", 500)
	item := must(original.SaveRun(ctx, "old", run))
	for version, suffix := range map[int]string{1: ".version-1.backup", 3: ".version-3.backup"} {
		path := oldLibrary(t, original, version)
		upgraded := openAt(t, path)
		check(upgraded.AddAttempt(ctx, Attempt{Exercise: "flatten_grid"}))
		if must(upgraded.Run(ctx, item.ID)).Digest != run.Digest || upgraded.usesWriteAheadLog(ctx) {
			t.Error("the run did not survive, or the library kept its write-ahead log")
		}
		backup := must(openWhole(ctx, path+suffix))
		if must(schemaVersion(ctx, backup.db)) != version || must(backup.Run(ctx, item.ID)).Digest != run.Digest {
			t.Error("the backup is not the old library")
		}
		check(backup.Close())
		if got := must(newStore(t).Import(ctx, path+suffix, nil)); got != (Imported{Added: 1}) {
			t.Errorf("importing version %d gives %+v", version, got)
		}
		if got := must(upgraded.Import(ctx, path+suffix, nil)); got != (Imported{Present: 1}) {
			t.Errorf("importing its own backup of version %d gives %+v", version, got)
		}
	}
}

func TestADamagedLibraryOfTheFirstReleaseIsUntouchedAndStillRead(t *testing.T) {
	original, ctx := newStore(t), t.Context()
	item := must(original.SaveRun(ctx, "old", simulate("classic", 500)))
	path := oldLibrary(t, original, 3)
	zeroFirstPage(t, path, "attempts")
	before := must(os.ReadFile(path))

	s := must(Open(ctx, path))
	must(s.Run(ctx, item.ID))
	if len(must(s.List(ctx))) != 1 || len(must(s.ListTrash(ctx))) != 0 {
		t.Error("its list is wrong")
	}
	if err := setNotes(ctx, s, item.ID, "x"); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("writing gives %v", err)
	}
	check(s.Close())
	if !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the file was changed")
	}
}

func TestAnOldLibraryIsReadFromACopyOnlyUntilItCanBeUpgraded(t *testing.T) {
	original, ctx := newStore(t), t.Context()
	item := must(original.SaveRun(ctx, "old", simulate("classic", 500)))
	s, version, err := connect(ctx, oldLibrary(t, original, 3))
	check(err)
	defer func() { check(s.Close()) }()
	check(s.readFromCopy(ctx, version))
	if got := describe(s.List(ctx)); got != "old" || len(must(s.Handouts(ctx))) != 0 {
		t.Errorf("the copy lists %q", got)
	}
	check(s.Rename(ctx, item.ID, "new"))
	if got := describe(s.List(ctx)); got != "new" {
		t.Errorf("after a write it lists %q", got)
	}
}

func TestDamageThatWouldStopAMigrationHidesNothingElse(t *testing.T) {
	original, ctx := newStore(t), t.Context()
	item := must(original.SaveRun(ctx, "old", simulate("classic", 500)))
	path := oldLibrary(t, original, 3)
	zeroFirstPage(t, path, "documents")

	s := openAt(t, path)
	if _, err := s.Run(ctx, item.ID); CodeOf(err) != Unusable || describe(s.List(ctx)) != "old" {
		t.Errorf("it lists %q, and the run gives %v", describe(s.List(ctx)), err)
	}
	if got := must(newStore(t).Import(ctx, path, nil)); got != (Imported{Damaged: 1}) {
		t.Errorf("importing it gives %+v", got)
	}
}

func TestEveryTableIsComparedBeforeABackupIsReplaced(t *testing.T) {
	compared := "FROM items, FROM documents, FROM replicates, FROM class_parts, " + strings.Join(holdings, ", ")
	for _, table := range must(query(t.Context(), newStore(t).db, oneText, ownTables)) {
		if !strings.Contains(compared, "FROM "+table) {
			t.Errorf("a backup could destroy what only the table %s of an older file holds", table)
		}
	}
}

func zeroFirstPage(t testing.TB, path, table string) {
	var page, size int
	db := must(sql.Open(driverName, dataSource(path)))
	check(db.QueryRowContext(t.Context(), "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?", table).Scan(&page, &size))
	check(db.Close())
	data := must(os.ReadFile(path))
	clear(data[(page-1)*size:][:size])
	check(os.WriteFile(path, data, 0o600))
}

func TestABackupThatWasWorkedInIsKept(t *testing.T) {
	ctx := t.Context()
	for what, work := range map[string]func(*Store) error{
		"a dish":   func(s *Store) error { return s.SetState(ctx, "dish", "drawn there") },
		"a rename": func(s *Store) error { return s.Rename(ctx, 1, "named there") },
	} {
		s := withTwins(t, "run")
		check(s.SetState(ctx, "dish", "drawn here"))
		path := backupOf(t, s)
		backup := must(Open(ctx, path))
		check(work(backup))
		check(backup.Close())
		if must(s.Backup(ctx, path)) == "" {
			t.Errorf("%s was destroyed", what)
		}
	}
}
