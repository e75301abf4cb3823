package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/model"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// with sets some parameters, as "beta=1 gamma=2".
func with(s sim.Scenario, settings string) sim.Scenario {
	for setting := range strings.FieldsSeq(settings) {
		symbol, value, _ := strings.Cut(setting, "=")
		s = must(s.With(symbol, value))
	}
	return s
}

func preset(key, settings string) sim.Scenario {
	return with(must(sim.PresetScenario(key)), settings).WithSeed(1)
}

func parsed(text string) sim.Scenario { return must(sim.ParseScenario(text)).WithSeed(1) }

func solve(tb testing.TB, s sim.Scenario, method Method, names ...string) *Result {
	return must(must(NewProblem(tb.Context(), Design{s, names, method})).Solve(tb.Context(), Options{}))
}

func (e Estimate) holds(value float64) bool {
	return (e.Low.Limit != Fixed || e.Low.Value <= value) && (e.High.Limit != Fixed || value <= e.High.Value)
}

func (e Estimate) isClosed() bool { return e.Low.Limit == Fixed && e.High.Limit == Fixed }

// pelts has the hares and lynxes in thousands, as they are usually fitted.
const pelts = `
[parameters]
TS = 20
a = 1
b = 0.1
c = 1
d = 0.1
[[species]]
name = "H"
count = 30
[[species]]
name = "L"
count = 4
[flask]
reactions = ["H -> 2 H; a * H", "H -> ; b * H * L", "L -> ; c * L", "L -> 2 L; d * H * L"]
[data]
time = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]
H = [30, 47.2, 70.2, 77.4, 36.3, 20.6, 18.1, 21.4, 22, 25.4, 27.1, 40.3, 57, 76.6, 52.3, 19.5, 11.2, 7.6, 14.6, 16.2, 24.7]
L = [4, 6.1, 9.8, 35.2, 59.4, 41.7, 19, 13, 8.3, 9.1, 7.4, 8, 12.3, 19.5, 45.7, 51.1, 29.7, 15.8, 9.7, 10.1, 8.6]
`

func TestThePublishedFitsAreFoundFromValuesThatAreFarOff(t *testing.T) {
	for name, c := range map[string]struct {
		scenario             sim.Scenario
		names                []string
		leastSquares, others []float64
	}{
		"flu":              {preset("flu", "beta=0.3 gamma=0.1"), []string{"beta", "gamma"}, []float64{1.669, 0.4435}, []float64{1.66, 1 / 2.2}},
		"Eyam":             {preset("eyam", "b=0.09 g=0.5"), []string{"b", "g"}, []float64{0.01773, 2.847}, []float64{0.019, 3.204}},
		"hares and lynxes": {parsed(pelts), []string{"a", "b", "c", "d"}, []float64{0.5475, 0.02812, 0.8432, 0.02656}, []float64{0.55, 0.028, 0.84, 0.026}},
	} {
		r := solve(t, c.scenario, ByEquations, c.names...)
		for i, e := range r.Estimates {
			if math.Abs(e.Value/c.leastSquares[i]-1) > 0.0005 || !e.isClosed() || !e.holds(c.others[i]) || e.High.Value > 4*e.Low.Value {
				t.Errorf("%s: %s is %v, want %v", name, c.names[i], e, c.leastSquares[i])
			}
		}
		if r.Verdict == Fails || r.Remarks() != nil || r.shareInTheBand() < 0.85 {
			t.Errorf("%s: %s %v, with %.2f of the data in the band", name, r.Conclusion(), r.Remarks(), r.shareInTheBand())
		}
	}
}

func TestRunsAgreeWithTheExactLikelihoodOfEyam(t *testing.T) {
	r := solve(t, preset("eyam", ""), ByRuns, "b", "g")
	for i, want := range []float64{0.019, 3.204} {
		if e := r.Estimates[i]; math.Abs(e.Value/want-1) > 0.12 || !e.isClosed() || !e.holds(want) || r.Verdict != Explains {
			t.Errorf("got %v, want %v. %s", e, want, r.Conclusion())
		}
	}
}

func TestAFitRepeatsWithAnyNumberOfWorkers(t *testing.T) {
	for _, method := range []Method{ByEquations, ByRuns} {
		p := must(NewProblem(t.Context(), Design{preset("eyam", ""), []string{"b", "g"}, method}))
		if one, five := must(p.Solve(t.Context(), Options{Workers: 1})), must(p.Solve(t.Context(), Options{Workers: 5})); !reflect.DeepEqual(one.Findings, five.Findings) {
			t.Errorf("by %s: %s, and then %s", method, one.Summary(), five.Summary())
		}
	}
}

