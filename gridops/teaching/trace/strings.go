package trace

import (
	"strings"

	"petrilab/gridops/internal/table"
)

// characterGrid returns a grid with a character in each cell. It is nil unless the texts are
// Python's own for two or more strings, all of one length and longer than a character.
func characterGrid(literals []string) *Grid {
	if len(literals) < 2 {
		return nil
	}
	g := &Grid{IsStrings: true}
	for y, literal := range literals {
		text, length, ok := table.Unquote(literal)
		if !ok || length < len(literal) || strings.ContainsAny(text, "\n\t") {
			return nil
		}
		g.Rows = append(g.Rows, Row{Cells: strings.Split(text, ""), Same: y})
		if width := len(g.Rows[y].Cells); width < 2 || width != len(g.Rows[0].Cells) {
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
	g := characterGrid(literals)
	if g == nil || v.rowNames[number] != "" || v.list(number).length.at(v.step).value > len(items) {
		return nil
	}
	g.markRows(v.marks(number, len(items)))
	for _, t := range v.touchesOf(v.step) {
		if int(t.list) == number && t.row > 0 && int(t.row) <= len(g.Rows) {
			row := &g.Rows[t.row-1]
			row.Marks = append(row.Marks, t.mark(len(row.Cells)))
		}
	}
	return g
}
