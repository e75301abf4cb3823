package sim

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

// expectShare tests a count of successes against a chance.
func expectShare(t *testing.T, what string, count, tries int, chance float64) {
	t.Helper()
	mean := chance * float64(tries)
	if math.Abs(float64(count)-mean) > 4.5*math.Sqrt(mean*(1-chance)) {
		t.Errorf("%s: %d of %d, want about %.0f", what, count, tries, mean)
	}
}

// One A shares a cell with b of B and c of C, so its first prey is a B with chance b/(b+c).
func TestPreyIsChosenUniformlyInSmallAndCrowdedCells(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs thousands of runs")
	}
	for _, prey := range [][2]int{{1, 3}, {30, 10}} {
		s := scenarioOf(t, "classic", "N=1 Q=99 NA=1 F=9 TS=1000 TD=never TR=never TF=never TM=never TRP=never NB="+
			strconv.Itoa(prey[0])+" NC="+strconv.Itoa(prey[1]))
		const runs = 3000
		ateB := 0
		for seed := range int64(runs) {
			w := worldOf(t, s, seed)
			e, _ := w.Step()
			for e.Kind != rulekind.Feed || e.Species != "A" {
				e, _ = w.Step()
			}
			ateB += strings.Count(e.Outcome, "ate B")
		}
		p := float64(prey[0]) / float64(prey[0]+prey[1])
		expectShare(t, "B as prey", ateB, runs, p)
	}
}

// alone returns a world of one X that has one rule, and some Y that have none.
func alone(t *testing.T, dish string, others int, rule Rule, seed int64) *World {
	rule.Every = "0.001"
	return worldOf(t, withModel(t, scenarioOf(t, "classic", dish+" TRP=never TS=1000"), model.Model{Species: []model.SpeciesRules{
		{Name: "X", Count: "1", Food: "1000000", Rules: []Rule{rule}}, {Name: "Y", Count: strconv.Itoa(others)},
	}}), seed)
}

func TestEachNeighbourhoodIsUniformOverItsCells(t *testing.T) {
	const side, tries = 5, 20_000
	for where, within := range map[rulekind.Neighbourhood]func(dx, dy int) bool{
		rulekind.Here:     func(dx, dy int) bool { return dx+dy == 0 },
		rulekind.Four:     func(dx, dy int) bool { return dx+dy == 1 },
		rulekind.Eight:    func(dx, dy int) bool { return max(dx, dy) == 1 },
		rulekind.Box:      func(dx, dy int) bool { return max(dx, dy) <= 1 },
		rulekind.Anywhere: func(int, int) bool { return true },
	} {
		rule := Rule{Do: rulekind.Move, Where: where, Reach: map[rulekind.Neighbourhood]string{rulekind.Box: "1"}[where]}
		w, hits, cells := alone(t, "N=5", 0, rule, 1), map[[2]int]int{}, 0
		for w.Step(); w.Events() <= tries; {
			e, _ := w.Step()
			hits[[2]int{(e.TargetX - e.X + side) % side, (e.TargetY - e.Y + side) % side}]++
		}
		for x := range side * side {
			if within(min(x%side, side-x%side), min(x/side, side-x/side)) {
				cells++
			}
		}
		for offset, count := range hits {
			if !within(min(offset[0], side-offset[0]), min(offset[1], side-offset[1])) || len(hits) != cells {
				t.Errorf("%v reached %v, among %d cells", where, offset, len(hits))
			}
			expectShare(t, where.String(), count, tries, 1/float64(cells))
		}
	}
}

func TestABacteriumIsNeverItsOwnPreyOrMateAndTheRestAreEquallyLikely(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs thousands of runs")
	}
	const tries = 2000
	for _, rule := range []Rule{{Do: rulekind.Kill, Prey: []string{"X", "Y"}}, {Do: rulekind.Feed, Prey: []string{"X", "Y"}}} {
		for _, others := range []int{2, 8} {
			victims := map[int64]int{}
			for seed := range int64(tries) {
				w := alone(t, "N=1 Q=20", others, rule, seed)
				w.Advance(0, math.MaxInt64)
				e, _ := w.Step()
				victims[e.OtherID]++
			}
			for id := range int64(others) {
				expectShare(t, rule.Sentence(), victims[id+2], tries, 1/float64(others))
			}
		}
	}
	w := alone(t, "N=1 Q=20", 8, Rule{Do: rulekind.Fuse, With: "X", Into: "Y", Where: rulekind.Four}, 1)
	if w.Advance(1, math.MaxInt64); w.LastEvent().Outcome != "blocked: no partner" {
		t.Error(w.LastEvent())
	}
}

func TestRulesActOnTheirTargetCell(t *testing.T) {
	for outcome, c := range map[string]struct {
		others int
		rule   Rule
		ends   func(e Event) (x, y int) // where the newest or only X is then
	}{
		"swapped places with Y": {8, Rule{Do: rulekind.Move, Where: rulekind.Four, Swap: true}, target},
		"blocked: cell full":    {8, Rule{Do: rulekind.Move, Where: rulekind.Four}, origin},
		"had child X":           {0, Rule{Do: rulekind.Reproduce, Where: rulekind.Eight}, target},
		"blocked: no partner":   {0, Rule{Do: rulekind.Reproduce, Where: rulekind.Eight, Partner: true}, origin},
		"fused with Y":          {8, Rule{Do: rulekind.Fuse, Where: rulekind.Four, With: "Y", Into: "X"}, origin},
		"killed Y":              {8, Rule{Do: rulekind.Kill, Where: rulekind.Four, Prey: []string{"Y"}}, origin},
		"blocked: no prey":      {8, Rule{Do: rulekind.Kill, Prey: []string{"Y"}}, origin},
		"ate food":              {0, Rule{Do: rulekind.Feed, Where: rulekind.Four}, origin},
	} {
		w := alone(t, "N=3 Q=1", c.others, c.rule, 1)
		w.Advance(0, math.MaxInt64)
		e, _ := w.Step()
		x, y := c.ends(e)
		there, dish := w.Occupants(x, y, 1), w.Record().Dish
		food, left := dish.Cell(e.TargetX, e.TargetY)
		if !strings.HasPrefix(e.Outcome, outcome) || len(there) != 1 || there[0].Species != "X" || (food == 0) != (e.Kind == rulekind.Feed) ||
			(e.Kind == rulekind.Fuse || outcome == "killed Y") && len(left) > 0 || c.rule.Swap && w.Occupants(e.X, e.Y, 1)[0].ID != e.OtherID {
			t.Errorf("%v: %+v left %v", c.rule, e, there)
		}
	}
}

func origin(e Event) (x, y int) { return e.X, e.Y }
func target(e Event) (x, y int) { return e.TargetX, e.TargetY }
