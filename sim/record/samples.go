package record

import (
	"image"
	"iter"
	"slices"
	"strconv"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/sim/internal/engine"
	"petrilab/sim/model"
)

// defaultSamples is how many intervals a run is sampled at unless told otherwise.
const defaultSamples = 200

// Sample is the count of each species after all events up to a time.
type Sample struct {
	Time   float64
	Counts []int
	Totals []float64 // of each substance
	Values []float64 // of each of the scenario's Quantities
}

// SampleTimes yields 0, every, 2·every, … and lastly TS. If every is not positive, it is TS/200.
func SampleTimes(s model.Scenario, every float64) iter.Seq[float64] {
	duration := s.Duration()
	return func(yield func(float64) bool) {
		for i := 0; ; i++ {
			time := engine.FractionOf(duration, i, defaultSamples)
			if every > 0 && i > 0 {
				time = min(engine.Tidy(float64(i)*every), duration)
			}
			if !yield(time) || time >= duration {
				return
			}
		}
	}
}

// Samples yields the samples that the run gave by default, without simulating.
func (r *Record) Samples() iter.Seq[Sample] {
	return func(yield func(Sample) bool) {
		for time := range SampleTimes(r.Scenario, 0) {
			cutShort := time >= r.Time && r.Ending != Extinct && r.Ending != Halted
			if cutShort {
				time = r.Time
			}
			point, _ := slices.BinarySearch(r.Times, time)
			counts := make([]int, len(r.Species))
			for i, s := range r.Species {
				counts[i] = s.Series[min(point, len(s.Series)-1)].Count
			}
			var totals []float64
			for _, s := range r.Substances {
				totals = append(totals, s.Totals[min(point, len(s.Totals)-1)])
			}
			var values []float64
			for _, q := range r.Quantities {
				values = append(values, q.Values[min(point, len(q.Values)-1)])
			}
			if !yield(Sample{time, counts, totals, values}) || cutShort {
				return
			}
		}
	}
}

// Table returns the record's samples, for writing in any format.
func (r *Record) Table() spreadsheet.Table {
	return SampleTable(SampleNames(r.Scenario), r.Samples())
}

// SampleNames lists all that a [Sample] of a scenario has, in its order.
func SampleNames(s model.Scenario) []string {
	return s.ColumnNames()
}

// SampleTable has the columns time and the species' names. With more of the [SampleNames], it has those too.
func SampleTable(species []string, samples iter.Seq[Sample]) spreadsheet.Table {
	rows := func(yield func([]string) bool) {
		var row []string
		for sample := range samples {
			row = append(row[:0], model.FormatValue(sample.Time))
			for _, count := range sample.Counts {
				row = append(row, strconv.Itoa(count))
			}
			rest := slices.Concat(sample.Totals, sample.Values)
			for _, total := range rest[:min(len(rest), max(len(species)-len(sample.Counts), 0))] {
				row = append(row, formatTotal(total))
			}
			if !yield(row) {
				return
			}
		}
	}
	return spreadsheet.Table{Columns: spreadsheet.Numbers(spreadsheet.Titles(nil, []string{"time"}, species)...), Rows: rows}
}

// formatTotal leaves out the digits that are only rounding.
func formatTotal(total float64) string {
	if total >= 1e12 && total < 1e21 {
		return strconv.FormatFloat(total, 'f', 0, 64)
	}
	return strconv.FormatFloat(total, 'g', 12, 64)
}

// LevelTable has a row for each cell of the record's dish that is no wall, with the level of each substance.
func (r *Record) LevelTable() spreadsheet.Table {
	g := r.Scenario.Geometry()
	rows := func(yield func([]string) bool) {
		var row []string
		for cell := range g.Cells() {
			at := image.Pt(cell%r.Dish.Columns, cell/r.Dish.Columns)
			row = append(row[:0], strconv.Itoa(at.X), strconv.Itoa(at.Y))
			for _, s := range r.Substances {
				row = append(row, strconv.FormatFloat(float64(s.Levels[cell]), 'g', -1, 32))
			}
			if g.At(at) != model.Wall && !yield(row) {
				return
			}
		}
	}
	return spreadsheet.Table{Columns: spreadsheet.Numbers(spreadsheet.Titles(nil, []string{"x", "y"}, r.Scenario.SubstanceNames())...), Rows: rows, Length: g.Cells()}
}
