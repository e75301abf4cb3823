package sim

import (
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
)

const largestZ = 4.5

// replicate returns the counts of many runs, by whole time, species and run.
func replicate(t *testing.T, s Scenario, runs int) [][4][]float64 {
	t.Helper()
	counts := make([][4][]float64, int(s.Duration())+1)
	for seed := range int64(runs) {
		for sample := range worldOf(t, s, seed).Run(t.Context(), 1) {
			for species, count := range sample.Counts {
				at := &counts[int(sample.Time)][species]
				*at = append(*at, float64(count))
			}
		}
	}
	return counts
}

// compare tests the mean and the variance of observed against those of a
// reference over m runs, where m is infinite for a formula.
func compare(t *testing.T, what string, observed []float64, mean, sd, m float64) {
	t.Helper()
	n := float64(len(observed))
	gotMean, variance := stat.MeanVariance(observed, nil)
	if z := (gotMean - mean) / math.Sqrt(variance/n+sd*sd/m); !(math.Abs(z) < largestZ) {
		t.Errorf("%s: mean %.3f, want %.3f (Z = %.1f)", what, gotMean, mean, z)
	}
	varianceOfVariance := stat.Moment(4, observed, nil) - variance*variance
	if z := (variance - sd*sd) / math.Sqrt(varianceOfVariance*(1/n+1/m)); !(math.Abs(z) < largestZ) {
		t.Errorf("%s: SD %.3f, want %.3f (Z = %.1f)", what, math.Sqrt(variance), sd, z)
	}
}

func readTable(t *testing.T, name string, separator rune) [][]string {
	t.Helper()
	data, err := os.ReadFile("testdata/reference/" + name)
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(string(data)))
	reader.Comma = separator
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func TestMeansAndSpreadsMatchAnIndependentImplementation(t *testing.T) {
	for _, c := range readTable(t, "cases.tsv", '\t') {
		t.Run(c[0], func(t *testing.T) {
			t.Parallel()
			s := scenarioOf(t, c[1], c[2])
			counts, compared := replicate(t, s, 3000), 0
			for _, row := range readTable(t, c[0], ',') {
				number := func(column int) float64 {
					value, err := strconv.ParseFloat(row[column], 64)
					if err != nil {
						t.Fatal(err)
					}
					return value
				}
				if number(2) < 1 || number(3) == 0 {
					continue
				}
				observed := counts[int(number(0))][slices.Index(s.SpeciesNames(), row[1])]
				compare(t, row[1]+" at t = "+row[0], observed, number(2), number(3), number(4))
				compared++
			}
			if compared < 4 {
				t.Errorf("only %d rows were compared", compared)
			}
		})
	}
}

func TestBirthAndDeathMatchesItsClosedForm(t *testing.T) {
	const birth, death = 0.1, 0.11
	s := scenarioOf(t, "classic", "N=1 Q=100000 NA=0 NB=100 NC=0 reproduction=solo TS=50 TR=10 "+
		"TD=never TF=never TA=never TRP=never TM="+formatNumber(1/death))
	for time, counts := range replicate(t, s, 4000)[1:] {
		g := math.Exp((birth - death) * float64(time+1))
		sd := math.Sqrt(100 * g * (g - 1) * (birth + death) / (birth - death))
		compare(t, "t = "+strconv.Itoa(time+1), counts[1], 100*g, sd, math.Inf(1))
	}
}

// One A shares a cell with b of B and c of C, so its first prey is a B with chance b/(b+c).
func TestPreyIsChosenUniformlyInSmallAndCrowdedCells(t *testing.T) {
	for _, prey := range [][2]int{{1, 3}, {30, 10}} {
		s := scenarioOf(t, "classic", "N=1 Q=99 NA=1 F=9 TS=1000 TD=never TR=never TF=never TM=never TRP=never NB="+
			strconv.Itoa(prey[0])+" NC="+strconv.Itoa(prey[1]))
		var ateB []float64
		for seed := range int64(3000) {
			w := worldOf(t, s, seed)
			e, _ := w.Step()
			for e.Kind != Feed || e.Species != "A" {
				e, _ = w.Step()
			}
			ateB = append(ateB, float64(strings.Count(e.Outcome, "ate B")))
		}
		p := float64(prey[0]) / float64(prey[0]+prey[1])
		compare(t, "share of B", ateB, p, math.Sqrt(p*(1-p)), math.Inf(1))
	}
}
