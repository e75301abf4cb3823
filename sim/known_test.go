package sim

import (
	"fmt"
	"math"
	"testing"

	"petrilab/sim/rulekind"
)

// These tests set the engine against what theory, or another simulator, says. docs/validation.md has the sources.

// sampled returns each species' counts at a time, over some runs.
func sampled(t *testing.T, s Scenario, runs int, time float64) [][]float64 {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs thousands of runs")
	}
	sampler := programOf(t, s).NewSampler()
	counts := make([][]float64, len(s.SpeciesNames()))
	for seed := range int64(runs) {
		final, _ := sampler.Run(seed, []float64{time}, func() bool { return true })
		if trouble := final.Trouble.Sentences(); trouble != nil {
			t.Fatal(trouble)
		}
		for i, count := range final.Counts {
			counts[i] = append(counts[i], float64(count))
		}
	}
	return counts
}

func meanAndSD(values []float64) (mean, sd float64) {
	n := float64(len(values))
	for _, v := range values {
		mean += v / n
	}
	for _, v := range values {
		sd += (v - mean) * (v - mean) / (n - 1)
	}
	return mean, math.Sqrt(sd)
}

// expectMean needs |Z| < 4.5, with the values' own SD.
func expectMean(t *testing.T, what string, values []float64, want float64) {
	t.Helper()
	mean, sd := meanAndSD(values)
	t.Logf("%s: %.5g, known %.5g", what, mean, want)
	if z := (mean - want) / (sd / math.Sqrt(float64(len(values)))); !(math.Abs(z) < 4.5) {
		t.Errorf("%s is %v, want %v; Z = %.1f", what, mean, want, z)
	}
}

func expectMeanAndSD(t *testing.T, what string, values []float64, mean, sd float64) {
	t.Helper()
	expectMean(t, "the mean of "+what, values, mean)
	squares := make([]float64, len(values))
	for i, v := range values {
		squares[i] = (v - mean) * (v - mean)
	}
	expectMean(t, "the variance of "+what, squares, sd*sd)
}

func above(values []float64, limit float64) (kept []float64) {
	for _, v := range values {
		if v > limit {
			kept = append(kept, v)
		}
	}
	return kept
}

func TestMixedEpidemicsTakeOffAndSpreadAsTheoryHasIt(t *testing.T) {
	for _, preset := range []string{"sir", "seir"} {
		const people, runs = 4000, 1000
		counts := sampled(t, scenarioOf(t, preset, "Q=4000 cases=1 TS=2000"), runs, 2000)
		outbreaks := above(counts[len(counts)-1], people/10)
		expectShare(t, preset+": outbreaks", len(outbreaks), runs, 0.5)
		expectMean(t, preset+": an outbreak's size", outbreaks, 0.7968*people)
	}
}

func TestALatticeEpidemicSpreadsOnlyAboveItsThreshold(t *testing.T) {
	const runs = 200
	large := func(beta string) int {
		return len(above(sampled(t, scenarioOf(t, "sir-lattice", "cases=1 TS=2000 beta="+beta), runs, 2000)[2], 20_000))
	}
	if n := large("4.2"); n >= runs/50 {
		t.Errorf("below the threshold, %d of %d runs infected over half", n, runs)
	}
	expectShare(t, "large outbreaks above the threshold", large("5.2"), runs, 0.7)
}

func TestAnOpinionWinsAsOftenAsItsStartingShare(t *testing.T) {
	const runs = 3000
	yes := sampled(t, scenarioOf(t, "voter", "N=6 yes=9 TS=100000"), runs, 1e5)[0]
	expectShare(t, "wins of Yes", len(above(yes, 35)), runs, 0.25)
}

func TestOneMutantTakesOverAsMoranFound(t *testing.T) {
	const runs, r, n = 10_000, 1.2, 25
	onTorus := scenarioOf(t, "moran", "N=5 mutants=1 fitness=1.2 TS=100000")
	m := onTorus.Model()
	m.Species[0].Rules[0].Where, m.Species[1].Rules[0].Where = rulekind.Four, rulekind.Four
	for name, s := range map[string]Scenario{
		"in one cell": scenarioOf(t, "moran", "N=1 Q=25 mutants=1 fitness=1.2 TS=100000"),
		"on a torus":  withModel(t, onTorus, m),
	} {
		expectShare(t, name, len(above(sampled(t, s, runs, 1e5)[0], n-1)), runs, (1-1/r)/(1-math.Pow(r, -n)))
	}
}

func TestImmigrationAndDeathGiveAPoissonCount(t *testing.T) {
	for _, time := range []float64{2, 50} {
		mean := 10 * -math.Expm1(-0.1*time)
		counts := sampled(t, scenarioOf(t, "immigration-death", ""), 10_000, time)[0]
		expectMeanAndSD(t, fmt.Sprint("X at ", time), counts, mean, math.Sqrt(mean))
	}
}

