package ode

import (
	"math"
	"testing"
)

// The problem of Prothero and Robinson has the solution 2 + sin t, however stiff it is.
func TestValuesInsideSteps(t *testing.T) {
	for _, stiffness := range []float64{0, 1, 1e3, 1e9} {
		s := started(func(t float64, y, dy []float64) {
			dy[0] = math.Cos(t) - stiffness*(y[0]-2-math.Sin(t))
		}, []float64{2}, Options{MaxWork: 3000})
		y := make([]float64, 1)
		worst := 0.0
		for moment := 0.0; moment < 20; moment += 0.01 {
			for s.Time() < moment {
				must(t, s.Step(t.Context(), 20))
			}
			s.At(moment, y)
			worst = max(worst, math.Abs(y[0]-2-math.Sin(moment)))
		}
		if worst > 1e-6 {
			t.Errorf("with stiffness %g, the error reaches %g", stiffness, worst)
		}
	}
}

func TestRepeatedEvents(t *testing.T) {
	s := started(func(_ float64, y, dy []float64) { dy[0] = -y[0] }, []float64{1}, Options{})
	isLow := func(_ float64, y []float64) bool { return y[0] < 0.5 }
	events := 0.0
	for s.Time() < 7 {
		must(t, s.Step(t.Context(), 7))
		if moment, found := s.FirstChange(s.last.start, isLow); found {
			events++
			checkNear(t, "the event's time", moment, events*math.Ln2, 1e-7)
			s.Reset(moment, []float64{1})
		}
	}
	checkNear(t, "the number of events", events, 10, 0)
}

func TestEventInTimeIsExact(t *testing.T) {
	s := started(func(float64, []float64, []float64) {}, nil, Options{})
	for s.Time() < 0.3 {
		must(t, s.Step(t.Context(), 1))
	}
	moment, _ := s.FirstChange(s.last.start, func(t float64, _ []float64) bool { return t >= 0.3 })
	checkNear(t, "the event's time", moment, 0.3, 0)
}

func TestPeakInsideAStep(t *testing.T) {
	s := started(circle, []float64{0, 1}, Options{})
	for s.Time() < math.Pi/2 {
		must(t, s.Step(t.Context(), 3))
	}
	moment, height := s.Maximum(s.last.start, s.Time(), func(_ float64, y []float64) float64 { return y[0] })
	checkNear(t, "the peak's time", moment, math.Pi/2, 1e-6)
	checkNear(t, "the peak", height, 1, 1e-7)

	isNearTop := func(_ float64, y []float64) bool { return y[0] > height-5e-11 }
	up, _ := s.FirstChange(s.last.start, isNearTop)
	down, _ := s.FirstChange(up, isNearTop)
	checkNear(t, "the time spent near the top", down-up, 2e-5, 1e-3)

	moment, _ = s.Maximum(s.last.start, s.Time(), func(_ float64, y []float64) float64 { return y[1] })
	checkNear(t, "the time of the maximum of what falls", moment, s.last.start, 0)
}
