package diffusion

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomLevels(g *Grid, random *rand.Rand, isWall func(x, y int) bool) []float64 {
	levels := make([]float64, g.Len())
	for y := range g.rows {
		for x := range g.columns {
			if !isWall(x, y) {
				levels[g.Index(x, y)] = random.ExpFloat64() * float64(random.IntN(2))
			}
		}
	}
	return levels
}

func TestAStepIsTheExchangeWithEachOpenNeighbour(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		columns, rows, wraps, walls := 1+random.IntN(30), 1+random.IntN(9), trial%2 == 0, map[image.Point]bool{}
		for range random.IntN(12) {
			walls[image.Pt(random.IntN(columns), random.IntN(rows))] = true
		}
		isWall := func(x, y int) bool { return walls[image.Pt(x, y)] }
		g, bounds := NewGrid(columns, rows, wraps, isWall), image.Rect(0, 0, columns, rows)
		now, next := randomLevels(g, random, isWall), make([]float64, g.Len())
		g.Step(next, now, MostShare, 0.9)
		for i := range columns * rows {
			at := image.Pt(i%columns, i/columns)
			here := now[g.Index(at.X, at.Y)]
			want := here
			for _, step := range []image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
				if other := at.Add(step).Mod(bounds); !walls[at] && !walls[other] && (wraps || at.Add(step) == other) {
					want += MostShare * (now[g.Index(other.X, other.Y)] - here)
				}
			}
			if got := next[g.Index(at.X, at.Y)]; got < 0 || math.Abs(got-0.9*want) > 1e-13 {
				t.Fatalf("trial %d: %v has %v, not %v", trial, at, got, 0.9*want)
			}
		}
	}
}

func TestTheFastLoopGivesTheSameBitsAsThePlainOne(t *testing.T) {
	g := NewGrid(1000, 3, true, func(_, _ int) bool { return false })
	levels := randomLevels(g, rand.New(rand.NewPCG(3, 4)), func(_, _ int) bool { return false })
	for _, length := range []int{1, 3, 4, 5, 998} {
		fast, plain := make([]float64, length), make([]float64, length)
		spread(fast, g.Row(levels, 0), g.Row(levels, 1), g.Row(levels, 2), 0.13, 0.97)
		spreadPlainly(plain, g.Row(levels, 0), g.Row(levels, 1), g.Row(levels, 2), 0.13, 0.97)
		if !slices.Equal(fast, plain) {
			t.Errorf("%d cells differ", length)
		}
	}
}

func BenchmarkStep1024(b *testing.B) {
	g := NewGrid(1024, 1024, true, func(_, _ int) bool { return false })
	now, next := randomLevels(g, rand.New(rand.NewPCG(5, 6)), func(_, _ int) bool { return false }), make([]float64, g.Len())
	for b.Loop() {
		g.Step(next, now, MostShare, 1)
		now, next = next, now
	}
}
