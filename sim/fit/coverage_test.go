package fit

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"petrilab/gridops/util/lists"
	"petrilab/sim"
	"petrilab/sim/equations"
	"petrilab/sim/model"
)

var (
	dataSets = flag.Int("sets", 0, "how many data sets to fit for each row of the coverage test, in place of a few")
	onlyBy   = flag.String("by", "", "the one method, equations or runs, for the coverage test")
)

const smallDish = `
[parameters]
N = 14
Q = 1
TS = 8
birth = 1
[[species]]
name = "A"
count = 12
rules = [{ do = "reproduce", rate = "birth", where = "four" }]
`

// culture grows from so few that their luck decides when it takes off.
const culture = `
[parameters]
TS = 24
r = 0.5
K = 86
start = 2
[[species]]
name = "X"
count = "start"
[flask]
reactions = ["X -> 2 X; r * X", "X -> ; r * X^2 / K"]
`

var cultureDays = floats.Span(make([]float64, 24), 1, 24)

// withRun gives a model the counts of one of its own runs as its data.
func withRun(tb testing.TB, s sim.Scenario, seed int64, times []float64, names ...string) sim.Scenario {
	sampler := must(sim.Compile(tb.Context(), s)).NewSampler()
	run, _ := sampler.Run(seed, times, func() bool { return true })
	d := model.Data{Times: times}
	for _, name := range names {
		column := model.DataColumn{Name: name}
		for sample := range times {
			column.Values = append(column.Values, sampler.Value(run, sample, slices.Index(s.ColumnNames(), name)))
		}
		d.Columns = append(d.Columns, column)
	}
	return must(s.WithData(d))
}

// withSolution does the same with its equations.
func withSolution(tb testing.TB, s sim.Scenario, times []float64, names ...string) sim.Scenario {
	solution := must(must(equations.NewSolver(s)).Solve(tb.Context(), times))
	columns := lists.Map(names, func(name string) model.DataColumn { return model.DataColumn{Name: name, Values: solution.Of(name)} })
	return must(s.WithData(model.Data{Times: times, Columns: columns}))
}

// withNoise adds errors that have one SD, and another that is a share of each value.
func withNoise(s sim.Scenario, seed int64, fixed, share float64) sim.Scenario {
	random, d := rand.New(rand.NewPCG(uint64(seed), 1)), s.Data()
	d.Columns = lists.Map(d.Columns, func(c model.DataColumn) model.DataColumn {
		c.Values = lists.Map(c.Values, func(value float64) float64 { return value + random.NormFloat64()*math.Hypot(fixed, share*value) })
		return c
	})
	return must(s.WithData(d))
}

// The full study is: go test ./sim/fit -run Intervals -v -sets 50
func TestIntervalsHoldTheTruth(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes many fits")
	}
	flu, eyam, dish := preset("flu", ""), preset("eyam", "b=0.018 g=3"), parsed(smallDish)
	two, one := parsed(culture), with(parsed(culture), "start=1")
	days, months := flu.Data().Times, eyam.Data().Times
	both := []Method{ByEquations, ByRuns}
	for _, c := range []struct {
		name    string
		truth   sim.Scenario
		start   string
		names   []string
		methods []Method
		make    func(seed int64) sim.Scenario
	}{
		{"flu, exact runs", flu, "beta=3 gamma=0.2", []string{"beta", "gamma"}, both, func(seed int64) sim.Scenario {
			return withRun(t, flu, seed, days, "I")
		}},
		{"flu, equations with even noise", flu, "beta=3 gamma=0.2", []string{"beta", "gamma"}, both, func(seed int64) sim.Scenario {
			return withNoise(withSolution(t, flu, days, "I"), seed, 15, 0)
		}},
		{"Eyam, exact runs with noise", eyam, "b=0.05 g=1", []string{"b", "g"}, both, func(seed int64) sim.Scenario {
			return withNoise(withRun(t, eyam, seed, months, "S", "I"), seed, 3, 0)
		}},
		{"Eyam, equations with noise of 10%", eyam, "b=0.05 g=1", []string{"b", "g"}, both, func(seed int64) sim.Scenario {
			return withNoise(withSolution(t, eyam, months, "S", "I"), seed, 0, 0.1)
		}},
		{"a culture from two, exact runs", two, "r=0.2 K=200 start=9", []string{"r", "K", "start"}, both[:1], func(seed int64) sim.Scenario {
			return withRun(t, two, seed, cultureDays, "X")
		}},
		{"a culture from one, exact runs", one, "r=0.2 K=200 start=9", []string{"r", "K", "start"}, both[:1], func(seed int64) sim.Scenario {
			return withRun(t, one, seed, cultureDays, "X")
		}},
		{"a colony on a dish, exact runs", dish, "birth=0.4", []string{"birth"}, both[1:], func(seed int64) sim.Scenario {
			return withRun(t, dish, seed, []float64{0.5, 1, 1.5, 2, 3}, "A")
		}},
	} {
		for _, method := range c.methods {
			if *onlyBy != "" && method != Method(*onlyBy) {
				continue
			}
			sets, least := 2, 0.5 // a few can only show a gross fault
			if *dataSets > 0 {
				sets, least = *dataSets, 0.9
			}
			var held, closed, failed, closedAndHeld float64
			for seed := range int64(sets) {
				r := solve(t, with(c.make(seed), c.start).WithSeed(seed), method, c.names...)
				for i, e := range r.Estimates {
					holds := count(e.holds(c.truth.Number(c.names[i])))
					held, closed, closedAndHeld = held+holds, closed+count(e.isClosed()), closedAndHeld+holds*count(e.isClosed())
				}
				failed += count(r.Verdict == Fails)
			}
			all := float64(sets * len(c.names))
			t.Logf("%s, by %s: %.1f%% hold; %.0f%% are closed, of which %.1f%% hold; %.0f of %d are said to fail",
				c.name, method, 100*held/all, 100*closed/all, 100*closedAndHeld/closed, failed, sets)
			if held < least*all || closed < all/2 || closedAndHeld < least*closed || failed > (1-least)*float64(sets) {
				t.Errorf("%s, by %s: too few hold, or too many are open or said to fail", c.name, method)
			}
		}
	}
}

func count(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
