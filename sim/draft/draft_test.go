package draft

import (
	"slices"
	"testing"

	"petrilab/sim"
)

func TestEveryPresetsDraftGivesItsSpeciesAndValuesBack(t *testing.T) {
	for _, p := range sim.Presets() {
		want, _ := p.Scenario.WithModel(p.Scenario.Model())
		if got, err := Of(p.Scenario).Scenario(p.Scenario); err != nil || got.TOML() != want.TOML() {
			t.Errorf("%s: %v\n%s", p.Key, err, got.TOML())
		}
	}
}

func rulesOf(t *testing.T, d Draft, species int) (rules []string) {
	t.Helper()
	s, err := d.Scenario(sim.Scenario{})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range s.Model().Species[species].Rules {
		rules = append(rules, r.String())
	}
	return rules
}

func TestRulesFollowARenameThroughADuplicateName(t *testing.T) {
	d := Of(sim.Scenario{})
	d[1].Name = "BC"
	if _, err := d.Scenario(sim.Scenario{}); err == nil {
		t.Error("two species share a name")
	}
	d[1].Name = "BCG"
	if got := rulesOf(t, d, 2); !slices.Contains(got, "every TF on average, fuse with BCG in its own cell, becoming BC") {
		t.Error(got)
	}
}

func TestRemovingASpeciesMendsTheRulesThatMentionIt(t *testing.T) {
	d := Of(sim.Scenario{})
	if got := d.Mentions(1); len(got) != 2 || d.Mentions(0) != nil {
		t.Errorf("B is mentioned in %q", got)
	}
	d = d.Without(1)
	if a, c := rulesOf(t, d, 0), rulesOf(t, d, 1); !slices.Contains(a, "every TA on average, feed on C in its own cell") || len(c) != 4 {
		t.Errorf("A has %q, and C %q", a, c)
	}
	if a := rulesOf(t, d.Without(1), 0); len(a) != 3 {
		t.Errorf("with no prey left, A has %q", a)
	}
}
