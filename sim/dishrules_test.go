package sim

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"petrilab/sim/record"
	"petrilab/sim/rulekind"
)

// dishWith returns a model in which X dies at the rate mu, which starts at 0, and Y does nothing.
func dishWith(t *testing.T, x int, rules ...string) Scenario {
	t.Helper()
	return fileOf(t, fmt.Sprintf(`parameters = { N = 30, Q = 9, TS = 1, TRP = "never", mu = 0 }
		species = [{ name = "X", count = %d, rules = [{ do = "die", rate = "mu" }] }, { name = "Y" }]
		[dish]
		rules = [{ %s }]`, x, strings.Join(rules, " }, { ")))
}

// course returns the counts of X and Y at each tenth of the run.
func course(t *testing.T, s Scenario) (text string, r *Record) {
	t.Helper()
	w := worldOf(t, s, 1)
	for sample := range w.Run(t.Context(), 0.1) {
		text += fmt.Sprintf("%d/%d ", sample.Counts[0], sample.Counts[1])
	}
	return strings.TrimSpace(text), w.Record()
}

func TestRulesOfTheDishActWhenTheySay(t *testing.T) {
	for _, c := range []struct {
		x      int
		rules  []string
		course string
		ending record.Ending
	}{
		{0, []string{`do = "add", species = "X", at = 0.1, repeat = 0.2`}, "0/0 1/0 1/0 2/0 2/0 3/0 3/0 4/0 4/0 5/0 5/0", record.Finished},
		{0, []string{`do = "add", species = "Y", count = "N / 4", at = 0`}, strings.Repeat("0/8 ", 10) + "0/8", record.Finished},
		{0, []string{`do = "add", species = "Y", at = "TS"`}, strings.Repeat("0/0 ", 10) + "0/1", record.Finished},
		{0, []string{`do = "add", species = "Y", rate = 0`}, strings.Repeat("0/0 ", 10) + "0/0", record.Extinct},
		{0, []string{`do = "add", species = "Y", count = 9000, at = 0.95`}, strings.Repeat("0/0 ", 10) + "0/8100", record.Finished},
		{4, []string{`do = "remove", at = 0.3`}, "4/0 4/0 4/0 " + strings.Repeat("0/0 ", 7) + "0/0", record.Extinct},
		{4, []string{`do = "remove", species = "Y", at = 0.3, then = [{ do = "add", species = "Y" }]`}, "4/0 4/0 4/0 " + strings.Repeat("4/1 ", 7) + "4/1", record.Finished},
		{4, []string{`do = "add", species = "Y", when = "total(X) == 4"`}, strings.Repeat("4/1 ", 10) + "4/1", record.Finished},
		{0, []string{`do = "add", species = "X", count = 2, when = "total(X) == 0"`, `do = "remove", species = "X", at = 0.5, then = { do = "add", species = "Y" }`},
			strings.Repeat("2/0 ", 5) + strings.Repeat("2/1 ", 5) + "2/1", record.Finished},
		{0, []string{`do = "add", species = "X", at = 0.1, repeat = 0.1`, `do = "stop", when = "total(X) >= 3"`}, "0/0 1/0 2/0 " + strings.Repeat("3/0 ", 7) + "3/0", record.Halted},
		{4, []string{`do = "remove", at = 0.95`, `do = "stop", when = "total() == 0"`}, strings.Repeat("4/0 ", 10) + "0/0", record.Halted},
		{4, []string{`do = "set", parameter = "mu", value = 1000000, at = 0.85`}, strings.Repeat("4/0 ", 9) + "0/0 0/0", record.Extinct},
		{0, []string{`do = "set", parameter = "mu", value = 1, at = 0.95`, `do = "add", species = "Y", when = "mu > 0"`}, strings.Repeat("0/0 ", 10) + "0/1", record.Finished},
	} {
		got, r := course(t, dishWith(t, c.x, c.rules...))
		if got != c.course || r.Ending != c.ending {
			t.Errorf("%v:\n got %s, %s\nwant %s, %s", c.rules, got, r.Ending, c.course, c.ending)
		}
	}
}

