package experiment

import (
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/stat/distuv"
)

// Statistics describe one species' count at one time, over many runs.
type Statistics struct {
	Runs     int
	Mean, SD float64 // SD divides by Runs−1, and is 0 for one run
	// The quantiles interpolate between ranks, as R, numpy and spreadsheets do by default.
	Median, P05, P95 float64
	Extinct          Share // the count is 0
	// Skewness is the third moment about the mean, over the second to the power 1.5. It is 0 if no count differs.
	Skewness float64
}

// RunsNeeded estimates how many runs make [Statistics.MeanInterval] hold the true
// mean nearly as often as it claims. It is Cochran's rule, 25·skewness², and 28
// more, because a handful of runs often misses the long tail and so looks unskewed.
func (s Statistics) RunsNeeded() int { return 28 + int(math.Ceil(25*s.Skewness*s.Skewness)) }

// MeanInterval returns the 95% confidence interval of the mean, by Student's t, cut off at 0.
func (s Statistics) MeanInterval() (low, high float64) {
	if s.SD == 0 {
		return s.Mean, s.Mean
	}
	half := studentsT(s.Runs) * s.SD / math.Sqrt(float64(s.Runs))
	return max(s.Mean-half, 0), s.Mean + half
}

// lastT saves inverting the distribution again for each sample of a curve.
var lastT atomic.Pointer[[2]float64]

func studentsT(runs int) float64 {
	last := lastT.Load()
	if freedom := float64(runs - 1); last == nil || last[0] != freedom {
		last = &[2]float64{freedom, distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)}
		lastT.Store(last)
	}
	return last[1]
}

// Share is so many runs out of so many.
type Share struct{ Count, Of int }

// Fraction returns the share from 0 to 1.
func (s Share) Fraction() float64 { return float64(s.Count) / float64(max(s.Of, 1)) }

// Interval returns Wilson's 95% interval, which is sound even for none or all.
func (s Share) Interval() (low, high float64) {
	const z = 1.959963984540054
	n, p := float64(s.Of), s.Fraction()
	centre, half := n*p+z*z/2, z*math.Sqrt(n*p*(1-p)+z*z/4)
	// Rounding must not leave the share itself outside, as it could for none or all.
	return min(max((centre-half)/(n+z*z), 0), p), max(min((centre+half)/(n+z*z), 1), p)
}

// summariser reuses its buffers from one column of counts to the next.
type summariser struct{ values, tallies []int32 }

func (s *summariser) summarise(replicates []Replicate, column int) Statistics {
	s.values = s.values[:0]
	var sum int64
	for i := range replicates {
		if counts := replicates[i].Counts; column < len(counts) {
			s.values, sum = append(s.values, counts[column]), sum+int64(counts[column])
		}
	}
	n := len(s.values)
	if n == 0 {
		return Statistics{}
	}
	s.sort()
	mean := float64(sum) / float64(n)
	var squares, cubes, skewness float64
	for _, value := range s.values {
		deviation := float64(value) - mean
		squares += float64(deviation * deviation) // unfused, so that every machine prints the same
		cubes += float64(deviation * deviation * deviation)
	}
	if squares > 0 {
		skewness = cubes * math.Sqrt(float64(n)/squares) / squares
	}
	zeros, _ := slices.BinarySearch(s.values, 1)
	return Statistics{
		Runs: n, Mean: mean, SD: math.Sqrt(squares / float64(max(n-1, 1))),
		Median: s.percentile(50), P05: s.percentile(5), P95: s.percentile(95), Extinct: Share{zeros, n},
		Skewness: skewness,
	}
}

// sort counts, where the values span little more than their number.
func (s *summariser) sort() {
	lowest := slices.Min(s.values)
	span := int(slices.Max(s.values)-lowest) + 1
	if span > 8*len(s.values) {
		slices.Sort(s.values)
		return
	}
	s.tallies = append(s.tallies[:0], make([]int32, span)...)
	for _, value := range s.values {
		s.tallies[value-lowest]++
	}
	s.values = s.values[:0]
	for offset, tally := range s.tallies {
		for range tally {
			s.values = append(s.values, lowest+int32(offset))
		}
	}
}

// percentile works in whole hundredths, so that the result has no rounding noise.
func (s *summariser) percentile(percent int) float64 {
	position := percent * (len(s.values) - 1)
	below, above := int64(s.values[position/100]), int64(s.values[(position+99)/100])
	return float64(100*below+int64(position%100)*(above-below)) / 100
}
