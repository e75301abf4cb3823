package live

import (
	"math"
	"testing"
	"time"

	"petrilab/sim"
	"petrilab/sim/model"
)

const hundred = "N=100 NA=3000 NB=5000 NC=5000"

func reportWorst(b *testing.B, longest time.Duration) {
	b.ReportMetric(float64(longest.Microseconds())/1000, "worst-ms")
}

// BenchmarkLongestBatch reports the longest that the engine can go on after
// Stop, over the start and the first 20 million events of the largest dish.
func BenchmarkLongestBatch(b *testing.B) {
	for b.Loop() {
		world, _ := sim.NewWorld(scenarioOf("N=2048 NA=2e6 NB=3e6 NC=3e6"))
		var longest time.Duration
		for done := false; !done && world.Events() < 28e6; {
			began := time.Now()
			done = world.Advance(math.Inf(1), batch)
			longest = max(longest, time.Since(began))
		}
		reportWorst(b, longest)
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
				w := watch(b, settings)
				w.SetSpeed(FlatOut)
				w.Play()
				w.until(func(f *Frame) bool { return f.Time > 0 })
				<-time.After(time.Duration(model.RandomSeed()) * 400) // anywhere in the cycle of frames
				asked := time.Now()
				w.Stop()
				<-w.ended
				longest = max(longest, time.Since(asked))
				w.Close()
			}
			reportWorst(b, longest)
		})
	}
}

// BenchmarkRewind drags back through a saved run with the log open. The worst
// is the first, which also replays the whole run to check its digest.
func BenchmarkRewind(b *testing.B) {
	for name, settings := range map[string]string{"classic": "", "N=100": hundred} {
		b.Run(name, func(b *testing.B) {
			w := reopen(b, straight(scenarioOf(settings)))
			var longest time.Duration
			for i := 0; b.Loop(); i++ {
				began, target := time.Now(), 19.5-float64(i%20)
				w.Seek(target)
				w.Look(View{Log: true, Pending: true})
				w.until(func(f *Frame) bool { return f.Time == target && f.View.Log })
				longest = max(longest, time.Since(began))
			}
			reportWorst(b, longest)
		})
	}
}

// BenchmarkLookingInside compares the bare engine with one that can be rewound,
// and with one whose log is open.
func BenchmarkLookingInside(b *testing.B) {
	s := scenarioOf(hundred)
	b.Run("bare", func(b *testing.B) {
		for b.Loop() {
			straight(s)
		}
	})
	for name, view := range map[string]View{"closed": {}, "log": {Log: true}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				line := newTimeline(s)
				line.checkpoints, line.logs = newCheckpoints(), view.startLogs(line.world)
				for !line.atEnd() {
					line.advance(math.Inf(1), batch)
				}
				line.record()
			}
		})
	}
}