const decay = `
[parameters]
TS = 4
k = 1
other = 2
[[species]]
name = "X"
count = 100.5
[flask]
reactions = ["X -> ; %s"]
[data]
time = [0, 1, 2, 3, 4, 5, 6, 6]
X = [101, 59, 38, 21.5, 14, 8.6, nan, 4.7]
`

func TestWhatTheDataCannotFixIsReportedSo(t *testing.T) {
	product := solve(t, parsed(fmt.Sprintf(decay, "k * other * X")), ByEquations, "k", "other", "X")
	for _, e := range product.Estimates[:2] {
		if e.Low.Limit == Fixed || e.High.Limit == Fixed {
			t.Errorf("a factor of a product is %v", e)
		}
	}
	if start := product.Estimates[2]; !start.isClosed() || !start.holds(100) || !strings.Contains(product.Remarks()[0], "cannot fix k") {
		t.Errorf("the start is %v, with %q", start, product.Remarks())
	}
	if rows := slices.Collect(product.Table().Rows); rows[0][2] != "" || rows[0][3] != "" || rows[2][2] == "" {
		t.Errorf("the table is %v", rows)
	}

	saturating := solve(t, parsed(fmt.Sprintf(decay, "k * X / (1 + X / (100 * other))")), ByEquations, "k", "other")
	if k, other := saturating.Estimates[0], saturating.Estimates[1]; !k.isClosed() || other.Low.Limit != Fixed || other.High.Limit == Fixed {
		t.Errorf("got %s", saturating.Summary())
	}

	idle := parsed(strings.Replace(fmt.Sprintf(decay, `k * X", "-> Y; other`), "100.5", "100", 1))
	for _, method := range []Method{ByEquations, ByRuns} {
		r := solve(t, idle, method, "k", "other")
		if k, other := r.Estimates[0], r.Estimates[1]; !k.isClosed() || !k.holds(0.5) || other.Low.Limit == Fixed || other.High.Limit == Fixed {
			t.Errorf("got %s", r.Summary())
		}
	}
}

func TestAnOutbreakThatDiesOutGetsNoIntervalFromTheEquations(t *testing.T) {
	s := must(preset("flu", "").WithData(model.Data{Times: []float64{1, 2, 3, 4, 5}, Columns: []model.DataColumn{{Name: "I", Values: []float64{2, 1, 0, 0, 0}}}}))
	if r := solve(t, s, ByEquations, "beta", "gamma"); r.Estimates[0].High.Limit != TooFewEvents || r.Verdict != Unjudged {
		t.Errorf("got %s, with %q", r.Summary(), r.Remarks())
	}
}

func TestTheStartOfASmallCultureHasAnIntervalThatItsFirstCountsAllow(t *testing.T) {
	ordinary := withRun(t, parsed(culture), 0, cultureDays, "X") // 3, 5, 7 and so on
	slow := withRun(t, parsed(culture), 7, cultureDays, "X")     // 2, 3, 5, which looks like a start of 0.2
	for name, s := range map[string]sim.Scenario{
		"its refits have a long lower tail":    ordinary,
		"it seems to start with less than one": slow,
		"the guess has a fraction":             with(slow, "start=0.19"),
		"the range has 0":                      parsed(culture + "[ranges]\nstart = [0, 50]").WithDataOf(slow),
	} {
		r := solve(t, s, ByEquations, "r", "K", "start")
		if start := r.Estimates[2]; start.High.Limit != Fixed || start.High.Value > 10 || !start.holds(2) || !r.Estimates[0].holds(0.5) || !r.Estimates[1].holds(86) {
			t.Errorf("where %s: %s", name, r.Summary())
		}
	}
}

func TestAModelThatCannotFollowItsDataIsToldSo(t *testing.T) {
	growth := must(sim.ParseScenario("[parameters]\nk = 0.3\n[[species]]\nname = 'I'\ncount = 3\n[flask]\nreactions = ['I -> 2 I; k * I']"))
	for _, method := range []Method{ByEquations, ByRuns} {
		if r := solve(t, growth.WithDataOf(preset("flu", "")).WithSeed(1), method, "k"); r.Verdict != Fails {
			t.Errorf("by %s: %s", method, r.Conclusion())
		}
	}
}

