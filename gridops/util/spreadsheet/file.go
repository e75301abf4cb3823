package spreadsheet

import (
	"errors"
	"io"
	"strconv"
	"strings"
)

// WriteFile writes the table as CSV, so that a spreadsheet shows its accents, names and seeds as they are.
func (t Table) WriteFile(w io.Writer, dialect Dialect) error {
	dialect.ForSpreadsheet = true
	if _, err := io.WriteString(w, ByteOrderMark); err != nil {
		return err
	}
	return t.Write(w, dialect)
}

const maxCopiedRows = 200_000

// Clipboard returns the table with tabs between its cells, to be pasted into a spreadsheet.
func (t Table) Clipboard(decimalCommas bool) (string, error) {
	if t.Length > maxCopiedRows {
		return "", errors.New("up to 200,000 rows can be copied, and this table has more; export it instead")
	}
	var text strings.Builder
	err := t.Write(&text, Dialect{Separator: '\t', DecimalCommas: decimalCommas, ForSpreadsheet: true})
	return text.String(), err
}

// Value returns a cell as a workbook should hold it: nothing, a text or a number.
func (c Column) Value(cell string) any {
	if cell == "" {
		return nil
	}
	if c.Words || !isNumber(cell) || isTooLong(cell) {
		return cell
	}
	number, _ := strconv.ParseFloat(cell, 64)
	return number
}
