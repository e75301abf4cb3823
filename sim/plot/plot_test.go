package plot

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/experiment"
)

func recordOf(t *testing.T, name string, events int64) *sim.Record {
	t.Helper()
	w, err := sim.NewWorld(sim.Scenario{}.WithName(name).WithSeed(4821))
	if err != nil {
		t.Fatal(err)
	}
	w.Advance(math.Inf(1), events)
	return w.Record()
}

func TestTicksAreRound(t *testing.T) {
	for want, got := range map[string][]float64{
		"[0 5 10 15 20]":    Ticks(0, 20, 5, 0),
		"[0.1 0.2 0.3 0.4]": Ticks(0.05, 0.42, 4, 0),
		"[0 1 2]":           Ticks(0, 2, 10, 1),
		"[]":                Ticks(0, 0, 5, 0),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestHugeAndTinyNumbersHaveAnExponent(t *testing.T) {
	for want, got := range map[string]string{
		"2.5e+19":  Number(2.5e19),
		"-5e-18":   Number(-5e-18),
		"0":        Number(0),
		"0.00001":  Number(1e-5),
		"25,000":   Number(25_000),
		"2.35e+19": Figures(2.353852668e19),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRatesOfEachCauseAddUpToItsTotal(t *testing.T) {
	r := recordOf(t, "Classic", math.MaxInt64)
	totals, rates := Causes(r, 1, false), Causes(r, 1, true)
	for i, s := range rates.Series {
		sum := 0.0
		for j := range s.X {
			rate, _, _ := s.At(j)
			sum += rate * r.Time / float64(len(s.X))
		}
		if want, _, _ := totals.Series[i].At(len(r.Times) - 1); math.Abs(sum-want) > 1e-6 || want == 0 {
			t.Errorf("%s: the rates add up to %v, want %v", s.Name, sum, want)
		}
	}
	if len(rates.Series) < 4 {
		t.Errorf("B has only %d causes", len(rates.Series))
	}
}

func TestChartsAndTablesLeaveOutWhatARunThatWasCutShortMakesUnknown(t *testing.T) {
	plan, err := experiment.NewPlan(experiment.Design{Runs: 2, Every: 10, Vary: []experiment.Variation{{Symbol: "TR", Values: []string{"1", "2"}}}})
	if err != nil {
		t.Fatal(err)
	}
	whole := []int32{9, 9, 9, 0, 5, 5, 5, 5, 0, 1, 2, 3}
	r := plan.Begin().With(
		experiment.Replicate{Point: 0, Run: 1, Sampled: sim.Sampled{Counts: whole}},
		experiment.Replicate{Point: 0, Run: 2, Sampled: sim.Sampled{Counts: whole[:8], AboveLimit: []int{0}}},
		experiment.Replicate{Point: 1, Run: 1, Sampled: sim.Sampled{Counts: whole}},
	)
	if course := Spread(r, 0, true); !slices.Equal(course.Series[0].X, []float64{0, 10}) || !strings.Contains(course.Key, "cut short") {
		t.Errorf("the mean is drawn at %v, under %q", course.Series[0].X, course.Key)
	}
	if means, extinct := Sweep(r, Measures[0]), Sweep(r, Measures[1]); len(means.Series[0].X) != 1 || len(extinct.Series[0].X) != 2 || len(extinct.Series[1].X) != 1 {
		t.Errorf("got %+v and %+v", means.Series, extinct.Series)
	}
	if got := strings.Join(OutcomeTexts(r.Outcomes(0)[0]), "|"); got != "–|–|–|50.0% (9.5–90.5)|50.0% (9.5–90.5)" {
		t.Errorf("got %s", got)
	}
}

func TestHalvesRoundUpInTablesAsInLegends(t *testing.T) {
	if got := Figures(302.5); got != "303" {
		t.Error(got)
	}
}

func TestAPhasePlotPairsTheCountsOfOneMoment(t *testing.T) {
	r := recordOf(t, "Run", math.MaxInt64)
	phase := View{Across: "B", Up: "A"}.Of(Populations(r)).(Phase)
	firstB, firstA := phase.At(0)
	lastB, lastA := phase.At(phase.Len() - 1)
	if firstB != 50 || firstA != 30 || int(lastB) != r.Species[1].Final().Count || int(lastA) != r.Species[0].Final().Count {
		t.Errorf("it goes from (%v, %v) to (%v, %v)", firstB, firstA, lastB, lastA)
	}
}