func TestRemovingTakesAShareAndSettingActsAtOnce(t *testing.T) {
	r := runToEnd(t, dishWith(t, 8000, `do = "remove", species = ["X", "Y"], share = 0.9, at = 0.5`), 1)
	expectShare(t, "those left", r.Species[0].Final().Count, 8000, 0.1)

	r = runToEnd(t, dishWith(t, 8000, `do = "set", parameter = "mu", value = "mu + 1", at = 0.25, repeat = 0.5`), 1)
	expectShare(t, "those that outlive two rates", r.Species[0].Final().Count, 8000, math.Exp(-0.5*1-0.25*2))
	if got := r.Current().Value("mu"); got != "2" || r.Scenario.Value("mu") != "0" {
		t.Errorf("mu ends as %s", got)
	}
}

func TestAClockOfTheDishMayHaveAChance(t *testing.T) {
	r := runToEnd(t, dishWith(t, 0, `do = "add", species = "Y", rate = 8000, chance = "time"`), 1)
	if n := float64(r.Species[1].Final().Added); math.Abs(n-4000) > 4.5*math.Sqrt(4000) {
		t.Errorf("%v arrived, want about 4000", n)
	}
}

func TestAMistakeThatShowsOnlyInTheRunEndsIt(t *testing.T) {
	for want, rules := range map[string][]string{
		"set each other off without end":                                                                       {`do = "add", species = "Y", when = "total(Y) == 0"`, `do = "remove", species = "Y", when = "total(Y) > 0"`},
		`the dish, rule 1: the condition "total(Y) / total(Y)" is not a number`:                                {`do = "stop", when = "total(Y) / total(Y)"`},
		`the dish, rule 1: the new value of mu must be a number from 0 to 1,000,000, but "mu - 1" comes to -1`: {`do = "set", parameter = "mu", value = "mu - 1", at = 0.5`},
		`the dish, rule 2: “rate” must be a number from 0 to 1,000,000, but "1 - mu" comes to -2`: {
			`do = "set", parameter = "mu", value = 3, at = 0.5`, `do = "add", species = "Y", rate = "1 - mu"`,
		},
	} {
		if r := runToEnd(t, dishWith(t, 1, rules...), 1); r.Ending != record.Failed || !strings.Contains(r.Trouble.Failure, want) {
			t.Errorf("%s: %s; want %s", r.Outcome(), r.Trouble.Failure, want)
		}
	}
}

func TestAStopLeavesTheRunBeforeItAsItWas(t *testing.T) {
	plain := runToEnd(t, scenarioOf(t, "classic", "TS=5"), 7)
	s := fileOf(t, "[dish]\nrules = [{ do = 'stop', at = 5 }]")
	stopped := runToEnd(t, s, 7)
	if s.HasOwnSpecies() || stopped.Events != plain.Events+1 || !slices.Equal(stopped.Dish.Bacteria, plain.Dish.Bacteria) {
		t.Errorf("%s, but without the rule: %s", stopped.Outcome(), plain.Outcome())
	}
	rounds, _ := s.With("timing", "rounds")
	if err := validate(rounds); err == nil || !strings.Contains(err.Error(), "must be events") {
		t.Errorf("under rounds timing: %v", err)
	}
}

func TestTheLogAndTheChainShowTheDishsEvents(t *testing.T) {
	w := worldOf(t, dishWith(t, 2,
		`do = "remove", at = 0.5, then = [{ do = "add", species = "Y", count = 3 }, { do = "set", parameter = "mu", value = 0.25 }, { do = "stop" }]`), 1)
	ofY, removed, added := w.Log(record.Filter{Species: "Y"}, 9), w.Log(record.Filter{ID: 1}, 9), w.Log(record.Filter{ID: 4}, 9)
	w.Advance(0.1, 99)
	if next := w.Pending(9); len(next) != 1 || next[0].Kind != rulekind.Remove || next[0].Time != 0.5 {
		t.Errorf("pending: %+v", next)
	}
	w.Advance(1, 99)
	if e := ofY.Events(); len(e) != 1 || e[0].X != -1 || e[0].Outcome != "removed 2 X, then added 3 Y, then set mu to 0.25, then ended the run" {
		t.Errorf("the log has %+v", e)
	}
	if removed.Life().Fate != "Removed at t = 0.5 by a rule of the dish" || added.Life().Origin != "Added at t = 0.5 by a rule of the dish" {
		t.Errorf("the lives are %+v and %+v", removed.Life(), added.Life())
	}
}

