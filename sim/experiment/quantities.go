package experiment

import (
	"math"
	"petrilab/sim/record"
	"slices"
)

// Names lists the species, and then the quantities. [Results.Curves] and [Results.Outcomes] have an entry for each.
func (p *Plan) Names() []string { return slices.Concat(p.Species, p.Quantities) }

// Value returns a replicate's count or quantity, by its place in [Plan.Names], at one of its point's times. It is NaN if it is unknown.
func (p *Plan) Value(r Replicate, sample, name int) float64 {
	if name < len(p.Species) {
		if i := sample*len(p.Species) + name; i < len(r.Counts) {
			return float64(r.Counts[i])
		}
	} else if i := sample*len(p.Quantities) + name - len(p.Species); i < len(r.Values) {
		return r.Values[i]
	}
	return math.NaN()
}

// FinalValue is [Plan.Value] at TS.
func (p *Plan) FinalValue(r Replicate, name int) float64 {
	return p.Value(r, len(p.Points[r.Point].Times)-1, name)
}

func (p *Plan) summariseQuantity(replicates []Replicate, sample, name int) Statistics {
	return summariseReals(replicates, func(r *Replicate) float64 { return p.Value(*r, sample, name) })
}

// summarisePeaks gives unknown figures for a quantity, and where a run was cut short or stored without its peaks.
func summarisePeaks(replicates []Replicate, name int) (height, time Statistics) {
	peakOf := func(r *Replicate) record.Peak {
		if name >= len(r.Peaks) {
			return record.Peak{Height: math.NaN(), Time: math.NaN()}
		}
		return r.Peaks[name]
	}
	height = summariseReals(replicates, func(r *Replicate) float64 { return peakOf(r).Height })
	time = summariseReals(replicates, func(r *Replicate) float64 { return peakOf(r).Time })
	return height, time
}

// summariseReals leaves every figure unknown unless each run has a finite value.
func summariseReals(replicates []Replicate, valueOf func(*Replicate) float64) Statistics {
	unknown := math.NaN()
	s := Statistics{Runs: len(replicates), Mean: unknown, SD: unknown, Median: unknown, P05: unknown, P95: unknown, Extinct: Share{Of: len(replicates)}}
	values := make([]float64, len(replicates))
	for i := range replicates {
		switch values[i] = valueOf(&replicates[i]); {
		case math.IsNaN(values[i]) || math.IsInf(values[i], 0):
			s.Extinct.Unknown++
		case values[i] == 0:
			s.Extinct.Count++
		}
	}
	if len(values) == 0 || s.Extinct.Unknown > 0 {
		return s
	}
	slices.Sort(values)
	percentile := func(percent int) float64 {
		position := percent * (len(values) - 1)
		below, above := values[position/100], values[(position+99)/100]
		return below + float64(position%100)*(above-below)/100
	}
	s.Median, s.P05, s.P95 = percentile(50), percentile(5), percentile(95)
	setMoments(&s, values)
	return s
}
