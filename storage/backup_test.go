package storage

import (
	"database/sql"
	"path/filepath"
	"reflect"
	"testing"

	"petrilab/sim"
)

func TestALibraryIsBackedUpBeforeItIsUpgraded(t *testing.T) {
	path, ctx := filepath.Join(t.TempDir(), "library.db"), t.Context()
	old := &Store{db: must(sql.Open("sqlite3", dataSource(path))), path: path}
	check(old.transact(ctx, func(tx *sql.Tx) error { return migrate(ctx, tx, []string{"migrations/001_library.sql"}, 1) }))
	run := simulate("classic", 500)
	item := must(old.SaveRun(ctx, "old", run))
	check(old.Close())

	upgraded := openAt(t, path)
	check(upgraded.AddAttempt(ctx, Attempt{Exercise: "flatten_grid"}))
	backup := &Store{db: must(sql.Open("sqlite3", dataSource(path+".version-1.backup")))}
	defer func() { check(backup.Close()) }()
	if must(schemaVersion(ctx, backup.db, 99)) != 1 || must(backup.Run(ctx, item.ID)).Digest != run.Digest || must(upgraded.Run(ctx, item.ID)).Digest != run.Digest {
		t.Error("the backup is not the old library, or the run did not survive")
	}
	if got := must(newStore(t).Import(ctx, path+".version-1.backup")); got != (Imported{Added: 1}) {
		t.Errorf("importing the old version gives %+v", got)
	}
}

func TestImportingReplacesNothingAndRepeatsNothing(t *testing.T) {
	theirs, mine, ctx := newStore(t), newStore(t), t.Context()
	check(theirs.SetNotes(ctx, must(theirs.SaveRun(ctx, "run", simulate("classic", 500))).ID, "a note"))
	must(theirs.SaveScenario(ctx, must(sim.Scenario{}.WithName("Set").With("TR", "3"))))
	for _, correct := range []bool{false, false, true} {
		check(theirs.AddAttempt(ctx, Attempt{Exercise: "flatten_grid", Level: 2, Correct: correct}))
	}
	kept := must(mine.SaveScenario(ctx, sim.Scenario{}.WithName("Set")))
	backup := filepath.Join(t.TempDir(), "backup.db")
	check(theirs.Backup(ctx, backup))

	if first, second := must(mine.Import(ctx, backup)), must(mine.Import(ctx, backup)); first != (Imported{Added: 2}) || second != (Imported{Present: 2}) {
		t.Errorf("got %+v, then %+v", first, second)
	}
	items := must(mine.List(ctx))
	if len(items) != 3 || items[0].Name != "Set (2)" || items[1].Notes != "a note" || items[2] != kept {
		t.Errorf("got %+v", items)
	}
	if got := must(mine.Progress(ctx)); !reflect.DeepEqual(got, must(theirs.Progress(ctx))) || got["flatten_grid"].Attempts != 3 {
		t.Errorf("got %+v", got)
	}
}