func TestWhatIfChangesRatesAndChancesButNoCount(t *testing.T) {
	w := placed(t, scenarioOf(t, "plasmid", ""), 1)
	for setting, want := range map[string]string{
		"transfer=0":  "",
		"loss=0.5":    "",
		"cost=0.3":    "",
		"cost=2":      `"1 - cost" comes to -1`,
		"carriers=10": "carriers is not a mean time, rate or chance",
	} {
		symbol, value, _ := strings.Cut(setting, "=")
		err := w.Intervene(record.Intervention{Action: record.SetMeanTime, Symbol: symbol, Value: value})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", setting, err)
		}
	}
	w.Advance(0.5, math.MaxInt64)
	if convert := w.Record().Attempts[1]; convert.Succeeded+convert.Failed() != 0 {
		t.Errorf("with a rate of 0: %+v", convert)
	}
}

func TestAdvancingBrieflyPausesAfterHeavyEventsAndChangesNothing(t *testing.T) {
	s := dishWith(t, 8000, `do = "remove", share = 0.001, rate = 100`)
	w, calls := worldOf(t, s, 1), 1
	for !w.AdvanceBriefly(math.Inf(1), math.MaxInt64) {
		calls++
	}
	if calls < 5 || w.Digest() != runToEnd(t, s, 1).Digest {
		t.Errorf("it took %d calls, and gave %s", calls, w.Digest())
	}
}

func TestALargeDishRunsWithNoRulesOrNoBacteria(t *testing.T) {
	for _, rest := range []string{
		`species = [{ name = "A", count = 999 }]`,
		`species = [{ name = "A", rules = [{ do = "die", rate = 1e6 }] }]
		dish.rules = [{ do = "add", species = "A", rate = 1000, chance = 0 }, { do = "remove", rate = 9000 }]`,
	} {
		if r := runToEnd(t, fileOf(t, "parameters = { N = 300, TS = 5 }\n"+rest), 1); r.Ending != record.Finished {
			t.Error(r.Outcome())
		}
	}
}

func TestARateInADishTakesAComparisonWithNoNumberAsFalse(t *testing.T) {
	for condition, timeFalse := range map[string]float64{
		"sqrt(sin(time)) >= 0":           3 * math.Pi,
		"1 + (time - 5)^0.5 > 0":         5,
		"max(0, log(time - 5)) >= 0":     5,
		"floor(sqrt(time - 5) / 9) == 0": 5,
		"0 / floor(time / 5) < 1":        5,
		"mod(1, floor(time / 5)) >= 0":   5,
		"mean(a, X) > 0":                 18, // X is gone at t = 2
		"sd(a, X) >= 0":                  18,
	} {
		for _, rateIfTrue := range []float64{0, 1} {
			r := runToEnd(t, fileOf(t, fmt.Sprintf(`parameters = { N = 30, Q = 9, TS = 20, TRP = "never" }
				traits = [{ name = "a", start = 1 }]
				species = [{ name = "X", count = 1, rules = [{ do = "die", rate = "time > 2 ? 1000 : 0" }] }, { name = "Y" }]
				dish.rules = [{ do = "add", species = "Y", rate = "%s ? %v : 50" }]`, condition, rateIfTrue)), 1)
			got, want := float64(r.Species[1].Final().Count), 50*timeFalse+rateIfTrue*(20-timeFalse)
			if math.Abs(got-want) > 4*math.Sqrt(want) {
				t.Errorf("%s ? %v : 50 adds %v, want about %v. %s", condition, rateIfTrue, got, want, r.Trouble.Failure)
			}
		}
	}
}

// The counts are those that the engine gives if its bounds take no account of NaN.
func TestAllowingForNaNChangesNoOtherRunOfADish(t *testing.T) {
	for rate, want := range map[string]int{
		"sqrt(sin(9 * time)) >= 0 ? 90 : 0":   63,
		"sqrt(sin(9 * time)) > 0.5 ? 9 : 90":  40,
		"sqrt(time) >= 0 ? 90 : 500":          89,
		"total(Y) / total(X) >= 0 ? 90 : 500": 89,
		"time * gained(Y) >= 0 ? 90 : 500":    89,
	} {
		r := runToEnd(t, dishWith(t, 5, fmt.Sprintf(`do = "add", species = "Y", rate = "%s"`, rate)), 1)
		if got := r.Species[1].Final().Count; got != want {
			t.Errorf("%s adds %d, want %d. %s", rate, got, want, r.Trouble.Failure)
		}
	}
}
