package sim

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

func withModel(t fataler, s Scenario, m model.Model) Scenario {
	t.Helper()
	s, err := s.WithModel(m)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAnyModelSurvivesAFileUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := withModel(t, Scenario{}.WithName("mine"), anyModel(t, 400))
		got, err := ReadScenario(strings.NewReader(FormatScenario(want)))
		if err != nil || !reflect.DeepEqual(got.Model(), want.Model()) || !got.Same(want) || FormatScenario(got) != FormatScenario(want) {
			t.Fatalf("%v\n%s\ncame back as\n%s", err, FormatScenario(want), FormatScenario(got))
		}
	})
}

func TestTheLargestModelSurvivesAFile(t *testing.T) {
	var m model.Model
	var names []string
	for i := range model.MaxSpecies {
		names = append(names, strings.Repeat("🦠", 40-1)+string(rune('a'+i)))
	}
	for i, name := range names {
		s := model.SpeciesRules{Name: name}
		for j := range model.MaxRules {
			s.Rules = append(s.Rules, Rule{Do: rulekind.Kill, Every: fmt.Sprint("p", (i*model.MaxRules+j)%64), Prey: names})
		}
		m.Species = append(m.Species, s)
	}
	for i := range 64 {
		m.Parameters = append(m.Parameters, model.Setting{Name: fmt.Sprint("p", i), Value: "0.5"})
	}
	want := withModel(t, Scenario{}, m)
	if got, err := ReadScenario(strings.NewReader(FormatScenario(want))); err != nil || !got.Same(want) {
		t.Error(err)
	}
	m.Species = append(m.Species, model.SpeciesRules{Name: "one more"})
	if _, err := want.WithModel(m); !errors.As(err, new(*model.Error)) || !strings.Contains(err.Error(), "1 to 16 species") {
		t.Error(err)
	}
}

func TestTheClassicModelIsOneSuchTable(t *testing.T) {
	for _, settings := range []string{"", "reproduction=solo K=1 TF=3 food_max=2"} {
		classic := scenarioOf(t, "classic", settings)
		table, err := ReadScenario(strings.NewReader(FormatScenario(withModel(t, classic, classic.Model()))))
		if err != nil || !table.HasOwnSpecies() || runToEnd(t, table, 7).Digest != runToEnd(t, classic, 7).Digest {
			t.Errorf("%s: the table gives another run, %v", settings, err)
		}
	}
}

const twoSpecies = `[parameters]
TB = 0.5

[[species]]
name = "Prey"
colour = "#0072b2"
count = 50
rules = [
  { do = "reproduce", every = "TB", where = "four" },
  { do = "die", every = 1.5 },
]

[[species]]
name = "Hunter"
count = 10
rules = [
  { do = "move", every = 1, where = "box", reach = 2, swap = true },
  { do = "kill", every = 2, prey = ["Prey"] },
]
`

func TestModelFilesAsPeopleTypeThem(t *testing.T) {
	want, _ := ReadScenario(strings.NewReader(twoSpecies))
	for _, text := range []string{
		strings.ReplaceAll(twoSpecies, `"`, ""),
		strings.NewReplacer("colour", "color", `"#0072b2"`, `"Blue"`, `["Prey"]`, `"Prey"`, `"die"`, `"Die"`, "1.5", "1,5").Replace(twoSpecies),
		strings.NewReplacer(`= "`, "= “", `["`, "[“", `"`, "”", "\n", "\r\n").Replace(twoSpecies),
		strings.Replace(twoSpecies, "rules = [\n  { do = \"reproduce\", every = \"TB\", where = \"four\" },\n  { do = \"die\", every = 1.5 },\n]",
			"[[species.rules]]\ndo = 'reproduce'\nevery = 'TB'\nwhere = 'four'\n[[species.rules]]\ndo = 'die'\nevery = 1.5", 1),
	} {
		if got, err := ReadScenario(strings.NewReader(text)); err != nil || !got.Same(want) || !got.HasOwnSpecies() {
			t.Errorf("%v:\n%s", err, text)
		}
	}
}

