package experimentstate

import (
	"testing"

	"petrilab/sim"
	"petrilab/sim/draft"
)

func TestAFormGivesItsPlanAndComesBackFromIt(t *testing.T) {
	f := NewForm()
	f.SetScenario(sim.Scenario{})
	f.Pick(1, "TR")
	f.Vary[1].Values.Text = "1:3:1"
	f.Every.Text = "0,5"
	f.Check()
	plan, err := PlanOf(t.Context(), f.Design())
	if err != nil || plan.Total() != 600 || plan.Every != 0.5 {
		t.Fatalf("got %v, %v", plan, err)
	}
	loaded := NewForm()
	loaded.Load(plan.Design)
	if again, err := PlanOf(t.Context(), loaded.Design()); err != nil || again.String() != plan.String() {
		t.Errorf("%v came back as %v, %v", plan, again, err)
	}
}

func TestAProblemStaysWithItsFieldAndGoesWithItsParameter(t *testing.T) {
	f := NewForm()
	f.SetScenario(sim.Scenario{})
	f.Pick(0, "TR")
	f.Vary[0].Values.Text = "fast"
	f.Check()
	if err := f.FieldProblem(); err == nil || f.Vary[0].Values.Problem == nil || f.Runs.Problem != nil {
		t.Errorf("got %v, in %+v", err, f)
	}
	f.SetScenario(draft.Blank())
	if _, err := PlanOf(t.Context(), f.Design()); err != nil || f.FieldProblem() != nil || f.Vary[0].Symbol != "" {
		t.Errorf("in a model without TR it gives %v", err)
	}
}
