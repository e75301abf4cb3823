package draft

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"petrilab/sim"
	"petrilab/sim/model"
)

func TestEveryPresetsDraftGivesItsSpeciesAndValuesBack(t *testing.T) {
	for _, p := range sim.Presets() {
		if p.Scenario.IsFlask() {
			continue
		}
		want, _ := p.Scenario.WithModel(p.Scenario.Model())
		if got := textOf(t, ModelOf(p.Scenario), p.Scenario); got != sim.FormatScenario(want) {
			t.Errorf("%s:\n%s", p.Key, got)
		}
	}
}

func rulesOf(t *testing.T, m Model, species int) (rules []string) {
	t.Helper()
	s, err := m.Scenario(sim.Scenario{})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range s.Species()[species].Rules {
		rules = append(rules, r.Sentence())
	}
	return rules
}

func TestRulesFollowARenameThroughADuplicateName(t *testing.T) {
	m := ModelOf(sim.Scenario{})
	m.Rename(1, "BC")
	if _, err := m.Scenario(sim.Scenario{}); err == nil {
		t.Error("two species share a name")
	}
	m.Rename(1, "BCG")
	if got := rulesOf(t, m, 2); !slices.Contains(got, "On average once every TF time units, fuse with BCG in its own cell, becoming BC.") {
		t.Error(got)
	}
}

func TestRemovingASpeciesMendsTheRulesThatMentionIt(t *testing.T) {
	m := ModelOf(sim.Scenario{})
	if got := m.Mentions(1); len(got) != 2 || m.Mentions(0) != nil {
		t.Errorf("B is mentioned in %q", got)
	}
	m = m.Without(1)
	if a, c := rulesOf(t, m, 0), rulesOf(t, m, 1); !slices.Contains(a, "On average once every TA time units, feed on C in its own cell.") || len(c) != 4 {
		t.Errorf("A has %q, and C %q", a, c)
	}
	if a := rulesOf(t, m.Without(1), 0); len(a) != 3 {
		t.Errorf("with no prey left, A has %q", a)
	}
}

// Each line of the file is a draft as release 0.2 stored it, and the model that it made of it.
func TestADraftOfTheSecondReleaseMeansWhatItMeant(t *testing.T) {
	text, err := os.ReadFile("testdata/drafts-0.2.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	_, base := presetModel("sir")
	base, _ = base.WithAnnotations(model.Labels{}, nil) // it had none then
	for line := range bytes.Lines(text) {
		var stored struct {
			Draft Released
			File  string
		}
		if err := json.Unmarshal(line, &stored); err != nil {
			t.Fatal(err)
		}
		want, err := sim.ParseScenario(stored.File)
		if err != nil || want.Comments() != nil {
			t.Fatalf("%v, or our own comments pass for the user's: %v", err, want.Comments())
		}
		if got := textOf(t, stored.Draft.Model(), base); got != sim.FormatScenario(want) {
			t.Errorf("got\n%s\nwant\n%s", got, stored.File)
		}
	}
}
