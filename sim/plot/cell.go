package plot

import "strconv"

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
