package sim

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"petrilab/sim/model"
	"petrilab/sim/record"
)

const flu = `name = "Flu in a school"

[parameters]
TS = 14
N = 763
beta = 1.66
gamma = 0.44

[[species]]
name = "S"
count = "N - 1"

[[species]]
name = "I"
count = 1

[flask]
reactions = [
  "S + I -> 2 I; beta * S * I / N", # one meeting
  # Recovery
  "I -> R; gamma * I",
]

[derived]
worst = "peak(I)"
day = "peak_time(I)"
cases = "gained(I)"

[labels]
individuals = "boys"
time = "days"
beta = "Infections by one case in a day"

[ranges]
gamma = [0.1, 1] # from the book
`

// busyFlask has every kind of rate and of rule.
const busyFlask = `[parameters]
TS = 30
k = 2
half = "k / 2"
huge = 6.02e23

[flask]
reactions = ["-> A; 20 * (1 + sin(time))", "2 A -> B; 0.01 * A * (A - 1)", "B -> ; half * B", "$C + A -> ; k * A / (1 + lost(B))"]
rules = [
  { do = "add", species = "B", count = 5, rate = 1 },
  { do = "remove", share = 0.5, at = 4, repeat = 4 },
  { do = "set", species = "A", value = "B", when = "mod(time, 7) > 5", at_start = false, then = [{ do = "set", parameter = "half", value = "half + 1" }] },
]

[derived]
top = "peak(all)"
all = "A + B"
`

const oscillator = `parameters = { TS = 10 }
species = [{ name = "R" }, { name = "C" }, { name = "Da", count = 1 }, { name = "Dr", count = 1 }]
[flask]
reactions = """
Da + A -> Ba; Da * A
Ba -> Da + A; 50 * Ba
Dr + A -> Br; Dr * A
Br -> Dr + A; 100 * Br
-> Ma; 50 * Da
-> Ma; 500 * Ba
-> Mr; 0.01 * Dr
-> Mr; 50 * Br
-> A; 50 * Ma
-> R; 5 * Mr
A + R -> C; 2 * A * R
C -> R; C
Ma -> ; 10 * Ma
Mr -> ; 0.5 * Mr
A -> ; A
R -> ; 0.2 * R
"""`

// ringOf has so many reactions, each linked to a few others.
func ringOf(reactions int) string {
	var species, lines strings.Builder
	n := reactions / 2
	for i := range n {
		fmt.Fprintf(&species, `{ name = "X%d", count = 100 }, `, i)
		fmt.Fprintf(&lines, "X%d -> X%d; X%[1]d\nX%[1]d -> X%[3]d; 2 * X%[1]d\n", i, (i+1)%n, (i+n/3+1)%n)
	}
	return fmt.Sprintf("parameters = { TS = 1e9 }\nspecies = [%s]\n[flask]\nreactions = '''\n%s'''", &species, &lines)
}

// momentsOf returns the mean and variance of each species at a time.
func momentsOf(t *testing.T, text string, runs int, time float64) (means, variances []float64) {
	t.Helper()
	s := fileOf(t, text)
	sampler := programOf(t, s).NewSampler()
	means, variances = make([]float64, len(s.Species())), make([]float64, len(s.Species()))
	for seed := range runs {
		run, _ := sampler.Run(int64(seed), []float64{time}, func() bool { return true })
		for i, count := range run.Counts {
			means[i] += float64(count) / float64(runs)
			variances[i] += float64(count) * float64(count) / float64(runs)
		}
	}
	for i, mean := range means {
		variances[i] -= mean * mean
	}
	return means, variances
}