func TestABadModelFileSaysWhereAndSuggestsAName(t *testing.T) {
	for _, c := range [][3]string{
		{`["Prey"]`, `["Pray"]`, `line 18: species "Hunter", rule 2: unknown species "Pray"; did you mean Prey?`},
		{`every = "TB"`, `every = "TC"`, `line 9: species "Prey", rule 1: unknown parameter "TC"; did you mean TB?`},
		{"reach = 2", "raech = 2", `line 17: species "Hunter", rule 1: unknown key "raech"; did you mean reach?`},
		{"count = 10", "cuont = 10", `line 15: species "Hunter": unknown key "cuont"; did you mean count?`},
		{`"kill"`, `"kil"`, `line 18: species "Hunter", rule 2: unknown value of do "kil"; did you mean kill?`},
		{`"four"`, `"fuor"`, "did you mean four?"},
		{`"Hunter"`, `"Prey"`, `line 14: species 2: species 1 is called "Prey" already`},
		{`name = "Hunter"`, "", "line 13: species 2: it needs a name"},
		{"TB = 0.5", "TB = 0.5\nTRR = 1", "line 3: nothing uses the parameter TRR"},
		{"TB = 0.5", "TB = 0.5\ntiming = 'rounds'", "line 3: a model with its own species always has events timing"},
		{"TB = 0.5", "TB = -1", "line 2: TB must be a number"},
		{"count = 10", `count = "TB"`, "line 2: TB must be a whole number from 1"},
		{"count = 10", `count = "replenish"`, `line 15: species "Hunter": in the formula "replenish": unknown parameter`},
		{"count = 10", "count = 500", "the number of starting individuals is 550, but the dish holds only"},
		{"count = 10", "count = [1]", "line 15: species \"Hunter\": count takes one value"},
		{"every = 1.5", "every = 1.5, swap = true", `line 10: species "Prey", rule 2: swap makes no sense here, as it goes with move`},
		{"every = 1.5", `every = 1, where = "four"`, "where makes no sense here"},
		{", every = 1.5", "", "die needs every"},
		{`, prey = ["Prey"]`, "", "kill needs prey"},
		{", reach = 2", "", "move needs reach"},
		{`, where = "box", reach = 2`, "", "move needs where"},
		{`"#0072b2"`, `"#00"`, "line 6: species \"Prey\": a colour is written as #rrggbb"},
		{`"four" },`, `"four" }`, "line 10: "},
	} {
		if _, err := ReadScenario(strings.NewReader(strings.Replace(twoSpecies, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestSpeciesNamesStayTextInCSV(t *testing.T) {
	var samples, events strings.Builder
	r := runToEnd(t, withModel(t, Scenario{}, model.Model{Species: []model.SpeciesRules{{Name: `=A1,"x"`, Count: "1"}}}), 1)
	if err := errors.Join(r.Table().Write(&samples, spreadsheet.Commas), WriteEvents(t.Context(), &events, r)); err != nil {
		t.Fatal(err)
	}
	if want := `,"'=A1,""x"""`; strings.Count(samples.String(), want) != 1 || strings.Count(events.String(), want) != 2 {
		t.Errorf("got %.100q and %.200q", &samples, &events)
	}
}

func TestASpeciesDoesNotTakeTheNameOfAColumn(t *testing.T) {
	var samples, events strings.Builder
	r := runToEnd(t, withModel(t, Scenario{}, model.Model{Species: []model.SpeciesRules{{Name: "time"}, {Name: "x"}}}), 1)
	if err := errors.Join(r.Table().Write(&samples, spreadsheet.Commas), WriteEvents(t.Context(), &events, r)); err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(samples.String(), "time,time_2,x\n") || !strings.HasPrefix(events.String(), "time,event,id,species,x,y,outcome,time_2,x_2\n") {
		t.Errorf("got %.100q and %.100q", &samples, &events)
	}
}
