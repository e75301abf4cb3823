// Package xlsx writes a table as an Excel workbook. It is apart from package spreadsheet so that the models need not link excelize.
package xlsx

import (
	"errors"
	"fmt"
	"io"

	"github.com/xuri/excelize/v2"

	"petrilab/gridops/util/spreadsheet"
)

// Fits says why a table is too long for a workbook, or returns nil.
func Fits(t spreadsheet.Table) error {
	if t.Length >= excelize.TotalRows {
		return errors.New("a workbook holds up to 1,048,575 rows, and this table has more; save it as CSV instead")
	}
	return nil
}

// Write writes a workbook of one sheet.
func Write(w io.Writer, t spreadsheet.Table) error {
	if err := Fits(t); err != nil {
		return err
	}
	book := excelize.NewFile()
	defer func() { _ = book.Close() }() // this only removes its temporary files
	sheet, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return err
	}
	const roomForASeed = 21 // characters
	if err := sheet.SetColWidth(1, len(t.Columns), roomForASeed); err != nil {
		return err
	}
	var cells []any
	for _, column := range t.Columns {
		cells = append(cells, column.Title)
	}
	if err := sheet.SetRow("A1", cells); err != nil {
		return err
	}
	line := 1
	for row := range t.Rows {
		line++
		cells = cells[:0]
		for i, cell := range row {
			cells = append(cells, t.Columns[i].Value(cell))
		}
		if err := sheet.SetRow(fmt.Sprint("A", line), cells); err != nil {
			return err
		}
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}