func TestAFlaskHasTheMeansAndVariancesOfTheory(t *testing.T) {
	const runs = 1000
	var many []string
	for i := range 100 {
		many = append(many, fmt.Sprintf(`"-> X; %v"`, float64(i)/1000))
	}
	wave := 10 * (3 + 1 - math.Cos(3))
	for _, c := range []struct {
		name, flask          string
		time, mean, variance float64
	}{
		{"a wave", `reactions = ["-> X; 10 * (1 + sin(time))"]`, 3, wave, wave},
		{"a pulse", `reactions = ["-> X; time > 1 and time < 1.001 ? 1e4 : 0"]`, 3, 10, 10},
		{"ageing", `reactions = ["X -> ; time * X"]` + "\n" + `rules = [{ do = "add", species = "X", count = 50, at = 0 }]`, 1, 30.327, 11.933},
		{"many reactions", "reactions = [" + strings.Join(many, ",") + "]", 4, 19.8, 19.8},
		{"a total that collapses", `reactions = ["-> X; 1", "-> Y; Y < 1 ? 1e18 : 0"]`, 10, 10, 10},
		{"a share", `reactions = ["-> X; 10"]` + "\n" + `rules = [{ do = "remove", share = 0.3, when = "time >= 2" }]`, 2, 14, 14},
		{"a random rule", `reactions = ["X -> ; 0 * X"]` + "\n" + `rules = [{ do = "add", species = "X", count = 2, every = 0.2 }]`, 2, 20, 40},
	} {
		means, variances := momentsOf(t, "[flask]\n"+c.flask, runs, c.time)
		t.Logf("%s: %.3f and %.3f", c.name, means[0], variances[0])
		if math.Abs(means[0]-c.mean) > 4.5*math.Sqrt(c.variance/runs) || math.Abs(variances[0]/c.variance-1) > 4.5*math.Sqrt(2.1/runs) {
			t.Errorf("%s: want %v and %v", c.name, c.mean, c.variance)
		}
	}
}

func TestTheOscillatorHasTheMeansOfItsPeer(t *testing.T) {
	const runs = 100
	means, variances := momentsOf(t, oscillator, runs, 10)
	for i, want := range []float64{1680, 387} {
		if math.Abs(means[i]-want) > 4.5*math.Sqrt(variances[i]/runs) {
			t.Errorf("got %v, want %v", means[i], want)
		}
	}
}

func TestAFlaskRunsTheSameHoweverItIsAdvanced(t *testing.T) {
	for _, text := range []string{flu, busyFlask, strings.Replace(oscillator, "TS = 10", "TS = 1", 1), strings.Replace(ringOf(100), "1e9", "0.5", 1)} {
		s := fileOf(t, text)
		whole := runToEnd(t, s, 3)
		w := worldOf(t, s, 3)
		for i := 0; w.Ending() == record.Unfinished; i++ {
			w.Step()
			w.Advance(w.Time()+s.Duration()/100, int64(i%90))
			w = w.Clone()
		}
		if got := w.Record(); whole.Ending != record.Finished || whole.Events < 500 || !reflect.DeepEqual(got, whole) {
			t.Errorf("%s after %d events, and in pieces %s after %d; %v", whole.Outcome(), whole.Events, got.Outcome(), got.Events, whole.Trouble)
		}
		samples := slices.Collect(worldOf(t, s, 3).Run(t.Context(), 0))
		if !reflect.DeepEqual(samples, slices.Collect(whole.Samples())) {
			t.Error("the record has other samples")
		}
		sampled, _ := programOf(t, s).NewSampler().Run(3, []float64{s.Duration()}, func() bool { return true })
		if last := samples[len(samples)-1]; fmt.Sprint(sampled.Counts, sampled.Values) != fmt.Sprint(last.Counts, last.Values) {
			t.Errorf("the sampler ends with %v, and the world with %v", sampled, last)
		}
		for i, species := range whole.Species {
			if want := (record.Peak{Height: float64(species.Peak), Time: species.PeakTime}); sampled.Peaks[i] != want {
				t.Errorf("the sampler has the peak %v, and the world %v", sampled.Peaks[i], want)
			}
		}
	}
}

func TestGoldenDigestsOfFlasks(t *testing.T) {
	var got []string
	for _, text := range []string{flu, busyFlask, oscillator} {
		got = append(got, runToEnd(t, fileOf(t, text), 3).Digest)
	}
	if want := "690c840fae70406a 42725a2c482c850e 8aa8dc11d6ad860a"; strings.Join(got, " ") != want {
		t.Errorf("got digests %s", strings.Join(got, " "))
	}
}

