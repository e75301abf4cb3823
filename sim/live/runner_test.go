package live

import (
	"errors"
	"flag"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"petrilab/sim"
	"petrilab/sim/record"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still override it
	os.Exit(m.Run())
}

type watched struct {
	*Runner
	frames     chan struct{}
	ended      chan *sim.Record
	reproduced chan *sim.Record
	failed     chan error
}

func scenarioOf(settings string) sim.Scenario {
	s, err := sim.ReadScenario(strings.NewReader("seed = 7\n[parameters]\n" + strings.ReplaceAll(settings, " ", "\n")))
	if err != nil {
		panic(err)
	}
	return s
}

func straight(s sim.Scenario) *sim.Record {
	w, _ := sim.NewWorld(s)
	w.Advance(math.Inf(1), math.MaxInt64)
	return w.Record()
}

func watchWith(t testing.TB, start func(Options) *Runner) watched {
	w := watched{frames: make(chan struct{}, 1), ended: make(chan *sim.Record, 9), reproduced: make(chan *sim.Record, 9), failed: make(chan error, 9)}
	w.Runner = start(Options{
		Name:         "Run",
		OnEnd:        func(_ string, r *sim.Record) { w.ended <- r },
		OnReproduced: func(r *sim.Record) { w.reproduced <- r },
		OnError:      func(err error) { w.failed <- err },
		OnFrame: func() {
			select {
			case w.frames <- struct{}{}:
			default:
			}
		},
	})
	t.Cleanup(func() {
		w.Close()
		w.Wait()
	})
	return w
}

func watch(t testing.TB, settings string) watched {
	program, err := sim.Compile(t.Context(), scenarioOf(settings))
	if err != nil {
		t.Fatal(err)
	}
	return watchWith(t, func(o Options) *Runner { return Start(program, o) })
}

func reopen(t testing.TB, saved *sim.Record) watched {
	return watchWith(t, func(o Options) *Runner { return Open(saved, o) })
}

func (w watched) until(reached func(*Frame) bool) *Frame {
	for {
		if f := w.Frame(); f != nil && f.Replayed < 0 && reached(f) {
			return f
		}
		<-w.frames
	}
}

func (w watched) finish() *sim.Record {
	w.SetSpeed(FlatOut)
	w.Play()
	return <-w.ended
}

func TestPausesStepsAndSpeedsDoNotChangeTheRun(t *testing.T) {
	w := watch(t, "")
	w.Step()
	w.Step()
	if f := w.until(func(f *Frame) bool { return f.Events == 132 }); f.Last.Number != 132 || f.Last.Time != f.Time {
		t.Errorf("after two steps the frame has the event %+v", f.Last)
	}
	w.Play()
	w.until(func(f *Frame) bool { return f.Events > 140 })
	w.Pause()
	if got := w.finish(); !reflect.DeepEqual(got, straight(got.Scenario)) {
		t.Errorf("got %s", got.Outcome())
	}
}

// The clock in a synctest bubble is virtual, so this measures no real time.
func TestSpeedSetsHowLongARunTakes(t *testing.T) {
	for _, speed := range []float64{0.25, 1, 4} {
		synctest.Test(t, func(t *testing.T) {
			w, began := watch(t, ""), time.Now()
			w.SetSpeed(speed)
			w.Play()
			<-w.ended
			want := time.Duration(float64(RunLength) / speed)
			if took := time.Since(began); (took - want).Abs() > 2*frameInterval {
				t.Errorf("at speed %v the run took %v, want %v", speed, took, want)
			}
		})
	}
}

func TestAStoppedRunIsRepeatedToTheSameEvent(t *testing.T) {
	for _, settings := range []string{"TS=1000000 reproduction=solo", "TS=1000000 timing=rounds TA=never TM=never"} {
		for _, speed := range []float64{FlatOut, 0.001} {
			w := watch(t, settings)
			w.SetSpeed(speed)
			w.Play()
			w.until(func(f *Frame) bool { return f.Time > 0 })
			w.Stop()
			stopped := <-w.ended

			again := reopen(t, stopped)
			again.SetSpeed(FlatOut)
			again.Again()
			if got := <-again.reproduced; stopped.Ending != record.Unfinished || got != stopped || len(again.ended) > 0 {
				t.Errorf("%s: %s, then %s", settings, stopped.Outcome(), got.Outcome())
			}
		}
	}
}

func TestAStoppedRunGoesOnAndAFinishedOneIsExtendedAsIfRunStraightThrough(t *testing.T) {
	for _, timing := range []string{"timing=events", "timing=rounds TM=never TA=never"} {
		w := watch(t, timing+" TS=20")
		w.Step()
		w.Stop()
		w = reopen(t, <-w.ended)
		w.SetSpeed(FlatOut)
		for _, duration := range []string{"20", "33"} {
			w.GoOn(duration)
			if got, want := <-w.ended, straight(scenarioOf(timing+" TS="+duration)); !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %s, want %s", timing, got.Outcome(), want.Outcome())
			}
		}
		w.GoOn("33")
		if err := <-w.failed; !strings.Contains(err.Error(), "later than 33") {
			t.Error(err)
		}
	}
}

