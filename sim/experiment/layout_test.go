package experiment

import (
	"strings"
	"testing"

	"petrilab/sim"
)

func TestASweepChecksTheRegionsOfEachPointAndRefusesAnIdleN(t *testing.T) {
	s, err := sim.ReadScenario(strings.NewReader(`parameters = { Q = 1, width = 3 }
		dish = { rows = 2, columns = 9 }
		species = [{ name = "A", count = 4, region = "x < width" }]`))
	if err != nil {
		t.Fatal(err)
	}
	for want, v := range map[string]Variation{
		"with width=1, species \"A\": the count is 4, but its region holds only 2": {Symbol: "width", Values: []string{"2", "1"}},
		"N plays no part": {Symbol: "N", Values: []string{"2", "3"}},
	} {
		if _, err := NewPlan(Design{Scenario: s, Runs: 1, Vary: []Variation{v}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
