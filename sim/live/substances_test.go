package live

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"petrilab/sim"
)

// With no events at all, only the steps of the substance can call for checkpoints.
func TestADishThatOnlyDiffusesRewindsWithinItsBudget(t *testing.T) {
	s, err := sim.ReadScenario(strings.NewReader(`[parameters]
		N = 300
		TS = 60
		TRP = "never"
		[[species]]
		name = "Nobody"
		[[substances]]
		name = "dye"
		start = "x < 9"
		diffusion = 2`))
	if err != nil {
		t.Fatal(err)
	}
	line := &timeline{checkpoints: newCheckpoints(), onProgress: func(float64) {}}
	line.world, _ = sim.NewWorld(s)
	line.checkpoints.rest, line.checkpoints.budget = 0, 4*line.world.Bytes()
	for !line.atEnd() {
		line.advance(math.Inf(1), batch)
	}
	if c := line.checkpoints; len(c.worlds) < 2 || c.bytes() > c.budget || c.before(moment{0, 59}) == 0 {
		t.Fatalf("it has %d checkpoints of %d bytes", len(c.worlds), c.bytes())
	}
	for _, time := range []float64{50.5, 3, 31} {
		if err := line.seek(t.Context(), moment{0, time}); err != nil {
			t.Fatal(err)
		}
		straight, _ := sim.NewWorld(line.whole.Scenario)
		straight.Advance(time, math.MaxInt64)
		if got := line.record(); got.Time != time || !reflect.DeepEqual(got.Substances, straight.Record().Substances) {
			t.Errorf("seeking %v gave %v, or other levels", time, got.Time)
		}
	}
}