func TestDerivedQuantitiesSeeEveryEvent(t *testing.T) {
	w := worldOf(t, fileOf(t, flu), 3)
	var worst, day, cases float64
	for e, ok := w.Step(); ok; e, ok = w.Step() {
		if ill := float64(e.Counts[1]); ill > worst {
			worst, day = ill, e.Time
		}
		cases = float64(762 - e.Counts[0])
	}
	if got := w.process.Sample().Values; worst < 100 || !slices.Equal(got, []float64{worst, day, cases}) {
		t.Errorf("got %v, want %v, %v and %v", got, worst, day, cases)
	}
}

func TestAFlaskReplaysItsChangesByHand(t *testing.T) {
	w := worldOf(t, fileOf(t, busyFlask), 5)
	for i, change := range []record.Intervention{
		{Action: record.AddBacteria, Species: "A", Value: "100"},
		{Action: record.SetMeanTime, Symbol: "huge", Value: "0,5"},
		{Action: record.RemoveBacteria, Species: "B"},
	} {
		w.Advance(float64(5*i+1), math.MaxInt64)
		if err := w.Intervene(change); err != nil {
			t.Fatal(err)
		}
	}
	if got := w.LastEvent(); got.Counts[1] != 0 || !strings.HasPrefix(got.Outcome, "removed") {
		t.Errorf("the last event is %+v", got)
	}
	w.Advance(20, math.MaxInt64)
	original := w.Record()
	again, err := Replay(original)
	if err != nil {
		t.Fatal(err)
	}
	if again.Advance(original.Time, original.Events); !reflect.DeepEqual(again.Record(), original) {
		t.Errorf("the replay has %d events, not %d", again.Events(), original.Events)
	}
}

func TestAFlaskTakesAThousandChangesByHand(t *testing.T) {
	w := worldOf(t, fileOf(t, flu), 1)
	for done := range 1001 {
		err := w.Intervene(record.Intervention{Action: record.AddBacteria, Species: "R", Value: "1"})
		if (err != nil) != (done == 1000) {
			t.Fatalf("after %d changes: %v", done, err)
		}
	}
}

func TestTheChartOfAFlaskHasFewerPointsIfItHasManyColumns(t *testing.T) {
	for species, want := range map[int]int{20: 2000, 21: 200} {
		var reactions strings.Builder
		for i := range species {
			fmt.Fprintf(&reactions, "'-> X%d; 20',", i)
		}
		r := runToEnd(t, fileOf(t, "flask.reactions = ["+reactions.String()+"]"), 1)
		if steps := len(r.Times) - 1; steps != want {
			t.Errorf("%d species have %d points after the start, want %d", species, steps, want)
		}
	}
}

func TestAFlaskEndsAsItsRulesAndRatesSay(t *testing.T) {
	const start = "species = [{ name = 'X', count = 3 }, { name = 'Y', count = 7 }]\n[flask]\n"
	for flask, want := range map[string]string{
		`reactions = ["2 X -> Y; constant(100)"]`: "Reached TS = 20 with X 1, Y 8",
		`reactions = ["X -> ; X - 2.5"]`:          "reaction 1: at t = ",
		`reactions = ["-> X; 0.01 * sin(time)"]`:  "at t = 3.142 its rate comes to -",
		`reactions = ["X -> ; X / 0"]`:            "its rate is infinite",
		`reactions = ["-> 600000000 X; 1"]`:       "Hit the limit of 1,000,000,000",
		`rules = [{ do = "set", species = "X", value = "Y", when = "time >= 2.5", then = [{ do = "set", species = "Y", value = "X" }, { do = "stop" }] }]`: "at t = 2.5 with X 7, Y 3",
		`rules = [{ do = "stop", when = "total(X) > 0" }]`:                                            "ended the run at t = 0",
		`rules = [{ do = "stop", when = "X > 0", at_start = false }]`:                                 "Reached TS",
		`rules = [{ do = "remove", when = "X > 0" }, { do = "add", species = "X", when = "X == 0" }]`: "without end",
	} {
		r := runToEnd(t, fileOf(t, start+flask), 1)
		if got := r.Outcome() + r.Trouble.Failure; !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", flask, got, want)
		}
	}
}

