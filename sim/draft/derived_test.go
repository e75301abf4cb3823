package draft

import (
	"slices"
	"testing"

	"petrilab/sim"
	"petrilab/sim/model"
)

func TestDerivedNamesOutliveEditsOfTheSpecies(t *testing.T) {
	base, err := sim.ParseScenario(`
[parameters]
R0 = 3
[[species]]
name = "A"
rules = [{ do = "reproduce", rate = "beta" }]
[[species]]
name = "B"
[derived]
beta = "R0 / 2"
worst = "peak(B)"
`)
	if err != nil {
		t.Fatal(err)
	}
	m := ModelOf(base)
	m.Rename(1, "C")
	want := []model.Setting{{Name: "beta", Value: "R0 / 2"}, {Name: "worst", Value: "peak(C)"}}
	if s, err := m.Scenario(base); err != nil || !slices.Equal(s.Derived(), want) || s.Value("R0") != "3" {
		t.Errorf("after renaming: %v, %v", s.Derived(), err)
	}
	if s, err := m.Without(1).Scenario(base); err != nil || !slices.Equal(s.Derived(), want[:1]) {
		t.Errorf("after removing: %v, %v", s.Derived(), err)
	}
}