func TestImmigrationAndDeathWithACountThatIsSet(t *testing.T) {
	s := scenarioOf(t, "immigration-death", "")
	m := s.Model()
	m.Dish = append(m.Dish, Rule{Do: rulekind.Remove, At: "25", Then: []Rule{{Do: rulekind.Add, Species: []string{"X"}, Count: "50"}}})
	s = withModel(t, s, m)
	expectMeanAndSD(t, "X at 50", sampled(t, s, 10_000, 50)[0], 13.2834, 3.5981)
	if mean, sd := meanAndSD(sampled(t, s, 10, 25)[0]); mean != 50 || sd != 0 {
		t.Errorf("the sample at the time of the change has mean %v and SD %v", mean, sd)
	}
}

// Five arrive at a time. The mean is five times that of single arrivals, and each of a batch survives by itself.
func TestBatchImmigration(t *testing.T) {
	s := scenarioOf(t, "immigration-death", "mu=0.2")
	m := s.Model()
	m.Dish[0].Count = "5"
	p := math.Exp(-0.2 * 50)
	mean := 25 * (1 - p)
	expectMeanAndSD(t, "X", sampled(t, withModel(t, s, m), 10_000, 50)[0], mean, math.Sqrt(mean+50*(1-p*p)))
}

func TestDimerisation(t *testing.T) {
	for _, split := range []string{
		`do = "become", into = "P", then = [{ do = "reproduce" }]`,
		`do = "reproduce", child = "P", count = 2, then = [{ do = "die" }]`,
	} {
		s := fileOf(t, `parameters = { N = 1, Q = 200, TS = 50, TRP = "never" }
			[[species]]
			name = "P"
			count = 100
			rules = [{ do = "fuse", with = "P", into = "D", rate = "0.001 * 99 / 2", chance = "here(P) / 99" }]
			[[species]]
			name = "D"
			rules = [{ rate = 0.01, `+split+` }]`)
		expectMeanAndSD(t, "P", sampled(t, s, 10_000, 50)[0], 28.542, 4.789)
	}
}

func TestAQueueHasItsKnownLength(t *testing.T) {
	const load = 0.6
	lengths := sampled(t, scenarioOf(t, "queue", "arrivals=0.6"), 5000, 200)[0]
	expectMeanAndSD(t, "the length", lengths, load/(1-load), math.Sqrt(load)/(1-load))
}

func TestACultureHasNoMutantsAsOftenAsLuriaAndDelbruckFound(t *testing.T) {
	const runs = 5000
	counts := sampled(t, scenarioOf(t, "luria-delbruck", "N=10 size=300 mutation=0.004 TS=100"), runs, 100)
	expectShare(t, "cultures with no mutant", runs-len(above(counts[1], 0)), runs, math.Pow(1-0.004, 299))
}

func TestTheIsingModelHasOnsagersMagnetisation(t *testing.T) {
	counts := sampled(t, scenarioOf(t, "ising", "N=32 up=1024"), 300, 60)
	for i := range counts[0] {
		counts[0][i] = (counts[0][i] - counts[1][i]) / 1024
	}
	expectMean(t, "the magnetisation", counts[0], 0.9113)
}

func TestAPlasmidLevelsOffAsItsEquationSays(t *testing.T) {
	const births, loss = 0.9, 0.05
	gain := 0.3 - (1 - births*(1-loss))
	carriers := sampled(t, scenarioOf(t, "plasmid", "carriers=2700"), 30, 40)[0]
	expectMean(t, "the carriers", carriers, 3600*gain/(gain+births*loss))
}

func TestAMildWishSegregatesSchellingsTown(t *testing.T) {
	for _, full := range []string{"0.8", "0.95"} {
		dish := runToEnd(t, scenarioOf(t, "schelling", "TS=40 full="+full), 1).Dish
		alike, all := 0, 0
		for i := range dish.Columns * dish.Columns {
			x, y := i%dish.Columns, i/dish.Columns
			_, own := dish.Cell(x, y)
			for j := range 9 {
				_, other := dish.Cell((x+j%3-1+dish.Columns)%dish.Columns, (y+j/3-1+dish.Columns)%dish.Columns)
				if j != 4 && len(own) > 0 && len(other) > 0 {
					all++
					alike += 1 - int(own[0]^other[0])
				}
			}
		}
		share := float64(alike) / float64(all)
		t.Logf("%s full: %.3f alike", full, share)
		if share < 0.65 || share > 0.8 {
			t.Errorf("on a dish %s full, %.2f of neighbours are alike", full, share)
		}
	}
}

// Converting to a species with a faster clock, and back, leaves stale entries on the chain. None of them may ring.
func TestAConvertedBacteriumKeepsOnlyItsNewClock(t *testing.T) {
	s := fileOf(t, `parameters = { N = 1, Q = 200, TS = 3, TRP = "never" }
		[[species]]
		name = "Slow"
		count = 100
		rules = [{ do = "become", into = "Done", rate = 0.3 }]
		[[species]]
		name = "Fast"
		rules = [{ do = "become", into = "Slow", rate = 5 }, { do = "become", into = "Done", rate = 0.3 }]
		[[species]]
		name = "Done"
		[[species]]
		name = "Stirrer"
		count = 10
		rules = [{ do = "convert", prey = "Slow", into = "Fast", rate = 20 }]`)
	p := -math.Expm1(-0.3 * 3)
	expectMeanAndSD(t, "Done", sampled(t, s, 2000, 3)[2], 100*p, math.Sqrt(100*p*(1-p)))
}
