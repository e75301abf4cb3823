package storage

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/experiment"
	"petrilab/sim/record"
	"petrilab/storage/internal/document"
)

func finished(t *testing.T, d experiment.Design) experiment.Results {
	r := must(experiment.NewPlan(d)).Begin()
	return r.With(slices.Collect(r.Run(t.Context(), experiment.Options{}))...)
}

func sweepOfTR() experiment.Design {
	return experiment.Design{
		Scenario: must(sim.Scenario{}.WithSeed(7).With("TS", "5")),
		Runs:     20,
		Every:    5,
		Vary:     []experiment.Variation{{Symbol: "TR", Values: []string{"0.5", "1", "4"}}},
	}
}

func TestASweepThatIsStoppedAfterAnyRunResumesToTheSameResults(t *testing.T) {
	s, ctx, want := newStore(t), t.Context(), finished(t, sweepOfTR())
	if mean := want.Outcomes(1)[3].Mean; mean != 23.25 {
		t.Errorf("the mean of BC at TR=1 is %v", mean)
	}
	// goOn reopens the sweep, adds up to so many runs one by one, and stores them.
	goOn := func(runs int) (int64, experiment.Results) {
		id, stored, err := s.ResumeExperiment(ctx, "sweep", want.Design)
		check(err)
		grown := stored
		for replicate := range stored.Rest(ctx, experiment.Options{}) {
			if grown = grown.With(replicate); grown.Finished() == stored.Finished()+runs {
				break
			}
		}
		check(s.ExtendExperiment(ctx, id, grown, stored))
		return id, grown
	}
	stride := 1
	if testing.Short() {
		stride = 19 // which still stops at each point of the sweep
	}
	for stop := 1; stop < want.Total(); stop += stride {
		first, _ := goOn(stop)
		id, resumed := goOn(want.Total())
		if id != first || !reflect.DeepEqual(resumed.Replicates, want.Replicates) {
			t.Errorf("stopped after %d runs, it ends with other runs", stop)
		}
		if !reflect.DeepEqual(must(s.Experiment(ctx, id)).Replicates, want.Replicates) {
			t.Errorf("stopped after %d runs, it is stored with other runs", stop)
		}
	}
}

// saveAsTheSecondReleaseDid stores replicates that are in order.
func saveAsTheSecondReleaseDid(t *testing.T, s *Store, r experiment.Results) int64 {
	id := must(s.SaveExperiment(t.Context(), "old", r.Plan)).ID
	stored := batchDocument{Troubles: map[int]record.Trouble{}}
	for i, replicate := range r.Replicates {
		stored.Changes = append(stored.Changes, encodeCounts(replicate.Counts, len(r.Species)))
		stored.Troubles[i] = replicate.Trouble
	}
	const insert = "INSERT INTO replicates (item_id, first, count, body) VALUES (?, 0, ?, ?)"
	check(s.execute(t.Context(), insert, id, len(r.Replicates), must(document.Pack(stored))))
	return id
}

func TestASweepThatTheSecondReleaseMisfiledIsMendedFromItsSeeds(t *testing.T) {
	s, want := newStore(t), finished(t, sweepOfTR())
	spoilt := want
	spoilt.Replicates = slices.Clone(want.Replicates)
	spoilt.Replicates[29].Counts = want.Replicates[49].Counts
	spoilt.Replicates[30].Counts = []int32{30, 50, 50, 0, 1, 2, 3, 4} // its twin was overwritten too
	id := saveAsTheSecondReleaseDid(t, s, spoilt)
	if got := must(s.Experiment(t.Context(), id)); !reflect.DeepEqual(got.Replicates, want.Replicates) || got.Repeatable() != nil {
		t.Errorf("it is not mended: %v", got.Repeatable())
	}
	var stored []experiment.Replicate
	for _, b := range must(s.batches(t.Context(), id)) {
		replicates, areOld := b.replicates(want.Plan)
		if stored = append(stored, replicates...); areOld {
			t.Error("it would be checked again each time")
		}
	}
	if !reflect.DeepEqual(stored, want.Replicates) {
		t.Error("the library keeps the misfiled runs")
	}
}

func TestAnExperimentIsNotResumedWithRunsOfAnotherMeaning(t *testing.T) {
	plain := sim.Scenario{}.WithSeed(1)
	walled := must(plain.WithLayout(sim.Layout{Map: strings.Repeat("....#.....\n", 10)}))
	for _, c := range []struct {
		scenario sim.Scenario
		warnings []string
		want     record.Correction
	}{
		{plain, nil, ""},
		{walled, nil, record.WallsHold},
		{plain, []string{"a chance went above 1"}, record.NoChanceAboveOne},
	} {
		s, old := newStore(t), finished(t, experiment.Design{Scenario: c.scenario, Runs: 4, Every: 10})
		old.Replicates = old.Replicates[:2]
		old.Replicates[0].Peaks, old.Replicates[1].Peaks = nil, nil // that release kept none
		old.Replicates[1].Trouble.Warnings = c.warnings
		id := saveAsTheSecondReleaseDid(t, s, old)
		got := must(s.Experiment(t.Context(), id))
		if !reflect.DeepEqual(got.Replicates, old.Replicates) {
			t.Errorf("%q: it does not open whole", c.want)
		}
		resumed, _, err := s.ResumeExperiment(t.Context(), "old", old.Design)
		if check(err); (resumed == id) != (c.want == "") || !strings.Contains(strings.Join(got.Remarks(), " "), string(c.want)) {
			t.Errorf("%q: it resumed item %d of %d, and remarks %q", c.want, resumed, id, got.Remarks())
		}
	}
}

func TestANewExperimentOnADishWithWallsResumes(t *testing.T) {
	walled := must(sim.Scenario{}.WithSeed(1).WithLayout(sim.Layout{Map: strings.Repeat("....#.....\n", 10)}))
	s, r := newStore(t), finished(t, experiment.Design{Scenario: walled, Runs: 4, Every: 10})
	r.Replicates = r.Replicates[:2]
	id := must(s.SaveExperiment(t.Context(), "new", r.Plan)).ID
	check(s.ExtendExperiment(t.Context(), id, r, r.Begin()))
	if resumed, got, err := s.ResumeExperiment(t.Context(), "new", r.Design); resumed != id || got.Finished() != 2 {
		t.Errorf("it resumed item %d with %d runs, %v", resumed, got.Finished(), err)
	}
}
