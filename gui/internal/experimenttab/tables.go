package experimenttab

import (
	"fmt"
	"slices"
	"strconv"

	"petrilab/gui/internal/table"
	"petrilab/sim/experiment"
	"petrilab/sim/plot"
)

func statisticsTable(a *analysis) table.Data {
	seed, _ := a.Scenario.Seed()
	colours := a.Scenario.SpeciesColours()
	notes := []string{fmt.Sprintf("%s, from seed %d. %s", a.summary, seed, plot.OutcomeKey)}
	if warning := plot.IntervalWarning(a.Species, a.outcomes); warning != "" {
		notes = append(notes, warning)
	}
	return table.Data{
		Notes:   notes,
		Columns: slices.Concat(table.Words("Species"), table.Numbers(plot.OutcomeColumns...), table.Numbers("Runs")), Rows: len(a.outcomes),
		Row: func(i int) []table.Cell {
			o := a.outcomes[i]
			return append([]table.Cell{table.Marked(a.Species[i], i, colours[i])}, table.Texts(append(plot.OutcomeTexts(o), plot.Count(o.Runs))...)...)
		},
	}
}

func replicatesTable(a *analysis, open func(experiment.Replicate)) table.Data {
	replicates := a.At(a.point)
	return table.Data{
		Notes: []string{"Final counts. Click a run to open it in the Simulation tab."}, Empty: "No run at this point has finished yet.",
		Columns: slices.Concat(table.Numbers("Run", "Seed"), table.Numbers(a.Species...), table.Words("Ending")), Rows: len(replicates),
		Choose: func(i int) { open(replicates[i]) },
		Row: func(i int) []table.Cell {
			r := replicates[i]
			texts, final := []string{plot.Count(r.Run), strconv.FormatInt(a.Seed(r.Run), 10)}, a.Final(r)
			if final == nil {
				return table.Texts(slices.Concat(texts, slices.Repeat([]string{"–"}, len(a.Species)), []string{"hit the population limit"})...)
			}
			for _, count := range final {
				texts = append(texts, plot.Count(int(count)))
			}
			if slices.Max(final) == 0 {
				return table.Texts(append(texts, "died out")...)
			}
			return table.Texts(append(texts, "reached TS")...)
		},
	}
}
