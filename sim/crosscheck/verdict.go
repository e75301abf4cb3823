package crosscheck

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"petrilab/sim/experiment"
	"petrilab/sim/plot"
)

const (
	fewestReplicates = 19 // with fewer, even the oddest run is no rarer than 1 in 20
	mostReplicates   = 5000
	mostTimes        = 40
)

// Verdict says how unusual a run is.
//
// At each compared time, every run's count of each species is replaced by the
// normal score of its rank among all the runs. A run strays by the sum of its
// squared scores. If the program is right, its run is just one more replicate,
// so its rank in straying is uniform, however skewed and correlated the counts are.
type Verdict struct {
	Replicates int
	AsFar      int    // replicates that stray at least as far
	Species    string // the one that strays most
	High       bool   // it does so upwards, on the whole
	Start      string // how the starting counts differ, if they do
}

// Chance returns how often a right program would stray at least as far.
func (v Verdict) Chance() float64 { return float64(v.AsFar+1) / float64(v.Replicates+1) }

// Judge compares a run with the replicates of a point.
func Judge(run Run, r experiment.Results, point int) (Verdict, error) {
	replicates := slices.DeleteFunc(slices.Clone(r.At(point)), func(each experiment.Replicate) bool { return r.Final(each) == nil })
	replicates = replicates[:min(len(replicates), mostReplicates)]
	if len(replicates) < fewestReplicates {
		return Verdict{}, fmt.Errorf("it takes at least %d runs to call yours unusual, and there are %d", fewestReplicates, len(replicates))
	}
	times := r.Points[point].Times
	var pairs []pair
	if len(run.Times) > 0 {
		pairs = run.pairWith(times)
	}
	if pairs == nil {
		return Verdict{}, errors.New("the run has no row at any time that the experiment samples; run the experiment again, sampling as often as your program prints")
	}
	v, mine := Verdict{Replicates: len(replicates)}, len(replicates)
	strays, values, worst := make([]float64, mine+1), make([]float64, mine+1), -1.0
	for species, counts := range run.Counts {
		if counts == nil {
			continue
		}
		if start := replicates[0].Counts[species]; run.Times[0] == 0 && counts[0] != float64(start) && v.Start == "" && r.Points[point].Scenario.Value("timing") != "rounds" {
			v.Start = fmt.Sprintf("It starts with %s %s, and the experiment with %d.", plot.Figures(counts[0]), r.Species[species], start)
		}
		var sum, squares float64
		for _, p := range pairs {
			for i, replicate := range replicates {
				values[i] = float64(replicate.Counts[p.sample*len(r.Species)+species])
			}
			values[mine] = counts[p.row]
			scores := normalScores(values)
			for i, score := range scores {
				strays[i] += score * score
			}
			sum, squares = sum+scores[mine], squares+scores[mine]*scores[mine]
		}
		if squares > worst {
			worst, v.Species, v.High = squares, r.Species[species], sum > 0
		}
	}
	for _, stray := range strays[:mine] {
		if stray >= strays[mine] {
			v.AsFar++
		}
	}
	return v, nil
}

// A pair is a sample of the experiment and the row of the run at its time.
type pair struct{ sample, row int }

// pairWith gives each sample after 0 the nearest row, if that is close enough for
// the counts to be alike. No row stands for two samples, and the row at 0, which
// is the same in every run, stands for none.
func (run Run) pairWith(times []float64) (pairs []pair) {
	var exact, near []pair
	duration := times[len(times)-1]
	for sample := 1; sample < len(times); sample++ {
		time := times[sample]
		row := nearest(run.Times, time)
		gap := math.Abs(run.Times[row] - time)
		// Early in a run the counts have spread so little that even a short gap shows.
		if gap > min(duration/400, time/20) || nearest(times, run.Times[row]) != sample {
			continue
		}
		near = append(near, pair{sample, row})
		if gap <= 1e-9*time {
			exact = append(exact, pair{sample, row})
		}
	}
	if len(exact) >= mostTimes {
		near = exact
	}
	for i := len(near) - 1; i >= 0; i -= (len(near)-1)/mostTimes + 1 {
		pairs = append(pairs, near[i])
	}
	return pairs
}

// nearest returns the index of the nearest of some ascending times, or of the earlier of two.
func nearest(times []float64, time float64) int {
	after, _ := slices.BinarySearch(times, time)
	if after == len(times) || after > 0 && time-times[after-1] <= times[after]-time {
		return after - 1
	}
	return after
}

// normalScores gives tied values the score of their middle rank.
func normalScores(values []float64) []float64 {
	sorted, scores := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, value := range values {
		below, _ := slices.BinarySearch(sorted, value)
		upTo, _ := slices.BinarySearch(sorted, math.Nextafter(value, math.Inf(1)))
		scores[i] = distuv.UnitNormal.Quantile(float64(below+upTo) / float64(2*len(values)))
	}
	return scores
}

// String claims no more than one run allows.
func (v Verdict) String() string {
	stray := fmt.Sprintf("%d of the %d runs are as far from the typical run", v.AsFar, v.Replicates)
	if v.AsFar < 2 {
		stray = fmt.Sprintf("%s of the %d runs is as far from the typical run", []string{"none", "only one"}[v.AsFar], v.Replicates)
	}
	rarity := fmt.Sprintf("%s, mostly as %s runs %s. A right program does that about once in %.0f runs",
		stray, v.Species, map[bool]string{true: "high", false: "low"}[v.High], 1/v.Chance())
	text := "Nothing unusual: " + stray + ". One run cannot show that a program is right, but this one gives no cause for doubt."
	switch {
	case v.Chance() <= 0.01:
		text = "Very unusual: " + rarity + ", so suspect a bug or other parameters. Try another seed to be surer."
	case v.AsFar == 0:
		text = "Unusual: " + rarity + ". With 100 or more runs, this can tell bad luck from a likely bug."
	case v.Chance() <= 0.05:
		text = "Unusual: " + rarity + ", so it may be bad luck. Try a few more seeds."
	}
	if v.Start != "" {
		return v.Start + " " + text
	}
	return text
}

// Over draws the run, dashed, over a chart of the experiment.
func (run Run) Over(l plot.Lines, name string) plot.Lines {
	bands := l.Series
	l.Series, l.Key = slices.Clone(bands), "Dashed: "+name+". "+l.Key
	for species, s := range bands {
		if counts := run.Counts[species]; counts != nil {
			s.Style, s.X, s.At = plot.Dashed, run.Times, plot.Exact(func(i int) float64 { return counts[i] })
			l.Series = append(l.Series, s)
		}
	}
	return l
}
