package experiment

import (
	"iter"
	"math"
	"slices"
	"strconv"

	"petrilab/gridops/util/spreadsheet"
)

// columns returns the varied names, the fixed columns, and any species.
func (p *Plan) columns(fixed []string, species ...string) []spreadsheet.Column {
	columns := spreadsheet.Numbers(spreadsheet.Titles(p.Varied(), fixed, species)...)
	if i := slices.Index(fixed, "species"); i >= 0 {
		columns[len(p.Vary)+i].Words = true
	}
	return columns
}

// appendNumbers leaves the cell of an unknown figure empty.
func appendNumbers(row []string, values ...float64) []string {
	for _, value := range values {
		if math.IsNaN(value) {
			row = append(row, "")
		} else {
			row = append(row, strconv.FormatFloat(value, 'f', -1, 64))
		}
	}
	return row
}

// recordedNames leaves out the totals of substances if no run has them, as none that 0.2 stored does.
func (r Results) recordedNames() []string {
	hasValues := func(replicate Replicate) bool { return len(replicate.Values) > 0 }
	if len(r.Replicates) > 0 && !slices.ContainsFunc(r.Replicates, hasValues) {
		return r.Species
	}
	return r.Names()
}

// SummaryTable has a row for each point, time and species.
func (r Results) SummaryTable() spreadsheet.Table {
	t := spreadsheet.Table{Columns: r.columns([]string{"time", "species", "mean", "sd", "median", "p05", "p95", "extinct", "runs"})}
	names := r.recordedNames()
	for i, point := range r.Points {
		if len(r.At(i)) > 0 {
			t.Length += len(point.Times) * len(names)
		}
	}
	t.Rows = func(yield func([]string) bool) {
		for i, point := range r.Points {
			curves := r.Curves(i)
			for sample := range curves[0] {
				for species, name := range names {
					s := curves[species][sample]
					row := append(appendNumbers(slices.Clip(point.Values), point.Times[sample]), name)
					if !yield(appendNumbers(row, s.Mean, s.SD, s.Median, s.P05, s.P95, s.Extinct.Fraction(), float64(s.Runs))) {
						return
					}
				}
			}
		}
	}
	return t
}

var outcomeColumns = []string{"species", "mean", "mean_low", "mean_high", "sd", "extinct", "extinct_low", "extinct_high", "runs"}

// BriefOutcomeTable has a row for each point and species, at the end of the run.
// Low and high are the ends of 95% intervals. A figure that is unknown is empty.
func (r Results) BriefOutcomeTable() spreadsheet.Table { return r.outcomeTable(outcomeColumns) }

// OutcomeTable is [Results.BriefOutcomeTable] with more columns.
func (r Results) OutcomeTable() spreadsheet.Table {
	return r.outcomeTable(slices.Concat(outcomeColumns,
		[]string{"median", "p05", "p95", "largest", "largest_low", "largest_high"},
		[]string{"peak", "peak_low", "peak_high", "peak_time", "peak_time_low", "peak_time_high"}))
}

func (r Results) outcomeTable(titles []string) spreadsheet.Table {
	names := r.recordedNames()
	rows := func(yield func([]string) bool) {
		for i, point := range r.Points {
			for species, o := range r.Outcomes(i)[:len(names)] {
				meanLow, meanHigh := o.MeanInterval()
				extinctLow, extinctHigh := o.Extinct.Interval()
				largestLow, largestHigh := o.Largest.Interval()
				row := append(slices.Clip(point.Values), names[species])
				row = appendNumbers(row, o.Mean, meanLow, meanHigh, o.SD, o.Extinct.Fraction(), extinctLow, extinctHigh, float64(o.Runs))
				row = appendNumbers(row, o.Median, o.P05, o.P95, o.Largest.Fraction(), largestLow, largestHigh)
				for _, s := range []Statistics{o.Peak, o.PeakTime} {
					low, high := s.MeanInterval()
					row = appendNumbers(row, s.Mean, low, high)
				}
				if !yield(row[:len(point.Values)+len(titles)]) {
					return
				}
			}
		}
	}
	return spreadsheet.Table{Columns: r.columns(titles), Rows: rows, Length: len(r.Points) * len(names)}
}

// ReplicateTable has a row for each finished replicate and time.
func (r Results) ReplicateTable() spreadsheet.Table {
	t := r.TableOf(slices.Values(r.Replicates))
	for _, replicate := range r.Replicates {
		t.Length += len(replicate.Counts) / len(r.Species)
	}
	return t
}

// TableOf has a row for each replicate and time, as they come.
func (p *Plan) TableOf(replicates iter.Seq[Replicate]) spreadsheet.Table {
	rows := func(yield func([]string) bool) {
		for r := range replicates {
			point := &p.Points[r.Point]
			row := append(slices.Clip(point.Values), strconv.Itoa(r.Run), strconv.FormatInt(p.Seed(r.Run), 10))
			start := len(row)
			for sample := range len(r.Counts) / len(p.Species) {
				row = appendNumbers(row[:start], point.Times[sample])
				for _, count := range r.Counts[sample*len(p.Species):][:len(p.Species)] {
					row = append(row, strconv.Itoa(int(count)))
				}
				for i := range p.Quantities {
					row = appendNumbers(row, p.Value(r, sample, len(p.Species)+i))
				}
				if !yield(row) {
					return
				}
			}
		}
	}
	return spreadsheet.Table{Columns: p.columns([]string{"run", "seed", "time"}, p.Names()...), Rows: rows}
}
