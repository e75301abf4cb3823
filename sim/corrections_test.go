package sim

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"petrilab/sim/record"
)

func TestOnlyModelsThatAFaultCouldTouchHaveCorrections(t *testing.T) {
	const rest, scattered = "\n[[species]]\nname = \"R\"\ncount = \"the rest\"", "\n[[species]]\nname = \"B\"\ncount = 1"
	rule := func(keys string) string { return "count = 1\nrules = [{ rate = 1, " + keys + " }]" }
	for _, c := range []struct {
		rows     string
		capacity int
		species  string
		want     []record.Correction
	}{
		{"..#../..#../.....", 1, rule(`do = "move", where = "box", reach = 2`), []record.Correction{record.WallsHold}},
		{"..#../..#../.....", 1, rule(`do = "move", where = "eight", chance = "eight() / 8"`), nil},
		{"..#../.#.../.....", 1, rule(`do = "move", where = "eight"`), []record.Correction{record.WallsHold}},
		{"..#../.#.../.....", 1, rule(`do = "die", chance = "eight() / 8"`), []record.Correction{record.WallsHold}},
		{"..#../.#.../.....", 1, rule(`do = "move", where = "four"`), nil},
		{"...../.....", 1, rule(`do = "die", chance = "four() / 4"`), []record.Correction{record.NeighboursOnce}},
		{"...../.....", 1, rule(`do = "move", where = "box", reach = 2`), nil},
		{"....", 2, rest + scattered, []record.Correction{record.TheRestComesLast}},
		{"....", 1, rest + scattered, nil},
		{"....", 2, scattered + rest, nil},
	} {
		if got := programOf(t, onMap(t, c.rows, c.capacity, "wrap", c.species)).Corrections(); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
	for _, preset := range Presets() {
		if got := programOf(t, preset.Scenario).Corrections(); got != nil {
			t.Errorf("the example %s has %q", preset.Key, got)
		}
	}
}

func TestARunThatWentOnFromAChanceAboveOneSaysWhyItCannotBeReplayed(t *testing.T) {
	r := runToEnd(t, Scenario{}, 1)
	r.Trouble.Warnings = []string{"a chance went above 1"}
	if _, err := Replay(r); !errors.Is(err, record.ErrDiverged) || !strings.Contains(err.Error(), string(record.NoChanceAboveOne)) {
		t.Errorf("got %v", err)
	}
}
