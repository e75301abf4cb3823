package live

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"petrilab/sim"
)

type watched struct {
	*Runner
	frames chan struct{}
	ended  chan *sim.Record
}

func watch(t testing.TB, settings string, repeat *sim.Record) watched {
	t.Helper()
	s, err := sim.ReadScenario(strings.NewReader("seed = 7\n[parameters]\n" + strings.ReplaceAll(settings, " ", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	w := watched{frames: make(chan struct{}, 1), ended: make(chan *sim.Record, 1)}
	w.Runner, err = Start(s, Options{
		Repeat: repeat,
		OnEnd:  func(r *sim.Record) { w.ended <- r },
		OnFrame: func() {
			select {
			case w.frames <- struct{}{}:
			default:
			}
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func (w watched) until(reached func(*Frame) bool) *Frame {
	for {
		if f := w.Frame(); f != nil && reached(f) {
			return f
		}
		<-w.frames
	}
}

func TestPausesStepsAndSpeedsDoNotChangeTheRun(t *testing.T) {
	w := watch(t, "", nil)
	w.Step()
	w.Step()
	if f := w.until(func(f *Frame) bool { return f.Events == 132 }); f.Stepped == nil || f.Stepped.Time != f.Time {
		t.Errorf("after two steps the frame has the event %+v", f.Stepped)
	}
	w.Play()
	w.until(func(f *Frame) bool { return f.Events > 140 })
	w.Pause()
	w.SetSpeed(FlatOut)
	w.Play()
	got := <-w.ended

	straight, err := sim.NewWorld(got.Scenario)
	if err != nil {
		t.Fatal(err)
	}
	straight.Advance(math.Inf(1), math.MaxInt64)
	if !reflect.DeepEqual(got, straight.Record()) {
		t.Errorf("got %s, want %s", got.Outcome(), straight.Record().Outcome())
	}
}

// The clock in a synctest bubble is virtual, so this measures no real time.
func TestSpeedSetsHowLongARunTakes(t *testing.T) {
	for _, speed := range []float64{0.25, 1, 4} {
		synctest.Test(t, func(t *testing.T) {
			w, began := watch(t, "", nil), time.Now()
			w.SetSpeed(speed)
			w.Play()
			w.Wait()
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
			w := watch(t, settings, nil)
			w.SetSpeed(speed)
			w.Play()
			w.until(func(f *Frame) bool { return f.Time > 0 })
			w.Stop()
			stopped := <-w.ended

			again := watch(t, settings, stopped)
			again.Step()
			again.SetSpeed(FlatOut)
			again.Play()
			if got := <-again.ended; stopped.Ending != sim.Unfinished || !reflect.DeepEqual(got, stopped) {
				t.Errorf("%s: %s, then %s", settings, stopped.Outcome(), got.Outcome())
			}
		}
	}
}

// BenchmarkLongestBatch reports the longest that the engine can go on after
// Stop, over the start and the first 20 million events of the largest dish.
func BenchmarkLongestBatch(b *testing.B) {
	for b.Loop() {
		s, err := sim.ReadScenario(strings.NewReader("parameters = {N = 2048, NA = 2e6, NB = 3e6, NC = 3e6}"))
		if err != nil {
			b.Fatal(err)
		}
		world, _ := sim.NewWorld(s.WithSeed(1))
		var longest time.Duration
		for done := false; !done && world.Events() < 28e6; {
			began := time.Now()
			done = world.Advance(math.Inf(1), batch)
			longest = max(longest, time.Since(began))
		}
		b.ReportMetric(float64(longest.Microseconds())/1000, "worst-ms")
	}
}

// BenchmarkStop reports the longest wait from Stop to the finished record,
// which is mostly the copying of the dish.
func BenchmarkStop(b *testing.B) {
	const full = "NA=2000000 NB=4000000 NC=4000000 TR=never "
	for name, settings := range map[string]string{
		"classic": "TS=1000000 reproduction=solo", "largest": full + "N=2048", "one-cell": full + "N=1 Q=10000000",
		"largest-rounds": full + "N=2048 timing=rounds",
	} {
		b.Run(name, func(b *testing.B) {
			var longest time.Duration
			for b.Loop() {
				w := watch(b, settings, nil)
				w.SetSpeed(FlatOut)
				w.Play()
				w.until(func(f *Frame) bool { return f.Time > 0 })
				<-time.After(time.Duration(sim.RandomSeed()) * 400) // anywhere in the cycle of frames
				asked := time.Now()
				w.Stop()
				<-w.ended
				longest = max(longest, time.Since(asked))
			}
			b.ReportMetric(float64(longest.Microseconds())/1000, "worst-ms")
		})
	}
}
