package sim

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

// expectShare tests a count of successes against a chance.
func expectShare(t *testing.T, what string, count, tries int, chance float64) {
	t.Helper()
	mean := chance * float64(tries)
	if math.Abs(float64(count)-mean) > 4.5*math.Sqrt(mean*(1-chance)) {
		t.Errorf("%s: %d of %d, want about %.0f", what, count, tries, mean)
	}
}

// One A shares a cell with b of B and c of C, so its first prey is a B with chance b/(b+c).
func TestPreyIsChosenUniformlyInSmallAndCrowdedCells(t *testing.T) {
	for _, prey := range [][2]int{{1, 3}, {30, 10}} {
		s := scenarioOf(t, "classic", "N=1 Q=99 NA=1 F=9 TS=1000 TD=never TR=never TF=never TM=never TRP=never NB="+
			strconv.Itoa(prey[0])+" NC="+strconv.Itoa(prey[1]))
		const runs = 3000
		ateB := 0
		for seed := range int64(runs) {
			w := worldOf(t, s, seed)
			e, _ := w.Step()
			for e.Kind != Feed || e.Species != "A" {
				e, _ = w.Step()
			}
			ateB += strings.Count(e.Outcome, "ate B")
		}
		p := float64(prey[0]) / float64(prey[0]+prey[1])
		expectShare(t, "B as prey", ateB, runs, p)
	}
}