func TestARateThatDipsBelowZeroForAMomentEndsTheRun(t *testing.T) {
	for rate, want := range map[string]string{
		"time > 1.3 and time < 1.300001 ? -1 : 1":                  "1.3",
		"(time - 3.3)^2 - 1e-8":                                    "3.3",
		"time^2 - 6.6 * time + 10.89 - 1e-8":                       "3.3",
		"sqrt(abs(time - 1.3) - 1e-6) >= 0 ? 1 : -1":               "1.3",
		"0.999999 + sin(time)":                                     "4.711",
		"Y * (1 - 2 * exp(-1e12 * (time - 7.7)^2))":                "7.7",
		"max(0, 1e-3 - abs(time - 1.3)) * (1.3 - time)":            "1.3",
		"sin(time) + abs(sin(time)) - (abs(time - 4.4) < 1e-9)":    "4.4",
		"1 + time - floor(time) - Y * (abs(time - 17.7) < 0.0001)": "17.7", // only once Y has grown
	} {
		s := fileOf(t, fmt.Sprintf("flask.reactions = ['-> X; %s', '-> Y; 5']", rate))
		for seed := range int64(5) {
			got := runToEnd(t, s, seed).Trouble.Failure
			if !strings.Contains(got, "reaction 1: at t = "+want+" its rate comes to -") || !strings.Contains(got, "cannot be negative") {
				t.Errorf("%s, seed %d: got %q, want a negative rate at %s", rate, seed, got, want)
			}
		}
	}
}

func TestARateThatIsNotANumberForAMomentEndsTheRun(t *testing.T) {
	for rate, want := range map[string]string{
		"sqrt((time - 3.3)^2 - 1e-8)":                          "3.3",
		"1 + sqrt(time^2 - 6.6 * time + 10.89 - 1e-8)":         "3.3",
		"1 + sqrt(1e-30 * (0.999999 + sin(time)))":             "4.711",
		"Y * (0.999999 + sin(time))^1.5":                       "4.711",
		"max(1, log(abs(time - 7.7) - 1e-9))":                  "7.7",
		"2 + asin(1.000001 * sin(time))":                       "1.569",
		"abs(time - 1.3) < 1e-6 ? 0 / 0 : 1":                   "1.3",
		"min(1, 0 / max(0, abs(time - 1.3) - 1e-6))":           "1.3",
		"exp(0 * log(max(0, abs(time - 1.3) - 1e-6)))":         "1.3",
		"1 + sqrt(1 - Y * (abs(time - 17.7) < 0.0001))":        "17.7", // only once Y has grown
		"sqrt(abs(time - 1.3) - 1e-6) >= 0 ? 1 : sqrt(-1 - Y)": "1.3",
	} {
		s := fileOf(t, fmt.Sprintf("flask.reactions = ['-> X; %s', '-> Y; 5']", rate))
		for seed := range int64(5) {
			if got := runToEnd(t, s, seed).Trouble.Failure; !strings.Contains(got, "reaction 1: at t = "+want+" its rate has no value") {
				t.Errorf("%s, seed %d: got %q, want no value at %s", rate, seed, got, want)
			}
		}
	}
}

func TestAComparisonIsFalseForAsLongAsItHasNoNumber(t *testing.T) {
	// The sine is below 0 for 3π of the 20 units of time.
	r := runToEnd(t, fileOf(t, "flask.reactions = ['-> X; sqrt(sin(time)) >= 0 ? 0.1 : 50']"), 1)
	if got, want := float64(r.Species[0].Final().Count), 50*3*math.Pi; math.Abs(got-want) > 4*math.Sqrt(want) {
		t.Errorf("X is %v, want about %v", got, want)
	}
	r = runToEnd(t, fileOf(t, `flask.reactions = ['-> X; 0']
		flask.rules = [{do = 'set', species = 'X', value = 1, when = 'not sqrt(abs(time - 3.3) - 1e-13) >= 0'}]`), 1)
	if got := r.Species[0].Final().Count; got != 1 {
		t.Errorf("the rule has not acted. %s", r.Trouble.Failure)
	}
}

