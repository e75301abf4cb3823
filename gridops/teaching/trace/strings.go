package trace

import (
	"strings"

	"petrilab/gridops/internal/table"
)

// characterGrid returns a grid with a character in each cell. It is nil unless the texts are
// Python's own for strings of one length, which make at least so many rows and columns.
func characterGrid(literals []string, fewest int) *Grid {
	if len(literals) < fewest {
		return nil
	}
	g := &Grid{IsStrings: true}
	for y, literal := range literals {
		text, length, ok := table.Unquote(literal)
		if !ok || length < len(literal) || strings.ContainsAny(text, "\n\t") {
			return nil
		}
		g.Rows = append(g.Rows, Row{Cells: strings.Split(text, ""), Same: y})
		if width := len(g.Rows[y].Cells); width < fewest || width != len(g.Rows[0].Cells) {
			return nil
		}
	}
	return g
}

// gridOfStrings returns nil unless the list is drawn so.
func (v *viewer) gridOfStrings(number int, items []Value) *Grid {
	var literals []string
	for _, item := range items {
		literals = append(literals, item.text)
	}
	fewest := 2 // as one row or column is more often a list of words or of letters
	if result, isList := v.result.List(); v.TakesBoard && v.Made(number) == 0 || v.GivesBoard && isList && result == number {
		fewest = 1
	}
	g := characterGrid(literals, fewest)
	if g == nil || v.rowNames[number] != "" || v.list(number).length.at(v.step).value > len(items) {
		return nil
	}
	g.markRows(v.marks(number, len(items)))
	g.Removed = v.removed(number)
	for _, t := range v.touchesOf(v.step) {
		if int(t.list) == number && t.row > 0 && int(t.row) <= len(g.Rows) {
			row := &g.Rows[t.row-1]
			row.Marks = append(row.Marks, t.mark(len(row.Cells)))
		}
	}
	return g
}
