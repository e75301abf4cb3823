package sketch

import (
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/growth"
	"petrilab/sim"
	"petrilab/sim/draft"
)

func TestPaintedLevelsBecomeZonesAndGoWhenRubbedOut(t *testing.T) {
	for base, want := range map[string]string{"0": "0.5 * zone(w) + 100 * zone(z)", "x / 2": "zone(w) ? 0.5 : zone(z) ? 100 : x / 2"} {
		m := draft.ModelOf(draft.Blank())
		m.AddSubstance()
		m.Substances[0].Start = base
		s, blank := New(m, image.Pt(10, 10))
		strong, _ := s.Ink(m, "drug", "100")
		weak, _ := s.Ink(m, "drug", "0,5")
		cells := blank.With(maps.All(map[image.Point]growth.Cell{{X: 1}: strong, {X: 2}: weak}))
		painted := s.Apply(m, cells)
		scenario, err := painted.Scenario(draft.Blank())
		if err != nil || painted.Substances[0].Start != want {
			t.Fatalf("%v: it starts at %s", err, painted.Substances[0].Start)
		}
		if w, _ := sim.NewWorld(scenario); w.Level("drug", 1, 0) != 100 || w.Level("drug", 2, 0) != 0.5 {
			t.Errorf("the levels are %v and %v", w.Level("drug", 1, 0), w.Level("drug", 2, 0))
		}

		s, _ = New(painted, image.Point{}) // as after a restart
		if !slices.ContainsFunc(s.Brushes(painted), func(b Brush) bool { return b.Label == "“drug” at 100" }) {
			t.Errorf("the brushes are %v", s.Brushes(painted))
		}
		erased := s.Apply(painted, blank)
		if s.Brushes(erased); erased.Substances[0].Start != base || s.Apply(erased, cells).Substances[0].Start != want {
			t.Errorf("rubbed out, it starts at %s, and after Undo at %s", erased.Substances[0].Start, s.Apply(erased, cells).Substances[0].Start)
		}
	}
}

func TestARemovedSubstanceTakesItsPaintButNoZoneThatIsStillInUse(t *testing.T) {
	m := draft.ModelOf(draft.Blank())
	m.AddSubstance()
	m.Layout.Map, m.Substances[0].Start, m.Species[0].Region = "zw.\n..#\n", "zone(z) ? 9 : zone(w) ? 0 : 5", "zone(w)"
	if got := Unpainted(m); !strings.Contains(got, "“drug” starts at 5") {
		t.Errorf("the note is %q", got)
	}
	if m, _ = RemoveSubstance(m, 0); m.Layout.Map != ".w.\n..#\n" {
		t.Errorf("the map is\n%s", m.Layout.Map)
	}
}
