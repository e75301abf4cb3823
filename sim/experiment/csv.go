package experiment

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"petrilab/gridops/userfile"
)

// Dialect is a way to write CSV.
type Dialect int

// The dialects.
const (
	Commas     Dialect = iota // with decimal points
	Semicolons                // with decimal commas, as spreadsheets expect in much of the world
)

type sheet struct {
	*csv.Writer
	dialect Dialect
}

// newSheet writes the header: the varied names, the fixed columns, and any species.
func (p *Plan) newSheet(w io.Writer, dialect Dialect, fixed []string, species ...string) (sheet, error) {
	s := sheet{csv.NewWriter(w), dialect}
	if dialect == Semicolons {
		s.Comma = ';'
	}
	var varied []string
	for _, v := range p.Vary {
		varied = append(varied, v.Symbol)
	}
	return s, s.Write(userfile.Header(varied, fixed, species))
}

func each(texts []string, change func(string) string) (changed []string) {
	for _, text := range texts {
		changed = append(changed, change(text))
	}
	return changed
}

func (s sheet) localise(number string) string {
	if s.dialect == Semicolons {
		return strings.Replace(number, ".", ",", 1)
	}
	return number
}

func (s sheet) number(value float64) string {
	return s.localise(strconv.FormatFloat(value, 'f', -1, 64))
}

// WriteSummary writes a row for each point, time and species: the varied names,
// then time,species,mean,sd,median,p05,p95,extinct,runs.
func (r Results) WriteSummary(w io.Writer, dialect Dialect) error {
	out, err := r.newSheet(w, dialect, []string{"time", "species", "mean", "sd", "median", "p05", "p95", "extinct", "runs"})
	if err != nil {
		return err
	}
	for i, point := range r.Points {
		curves, values := r.Curves(i), each(point.Values, out.localise)
		for sample := range curves[0] {
			for species, name := range r.Species {
				s := curves[species][sample]
				err := out.Write(append(slices.Clip(values), out.number(point.Times[sample]), userfile.SpreadsheetText(name), out.number(s.Mean), out.number(s.SD),
					out.number(s.Median), out.number(s.P05), out.number(s.P95), out.number(s.Extinct.Fraction()), strconv.Itoa(s.Runs)))
				if err != nil {
					return err
				}
			}
		}
	}
	out.Flush()
	return out.Error()
}

// WriteEach writes a row for each replicate and time, as they come: the varied
// names, then run,seed,time, then the counts.
func (p *Plan) WriteEach(w io.Writer, dialect Dialect, replicates iter.Seq[Replicate]) error {
	out, err := p.newSheet(w, dialect, []string{"run", "seed", "time"}, p.Species...)
	if err != nil {
		return err
	}
	for r := range replicates {
		point := &p.Points[r.Point]
		row := append(each(point.Values, out.localise), strconv.Itoa(r.Run), strconv.FormatInt(p.Seed(r.Run), 10))
		start := len(row)
		for sample := range len(r.Counts) / len(p.Species) {
			row = append(row[:start], out.number(point.Times[sample]))
			for _, count := range r.Counts[sample*len(p.Species):][:len(p.Species)] {
				row = append(row, strconv.Itoa(int(count)))
			}
			if err := out.Write(row); err != nil {
				return err
			}
		}
	}
	out.Flush()
	return out.Error()
}
