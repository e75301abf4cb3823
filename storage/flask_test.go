package storage_test

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"petrilab/sim"
	"petrilab/sim/experiment"
	"petrilab/sim/report"
	"petrilab/storage"
)

func TestAFlaskIsKeptWithItsQuantities(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx := t.Context()
	store, err := storage.Open(ctx, filepath.Join(t.TempDir(), "library.db"))
	check(err)
	defer func() { check(store.Close()) }()
	s, err := sim.ParseScenario("seed = 1\nparameters.k = 1\nflask.reactions = ['-> X; k']\nderived = { half = 'X / 2', odd = 'X / X' }")
	check(err)

	world, err := sim.NewWorld(s)
	check(err)
	world.Advance(math.Inf(1), math.MaxInt64)
	item, err := store.SaveRun(ctx, "Run", world.Record())
	check(err)
	run, err := store.Run(ctx, item.ID)
	check(err)
	if fmt.Sprint(run.Quantities, run.Firings) != fmt.Sprint(world.Record().Quantities, []int64{run.Events}) || !math.IsNaN(run.Quantities[1].Values[0]) {
		t.Error("the run came back with other quantities")
	}

	design := experiment.Design{Scenario: s, Runs: 5, Every: 10}
	id, none, err := store.ResumeExperiment(ctx, "Runs", design)
	check(err)
	check(store.ExtendExperiment(ctx, id, none.With(slices.Collect(none.Rest(ctx, experiment.Options{}))...), none))
	results, err := store.Experiment(ctx, id)
	check(err)
	if o := results.Outcomes(0); !(o[0].Mean > 0) || o[1].Mean != o[0].Mean/2 || o[1].Median != o[0].Median/2 || o[2].Mean != 1 {
		t.Errorf("the outcomes are %+v", o)
	}
	check(report.Write(io.Discard, "Both", []report.Entry{{Name: "Run", Run: run}, {Name: "Runs", Experiment: results}}))
}
