package runstate

import (
	"slices"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/model"
)

func TestALabelEndsBeforeTheNextSentenceOfTheHelp(t *testing.T) {
	flu, err := sim.PresetScenario("flu")
	if err != nil {
		t.Fatal(err)
	}
	form := Form{scenario: flu}
	for _, p := range flu.Parameters() {
		if _, text := form.Help(&p); !strings.Contains(text, ". Takes ") {
			t.Errorf("the help for %s is %q", p.Symbol, text)
		}
	}
}

func TestALabelEndsBeforeTheNextSentenceOfTheHelpBegins(t *testing.T) {
	sir, _ := sim.PresetScenario("sir")
	form := Form{scenario: sir}
	parameters := sir.Parameters()
	beta := parameters[slices.IndexFunc(parameters, func(p model.Parameter) bool { return p.Symbol == "beta" })]
	if _, text := form.Help(&beta); !strings.Contains(text, "in a day. A larger value") {
		t.Errorf("the help is %q", text)
	}
}

func TestAFlaskHasAFieldForItsSeed(t *testing.T) {
	flu, _ := sim.PresetScenario("flu")
	if !NewForm(flu, "").Shows(SeedParameter.Symbol) {
		t.Error("its seed cannot be typed")
	}
}
