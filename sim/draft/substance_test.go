package draft

import (
	"slices"
	"strings"
	"testing"

	"petrilab/sim"
)

func TestTheUsualSentencesWriteOrdinaryFormulasThatFollowARenaming(t *testing.T) {
	m := ModelOf(Blank())
	if slices.Contains(m.Kinds(0), sim.Release) || m.SubstanceRules(0) != nil {
		t.Error("a model with no substance offers rules about one")
	}
	m.AddSubstance()
	for _, option := range m.SubstanceRules(0)[0] {
		option.Apply()
	}
	for _, typed := range []string{"", "Species 1", "malt sugar"} {
		m.RenameSubstance(0, typed)
	}
	s, err := m.Scenario(Blank())
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`chance = 'level("malt sugar") / (level("malt sugar") + 1)'`,
		`{ do = "die", rate = 1, chance = 'level("malt sugar") > 1' }`,
		`{ do = "consume", rate = 1, substance = "malt sugar", amount = 0.1 }`,
		`{ do = "release", rate = 1, substance = "malt sugar", amount = 0.1 }`,
	} {
		if !strings.Contains(s.TOML(), want) {
			t.Errorf("%s is not in\n%s", want, s.TOML())
		}
	}
	reread := ModelOf(s)
	if c := reread.Species[0].Rules[1].Choice("chance"); c.Form != "monod" || c.Substance != "malt sugar" || c.Text != "1" {
		t.Errorf("the chance reads back as %+v", c)
	}
	if removed := reread.RemoveSubstance(0); removed != 5 || len(reread.Species[0].Rules) != 2 {
		t.Errorf("%d rules went with it", removed)
	}
}
