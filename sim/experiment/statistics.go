package experiment

import (
	"math"
	"slices"
)

// Statistics describe one species' count at one time, over many runs.
//
// Every run is in them. One that hit the population limit, or failed, has no count from
// then on, and each figure that this leaves unknown is NaN.
type Statistics struct {
	Runs     int
	Mean, SD float64 // SD divides by Runs−1, and is 0 for one run
	// The quantiles interpolate between ranks, as R, numpy and spreadsheets do by default.
	Median, P05, P95 float64
	Extinct          Share // the count is 0

	hasJackpots     bool // the model has mutations, of which a rare early one can outweigh all the other runs
	lowest, highest float64
	skewness        float64 // the third moment about the mean, over the second to the power 1.5
}

// Share is so many runs out of so many.
type Share struct {
	Count, Of int
	Unknown   int // of those, how many cannot be told either way
}

// Fraction returns the share from 0 to 1, or NaN if it is unknown.
func (s Share) Fraction() float64 {
	if s.Unknown > 0 {
		return math.NaN()
	}
	return float64(s.Count) / float64(s.Of)
}

// summariser reuses its buffers from one column of counts to the next.
type summariser struct {
	hasJackpots     bool
	values, tallies []int32
	aboveLimit      int // runs in which the count is higher than any of the values
	unknown         int // runs in which it could be anything
}

// summarise is given the place of a species' count at one time among a replicate's counts.
func (s *summariser) summarise(replicates []Replicate, column, species int) Statistics {
	s.values, s.aboveLimit, s.unknown = s.values[:0], 0, 0
	for i := range replicates {
		switch r := &replicates[i]; {
		case column < len(r.Counts):
			s.values = append(s.values, r.Counts[column])
		case slices.Contains(r.AboveLimit, species):
			s.aboveLimit++
		default:
			s.unknown++
		}
	}
	s.sort()
	zeros, _ := slices.BinarySearch(s.values, 1)
	statistics := Statistics{
		Runs:    len(replicates),
		Mean:    math.NaN(),
		SD:      math.NaN(),
		Median:  s.percentile(50),
		P05:     s.percentile(5),
		P95:     s.percentile(95),
		Extinct: Share{Count: zeros, Of: len(replicates), Unknown: s.unknown},

		hasJackpots: s.hasJackpots,
	}
	if len(replicates) > 0 && len(s.values) == len(replicates) {
		setMoments(&statistics, s.values)
	}
	return statistics
}

func setMoments[N int32 | float64](s *Statistics, sorted []N) {
	n := float64(len(sorted))
	s.lowest, s.highest = float64(sorted[0]), float64(sorted[len(sorted)-1])
	var sum float64 // which is exact for counts
	for _, value := range sorted {
		sum += float64(value)
	}
	s.Mean = min(max(sum/n, s.lowest), s.highest) // or rounding would give equal values a spread
	var squares, cubes float64
	for _, value := range sorted {
		deviation := float64(value) - s.Mean
		squares += float64(deviation * deviation) // unfused, so that every machine prints the same
		cubes += float64(deviation * deviation * deviation)
	}
	s.SD = math.Sqrt(squares / max(n-1, 1))
	if squares > 0 {
		s.skewness = cubes * math.Sqrt(n/squares) / squares
	}
}

// sort counts, where the values span little more than their number.
func (s *summariser) sort() {
	if len(s.values) == 0 {
		return
	}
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
	position := percent * (len(s.values) + s.aboveLimit + s.unknown - 1)
	below, above := s.ranked(position/100), s.ranked((position+99)/100)
	return (100*below + float64(position%100)*(above-below)) / 100
}

// ranked returns the count that has a rank, from 0. It is NaN unless it is the same
// whether the unknown counts are all 0 or all higher than the rest.
func (s *summariser) ranked(rank int) float64 {
	if rank >= len(s.values) {
		return math.NaN()
	}
	var ifAllZero int32
	if rank >= s.unknown {
		ifAllZero = s.values[rank-s.unknown]
	}
	if ifAllZero != s.values[rank] {
		return math.NaN()
	}
	return float64(ifAllZero)
}
