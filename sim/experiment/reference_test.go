package experiment

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
)

const largestZ = 4.5

// counts returns a species' count at a sample, in each replicate.
func counts(r Results, sample, species int) (values []float64) {
	for _, replicate := range r.Replicates {
		values = append(values, float64(replicate.Counts[sample*len(r.Species)+species]))
	}
	return values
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
			r, compared := complete(t, Design{Scenario: scenarioOf(c[1], c[2]), Runs: 3000, Every: 1}), 0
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
				observed := counts(r, int(number(0)), slices.Index(r.Species, row[1]))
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
	s := scenarioOf("classic", "N=1 Q=100000 NA=0 NB=100 NC=0 reproduction=solo TS=50 TR=10 "+
		"TD=never TF=never TA=never TRP=never TM="+fmt.Sprint(1/death))
	r := complete(t, Design{Scenario: s, Runs: 4000, Every: 1})
	for time := range 50 {
		g := math.Exp((birth - death) * float64(time+1))
		sd := math.Sqrt(100 * g * (g - 1) * (birth + death) / (birth - death))
		compare(t, "t = "+strconv.Itoa(time+1), counts(r, time+1, 1), 100*g, sd, math.Inf(1))
	}
}
