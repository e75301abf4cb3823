package storage

import (
	"errors"
	"testing"

	"petrilab/sim"
)

func TestAnItemInTheTrashIsAbsentUntilItIsRestoredWhole(t *testing.T) {
	s, ctx := withTwins(t, "a", "b", "c"), t.Context()
	before := must(s.Item(ctx, 1))
	check(s.MoveToTrash(ctx, 1, 2, 99))
	if list, trash := describe(s.List(ctx)), describe(s.ListTrash(ctx)); list != "c: c" || trash != "b: b, a: a" {
		t.Errorf("the library has %s, and the trash %s", list, trash)
	}
	_, itemErr := s.Item(ctx, 1)
	_, runErr := s.Run(ctx, 1)
	if !errors.Is(itemErr, ErrNotFound) || !errors.Is(runErr, ErrNotFound) {
		t.Errorf("opening it gives %v and %v", itemErr, runErr)
	}

	check(s.Restore(ctx, 1))
	check(s.EmptyTrash(ctx, 1, 2))
	check(s.Restore(ctx, 2))
	must(s.Run(ctx, 1))
	if list := describe(s.List(ctx)); list != "c: c, a: a" || must(s.Item(ctx, 1)) != before || len(must(s.ListTrash(ctx))) > 0 {
		t.Errorf("the library has %s", list)
	}
}

func TestAnItemInTheTrashFreesItsName(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	old := must(s.SaveScenario(ctx, must(sim.Scenario{}.WithName("Mine").With("TR", "3"))))
	check(s.MoveToTrash(ctx, old.ID))
	saved := must(s.SaveScenario(ctx, sim.Scenario{}.WithName("Mine")))
	check(s.Rename(ctx, saved.ID, "Other"))
	check(s.Rename(ctx, saved.ID, "Mine"))
	check(s.Restore(ctx, old.ID))
	restored := must(s.Scenario(ctx, old.ID))
	if got := describe(s.ListKind(ctx, KindScenario)); got != "Mine, Mine (2)" || restored.Value("TR") != "3" {
		t.Errorf("got %s, and restored %s", got, restored)
	}
}

func TestAnExperimentInTheTrashIsNotResumedButOneThatIsRunningComesBack(t *testing.T) {
	s, ctx, results := newStore(t), t.Context(), sweep(t)
	id := must(s.SaveExperiment(ctx, "sweep", results.Plan)).ID
	check(s.ExtendExperiment(ctx, id, firstOf(results, 5), results.Begin()))
	check(s.MoveToTrash(ctx, id))
	if other, resumed, err := s.ResumeExperiment(ctx, "sweep", results.Design); err != nil || other == id || len(resumed.Replicates) > 0 {
		t.Errorf("it resumed item %d with %d runs, %v", other, len(resumed.Replicates), err)
	}
	check(s.ExtendExperiment(ctx, id, results, firstOf(results, 5)))
	if !must(s.Experiment(ctx, id)).Done() {
		t.Error("it lost runs")
	}
}

func TestImportingBringsBackWhatIsInTheTrashAndKeepsTheBackupsTrash(t *testing.T) {
	s, ctx := withTwins(t, "a", "b"), t.Context()
	check(s.MoveToTrash(ctx, 2))
	backup := backupOf(t, s)
	check(s.MoveToTrash(ctx, 1))
	for _, c := range []struct {
		library *Store
		want    Imported
	}{
		{s, Imported{Added: 1, Present: 1}},
		{newStore(t), Imported{Added: 1, Trashed: 1}},
	} {
		got := must(c.library.Import(ctx, backup, nil))
		list, trash := describe(c.library.List(ctx)), describe(c.library.ListTrash(ctx))
		if got != c.want || list != "a: a" || trash != "b: b" {
			t.Errorf("after %+v the library has %s, and the trash %s", got, list, trash)
		}
	}
}
