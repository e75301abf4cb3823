package experiment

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
	if testing.Short() {
		t.Skip("it needs thousands of runs")
	}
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
	if testing.Short() {
		t.Skip("it needs thousands of runs")
	}
	const birth, death = 0.1, 0.11
	r := complete(t, Design{Scenario: scenarioOf("birth-death", ""), Runs: 4000, Every: 1})
	for time := range 50 {
		g := math.Exp((birth - death) * float64(time+1))
		sd := math.Sqrt(100 * g * (g - 1) * (birth + death) / (birth - death))
		compare(t, "t = "+strconv.Itoa(time+1), counts(r, time+1, 0), 100*g, sd, math.Inf(1))
	}
}

// survivors returns how many species each run ends with.
func survivors(t *testing.T, preset, settings string, runs int) (species []int) {
	s := scenarioOf(preset, settings)
	r := complete(t, Design{Scenario: s, Runs: runs, Every: s.Duration()})
	for _, replicate := range r.Replicates {
		species = append(species, len(slices.DeleteFunc(r.Final(replicate), func(count int32) bool { return count == 0 })))
	}
	return species
}

func TestTheContactProcessDiesBelowItsThresholdAndPersistsAbove(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs thousands of runs")
	}
	if below, above := survivors(t, "contact", "TB=0.7 TS=400", 8), survivors(t, "contact", "TB=0.55 TS=400", 4); slices.Max(below) > 0 || slices.Min(above) == 0 {
		t.Errorf("1/TB = 1.43 left %v, and 1.82 left %v", below, above)
	}
}

func TestRockPaperScissorsKeepsThreeSpeciesOnlyAtLowMobility(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs thousands of runs")
	}
	const dish = "N=60 start=900 TS=400 swap="
	if low, high := survivors(t, "rock-paper-scissors", dish+"10", 4), survivors(t, "rock-paper-scissors", dish+"0.2", 2); slices.Min(low) < 3 || slices.Max(high) > 1 {
		t.Errorf("M = 0.000056 left %v species, and 0.0028 left %v", low, high)
	}
}

func TestRareColicinProducersInvadeOnlyAmongNeighbours(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs thousands of runs")
	}
	producers := func(preset string) Statistics {
		return complete(t, Design{Scenario: scenarioOf(preset, "TS=50"), Runs: 4, Every: 50}).Outcomes(0)[0].Statistics
	}
	if near, mixed := producers("colicin"), producers("colicin-mixed"); near.P05 <= 100 || mixed.P95 > 10 {
		t.Errorf("100 producers became %+v among neighbours, and %+v when mixed", near, mixed)
	}
}
