package plot

import (
	"fmt"
	"slices"
	"strconv"

	"petrilab/sim"
	"petrilab/sim/record"
	"petrilab/sim/rulekind"
)

// AttemptColumns heads the rows of [Attempts].
var AttemptColumns = []string{"Rule", "Attempts", "Succeeded", "Came to nothing, because"}

// Attempts returns a table of what has come of each rule of a species, from 1, or with 0 of the dish.
// A rule has a row for each reason why its attempts came to nothing.
func Attempts(r *sim.Record, species int) (rows [][]Cell) {
	for _, a := range r.Attempts {
		if a.Species != species {
			continue
		}
		all := a.Succeeded + a.Failed()
		then := ""
		if a.Step > 0 {
			then = "then "
		}
		row := []Cell{Plain(fmt.Sprintf("%d. %s%v", a.Rule, then, a.Do)), Counted(all), withShare(a.Succeeded, all)}
		if len(a.Failures) == 0 {
			rows = append(rows, append(row, Cell{}))
		}
		for _, f := range a.Failures {
			rows = append(rows, append(row, Plain(f.Reason+": "+withShare(f.Count, all).Text)))
			row = make([]Cell, len(row))
		}
	}
	return rows
}

func withShare(count, all int64) Cell {
	cell := Counted(count)
	if count > 0 {
		cell.Text += " (" + percentOf(count, all) + ")"
	}
	return cell
}

// percentOf never rounds a few to none, or most to all.
func percentOf(count, all int64) string {
	switch percent := 100 * float64(count) / float64(all); {
	case percent < 1:
		return "under 1%"
	case percent > 99 && count < all:
		return "over 99%"
	default:
		return fmt.Sprintf("%.0f%%", percent)
	}
}

// explainAttempts says in a sentence why most of the failed attempts of a species, or with 0
// of the dish, came to nothing. It is empty if none did.
func explainAttempts(r *sim.Record, species int) string {
	var worst record.Attempts
	for _, a := range r.Attempts {
		if a.Species == species && a.Failed() > worst.Failed() {
			worst = a
		}
	}
	if worst.Failed() == 0 {
		return ""
	}
	all, because := worst.Succeeded+worst.Failed(), "because"
	if len(worst.Failures) > 1 {
		because = "most often because"
	}
	return fmt.Sprintf("Of its attempts to %v, %s came to nothing, %s %s.",
		worst.Do, percentOf(worst.Failed(), all), because, worst.Failures[0].Reason)
}

// Verdict says what has become of a species, from 0, with the weightiest reason first.
// One that has shrunk while most of its attempts to reproduce failed owes it to those, as everything dies in the end.
func Verdict(r *sim.Record, species int) []string {
	s := r.Species[species]
	i := slices.IndexFunc(r.Attempts, func(a record.Attempts) bool {
		return a.Species == species+1 && a.Do == rulekind.Reproduce && a.Failed() > a.Succeeded
	})
	if i < 0 || int64(s.Final().Count) >= s.Final().Placed {
		return []string{Explain(s), explainAttempts(r, species+1)}
	}
	a := r.Attempts[i]
	tooFewBirths := fmt.Sprintf("%s had too few births: %s of its %s attempts to reproduce failed, most often because %s.",
		s.Name, Count(a.Failed()), Count(a.Failed()+a.Succeeded), a.Failures[0].Reason)
	return []string{tooFewBirths, Explain(s)}
}

// Cell is one place in a table.
type Cell struct {
	Text  string // as it is shown
	Value string // as a spreadsheet takes it, with no grouped digits and no remark
}

// NoValue stands where a table has nothing to give.
var NoValue = Cell{Text: "–"}

// Plain returns a cell that a spreadsheet takes as it is shown.
func Plain(text string) Cell { return Cell{text, text} }

// Counted returns a cell for a whole number.
func Counted[N int | int64](n N) Cell { return Cell{Count(n), strconv.FormatInt(int64(n), 10)} }

// Shown returns the texts of a row.
func Shown(cells []Cell) (texts []string) {
	for _, cell := range cells {
		texts = append(texts, cell.Text)
	}
	return texts
}
