package engine

import (
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still override it
	os.Exit(m.Run())
}

func modelOf(g Geometry, capacity int, species ...Species) Model {
	m := Model{Geometry: g, Capacity: capacity, MaxBacteria: 1_000_000, Duration: 1e6, FoodLimit: UnlimitedFood}
	for _, s := range species {
		m.AddSpecies(s)
	}
	return m
}

func started(m Model) *World {
	var w World
	w.Start(m, 1)
	return &w
}

// expectMean tests a count against a Poisson distribution, whose variance is at least a binomial's.
func expectMean(t *testing.T, what string, count int, mean float64) {
	t.Helper()
	if math.Abs(float64(count)-mean) > 4.5*math.Sqrt(mean) {
		t.Errorf("%s: got %d, want about %.0f", what, count, mean)
	}
}

func TestEachOfTheDishsClocksRingsAtItsOwnRate(t *testing.T) {
	m := modelOf(Geometry{Columns: 2, Rows: 2}, 1, Species{Count: 1})
	m.Parameters = []float64{0.5, math.Inf(1), 0.125, 1}
	for i, place := range []Place{Here, Anywhere, Anywhere, Here} {
		m.AddDishRule(Rule{Kind: Replenish, Place: place, MeanTime: &Formula{Op: OpParameter, Parameter: i}})
	}
	w := started(m)
	rings := map[Outcome]int{}
	w.OnEvent = func() { rings[w.Last().Outcome]++ }
	w.Advance(1000, math.MaxInt64)
	expectMean(t, "two clocks for the whole dish", rings[RefilledDish], 3000)
	expectMean(t, "the clock for one cell", rings[RefilledCell], 8000)

	w.ChangeNow(func() int64 {
		w.SetParameter(1, 0.5)
		w.SetParameter(2, math.Inf(1))
		return 0
	})
	clear(rings)
	w.Advance(2000, math.MaxInt64)
	expectMean(t, "the clocks that did not change", rings[RefilledDish], 3000)
	expectMean(t, "the clock that was started in place of another", rings[RefilledCell], 2000)
}

func TestAWalkerSpreadsEvenlyOverADishThatIsNotSquare(t *testing.T) {
	const moves = 200_000
	g := Geometry{Columns: 5, Rows: 3}
	for _, place := range []Place{Four, Eight, Anywhere, Box} {
		w := started(modelOf(g, 1, Species{Count: 1, Rules: []Rule{{Kind: Move, Place: place, Reach: 7, MeanTime: Constant(1)}}}))
		visits := make([]int, g.Cells())
		for range moves / 20 { // it has forgotten where it was after twenty moves
			w.Advance(math.Inf(1), 20)
			visits[slices.Index(w.Picture(1).Starts, 1)-1]++
		}
		for _, count := range visits {
			expectMean(t, "visits to a cell", count, moves/20/float64(g.Cells()))
		}
	}
}

func TestTheDeadDoNotPileUpOnTheChain(t *testing.T) {
	const fast, slow = 0, 1
	w := started(modelOf(Geometry{Columns: 1, Rows: 1}, 300,
		Species{Count: 100, Rules: []Rule{
			{Kind: Reproduce, MeanTime: Constant(0.2), Count: 1},
			{Kind: Fuse, MeanTime: Constant(1), Targets: 1 << fast, Into: slow},
			{Kind: Kill, MeanTime: Constant(0.5), Targets: 1 << slow},
		}},
		Species{Rules: []Rule{{Kind: Die, MeanTime: Constant(1e9)}}},
	))
	w.Advance(math.Inf(1), 500_000)
	if killed := w.Census(slow).Killed; killed < 5*fewStale || w.chain.Len() > 600+fewStale {
		t.Errorf("the chain has %d entries after %d were killed", w.chain.Len(), killed)
	}
}

func TestTheLazyFoodSupplyEqualsASweep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.SampledFrom([]int64{1, 2, 3, 4, 7, UnlimitedFood}).Draw(t, "limit")
		p, cells, want := newFoodSupply(3, limit, nil), make([]cellFood, 3), []int64{1, 1, 1}
		for _, action := range rapid.SliceOfN(rapid.IntRange(0, 10), 100, 100).Draw(t, "actions") {
			switch cell := action % 3; {
			case action < 6:
				p.add(&cells[cell], -1)
				want[cell] = max(want[cell]-1, 0)
			case action < 9:
				p.add(&cells[cell], 1)
				want[cell] = min(want[cell]+1, limit)
			default:
				p.refillAll()
				want = []int64{min(want[0]+1, limit), min(want[1]+1, limit), min(want[2]+1, limit)}
			}
			got := []int64{p.in(cells[0]), p.in(cells[1]), p.in(cells[2])}
			if !slices.Equal(got, want) || p.total != want[0]+want[1]+want[2] {
				t.Fatalf("food %v with total %d, want %v", got, p.total, want)
			}
		}
	})
}

func TestTheGuidePicksTheRuleThatASearchWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		means := rapid.OneOf(rapid.Float64Range(1e-6, 1e6), rapid.SampledFrom([]float64{1, 2, math.Inf(1)}))
		rules := []Rule{{every: 1}}
		for _, mean := range rapid.SliceOfN(means, 0, maxRules-1).Draw(t, "means") {
			rules = slices.Insert(rules, rapid.IntRange(0, len(rules)).Draw(t, "place"), Rule{every: mean})
		}
		var s species
		s.mergeClocks(rules)
		words := []uint64{1, math.MaxUint64, rapid.Uint64Min(1).Draw(t, "word")}
		for _, cutoff := range s.cutoffs[:len(rules)] {
			words = append(words, max(cutoff, 1), max(cutoff+1, 1))
		}
		for _, word := range words {
			want := slices.IndexFunc(s.cutoffs[:], func(cutoff uint64) bool { return word <= cutoff })
			if got := int(s.pickRule(word)); got != want {
				t.Fatalf("word %#x picks rule %d, want %d", word, got, want)
			}
		}
	})
}
