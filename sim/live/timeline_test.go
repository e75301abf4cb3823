package live

import (
	"bytes"
	"context"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"petrilab/sim"
	"petrilab/sim/record"
)

// newTimeline takes checkpoints as often as it may, within a budget of a few.
func newTimeline(s sim.Scenario) *timeline {
	w, _ := sim.NewWorld(s)
	return &timeline{world: w, checkpoints: checkpoints{interval: 1, budget: 3 * w.Bytes()}, onProgress: func(float64) {}}
}

func allEvents(r *sim.Record) (events []sim.Event) {
	w, _ := sim.Replay(r)
	for e, ok := w.Step(); ok; e, ok = w.Step() {
		events = append(events, e)
	}
	return events
}

func TestAnyMixOfSteppingRewindingAndLookingGivesOneStraightRun(t *testing.T) {
	var runs []*sim.Record
	var histories [][]sim.Event
	for _, settings := range []string{"TS=4", "TS=12 timing=rounds TM=30 TA=20", "TR=never TM=0.5", "N=2 Q=50 TS=3 replenish=each-cell"} {
		runs = append(runs, straight(scenarioOf(settings)))
		histories = append(histories, allEvents(runs[len(runs)-1]))
	}
	rapid.Check(t, func(t *rapid.T) {
		which := rapid.IntRange(0, len(runs)-1).Draw(t, "run")
		want, events := runs[which], histories[which]
		line := newTimeline(want.Scenario)
		if rapid.Bool().Draw(t, "saved") {
			line.world, line.whole, line.sealed, line.unchecked = nil, want, true, true
		}
		for range 12 {
			if err := anyAction(t, line, want); err != nil {
				t.Fatal(err)
			}
			if line.world != nil && rapid.Bool().Draw(t, "checkpoint") && line.world.Ending() == record.Unfinished &&
				line.checkpoints.before(momentOf(line.world)) == len(line.checkpoints.worlds) {
				line.checkpoints.worlds = append(line.checkpoints.worlds, line.world.Clone())
			}
			checkFrame(t, line.frame(false, 1), events)
		}
		for !line.atEnd() {
			line.advance(math.Inf(1), batch)
		}
		if line.world != nil && !reflect.DeepEqual(line.world.Record(), want) {
			t.Fatal("it differs from the straight run")
		}
	})
}

func anyAction(t *rapid.T, line *timeline, run *sim.Record) error {
	ctx, time := context.Background(), rapid.Float64Range(0, 1.1*run.Time).Draw(t, "time")
	line.catchUp()
	switch action := rapid.IntRange(0, 4).Draw(t, "action"); {
	case action == 0 && !line.atEnd():
		line.step(ctx)
	case action == 1 && !line.atEnd():
		line.advance(time, rapid.Int64Range(0, 2000).Draw(t, "events"))
	case action == 2:
		err := line.seek(ctx, moment{line.whole.Events, time})
		if got := line.now().time; got != min(time, line.whole.Time) {
			t.Fatalf("seeking %v gave %v", time, got)
		}
		return err
	case action == 3:
		number := rapid.Int64Range(0, line.whole.Events).Draw(t, "number")
		err := line.seek(ctx, afterEvent(number))
		if got := line.now().events; got != number {
			t.Fatalf("seeking event %d gave %d", number, got)
		}
		return err
	case action == 4:
		return line.look(ctx, View{
			Log: rapid.Bool().Draw(t, "log"), Filter: record.Filter{Kind: rapid.SampledFrom([]string{"", "feed"}).Draw(t, "kind")},
			Pending: true, Cell: true, Follow: rapid.Int64Range(0, 150).Draw(t, "follow"),
		})
	}
	return nil
}

func checkFrame(t *rapid.T, f *Frame, events []sim.Event) {
	past := events[:f.Events]
	if f.View.Log {
		want := slices.DeleteFunc(slices.Clone(past), func(e sim.Event) bool {
			return f.View.Filter.Kind != "" && e.Kind.String() != f.View.Filter.Kind
		})
		if want = want[max(len(want)-LoggedEvents, 0):]; len(want)+len(f.Log) > 0 && !reflect.DeepEqual(f.Log, want) {
			t.Fatalf("the log has %d events, want %d", len(f.Log), len(want))
		}
	}
	if f.View.Pending && len(past) < len(events) {
		if got, next := f.Pending[0], events[len(past)]; got.Time != next.Time || got.Kind != next.Kind || got.ID != next.ID {
			t.Fatalf("%+v is pending, but %+v comes next", got, next)
		}
	}
	born := slices.ContainsFunc(past, func(e sim.Event) bool { return e.ID == f.View.Follow || e.OtherID == f.View.Follow })
	if f.View.Follow != 0 && born != (f.Life.Origin != "") {
		t.Fatalf("born is %v, and its life is %+v", born, f.Life)
	}
}

func TestCheckpointsStayWithinTheirBudgetAndSpreadOverTheRun(t *testing.T) {
	line := newTimeline(scenarioOf("reproduction=solo TS=1000000"))
	line.checkpoints.budget = 1 << 20
	for line.world.Events() < 2e6 {
		if line.advance(math.Inf(1), batch); line.checkpoints.bytes() > 1<<20 {
			t.Fatalf("%d bytes of checkpoints", line.checkpoints.bytes())
		}
	}
	if worlds := line.checkpoints.worlds; len(worlds) < 4 || worlds[0].Events() > 1e6 || worlds[len(worlds)-1].Events() < 1.5e6 {
		t.Errorf("%d checkpoints, the first at event %d", len(worlds), worlds[0].Events())
	}
}

func TestAGlimpseHasSomeOfTheCellsAndIsNeverKept(t *testing.T) {
	line := newTimeline(sim.Scenario{}.WithSeed(1))
	line.catchUp()
	line.advance(3, math.MaxInt64)
	glimpse := line.frame(true, 3)
	line.catchUp()
	for i := range 100 {
		x, y := i%10, i/10
		food, occupants := glimpse.Cell(x, y)
		wantFood, want := line.whole.Dish.Cell(x-x%3, y-y%3)
		if food != wantFood || !bytes.Equal(occupants, want) || glimpse.Rewound() || glimpse.Dish.Columns != 4 {
			t.Fatalf("cell (%d, %d) has %d food and %v, want %d and %v", x, y, food, occupants, wantFood, want)
		}
	}
}
