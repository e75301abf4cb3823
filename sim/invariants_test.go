package sim

import (
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"petrilab/sim/record"
	"petrilab/sim/rulekind"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still override it
	os.Exit(m.Run())
}

func anyWorld(t *rapid.T) (s Scenario, seed int64) {
	number := func(label string, low, high int) int { return rapid.IntRange(low, high).Draw(t, label) }
	choose := func(symbol string, values ...string) string {
		return " " + symbol + "=" + rapid.SampledFrom(values).Draw(t, symbol)
	}
	side, room := number("N", 1, 5), number("Q", 1, 12)
	places := side * side * room
	if rapid.Bool().Draw(t, "own species") {
		dish := fmt.Sprintf("N=%d Q=%d TS=3", side, room) + choose("food_max", "1", "unlimited") + choose("replenish", "dish", "each-cell")
		return withModel(t, scenarioOf(t, "classic", dish), anyModel(t, places)), rapid.Int64Min(0).Draw(t, "seed")
	}
	a := number("NA", 0, places)
	b := number("NB", 0, places-a)
	settings := fmt.Sprintf("N=%d Q=%d NA=%d NB=%d NC=%d F=%d K=%d", side, room, a, b,
		number("NC", 0, places-a-b), number("F", 0, 3), number("K", 0, 7))
	for _, symbol := range []string{"TD", "TR", "TF", "TA", "TRP", "TM"} {
		settings += choose(symbol, "1", "0.3", "4", "30", "never")
	}
	settings += choose("TS", "3", "0.7", "6.25") + choose("food_max", "1", "2", "5", "unlimited")
	for _, p := range (Scenario{}).Parameters() {
		if p.Choices != nil {
			settings += choose(p.Symbol, p.Choices...)
		}
	}
	return scenarioOf(t, "classic", settings), rapid.Int64Min(0).Draw(t, "seed")
}

func checkInvariants(t *rapid.T, r *Record) {
	onDish, food := make([]int, len(r.Species)), int64(0)
	for i := range r.Dish.Food {
		units, occupants := r.Dish.Cell(i%r.Dish.Columns, i/r.Dish.Columns)
		if float64(len(occupants)) > r.Scenario.Number("Q") || float64(units) > min(r.Scenario.Number("food_max"), float64(r.Events+1+30*int64(len(r.Interventions)))) {
			t.Fatalf("cell %d has %d bacteria and %d food", i, len(occupants), units)
		}
		food += int64(units)
		for _, species := range occupants {
			onDish[species]++
		}
	}
	if total := r.Food[len(r.Food)-1]; total != food {
		t.Fatalf("the series has %d food, the dish %d", total, food)
	}
	var fusedAway, formed, changed int64
	for i, s := range r.Species {
		p := s.Final()
		balance := p.Placed + p.Born + p.Formed - p.Fused - p.Aged - p.Starved - p.Eaten - p.Killed + p.Added - p.Removed +
			p.ChangedIn - p.ChangedOut - p.Displaced
		if int64(p.Count) != balance || p.Count != onDish[i] {
			t.Fatalf("%s: count %d, balance %d, on the dish %d", s.Name, p.Count, balance, onDish[i])
		}
		fusedAway, formed = fusedAway+p.Fused, formed+p.Formed
		changed += p.ChangedIn - p.ChangedOut
	}
	if fusedAway != 2*formed || changed != 0 {
		t.Fatalf("%d were fused into %d, and changes of species made %d", fusedAway, formed, changed)
	}
}

func TestInvariantsHoldThroughoutAnyRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, seed := anyWorld(t)
		w := worldOf(t, s, seed)
		for done := false; !done; {
			done = w.Advance(math.Inf(1), 1+w.Events()/8)
			checkInvariants(t, w.Record())
		}
	})
}

func TestAnyChunkingGivesTheSameRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, seed := anyWorld(t)
		w := worldOf(t, s, seed)
		for range rapid.IntRange(0, 30).Draw(t, "chunks") {
			switch rapid.IntRange(0, 2).Draw(t, "action") {
			case 0:
				w.Step()
			case 1:
				w.Advance(w.Time()+rapid.Float64Range(-0.1, 0.5).Draw(t, "span"), rapid.Int64Range(0, 200).Draw(t, "events"))
			case 2:
				stopped, again := w.Record(), worldOf(t, s, seed)
				again.Advance(stopped.Time, stopped.Events)
				if again.Record().Digest != stopped.Digest || !reflect.DeepEqual(again.Record().Species, stopped.Species) {
					t.Fatal("replaying to the same event gave another record")
				}
			}
		}
		w.Advance(math.Inf(1), math.MaxInt64)
		if !reflect.DeepEqual(w.Record(), runToEnd(t, s, seed)) {
			t.Fatal("the run in chunks differs from the straight run")
		}
	})
}

func TestTheRecordAgreesWithTheEvents(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, seed := anyWorld(t)
		w := worldOf(t, s, seed)
		var events []Event
		for e, ok := w.Step(); ok; e, ok = w.Step() {
			events = append(events, e)
		}
		r := w.Record()
		for i, species := range r.Species {
			checkSpeciesAgainst(t, events, r.Times, species, i)
		}
		live := slices.Collect(worldOf(t, s, seed).Run(t.Context(), 0))
		if stored := slices.Collect(r.Samples()); !reflect.DeepEqual(live, stored) || len(live) != 201 {
			t.Fatalf("%d live samples differ from %d stored ones", len(live), len(stored))
		}
	})
}

func checkSpeciesAgainst(t *rapid.T, events []Event, times []float64, species record.Species, index int) {
	var count, peak int
	var peakTime, extinctAt float64
	for i, point := range species.Series {
		low, high := count, count
		for ; len(events) > 0 && events[0].Time <= times[i]; events = events[1:] {
			e := events[0]
			if count > 0 && e.Counts[index] == 0 {
				extinctAt = e.Time
			}
			count = e.Counts[index]
			low, high = min(low, count), max(high, count)
			if e.Kind == rulekind.Placement {
				low = count
			}
			if count > peak {
				peak, peakTime = count, e.Time
			}
		}
		if point.Count != count || point.Min != low || point.Max != high {
			t.Fatalf("%s at %v: %+v, but the events give %d in %d..%d", species.Name, times[i], point, count, low, high)
		}
	}
	if species.Peak != peak || species.PeakTime != peakTime || species.ExtinctAt != extinctAt {
		t.Fatalf("%s: peak %d at %v, extinct at %v; the events give %d, %v, %v",
			species.Name, species.Peak, species.PeakTime, species.ExtinctAt, peak, peakTime, extinctAt)
	}
}
