package runstate

import (
	"slices"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/draft"
)

func TestLabelsAndRangesReachTheSlidersAndOutliveOtherEdits(t *testing.T) {
	s, _ := sim.PresetScenario("moran")
	form := NewForm(s, "")
	labels := draft.LabelsOf(s)
	labels.Individuals = "finches"
	fitness := &labels.Parameters[slices.IndexFunc(labels.Parameters, func(p draft.ParameterLabel) bool { return p.Symbol == "fitness" })]
	fitness.Sentence, fitness.Low = "Chicks of a mutant", "0,5"
	if err := form.SetLabels(labels); err == nil || !strings.Contains(err.Error(), "each end") {
		t.Errorf("half a range gives %v", err)
	}
	fitness.High = "2"
	if err := form.SetLabels(labels); err != nil {
		t.Fatal(err)
	}
	if _, isEdited := form.Draft(); !isEdited {
		t.Error("the labels could be lost without a draft")
	}
	for _, count := range []string{"4", "mutants"} { // the second undoes the first
		m := form.Model()
		m.Species[0].Count = count
		form.SetModel(m)
		slider := Sliders(form.Scenario(), "")[0]
		ends := slider.Stops[0] + " to " + slider.Stops[len(slider.Stops)-1]
		if form.Scenario().Individuals() != "finches" || slider.String() != "fitness · Chicks of a mutant" || ends != "0.5 to 2" {
			t.Errorf("with the count %s, the slider %q goes from %s", count, slider, ends)
		}
	}
}

func TestTheSliderOfAChanceEndsAtOne(t *testing.T) {
	s, _ := sim.ParseScenario("[parameters]\np = 0.3\n[[species]]\nname = 'A'\nrules = [{ do = 'die', rate = 1, chance = 'p' }]")
	if stops := Sliders(s, "")[0].Stops; stops[len(stops)-1] != "1" {
		t.Error(stops)
	}
}
