package experimentstate

import (
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/experiment"
)

func TestAFormGivesItsPlanAndComesBackFromIt(t *testing.T) {
	f := NewForm()
	f.SetScenario(sim.Scenario{})
	f.Pick(1, "TR")
	f.Vary[1].Values.Text = "1:3:1"
	f.Every.Text = "0,5"
	f.Check()
	plan, err := PlanOf(t.Context(), f.Design)
	if err != nil || plan.Total() != 600 || plan.Every != 0.5 {
		t.Fatalf("got %v, %v", plan, err)
	}
	loaded := NewForm()
	loaded.Load(plan.Design)
	if again, err := PlanOf(t.Context(), loaded.Design); err != nil || again.String() != plan.String() {
		t.Errorf("%v came back as %v, %v", plan, again, err)
	}
}

func TestAProblemStaysWithItsFieldAndGoesWithItsParameter(t *testing.T) {
	f := NewForm()
	f.SetScenario(sim.Scenario{})
	f.Pick(0, "TR")
	f.Vary[0].Values.Text = "fast"
	f.Check()
	if err := f.Problem; err == nil || f.Vary[0].Values.Problem == nil || f.Runs.Problem != nil {
		t.Errorf("got %v, in %+v", err, f)
	}
	f.SetScenario(draft.Blank())
	if _, err := PlanOf(t.Context(), f.Design); err != nil || f.Problem != nil || f.Vary[0].Symbol != "" {
		t.Errorf("in a model without TR it gives %v", err)
	}
}

func TestASweepThatWouldChangeNothingHasNoPlan(t *testing.T) {
	s, _ := sim.PresetScenario("sir")
	design := experiment.Design{Scenario: s, Runs: 1, Vary: []experiment.Variation{{Symbol: "TRP", Values: []string{"1", "2"}}}}
	if _, err := PlanOf(t.Context(), design); err == nil || !strings.Contains(err.Error(), "TRP plays no part") {
		t.Errorf("got %v", err)
	}
}