func TestValuesForWhichTheModelFailsArePassedOver(t *testing.T) {
	s := parsed(strings.Replace(fmt.Sprintf(decay, "sqrt(k - 0.8) * X"), "100.5", "100", 1))
	for _, method := range []Method{ByEquations, ByRuns} {
		if e := solve(t, with(s, "k=0.3"), method, "k").Estimates[0]; math.Abs(e.Value-1.05) > 0.03 {
			t.Errorf("by %s: %v", method, e)
		}
	}
}

func TestTheFittedModelHasTheEstimatesAndLastsAsLongAsItsData(t *testing.T) {
	r := solve(t, parsed(fmt.Sprintf(decay, "k * X")), ByEquations, "k", "X")
	s := must(r.Fitted())
	if s.Duration() != 6 || s.Value("k") != number(r.Estimates[0].Value) || s.Species()[0].Count != number(r.Estimates[1].Value) || !s.Data().Equal(r.Scenario.Data()) {
		t.Errorf("%s became\n%s", r.Summary(), sim.FormatScenario(s))
	}
}

func TestADishIsFittedByItsRunsWithItsStartingCount(t *testing.T) {
	truth := parsed(smallDish)
	s := withRun(t, truth, 5, []float64{0.25, 0.5, 1, 1.5, 2}, "A")
	r := solve(t, with(s, "birth=0.3"), "", "birth", "A")
	if birth, start := r.Estimates[0], r.Estimates[1]; r.Method != ByRuns || !birth.isClosed() || !birth.holds(1) || !start.holds(12) || start.Value != math.Round(start.Value) {
		t.Errorf("got %s", r.Summary())
	}
}

func TestADesignThatCannotWorkIsRefusedWithItsCause(t *testing.T) {
	flu, few := preset("flu", ""), model.Data{Times: []float64{1, 2}, Columns: []model.DataColumn{{Name: "I", Values: []float64{3, 8}}}}
	for want, d := range map[string]Design{
		"no data":                    {preset("sir", ""), []string{"beta"}, ""},
		"at least one":               {flu, nil, ""},
		"more data points than":      {must(flu.WithData(few)), []string{"beta", "gamma"}, ""},
		"did you mean gamma":         {flu, []string{"gama"}, ""},
		"named twice":                {flu, []string{"beta", "beta"}, ""},
		"how long a run lasts":       {flu, []string{"TS"}, ""},
		"fit it by runs":             {preset("sir", "").WithDataOf(flu), []string{"beta"}, ByEquations},
		"only the model's equations": {parsed(fmt.Sprintf(decay, "k * X")), []string{"k"}, ByRuns},
		"plays no part":              {parsed(fmt.Sprintf(decay, "k * X")), []string{"other"}, ""},
		"a rough value":              {with(parsed(fmt.Sprintf(decay, "k * X")), "k=0"), []string{"k"}, ""},
	} {
		if _, err := NewProblem(t.Context(), d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestACancelledFitGivesItsBestSoFar(t *testing.T) {
	for _, method := range []Method{ByEquations, ByRuns} {
		ctx, cancel := context.WithCancel(t.Context())
		p := must(NewProblem(ctx, Design{preset("flu", ""), []string{"beta", "gamma"}, method}))
		r, err := p.Solve(ctx, Options{OnProgress: func(*Result, float64) { cancel() }})
		if cancel(); !errors.Is(err, context.Canceled) || r.IsFinished || !r.IsSound() || r.Estimates[0].Low.Limit != Unfinished {
			t.Errorf("by %s: %v, %+v", method, err, r)
		}
	}
}

func TestTheBetterOfTwoFitsIsNamed(t *testing.T) {
	both, one := solve(t, preset("flu", ""), "", "beta", "gamma"), solve(t, preset("flu", "gamma=0.8"), "", "beta")
	if got := Compare([]*Result{one, both}); !strings.Contains(got, "clearly favour fit 2") {
		t.Error(got)
	}
	if got := Compare([]*Result{one, solve(t, preset("eyam", ""), "", "b")}); !strings.Contains(got, "different data") {
		t.Error(got)
	}
}

func BenchmarkFit(b *testing.B) {
	for name, d := range map[string]Design{
		"flu by equations": {preset("flu", "beta=0.5 gamma=0.15"), []string{"beta", "gamma"}, ByEquations},
		"flu by runs":      {preset("flu", "beta=0.5 gamma=0.15"), []string{"beta", "gamma"}, ByRuns},
		"hares and lynxes": {parsed(pelts), []string{"a", "b", "c", "d"}, ByEquations},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				solve(b, d.Scenario, d.Method, d.Names...)
			}
		})
	}
}
