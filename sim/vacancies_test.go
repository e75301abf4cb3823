package sim

import (
	"fmt"
	"image"
	"math"
	"testing"
)

// nearlyFull has two empty cells, so that trying cells at random is hopeless.
func nearlyFull(t fataler, side int, rule string) Scenario {
	return fileOf(t, fmt.Sprintf(`parameters = { N = %d, Q = 1, TS = 1e9 }
		species = [{ name = "A", count = "N * N - 2", rules = [{ rate = 1, %s }] }]`, side, rule))
}

const jump = `do = "move", where = "anywhere", free = true`

func TestTheLastFreeCellsArePickedEvenly(t *testing.T) {
	w := placed(t, nearlyFull(t, 50, jump), 1)
	w.Advance(math.Inf(1), 1000)
	var older, newer image.Point // the two empty cells, by when they were left
	const moves = 4000
	toOlder := 0
	for move := -50; move < moves; move++ { // by move 0, both are known
		e, _ := w.Step()
		from, to := image.Pt(e.X, e.Y), image.Pt(e.TargetX, e.TargetY)
		switch {
		case move >= 0 && to != older && to != newer:
			t.Fatalf("it moved to %v, and the empty cells are %v and %v", to, older, newer)
		case move >= 0 && to == older:
			toOlder++
		}
		if to != newer {
			older = newer
		}
		newer = from
	}
	expectShare(t, "to the cell that was left earlier", toOlder, moves, 0.5)
}

func TestSearchingANearlyFullDishTakesLittleWork(t *testing.T) {
	region := fileOf(t, `parameters = { N = 100, Q = 1, TS = 1e9 }
		species = [{ name = "A", region = "x < 50", rules = [{ do = "die", rate = 0.0001 }] }]
		dish = { rules = [{ do = "add", species = "A", rate = 1, region = "x < 50" }] }`)
	for name, s := range map[string]Scenario{
		"anywhere":             nearlyFull(t, 100, jump),
		"a box over the whole": nearlyFull(t, 100, `do = "move", where = "box", reach = 100, free = true`),
		"a region":             region,
	} {
		w := placed(t, s, 1)
		w.Advance(math.Inf(1), 1000)
		twin, before := w.Clone(), w.Events()
		// It returns early after as much work as 65,536 events, or tries of a cell, would take.
		if w.AdvanceBriefly(math.Inf(1), 20_000); w.Events() != before+20_000 {
			t.Errorf("%s: it was tired after %d events", name, w.Events()-before)
		}
		if twin.Advance(math.Inf(1), 20_000); twin.Digest() != w.Digest() {
			t.Errorf("%s: a clone has another future", name)
		}
		if alive := w.process.Sample().Counts[0]; alive < 4980 {
			t.Errorf("%s: only %d are left, so some empty cells were never found", name, alive)
		}
	}
}

func BenchmarkEventOnANearlyFullDish(b *testing.B) {
	for _, side := range []int{50, 158, 500} {
		b.Run(fmt.Sprint("N=", side), func(b *testing.B) {
			w := placed(b, nearlyFull(b, side, jump), 1)
			for b.Loop() {
				w.Advance(math.Inf(1), 100_000)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*100_000), "ns/event")
		})
	}
}
