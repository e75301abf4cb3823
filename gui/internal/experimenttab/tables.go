package experimenttab

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"petrilab/gui/internal/table"
	"petrilab/sim/experiment"
	"petrilab/sim/plot"
)

// statisticsTable has a row for each point and species. Choosing one picks its point.
func statisticsTable(a *analysis, pick func(point int)) table.Data {
	seed, _ := a.Scenario.Seed()
	names, colours := a.Names(), a.Scenario.ColumnColours()
	notes := []string{fmt.Sprintf("%s, from seed %d. %s", a.summary, seed, plot.OutcomeKey(a.Results))}
	notes = append(notes, a.trouble...)
	data := table.Data{
		Notes:   notes,
		Columns: slices.Concat(table.Numbers(a.Varied()...), table.Words("Species"), table.Numbers(plot.OutcomeColumns...), table.Numbers("Runs")),
		Rows:    len(a.outcomes),
		Row: func(i int) []table.Cell {
			point, species, o := i/len(names), i%len(names), a.outcomes[i]
			cells := append(table.Texts(a.Points[point].Values...), table.Marked(names[species], species, colours[species]))
			return append(cells, table.Texts(append(plot.OutcomeTexts(o), plot.Count(o.Runs))...)...)
		},
	}
	if len(a.Vary) > 0 {
		data.Lit, data.MoreLit = a.point*len(names)+1, len(names)-1
		data.Choose = func(row int) { pick(row / len(names)) }
	}
	return data
}

func replicatesTable(a *analysis, open func(experiment.Replicate)) table.Data {
	replicates := a.At(a.point)
	return table.Data{
		Notes: []string{"Final counts. Click a run to open it in the Simulation tab."}, Empty: "No run at this point has finished yet.",
		Columns: slices.Concat(table.Numbers("Run", "Seed"), table.Numbers(a.Names()...), table.Words("Ending")), Rows: len(replicates),
		Choose: func(i int) { open(replicates[i]) },
		Row: func(i int) []table.Cell {
			r := replicates[i]
			cells, final := []plot.Cell{plot.Counted(r.Run), plot.Plain(strconv.FormatInt(a.Seed(r.Run), 10))}, a.Final(r)
			if final == nil {
				cells = append(cells, slices.Repeat([]plot.Cell{plot.NoValue}, len(a.Species))...)
			}
			for _, count := range final {
				cells = append(cells, plot.Counted(int(count)))
			}
			for i := range a.Quantities {
				cell := plot.NoValue
				if value := a.FinalValue(r, len(a.Species)+i); !math.IsNaN(value) {
					cell = plot.Plain(plot.Short(value, 6))
				}
				cells = append(cells, cell)
			}
			return table.Cells(append(cells, plot.Plain(ending(r, final)))...)
		},
	}
}

func ending(r experiment.Replicate, final []int32) string {
	switch {
	case r.Trouble.Failure != "":
		return "ended with an error"
	case final == nil:
		return "hit the population limit"
	case r.Halted:
		return "ended by a rule"
	case slices.Max(final) == 0:
		return "died out"
	}
	return "reached TS"
}
