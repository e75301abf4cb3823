package gallery

import (
	"bytes"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/experiment"
	"petrilab/sim/rulekind"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryPresetHasAPictureIdeasAndASource(t *testing.T) {
	if len(Exhibits()) != len(sim.Presets()) {
		t.Error("a preset is under no subject, or under two")
	}
	for _, e := range Exhibits() {
		if _, err := png.Decode(bytes.NewReader(e.Picture)); err != nil || e.LookFor == "" || e.Try == nil || e.Source == "" {
			t.Errorf("%s is incomplete: %v", e.Key, err)
		}
		if _, err := sim.Compile(t.Context(), e.Scenario); err != nil || e.Scenario.Name() == "Untitled" {
			t.Errorf("the file of %s is missing or wrong: %v", e.Key, err)
		}
	}
}

func TestTheAnswerFollowsTheParametersAndGoesWithTheRules(t *testing.T) {
	for _, c := range [][4]string{
		{"birth-death", "TS", "50", "the mean is 60.7, with SD 22.4"}, {"birth-death", "lifespan", "10", "the mean is 100, with SD 31.6"},
		{"birth-death", "Q", "120", ""}, {"logistic", "lifespan", "never", "levels off at 3600"},
		{"contact", "TB", "0.7", "dies out"}, {"contact", "TB", "0.6", "persists"}, {"contact", "Q", "2", ""},
		{"rock-paper-scissors", "swap", "0.01", "one survives"}, {"classic", "TR", "1", "20,000 runs"}, {"classic", "TR", "2", ""},
		{"sir", "cases", "1", "probability 0.5, and reaches 79.7%"}, {"seir", "beta", "0.2", "no large outbreak"}, {"sir", "N", "2", ""},
		{"sir-lattice", "beta", "4.2", "stays local"}, {"voter", "yes", "90", "probability 0.1,"}, {"moran", "mutants", "1", "probability 0.333"},
		{"moran", "fitness", "1", "probability 0.03"}, {"plasmid", "transfer", "0.1", "threshold of 0.145, so the plasmid is lost"},
		{"lotka-volterra", "death", "0.25", "250 prey and 1000 predators, and a small cycle takes 12.6"},
		{"immigration-death", "TS", "50", "mean 9.93"}, {"queue", "arrivals", "0.9", "is 9,"}, {"queue", "arrivals", "1", "never settles"},
		{"luria-delbruck", "size", "1001", "probability 0.368"}, {"schelling", "wanted", "0.5", ""}, {"schelling", "full", "0.8", "73% to 75%"},
		{"ising", "T", "2", "is 0.9113"}, {"ising", "T", "2.3", "neither direction"}, {"forest-fire", "N", "9", ""},
		{"rounds", "K", "1", "10,000 runs"}, {"colicin-mixed", "Q", "1", "decline"}, {"predator-prey", "Q", "4", ""},
	} {
		got := Known(must(must(sim.PresetScenario(c[0])).With(c[1], c[2]))).Text
		if !strings.Contains(got, c[3]) || c[3] == "" && got != "" {
			t.Errorf("%v: got %q", c, got)
		}
	}
	s := must(sim.PresetScenario("logistic"))
	m := s.Model()
	m.Species[0].Rules[0].Where = rulekind.Four
	if got := Known(must(s.WithModel(m))).Text; got != "" {
		t.Errorf("other rules got %q", got)
	}
	m = s.Model()
	m.Dish = []sim.Rule{{Do: rulekind.Remove, At: "1"}}
	if got := Known(must(s.WithModel(m))).Text; got != "" {
		t.Errorf("a rule of the dish got %q", got)
	}
}

func TestLogisticGrowthFollowsItsCurveInLargeNumbers(t *testing.T) {
	s := must(must(must(sim.PresetScenario("logistic")).With("N", "200")).With("start", "2000")).WithSeed(1)
	r := must(experiment.NewPlan(experiment.Design{Scenario: s, Runs: 8, Every: 1})).Begin()
	r.Replicates = slices.Collect(r.Run(t.Context(), experiment.Options{}))
	for time, got := range r.Curves(0)[0] {
		if want, _ := Known(s).Curve(float64(time)); math.Abs(got.Mean/want-1) > 0.03 {
			t.Errorf("at t = %d the mean is %.0f, and the curve %.0f", time, got.Mean, want)
		}
	}
}
