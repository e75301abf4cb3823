package experiment

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/sim"
	"petrilab/sim/record"
)

func TestARunThatIsCutShortStaysInTheStatistics(t *testing.T) {
	s := must(sim.ParseScenario(`species = [{ name = "X", count = 1 }, { name = "Y", count = 1 }]`))
	start := []int32{1, 1}
	for name, c := range map[string]struct {
		last Replicate
		want string
	}{
		"above the limit": {Replicate{Sampled: sim.Sampled{Counts: start, AboveLimit: []int{0}}}, "20,X,,,4,0.4,,0.2,5\n20,Y,,,7,,,,5\n"},
		"an error":        {Replicate{Sampled: sim.Sampled{Counts: start, Trouble: record.Trouble{Failure: "a rule"}}}, "20,X,,,,,,,5\n20,Y,,,7,,,,5\n"},
	} {
		r := must(NewPlan(Design{Scenario: s, Runs: 5, Every: 20})).Begin()
		for _, x := range []int32{0, 2, 4, 6} {
			r.Replicates = append(r.Replicates, Replicate{Sampled: sim.Sampled{Counts: append(start, x, 7)}})
		}
		r.Replicates = append(r.Replicates, c.last)
		var out strings.Builder
		must(0, r.SummaryTable().Write(&out, spreadsheet.Commas))
		if !strings.HasSuffix(out.String(), "0,Y,1,0,1,1,1,0,5\n"+c.want) || !strings.Contains(r.Summary(), "some figures are unknown") {
			t.Errorf("%s: %s\n%s", name, r.Summary(), &out)
		}
	}
}

func statisticsOf(counts []int32) Statistics {
	replicates := make([]Replicate, len(counts))
	for i := range counts {
		replicates[i].Counts = counts[i : i+1]
	}
	return new(summariser).summarise(replicates, 0, 0)
}

func TestAMeanHasAnIntervalOnlyFromTwentyRunsThatDiffer(t *testing.T) {
	symmetric := slices.Repeat([]int32{10, 20}, 10)
	for _, counts := range [][]int32{symmetric[:19], make([]int32, 50)} {
		if low, high := statisticsOf(counts).MeanInterval(); !math.IsNaN(low) || !math.IsNaN(high) {
			t.Errorf("%v has the interval %v to %v", counts, low, high)
		}
	}
	// With no skew it is Student's: 15 ± 2.093024054 × 5/√19.
	if low, high := statisticsOf(symmetric).MeanInterval(); !near([]float64{low, high}, []float64{12.59913675, 17.40086325}) {
		t.Errorf("got %v to %v", low, high)
	}
}

func TestTheIntervalOfAMeanHoldsTheTruthHoweverSkewedTheClassicSpeciesAre(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs thousands of runs")
	}
	const experiments = 2000
	random := rand.New(rand.NewPCG(1, 2))
	for _, preset := range []string{"classic", "collapse"} {
		all := complete(t, Design{Scenario: scenarioOf(preset, ""), Runs: 6000, Every: 20})
		for species, truth := range all.Outcomes(0) {
			for _, runs := range []int{20, 50, 200} {
				shown, held, counts := 0, 0, make([]int32, runs)
				for range experiments {
					for i := range counts {
						counts[i] = all.Final(all.Replicates[random.IntN(all.Runs)])[species]
					}
					low, high := statisticsOf(counts).MeanInterval()
					if !math.IsNaN(low) {
						shown++
					}
					if low <= truth.Mean && truth.Mean <= high {
						held++
					}
				}
				coverage := float64(held) / float64(shown)
				t.Logf("%s, %s, %d runs: %.1f%% of %d", preset, all.Species[species], runs, 100*coverage, shown)
				if !(coverage >= 0.92 && coverage <= 0.99) {
					t.Fail()
				}
			}
		}
	}
}

func TestTheIntervalOfAMeanAllowsForTheJackpotsOfLuriaAndDelbruck(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs thousands of runs")
	}
	const runs, resistant = 20, 1
	all := complete(t, Design{Scenario: scenarioOf("luria-delbruck", ""), Runs: 8000, Every: 15})
	truth, held := all.Outcomes(0)[resistant].Mean, 0
	for replicates := range slices.Chunk(all.Replicates, runs) {
		few := Results{Plan: all.Plan, Replicates: replicates}
		if low, high := few.Outcomes(0)[resistant].MeanInterval(); low <= truth && truth <= high {
			held++
		}
	}
	coverage := float64(held) / float64(all.Runs/runs)
	if t.Logf("%.1f%%", 100*coverage); coverage < 0.92 {
		t.Fail()
	}
}
