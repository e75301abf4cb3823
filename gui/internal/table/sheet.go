package table

import (
	"regexp"
	"strings"

	"petrilab/gridops/util/spreadsheet"
)

// Sheet returns the table for a spreadsheet, in which digits are not grouped.
func (d Data) Sheet() spreadsheet.Table {
	sheet := spreadsheet.Table{Columns: d.Columns, Length: d.Rows}
	sheet.Rows = func(yield func([]string) bool) {
		for i := range d.Rows {
			var row []string
			for j, cell := range d.Row(i) {
				row = append(row, plain(cell.Text, d.Columns[j]))
			}
			if !yield(row) {
				return
			}
		}
	}
	return sheet
}

// number matches one as it is shown, perhaps with its share after it, which a spreadsheet can work out.
var number = regexp.MustCompile(`^\+?([-−]?\d+(?:,\d{3})*(?:\.\d+)?)(?: \([^()]*%\))?$`)

var ungrouped = strings.NewReplacer(",", "", "−", "-")

func plain(text string, column Column) string {
	switch found := number.FindStringSubmatch(text); {
	case column.Words:
		return text
	case text == "–":
		return ""
	case found != nil:
		return ungrouped.Replace(found[1])
	}
	return text
}
