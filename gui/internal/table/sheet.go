package table

import "petrilab/gridops/util/spreadsheet"

// Sheet returns the table for a spreadsheet.
func (d Data) Sheet() spreadsheet.Table {
	sheet := spreadsheet.Table{Columns: d.Columns, Length: d.Rows}
	sheet.Rows = func(yield func([]string) bool) {
		for i := range d.Rows {
			var row []string
			for j, cell := range d.Row(i) {
				if d.Columns[j].Words {
					cell.Value = cell.Text
				}
				row = append(row, cell.Value)
			}
			if !yield(row) {
				return
			}
		}
	}
	return sheet
}