func TestABranchKeepsItsParentWholeAndReplays(t *testing.T) {
	w := watch(t, "")
	w.Step()
	w.Intervene(record.Intervention{Action: record.SetMeanTime, Symbol: "TF", Value: "never"})
	w.Step()
	w.Intervene(record.Intervention{Action: record.AddBacteria, Species: "BC", Cells: []int{0, 1, 2}})
	if parent := <-w.ended; !reflect.DeepEqual(parent, straight(scenarioOf(""))) {
		t.Errorf("the parent was kept as: %s", parent.Outcome())
	}
	branch := w.finish()
	if name := w.until(func(f *Frame) bool { return f.Sealed }).Name; len(branch.Interventions) != 2 || branch.Parent.Name != "Run" ||
		name != "Run · what if: set TF to never" {
		t.Fatalf("%q has %v", name, branch.Interventions)
	}
	again := reopen(t, branch)
	again.SeekEvent(134)
	if f := again.until((*Frame).Rewound); f.Last.Outcome != "added 3 BC" || f.Whole != branch {
		t.Errorf("event 134 is %+v", f.Last)
	}
}

func TestARunThatCannotBeReplayedStillShowsAndSaysWhy(t *testing.T) {
	older, altered, longer := straight(scenarioOf("")), straight(scenarioOf("")), straight(scenarioOf(""))
	older.Engine, altered.Digest, longer.Events = 0, "0", longer.Events+1
	for _, saved := range []*sim.Record{older, altered, longer} {
		w := reopen(t, saved)
		w.Seek(3)
		err := <-w.failed
		if f := w.until(func(*Frame) bool { return true }); f.Record != saved || errors.Is(err, record.ErrDiverged) == (saved == older) {
			t.Errorf("%v; showing %s", err, f.Outcome())
		}
	}
}

func TestBranchesThatDifferOnlyInWhatWasPaintedAreBothKept(t *testing.T) {
	w := watch(t, "")
	paintAndStop := func(species string) {
		w.Intervene(record.Intervention{Action: record.AddBacteria, Species: species, Cells: []int{0}})
		w.until(func(f *Frame) bool { return len(f.Interventions) == 1 && f.Interventions[0].Species == species })
		w.Stop()
		w.until(func(f *Frame) bool { return f.Sealed })
	}
	w.Step()
	paintAndStop("A")
	w.StepBack()
	paintAndStop("B")
	if len(w.ended) != 3 {
		t.Fatalf("%d runs were kept, want the original and both branches", len(w.ended))
	}
	<-w.ended
	first, second := <-w.ended, <-w.ended
	if first.Digest != second.Digest || second.Interventions[0].Species != "B" {
		t.Errorf("got %+v, with the digests %s and %s", second.Interventions, first.Digest, second.Digest)
	}
}

func TestAnAdjustedRunIsOneRunThatReplays(t *testing.T) {
	w := watch(t, "")
	w.Step()
	w.Adjust("TR", "0.5")
	w.Step()
	w.Adjust("TR", "0.25")
	run := w.finish()
	replay, err := sim.Replay(run)
	if err != nil {
		t.Fatal(err)
	}
	replay.Advance(math.Inf(1), math.MaxInt64)
	if len(run.Interventions) != 2 || replay.Digest() != run.Digest || run.Digest == straight(run.Scenario).Digest || len(w.ended) > 0 {
		t.Errorf("the run has the changes %v, and %d others were saved", run.Interventions, len(w.ended))
	}
}

func TestADragAfterRewindingNamesTheBranchAfterNoSingleValue(t *testing.T) {
	w := watch(t, "")
	w.Step()
	w.Step()
	w.StepBack()
	w.until((*Frame).Rewound)
	w.Adjust("TR", "0.9")
	w.Adjust("TR", "0.5")
	if name := w.until(func(f *Frame) bool { return f.Current().Value("TR") == "0.5" }).Name; name != "Run · what if: TR changed" {
		t.Errorf("the branch is called %q", name)
	}
}

func TestAnOldRunThatACorrectionHasChangedSaysSoAsItOpens(t *testing.T) {
	walled, err := sim.Scenario{}.WithSeed(1).WithLayout(sim.Layout{Map: strings.Repeat("....#.....\n", 10)})
	if err != nil {
		t.Fatal(err)
	}
	world, _ := sim.NewWorld(walled)
	world.Advance(1, math.MaxInt64)
	old := world.Record()
	old.Revision, old.Digest = 0, "as it was when it jumped the wall"
	problems := make(chan error, 1)
	runner := Open(old, Options{OnFrame: func() {}, OnError: func(err error) { problems <- err }})
	defer runner.Wait()
	defer runner.Close()
	if err := <-problems; !errors.Is(err, record.ErrDiverged) || !strings.Contains(err.Error(), string(record.WallsHold)) {
		t.Errorf("got %v", err)
	}
}
