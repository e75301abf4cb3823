package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var hasCapitals = regexp.MustCompile(`\p{Lu}{3}`)

// CountTitles counts the leading lines that are about the grid and not in it.
// It is not sure when the first row begins with text, over nothing but numbers.
func (a Alphabet) CountTitles(rows [][]Cell, separator byte) (titles int, sure bool) {
	const mostTitles = 8
	if len(rows) < 2 {
		return 0, true
	}
	// The fullest of the last few rows stands for the grid.
	typical := slices.MaxFunc(rows[max(len(rows)/2, len(rows)-3):], func(a, b []Cell) int { return Filled(a) - Filled(b) })
	isNumeric := a.numbers(typical) == Filled(typical)
	isTitle := func(row []Cell) bool {
		hasWords := slices.ContainsFunc(row, func(cell Cell) bool {
			_, err := strconv.ParseFloat(cell.Text, 64) // numpy writes nan and inf
			return err != nil && (HasWord(cell.Text) || !cell.Quoted && hasCapitals.MatchString(cell.Text))
		})
		first := row[FirstFilled(row)].Text
		switch {
		case !hasWords || a.Kind(first) != Words:
			return false
		case len(row) == len(typical) && 2*a.numbers(row) > len(row): // a row with a slip or a label in it
			return false
		case separator == Spaces:
			return isNumeric || strings.HasSuffix(row[len(row)-1].Text, ":")
		case Filled(row) == 1:
			return Filled(typical) > 1 && (isNumeric || len(row) == 1 || strings.Contains(first, " "))
		}
		return isNumeric && Filled(row) != Filled(typical) && a.numbers(row) <= 1
	}
	for titles < min(len(rows)-1, mostTitles) && isTitle(rows[titles]) {
		titles++
	}
	headed := isNumeric && titles <= 1 && a.numbers(rows[0][:FirstFilled(rows[0])+1]) == 0 && Filled(rows[0]) == Filled(typical) && a.numbers(rows[1]) == Filled(rows[1])
	return titles, !headed
}
