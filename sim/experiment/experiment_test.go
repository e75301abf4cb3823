package experiment

import (
	"context"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/sim"
)

// must turns an error in setting up a test into a failure with a stack trace.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scenarioOf applies settings such as "N=8 TR=never" to a preset, and gives it a seed.
func scenarioOf(key, settings string) sim.Scenario {
	s := must(sim.PresetScenario(key)).WithSeed(7)
	for setting := range strings.FieldsSeq(settings) {
		symbol, text, _ := strings.Cut(setting, "=")
		s = must(s.With(symbol, text))
	}
	return s
}

func complete(t testing.TB, d Design) Results {
	r := must(NewPlan(d)).Begin()
	r.Replicates = slices.Collect(r.Run(t.Context(), Options{}))
	return r
}

func sweep() Design {
	return Design{Scenario: scenarioOf("classic", ""), Runs: 45, Every: 2.5, Vary: []Variation{
		{"timing", []string{"events", "rounds"}}, {"TS", []string{"3", "6"}}, {"Q", []string{"2", "9"}},
	}}
}

func TestWorkersShardsAndResumingChangeNoReplicate(t *testing.T) {
	plan := must(NewPlan(sweep()))
	want := slices.Collect(plan.Run(t.Context(), Options{Workers: 1}))
	if got := slices.Collect(plan.Run(t.Context(), Options{Workers: 8})); len(want) != 360 || !reflect.DeepEqual(got, want) {
		t.Error("eight workers differ from one")
	}
	sharded := make([]Replicate, len(want))
	for shard := range 7 {
		for r := range plan.Run(t.Context(), Options{From: shard, Stride: 7}) {
			sharded[r.Point*plan.Runs+r.Run-1] = r
		}
	}
	if !reflect.DeepEqual(sharded, want) {
		t.Error("the shards differ from the whole")
	}
	var resumed []Replicate
	for len(resumed) < len(want) {
		ctx, cancel := context.WithCancel(t.Context())
		for r := range plan.Run(ctx, Options{From: len(resumed)}) {
			if resumed = append(resumed, r); len(resumed)%50 == 0 {
				cancel()
			}
		}
		cancel()
	}
	if !reflect.DeepEqual(resumed, want) {
		t.Error("cancelling and resuming changed the replicates")
	}
}

func TestEveryReplicateIsAnOrdinaryRun(t *testing.T) {
	r := complete(t, sweep())
	for _, replicate := range r.Replicates {
		var want []int32
		for sample := range must(sim.NewWorld(r.ScenarioOf(replicate))).Run(t.Context(), r.Every) {
			for _, count := range sample.Counts {
				want = append(want, int32(count))
			}
		}
		if !slices.Equal(replicate.Counts, want) {
			t.Fatalf("%s: got %v, want %v", r.ScenarioOf(replicate).Name(), replicate.Counts, want)
		}
	}
	if label := r.Points[6].Label; label != "timing=rounds, TS=6, Q=2" {
		t.Errorf("point 6 is %s", label)
	}
}

func near(got, want []float64) bool {
	return slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-7 })
}

// The wanted values are numpy's mean, std(ddof=1) and percentile, and scipy's Wilson interval.
func TestStatisticsAgreeWithNumpyAndScipy(t *testing.T) {
	var replicates []Replicate
	for _, count := range []int32{7, 0, 1000, 3, 95, 0, 12, 7, 40} {
		replicates = append(replicates, Replicate{Sampled: sim.Sampled{Counts: []int32{count}}})
	}
	s := new(summariser).summarise(replicates, 0, 0)
	if got := []float64{s.Mean, s.SD, s.P05, s.Median, s.P95}; !near(got, []float64{129.33333333, 327.93520702, 0, 7, 638}) {
		t.Errorf("got %v", got)
	}
	if !near([]float64{s.skewness}, []float64{2.43477547}) {
		t.Errorf("the skewness is %v", s.skewness)
	}
	for share, want := range map[Share][]float64{s.Extinct: {0.06322511, 0.54741103}, {Count: 0, Of: 20}: {0, 0.16112516}, {Count: 20, Of: 20}: {0.83887484, 1}} {
		if low, high := share.Interval(); !near([]float64{low, high}, want) {
			t.Errorf("%v: got %v to %v", share, low, high)
		}
	}
}

func TestCurvesAgreeWithPlainArithmetic(t *testing.T) {
	r := complete(t, Design{Scenario: scenarioOf("classic", ""), Runs: 101, Every: 2})
	for species, curve := range r.Curves(0) {
		for sample, s := range curve {
			values := slices.Sorted(slices.Values(counts(r, sample, species)))
			mean, sd := stat.MeanStdDev(values, nil)
			if !near([]float64{s.Mean, s.SD, s.P05, s.Median, s.P95}, []float64{mean, sd, values[5], values[50], values[95]}) {
				t.Errorf("species %d, sample %d: %+v from %v", species, sample, s, values)
			}
		}
	}
}

func TestATieWinsNothing(t *testing.T) {
	r := must(NewPlan(Design{Scenario: scenarioOf("classic", ""), Runs: 3, Every: 20})).Begin()
	for _, final := range [][]int32{{5, 1, 0, 0}, {5, 5, 0, 0}, {0, 0, 0, 0}} {
		r.Replicates = append(r.Replicates, Replicate{Sampled: sim.Sampled{Counts: append([]int32{30, 50, 50, 0}, final...)}})
	}
	if got := r.Outcomes(0); got[0].Largest != (Share{Count: 1, Of: 3}) || got[1].Largest != (Share{Of: 3}) || got[1].Extinct != (Share{Count: 1, Of: 3}) {
		t.Errorf("got %+v", got)
	}
}

func TestValuesAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"1,2,never": "1 2 never", "0,5; 1; 1,5": "0.5 1 1.5", "0,5 1,5": "0.5 1.5", "1, 2, 5,": "1 2 5", "[0.5,1, 2]": "0.5 1 2", "3": "3",
		"0.1:0.3:0.1": "0.1 0.2 0.3", "0,5 : 2 : 0,5": "0.5 1 1.5 2", "1:2:0.4": "1 1.4 1.8 2", "3:1:1": "3 2 1", "2:2:1": "2",
		"": "needs values", "1,2, 5": "is unclear", "1:5": "three numbers", "1:5:0": "other than 0", "1:1e9:1e-300": "up to 1000", "1,1.0": "twice", "0:1:1": "must be a number",
	} {
		v, err := ParseVariation(sim.Scenario{}, "TR", text)
		if got := strings.Join(v.Values, " "); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %s", text, got, err, want)
		}
		if again, _ := ParseVariation(sim.Scenario{}, "TR", v.String()); err == nil && !slices.Equal(again.Values, v.Values) {
			t.Errorf("%q came back as %v", text, again.Values)
		}
	}
}

func TestABadDesignIsNamedBeforeItStarts(t *testing.T) {
	many := must(ParseVariation(sim.Scenario{}, "K", "1:1000:1"))
	for want, d := range map[string]Design{
		"with N=5, Q=4, NA + NB + NC is 130": {Runs: 1, Vary: []Variation{{"N", []string{"10", "5"}}, {"Q", []string{"9", "4"}}}},
		"K is varied twice":                  {Runs: 1, Vary: []Variation{many, many}},
		"10,000 points":                      {Runs: 1, Vary: []Variation{many, {"F", many.Values}}},
		"runs × points is 2,000,000":         {Runs: 2000, Vary: []Variation{many}},
		"limit is 100 million":               {Runs: 200_000},
		"100,000 samples":                    {Runs: 1, Every: 1e-9},
		"number of runs":                     {},
	} {
		if _, err := NewPlan(d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSemicolonsComeWithDecimalCommas(t *testing.T) {
	r := complete(t, Design{Scenario: scenarioOf("classic", "TS=0.5"), Runs: 2, Every: 1, Vary: []Variation{{"TR", []string{"0.5"}}}})
	var commas, semicolons strings.Builder
	for dialect, out := range map[spreadsheet.Dialect]*strings.Builder{spreadsheet.Commas: &commas, spreadsheet.Semicolons: &semicolons} {
		must(0, r.SummaryTable().Write(out, dialect))
		must(0, r.ReplicateTable().Write(out, dialect))
	}
	if !strings.HasPrefix(commas.String(), "TR,time,species,mean,sd,median,p05,p95,extinct,runs\n0.5,0,A,30,0,30,30,30,0,2\n") ||
		strings.NewReplacer(",", ";", ".", ",").Replace(commas.String()) != semicolons.String() {
		t.Errorf("got\n%s\n%s", &commas, &semicolons)
	}
}

func TestAParameterAndASpeciesOfOneNameGetTwoColumns(t *testing.T) {
	s := must(sim.ReadScenario(strings.NewReader("[parameters]\nseeds = 3\n[[species]]\nname = 'seeds'\ncount = 'seeds'\n[[species]]\nname = 'run'\n")))
	r := complete(t, Design{Scenario: s.WithSeed(1), Runs: 1, Vary: []Variation{{"seeds", []string{"4"}}}})
	var each strings.Builder
	must(0, r.ReplicateTable().Write(&each, spreadsheet.Commas))
	if !strings.HasPrefix(each.String(), "seeds,run,seed,time,seeds_2,run_2\n") {
		t.Errorf("got %.100q", &each)
	}
}

func BenchmarkThousandClassicReplicates(b *testing.B) {
	for b.Loop() {
		complete(b, Design{Scenario: scenarioOf("classic", ""), Runs: 1000}).Curves(0)
	}
}

func FuzzParseVariation(f *testing.F) {
	f.Add("0,5:2:0,25")
	f.Add("1, 2; never")
	f.Fuzz(func(t *testing.T, text string) {
		v, err := ParseVariation(sim.Scenario{}, "TR", text)
		if again, _ := ParseVariation(sim.Scenario{}, "TR", v.String()); err == nil && (len(v.Values) == 0 || !slices.Equal(again.Values, v.Values)) {
			t.Errorf("%q came back as %q", v.Values, again.Values)
		}
	})
}

func TestASweepRunsALittleOfEveryPointFirstAndEndsTheSame(t *testing.T) {
	want := complete(t, sweep())
	order := slices.Collect(want.Begin().Rest(t.Context(), Options{}))
	early := want.Begin().With(order[:len(want.Points)]...)
	var out strings.Builder
	must(0, early.BriefOutcomeTable().Write(&out, spreadsheet.Commas))
	const header = "timing,TS,Q,species,mean,mean_low,mean_high,sd,extinct,extinct_low,extinct_high,runs\n"
	if !strings.HasPrefix(out.String(), header) || strings.Count(out.String(), ",1\n") != len(want.Points)*len(want.Species) {
		t.Errorf("after one run for each point, the outcomes are\n%s", &out)
	}
	if whole := early.With(order[len(want.Points):]...); !reflect.DeepEqual(whole.Replicates, want.Replicates) || early.Finished() != len(want.Points) {
		t.Error("the order changed the results, or growing them changed an earlier copy")
	}
}
