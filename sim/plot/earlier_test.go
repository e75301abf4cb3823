package plot_test

import (
	"testing"

	"petrilab/sim"
	"petrilab/sim/plot"
)

func TestOnlyTenEarlierRunsAreKept(t *testing.T) {
	var earlier plot.Earlier
	for seed := range int64(12) {
		w, err := sim.NewWorld(sim.Scenario{}.WithSeed(seed))
		if err != nil {
			t.Fatal(err)
		}
		w.Advance(0.1, 1000)
		earlier.Add(w.Record())
	}
	if earlier.Count() != 10 {
		t.Errorf("%d are kept", earlier.Count())
	}
}
