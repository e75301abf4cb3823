package storage

import (
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/experiment"
	"petrilab/storage/internal/document"
)

func sweep(t testing.TB) experiment.Results {
	r := must(experiment.NewPlan(experiment.Design{
		Scenario: sim.Scenario{}.WithSeed(7), Runs: 10, Every: 2.5, Vary: []experiment.Variation{{Symbol: "TS", Values: []string{"5", "9"}}},
	})).Begin()
	r.Replicates = slices.Collect(r.Run(t.Context(), experiment.Options{}))
	return r
}

func firstOf(r experiment.Results, n int) experiment.Results {
	r.Replicates = r.Replicates[:n]
	return r
}

func TestAnExperimentGrowsInBatchesThatMayOverlap(t *testing.T) {
	s, ctx, want := newStore(t), t.Context(), sweep(t)
	id := must(s.SaveExperiment(ctx, "sweep", want.Plan)).ID
	for _, span := range [][2]int{{0, 7}, {7, 13}, {0, 3}, {3, 9}} {
		check(s.ExtendExperiment(ctx, id, firstOf(want, span[1]), firstOf(want, span[0])))
	}
	design := want.Design
	design.Scenario = design.Scenario.WithoutSeed()
	found, got, err := s.ResumeExperiment(ctx, "sweep", design)
	if summary := must(s.Item(ctx, id)).Summary; found != id || !reflect.DeepEqual(got.Replicates, want.Replicates[:13]) || !strings.Contains(summary, "13 of 20") {
		t.Fatalf("resumed item %d with %d runs, %v: %s", found, len(got.Replicates), err, summary)
	}
	check(s.ExtendExperiment(ctx, id, want, firstOf(want, 13)))
	if got = must(s.Experiment(ctx, id)); !reflect.DeepEqual(got.Replicates, want.Replicates) || !got.Matches(want.Design) {
		t.Error("it came back changed")
	}
	if found, _, _ := s.ResumeExperiment(ctx, "sweep", design); found == id {
		t.Error("a finished experiment was resumed")
	}
	deleteForEver(ctx, s, id)
	if err := s.ExtendExperiment(ctx, id, want, want.Begin()); !errors.Is(err, ErrNotFound) || len(must(s.batches(ctx, id))) > 0 {
		t.Errorf("after deleting: %v", err)
	}
}

func TestADamagedBatchCostsOnlyTheRunsFromThereAndResumingMendsIt(t *testing.T) {
	s, ctx, want := newStore(t), t.Context(), sweep(t)
	id := must(s.SaveExperiment(ctx, "sweep", want.Plan)).ID
	check(s.ExtendExperiment(ctx, id, firstOf(want, 6), want.Begin()))
	check(s.ExtendExperiment(ctx, id, want, firstOf(want, 6)))
	for _, body := range [][]byte{{}, must(document.Pack(batchDocument{First: 5})), must(document.Pack(batchDocument{First: 6, Changes: [][]byte{{1, 1, 1, 1}}})), must(document.Pack(batchDocument{First: 6, Changes: [][]byte{{0x80}}}))} {
		check(s.execute(ctx, "UPDATE replicates SET body = ? WHERE first = 6", body))
		if got, err := s.Experiment(ctx, id); err == nil || !strings.Contains(err.Error(), "after its first 6 runs") || len(got.Replicates) != 6 {
			t.Errorf("got %d runs, %v", len(got.Replicates), err)
		}
	}
	check(s.ExtendExperiment(ctx, id, want, firstOf(want, 6)))
	if !reflect.DeepEqual(must(s.Experiment(ctx, id)).Replicates, want.Replicates) {
		t.Error("it is not mended")
	}
}

func TestImportingABackupBringsTheRunsThatTheLibraryLacks(t *testing.T) {
	s, other, ctx, want := newStore(t), newStore(t), t.Context(), sweep(t)
	id, backup := must(s.SaveExperiment(ctx, "sweep", want.Plan)).ID, filepath.Join(t.TempDir(), "backup.db")
	for _, span := range [][2]int{{0, 6}, {6, 20}} {
		check(s.ExtendExperiment(ctx, id, firstOf(want, span[1]), firstOf(want, span[0])))
		must(s.Backup(ctx, backup))
		must(other.Import(ctx, backup, nil))
		items := must(other.List(ctx))
		if len(items) != 1 || items[0].Summary != firstOf(want, span[1]).Summary() ||
			!reflect.DeepEqual(must(other.Experiment(ctx, items[0].ID)).Replicates, want.Replicates[:span[1]]) {
			t.Errorf("after %d runs the library has %+v", span[1], items)
		}
	}
}

func TestASweepThatGrowsAtEveryPointIsStoredAndResumedWhole(t *testing.T) {
	s, ctx, want := newStore(t), t.Context(), sweep(t)
	id := must(s.SaveExperiment(ctx, "sweep", want.Plan)).ID
	check(s.ExtendExperiment(ctx, id, firstOf(want, 3), want.Begin())) // as the first release left it
	for stored := must(s.Experiment(ctx, id)); !stored.Done(); stored = must(s.Experiment(ctx, id)) {
		more := slices.Collect(stored.Rest(ctx, experiment.Options{}))
		grown := stored.With(more[:min(len(more), 3)]...)
		check(s.ExtendExperiment(ctx, id, grown, stored))
		if read := must(s.Experiment(ctx, id)); read.Finished() != grown.Finished() || len(read.At(1)) == 0 {
			t.Fatalf("%d of %d runs came back, %d at the second point", read.Finished(), grown.Finished(), len(read.At(1)))
		}
	}
	if got := must(s.Experiment(ctx, id)); !reflect.DeepEqual(got.Replicates, want.Replicates) {
		t.Error("it differs from the sweep that ran in order")
	}
}
