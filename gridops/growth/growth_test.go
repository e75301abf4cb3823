package growth

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still override it
	os.Exit(m.Run())
}

// dishOf reads rows separated by |.
func dishOf(t testing.TB, rows string) (d Dish) {
	t.Helper()
	if err := d.UnmarshalText([]byte(strings.NewReplacer("|", "\n", " ", "").Replace(rows))); err != nil {
		t.Fatal(err)
	}
	return d
}

func show(d Dish) string {
	text, _ := d.MarshalText()
	return strings.ReplaceAll(string(text), "\n", "|")
}

func TestTheWorkedExamples(t *testing.T) {
	for before, after := range map[string]string{
		".....B.|...B...|B......|.....B.|.......":   "..b.bB.|.b.Bb.b|B.b.b.b|.b...B.|....b.b",
		"........|...B....|....B...|B.......":       "..b.b...|...B.b..|.bb.B...|B..b.b..",
		"......|.B.B..|B.....|.....B|.....B|......": "b.b.b.|.B.B..|B.b.b.|.b..bB|....bB|....b.",
	} {
		if got := show(Cycle(dishOf(t, before), Rule{Spread: Diagonal})); got != after {
			t.Errorf("%s became %s, want %s", before, got, after)
		}
	}
}

func TestWallsWrappingAndOtherSpreads(t *testing.T) {
	for _, c := range []struct {
		before string
		rule   Rule
		after  string
	}{
		{"b#.|...", Rule{Spread: Orthogonal}, "B#.|b.."},
		{"B..|...|...", Rule{Spread: Diagonal, Wrap: true}, "B..|.bb|.bb"},
		{"B...", Rule{Spread: Diagonal, Wrap: true}, "Bb.b"},
		{"...|.B.|...", Rule{Spread: NorthEast | South}, "..b|.B.|.b."},
	} {
		if got := show(Cycle(dishOf(t, c.before), c.rule)); got != c.after {
			t.Errorf("%s under %+v became %s, want %s", c.before, c.rule, got, c.after)
		}
	}
}

func anyDish(t *rapid.T) Dish {
	side, cell := rapid.IntRange(1, 9), rapid.SampledFrom([]Cell("............Bb##"))
	d, _ := Build(side.Draw(t, "rows"), side.Draw(t, "columns"), func(image.Point) Cell { return cell.Draw(t, "cell") })
	return d
}

// firstToReach scans as the rule is worded, to find whose child a cell is.
func firstToReach(d Dish, rule Rule, child image.Point) image.Point {
	for y := 0; ; y++ {
		for x, cell := range d.Row(y) {
			for _, step := range rule.Spread.Steps() {
				if p, _ := rule.neighbour(image.Pt(x, y), step, d.Bounds()); cell.Alive() && p == child {
					return image.Pt(x, y)
				}
			}
		}
	}
}

func TestTheArrivalMapEqualsRepeatedCycles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := anyDish(t)
		for _, spread := range []Spread{Diagonal, Orthogonal, All, Spread(rapid.Uint8().Draw(t, "spread"))} {
			compareWithCycles(t, d, Rule{Spread: spread, Wrap: false})
			compareWithCycles(t, d, Rule{Spread: spread, Wrap: true})
		}
	})
}

func compareWithCycles(t *rapid.T, d Dish, rule Rule) {
	g, _ := Grow(t.Context(), d, rule)
	for cycle := 1; cycle <= g.Cycles()+2; cycle++ {
		next := Cycle(d, rule)
		births := strings.Count(show(next), "b")
		if !g.At(cycle).Equal(next) || g.Population(cycle) != next.Population() || g.Births(cycle) != births || (births > 0) != (cycle <= g.Cycles()) {
			t.Fatalf("%+v, cycle %d of %d: %s, want %s", rule, cycle, g.Cycles(), show(g.At(cycle)), show(next))
		}
		for y := range next.rows {
			for x, cell := range next.Row(y) {
				if parent, _ := g.Parent(image.Pt(x, y)); cell == Newborn && parent != firstToReach(d, rule, image.Pt(x, y)) {
					t.Fatalf("%+v, %s: the parent of (%d,%d) is not %v", rule, show(d), x, y, parent)
				}
			}
		}
		d = next
	}
}

func TestEverySpreadHasANameThatReadsBack(t *testing.T) {
	for s := range 256 {
		if got, err := ParseSpread(Spread(s).String()); err != nil || got != Spread(s) {
			t.Errorf("%v read back as %v, %v", Spread(s), got, err)
		}
	}
}

func BenchmarkGrow(b *testing.B) {
	for _, side := range []int{1024, MaxSide} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			d, _ := NewDish(side, side)
			random := rand.New(rand.NewPCG(1, 1))
			d = d.With(func(set func(image.Point, Cell) bool) {
				for range 20 {
					set(image.Pt(random.IntN(side), random.IntN(side)), Bacterium)
				}
			})
			for b.Loop() {
				_, _ = Grow(b.Context(), d, Rule{Spread: Diagonal})
			}
		})
	}
}
