package fit

import (
	"testing"
)

func workerFor(t *testing.T, reactions string, method Method) *worker {
	s := parsed("parameters.k = 1\ndata = {time = [1, 2], X = [1, 2]}\nflask.reactions = " + reactions)
	return &worker{session: &session{Problem: must(NewProblem(t.Context(), Design{s, []string{"k"}, method})), ctx: t.Context()}}
}

func TestValuesThatNeedTooManyStepsOfTheEquationsArePassedOver(t *testing.T) {
	w := workerFor(t, "['-> X; k * Y', '-> Y; 1 - k * X']", ByEquations) // it swings k times in 2π
	for _, c := range []struct {
		k        float64
		isSolved bool
	}{{100, true}, {1e4, false}, {1e12, false}, {1, true}} {
		if got := w.solve([]float64{c.k}, []float64{1, 2}); (got != nil) != c.isSolved {
			t.Errorf("k = %v gives %v", c.k, got)
		}
	}
}

func TestARunWithFarMoreEventsThanUsualIsGivenUp(t *testing.T) {
	w := workerFor(t, "['-> X; k']", ByRuns)
	for _, c := range []struct {
		usual, most int64
	}{{10, 100_000}, {10_000, 300_000}} {
		p := population{usualEvents: c.usual}
		runOf := func(events int64) (course, int64) {
			return w.run(trial{values: []float64{float64(events)}, times: []float64{1}, mostEvents: p.mostEvents()})
		}
		if run, _ := runOf(c.most * 9 / 10); run == nil {
			t.Errorf("a run within %d events is given up", c.most)
		}
		if run, events := runOf(1e9); run != nil || events > c.most*5/4 {
			t.Errorf("a run that may have %d events had %d", c.most, events)
		}
	}
}
