package spreadsheet

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Format is a kind of file that a spreadsheet opens.
type Format int

// The formats.
const (
	CSV          Format = iota
	SemicolonCSV        // with decimal commas, as spreadsheets expect in much of the world
	Workbook
)

// The most rows that a table can have, below its heading.
const (
	maxWorkbookRows = excelize.TotalRows - 1
	maxCopiedRows   = 200_000
)

var errTooLongForWorkbook = errors.New("a workbook holds up to 1,048,575 rows, and this table has more; save it as CSV instead")

// Fits says why the table cannot be saved in a format, or returns nil.
func (t Table) Fits(format Format) error {
	if format == Workbook && t.Length > maxWorkbookRows {
		return errTooLongForWorkbook
	}
	return nil
}

// WriteFile writes the table so that a spreadsheet shows its accents, names and seeds as they are.
func (t Table) WriteFile(w io.Writer, format Format) error {
	if format == Workbook {
		return t.writeWorkbook(w)
	}
	dialect := Commas
	if format == SemicolonCSV {
		dialect = Semicolons
	}
	dialect.ForSpreadsheet = true
	if _, err := io.WriteString(w, ByteOrderMark); err != nil {
		return err
	}
	return t.Write(w, dialect)
}

// Clipboard returns the table with tabs between its cells, to be pasted into a spreadsheet.
func (t Table) Clipboard(decimalCommas bool) (string, error) {
	if t.Length > maxCopiedRows {
		return "", errors.New("up to 200,000 rows can be copied, and this table has more; export it instead")
	}
	var text strings.Builder
	err := t.Write(&text, Dialect{Separator: '\t', DecimalCommas: decimalCommas, ForSpreadsheet: true})
	return text.String(), err
}

func (t Table) writeWorkbook(w io.Writer) error {
	if err := t.Fits(Workbook); err != nil {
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
	for _, title := range t.titles() {
		cells = append(cells, title)
	}
	if err := sheet.SetRow("A1", cells); err != nil {
		return err
	}
	line := 1
	for row := range t.Rows {
		line++
		cells = cells[:0]
		for i, cell := range row {
			cells = append(cells, workbookValue(t.Columns[i], cell))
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

func workbookValue(column Column, cell string) any {
	if cell == "" {
		return nil
	}
	if column.Words || !isNumber(cell) || isTooLong(cell) {
		return cell
	}
	number, _ := strconv.ParseFloat(cell, 64)
	return number
}