func TestAConditionThatCannotBeFollowedNamesTheCause(t *testing.T) {
	for when, want := range map[string]string{
		"sqrt(sin(time)) > 0.5":                            "its condition uses something that has no value",
		"sqrt(time - 3) > 1":                               "at t = 0 its condition uses something that has no value",
		"time > 30 and sqrt(time - 30) > 1 or time < time": "write it so that time is in it only once",
	} {
		r := runToEnd(t, fileOf(t, fmt.Sprintf(`flask.reactions = ['-> X; 0']
			flask.rules = [{do = 'set', species = 'X', value = 1, when = '%s'}]`, when)), 1)
		if got := r.Trouble.Failure; !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", when, got, want)
		}
	}
}

// The counts are those that the engine gives with no search for dips.
func TestTheSearchForDipsChangesNoOtherRun(t *testing.T) {
	for flask, want := range map[string]int{
		"['-> X; 9 * (1 + sin(time))']":                                176,
		"['-> X; (time - 3)^2']":                                       1641,
		"['-> X; time^2 - 6.6 * time + 10.89']":                        1545,
		"['-> X; 9 * (sin(time) + abs(sin(time)))']":                   122,
		"['-> X; 9 * (time - floor(time))']":                           101,
		"['-> X; 99 * (exp(-time) - exp(-2 * time))']":                 55,
		"['-> X; 9 * (0.3 - 0.1 * 3 * sin(time))']":                    47,
		"['-> X; time <= 3 ? 99 * (0.3 - 0.1 * time) : 0']":            48,
		"['-> X; 1e-12 + sin(time)^2 + cos(time)^2 - 1 + (time > 9)']": 12,
		"['-> X; 9 * sqrt(time^2 - 6.6 * time + 10.89)']":              1285,
		"['-> X; 9 * sqrt(0.3 - 0.1 * 3 * sin(time))']":                89,
		"['-> X; time > 3.3 ? sqrt(time - 3.3) : 1']":                  35,
		"['-> X; sqrt(sin(time)) > 0.5 ? 9 : 1']":                      87,
		"['-> X; X < 5 ? sqrt(abs(time - 3.3) - 1e-6) + 9 : 9']":       197,
		"['-> X; sqrt(sin(time)) >= 0 ? 9 : 0']":                       92,
		"['-> X; 9', 'Y -> ; Y - (abs(time - 3.3) < 1e-6)']":           175, // there is no Y
		"['-> X; X < 5 and abs(time - 3.3) < 1e-6 ? -1 : 9']":          166, // X is past 5 by then
		"['-> X; abs(time - 3.3) < 1e-6 ? k : 0.5']\nparameters.k = -1\nflask.rules = [{do = 'set', parameter = 'k', value = 1, at = 3.29}]": 14,
	} {
		r := runToEnd(t, fileOf(t, "flask.reactions = "+flask), 1)
		if got := r.Species[0].Final().Count; r.Ending != record.Finished || got != want {
			t.Errorf("%s: X is %d, not %d. %s", flask, got, want, r.Trouble.Failure)
		}
	}
}

