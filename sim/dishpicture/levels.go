package dishpicture

import (
	"image"
	"strconv"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/sim"
	"petrilab/sim/model"
)

// LevelTable has a row for each cell of a record's dish that is no wall, with the level of each substance.
func LevelTable(r *sim.Record) spreadsheet.Table {
	g := r.Scenario.Geometry()
	rows := func(yield func([]string) bool) {
		var row []string
		for cell := range g.Cells() {
			at := image.Pt(cell%r.Dish.Columns, cell/r.Dish.Columns)
			row = append(row[:0], strconv.Itoa(at.X), strconv.Itoa(at.Y))
			for _, s := range r.Substances {
				row = append(row, strconv.FormatFloat(float64(s.Levels[cell]), 'g', -1, 32))
			}
			if g.At(at) != model.Wall && !yield(row) {
				return
			}
		}
	}
	return spreadsheet.Table{Columns: spreadsheet.Numbers(spreadsheet.Titles(nil, []string{"x", "y"}, r.Scenario.SubstanceNames())...), Rows: rows, Length: g.Cells()}
}
