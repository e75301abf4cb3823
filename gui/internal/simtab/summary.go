package simtab

import (
	"fmt"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/sim/live"
	"petrilab/sim/plot"
	"petrilab/sim/record"
)

// summary tallies each species.
func (in *inspector) summary(f *live.Frame) table.Data {
	if f == nil {
		return table.Data{Empty: "The summary of a run appears here."}
	}
	columns, rows := plot.Tally(f.Record, f.Whole, in.nowOrFinal())
	return table.Data{
		Notes: in.sentences(f), Columns: append(table.Words("Species"), table.Numbers(columns...)...), Rows: len(rows),
		Row: func(i int) []table.Cell {
			return append([]table.Cell{table.Marked(f.Species[i].Name, i, f.Species[i].Colour)}, table.Cells(rows[i]...)...)
		},
	}
}

func (in *inspector) sentences(f *live.Frame) []string {
	var placed, alive, births, fusions int64
	for _, species := range f.Species {
		p := species.Final()
		placed, alive, births, fusions = placed+p.Placed, alive+int64(p.Count), births+p.Born, fusions+p.Formed
	}
	headline := "In progress."
	switch {
	case in.session.Phase() == live.Ready:
		headline = "Ready. Press Run."
	case f.Rewound() && in.session.Phase() == live.Running:
		headline = "Playing the same future again."
	case f.Rewound():
		headline = "You rewound. Resume gives the same future."
	case in.session.Phase() == live.Ended:
		headline = f.Outcome() + "."
	}
	if f.Scenario.InRounds() {
		headline += " Rounds are a different process from events: everything grows likelier as t grows."
	}
	if err := f.Replayable(); err != nil {
		headline += " " + desk.Sentence(err)
	}
	andFood := func(units int64) string {
		if !f.Scenario.Uses("food_max") {
			return ""
		}
		return ", " + plot.Count(units) + " food"
	}
	one, many := f.Scenario.Individual(), f.Scenario.Individuals()
	totals := "Start: " + look.Plural(placed, one, many) + andFood(f.StartFood) + "."
	if in.session.Phase() != live.Ready {
		gains := look.Plural(births, "birth", "births")
		if fusions > 0 || !f.Scenario.HasOwnSpecies() {
			gains += ", " + look.Plural(fusions, "fusion", "fusions")
		}
		gains += " and "
		if births+fusions == 0 && f.Scenario.HasOwnSpecies() {
			gains = ""
		}
		totals += fmt.Sprintf("  %s: %s%s, after %s%s in all.", in.nowOrFinal(), look.Plural(alive, one, many),
			andFood(f.Food[len(f.Food)-1]), gains, look.Plural(f.Events, "event", "events"))
	}
	if f.Scenario.IsFlask() { // its species may be of quite different kinds, so their sum means nothing
		totals = look.Plural(f.Events, "event", "events") + " in all."
		if in.session.Phase() == live.Ready {
			totals = look.Plural(len(f.Scenario.Reactions()), "reaction", "reactions") + " among " + look.Plural(len(f.Species), "species", "species") + "."
		}
		if in.session.Phase() == live.Ended && f.Ending == record.Finished && f.Events == 0 {
			totals = "No reaction happened. Press Reactions to check the rates, and the counts at the start."
		}
	}
	if trouble := f.Trouble.Sentences(); trouble != nil { // the first note stands out
		return append(trouble, headline, totals)
	}
	return []string{headline, totals}
}

func (in *inspector) nowOrFinal() string {
	if in.session.Phase() == live.Ended {
		return "Final"
	}
	return "Now"
}
