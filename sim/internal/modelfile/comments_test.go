package modelfile_test

import (
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/rulekind"
)

const commented = `# From the lab book
name = "Mine # 2" # a working title
notes = """
# no comment
""" # for the class

[parameters] # measured
TS = 5   # hours
TRP = never # nothing to eat
speed = 2

# The wild type
[[species]]
name = "A"
color = "#112233" # as on the slides
region = "zone(a)"
rules = [
  # while there is room
  { do = "reproduce", rate = "speed", where = "four" }, # page 12
  { do = "die", rate = 1 },
  # { do = "feed", rate = 1 },
]

[[species]]
name = "B"
[[species.rules]] # slowly
do = "die"
rate = 0.5 # per hour

[dish]
map = """
a.#
""" # a corridor
# That is all
`

func readCommented(t *testing.T) sim.Scenario {
	t.Helper()
	s, err := sim.ReadScenario(strings.NewReader(commented))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// expectLines looks for pieces in a scenario's file, with any run of spaces as one, and sees that the file reads back as itself.
func expectLines(t *testing.T, s sim.Scenario, pieces ...string) {
	t.Helper()
	text := sim.FormatScenario(s)
	squeezed := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' }), " ")
	for _, piece := range pieces {
		if strings.Count(squeezed, piece) != 1 {
			t.Errorf("%q is not once in\n%s", piece, text)
		}
	}
	if again, err := sim.ParseScenario(text); err != nil || sim.FormatScenario(again) != text || !again.Same(s) {
		t.Errorf("it comes back as\n%s\n%v", sim.FormatScenario(again), err)
	}
}

func TestEachCommentOfAFileStaysWithWhatItIsAbout(t *testing.T) {
	s, _ := readCommented(t).With("TS", "7")
	expectLines(t, s,
		"# From the lab book\nformat", `"Mine # 2" # a working title`, "# no comment", "# for the class", "[parameters] # measured",
		"TS = 7 # hours\n", `TRP = "never" # nothing to eat`, "# The wild type\n[[species]]", `"#112233" # as on the slides`,
		"# while there is room\n { do = \"reproduce\"", `"four" }, # page 12`, "# { do = \"feed\", rate = 1 },\n]",
		"# per hour\n { do = \"die\", rate = 0.5 }, # slowly", "a.#\n\"\"\" # a corridor\n# That is all\n")
}

func TestACommentOutlivesWhatItWasAbout(t *testing.T) {
	s := readCommented(t)
	m := s.Model()
	m.Species = m.Species[:1]
	m.Species[0].Rules[0].Where = rulekind.Eight
	s, err := s.WithModel(m)
	if err != nil {
		t.Fatal(err)
	}
	expectLines(t, s, `# page 12 (was at the rule { do = "reproduce"`, `# slowly (was at the species "B", the rule`, "# per hour", "# hours")
}

func TestOurOwnCommentsAreNotTakenForTheAuthors(t *testing.T) {
	for _, p := range sim.Presets() {
		if s, err := sim.ParseScenario(sim.FormatScenario(p.Scenario)); err != nil || s.Comments() != nil {
			t.Errorf("%s has the comments %v, %v", p.Key, s.Comments(), err)
		}
	}
	s, err := sim.ParseScenario(strings.Replace(sim.FormatScenario(readCommented(t)), `name = "A"`, `name = "Wild"`, 1))
	if err != nil || !strings.Contains(sim.FormatScenario(s), "for Wild.") {
		t.Errorf("after a species is renamed, the file is\n%s\n%v", sim.FormatScenario(s), err)
	}
}
