package report

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"petrilab/sim"
	"petrilab/sim/experiment"
	"petrilab/sim/plot"
)

// Entry is a run or an experiment, as the library has it.
type Entry struct {
	Name, Notes string
	Run         *sim.Record // or nil, for an experiment
	Experiment  experiment.Results
}

// MaxEntries is the most that can be compared, or go in a report.
const MaxEntries = 12

func (e Entry) scenario() sim.Scenario {
	if e.Run != nil {
		return e.Run.Scenario
	}
	return e.Experiment.Scenario
}

// species is nil for the classic ones, whose switches have rows of their own.
// rules returns the model without its parameters. The classic species are left out, as their switches show any difference.
func (e Entry) rules() sim.Model {
	m := e.scenario().Model()
	m.Parameters = nil
	if !e.scenario().HasOwnSpecies() {
		m.Species = nil
	}
	return m
}

// setting returns a parameter, the seed, the runs or the changes by hand, or "" if there is no such thing.
func (e Entry) setting(symbol string) string {
	switch {
	case symbol == seedRow:
		seed, _ := e.scenario().Seed()
		return strconv.FormatInt(seed, 10)
	case e.Run == nil && symbol == runsRow:
		return strconv.Itoa(e.Experiment.Runs)
	case e.Run == nil:
		if i := slices.IndexFunc(e.Experiment.Vary, func(v experiment.Variation) bool { return v.Symbol == symbol }); i >= 0 {
			return e.Experiment.Vary[i].String()
		}
	case symbol == runsRow:
		return "1"
	case symbol == handRow && len(e.Run.Interventions) > 0:
		first := e.Run.Interventions[0]
		return fmt.Sprintf("%d, from “%s” at t = %.4g", len(e.Run.Interventions), first, first.Time)
	}
	return e.scenario().Value(symbol)
}

// These rows are not parameters. No symbol has a space in it.
const (
	rulesRow = "Species and rules"
	seedRow  = "Random seed"
	runsRow  = "Runs at each point"
	handRow  = "Changes by hand"
)

// Comparison sets entries side by side.
type Comparison struct {
	Species []string     // of any of the entries
	Charts  []plot.Lines // one for each of them
	// Differences has a row for each setting that differs: its name, then each entry's value.
	Differences [][]string
}

var entryColours = [MaxEntries]string{
	"#0072b2", "#d55e00", "#009e73", "#8e5bc2", "#b8860b", "#cc79a7", "#56b4e9", "#69777f", "#c0322b", "#7f9c1e", "#8c564b", "#0b7a75",
}

// Colour returns the colour of the entry at this place, as "#rrggbb".
func Colour(entry int) string { return entryColours[entry%MaxEntries] }

// Compare charts each species of all the entries on the same axes. Of a sweep
// it shows the first and the last point.
func Compare(entries []Entry) Comparison {
	c, end := Comparison{Differences: differences(entries)}, 0.0
	add := func(entry int, label string, lines plot.Lines, dashed bool) {
		end = max(end, lines.End)
		for _, s := range lines.Series {
			if s.Faint {
				continue
			}
			if !slices.Contains(c.Species, s.Name) {
				c.Species = append(c.Species, s.Name)
				c.Charts = append(c.Charts, plot.Lines{XName: "time", YName: s.Name})
			}
			chart := &c.Charts[slices.Index(c.Species, s.Name)]
			s.Name, s.Colour, s.Shape = fmt.Sprintf("%d. %s", entry+1, label), plot.Colour(Colour(entry)), entry
			if dashed {
				spread := s.At
				s.Style, s.At = plot.Dashed, plot.Exact(func(i int) float64 { median, _, _ := spread(i); return median })
			} else if s.Style == plot.Band {
				chart.Key = "Experiments: median, and the band that holds 5–95% of runs"
			}
			chart.Series = append(chart.Series, s)
		}
	}
	for i, e := range entries {
		switch r := e.Experiment; {
		case e.Run != nil:
			add(i, e.Name, plot.Populations(e.Run), false)
		case len(r.Points) == 1:
			add(i, e.Name, plot.Spread(r, 0, false), false)
		default:
			last := len(r.Points) - 1
			add(i, r.Points[0].Label, plot.Spread(r, 0, false), false)
			add(i, r.Points[last].Label+" (dashed, median only)", plot.Spread(r, last, false), true)
		}
	}
	for i := range c.Charts {
		c.Charts[i].End = end
	}
	return c
}

func differences(entries []Entry) (rows [][]string) {
	models := []string{rulesRow}
	for _, e := range entries {
		first := slices.IndexFunc(entries, func(other Entry) bool { return reflect.DeepEqual(other.rules(), e.rules()) })
		models = append(models, fmt.Sprint("as in ", first+1))
	}
	if len(slices.Compact(slices.Clone(models[1:]))) > 1 {
		rows = append(rows, models)
	}
	var symbols []string
	for _, e := range entries {
		for _, p := range e.scenario().Parameters() {
			if !slices.Contains(symbols, p.Symbol) {
				symbols = append(symbols, p.Symbol)
			}
		}
	}
	for _, symbol := range append(symbols, seedRow, runsRow, handRow) {
		row := []string{symbol}
		for _, e := range entries {
			value := e.setting(symbol)
			if value == "" {
				value = "–"
			}
			row = append(row, value)
		}
		if len(slices.Compact(slices.Clone(row[1:]))) > 1 {
			rows = append(rows, row)
		}
	}
	return rows
}