func TestABadFlaskNamesItsLineAndCause(t *testing.T) {
	for change, want := range map[[2]string]string{
		{"gamma * I", "gamma"}:        "line 21: reaction 2: the rate \"gamma\" names no reactant; write gamma * I if it goes faster when there are more of them, or constant(gamma)",
		{"gamma * I", "gama * I"}:     `line 21: reaction 2: unknown name "gama"; did you mean gamma?`,
		{"gamma * I", "gammaI"}:       `unknown name "gammaI"; did you mean gamma * I?`,
		{"2 I;", "2 I"}:               "line 19: reaction 1: a semicolon",
		{"peak(I)", "peek(I)"}:        "line 25: \"worst\" under [derived]: in the formula \"peek(I)\": unknown function \"peek\"; the nearest is peak",
		{"peak(I)", "worst + 1"}:      "worst needs worst",
		{"N - 1", "N / 0"}:            `line 11: species "S": its count is infinite`,
		{"beta = \"Inf", "bta = \"I"}: "did you mean beta?",
		{"[0.1, 1]", "[1, 0.1]"}:      "line 35: \"gamma\" under [ranges]: the low end",
		{"N = 763", "R = 763"}:        "line 5: a species is called R already",
	} {
		if _, err := ReadScenario(strings.NewReader(strings.Replace(flu, change[0], change[1], 1))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", change[1], err, want)
		}
	}
	for text, want := range map[string]string{
		strings.Replace(oscillator, "C -> R; C", "C R; C", 1):                "line 16: reaction 12: a reaction needs the arrow",
		"[flask]\nreactions = '''" + strings.Repeat("->X;1\n", 2001) + "'''": "up to 2000 reactions",
	} {
		if _, err := ReadScenario(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFlaskWithFractionsOpensButHasOnlyEquations(t *testing.T) {
	for _, text := range []string{strings.Replace(flu, "N - 1", "N / 2", 1), strings.Replace(flu, "2 I", "1.5 I", 1), "[flask]"} {
		if err := validate(fileOf(t, text)); !errors.Is(err, model.ErrNeedsEquations) {
			t.Errorf("got %v", err)
		}
	}
}

func TestTheNewTablesAreWrittenBackWithTheirComments(t *testing.T) {
	for _, text := range []string{flu, busyFlask, oscillator, "[labels]\nTR = 'Hours to divide'\n[ranges]\nTR = [1, 2]"} {
		s := fileOf(t, text)
		written := FormatScenario(s)
		if again, err := ParseScenario(written); err != nil || !again.Same(s) || FormatScenario(again) != written || !strings.HasPrefix(written, "format = 3\n") {
			t.Errorf("%v in\n%s", err, written)
		}
	}
	written := strings.Join(strings.Fields(FormatScenario(fileOf(t, flu))), " ")
	for _, piece := range []string{`/ N", # one meeting # Recovery "I -> R`, "gamma = [0.1, 1] # from the book", `beta = "Infections by one case`} {
		if !strings.Contains(written, piece) {
			t.Errorf("%q is not in %s", piece, written)
		}
	}
}

func TestAFlaskSaysWhenItNeedsTooManyEvents(t *testing.T) {
	w := worldOf(t, fileOf(t, "[flask]\nreactions = ['-> X; 1e12', 'X -> ; 1e9 * X']"), 1)
	if w.Advance(math.Inf(1), 1e6); !w.NeedsTooManyEvents() || !w.Record().NeedsTooManyEvents() {
		t.Error("it does not")
	}
}

func TestNoEventOfAFlaskAllocates(t *testing.T) {
	for _, text := range []string{strings.Replace(busyFlask, "TS = 30", "TS = 3000", 1), oscillator, ringOf(1000)} {
		w := worldOf(t, fileOf(t, text), 1)
		if allocations := testing.AllocsPerRun(2, func() { w.AdvanceBriefly(math.Inf(1), 3000) }); allocations > 0 || w.Events() < 3000 {
			t.Errorf("%v allocations in %d events", allocations, w.Events())
		}
	}
}

// BenchmarkFlask times one event, as an experiment runs it.
func BenchmarkFlask(b *testing.B) {
	for _, c := range []struct{ name, text string }{
		{"oscillator", strings.Replace(oscillator, "TS = 10", "TS = 1e9", 1)},
		{"16 reactions", ringOf(16)},
		{"1000 reactions", ringOf(1000)},
		{"with time twice", "parameters = { TS = 1e9 }\n[flask]\nreactions = ['-> X; 100 * (sin(time) + abs(sin(time)))', 'X -> ; X']"},
		{"with a sawtooth", "parameters = { TS = 1e9 }\n[flask]\nreactions = ['-> X; 9 * (time - floor(time))', 'X -> ; X']"},
		{"with time and a count", "parameters = { TS = 1e9 }\n[flask]\nreactions = ['-> X; 100', 'X -> ; X * (1 + sin(time) / 2)']"},
		{"with time", "parameters = { TS = 1e9 }\n[flask]\nreactions = ['-> X; 100 * (1 + sin(time))', 'X -> ; X']"},
	} {
		b.Run(c.name, func(b *testing.B) {
			run := programOf(b, fileOf(b, c.text)).NewSampler().process
			run.Start(1, false)
			for b.Loop() {
				run.Advance(math.Inf(1), eventsBetweenChecks)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(run.Progress().Events), "ns/event")
		})
	}
}
