// Package spreadsheet writes tables as CSV and for the clipboard. It serves only the app.
package spreadsheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Table is rows of cells under a heading. A number is written with a decimal point and perhaps an exponent, and its digits are not grouped.
type Table struct {
	Columns []Column
	Rows    iter.Seq[[]string] // it may reuse its slice
	Length  int                // how many rows there are, or 0 if that is not known beforehand
}

// Column is a heading. The cells of a column of words are text, even if they look like numbers.
type Column struct {
	Title string
	Words bool
}

// Numbers returns columns of numbers, in which a word such as "never" may also stand.
func Numbers(titles ...string) []Column {
	columns := make([]Column, len(titles))
	for i, title := range titles {
		columns[i].Title = title
	}
	return columns
}

// Words returns columns of text.
func Words(titles ...string) []Column {
	columns := Numbers(titles...)
	for i := range columns {
		columns[i].Words = true
	}
	return columns
}

// Titles puts users' names before and after our fixed ones. Many readers keep only
// one of two columns that share a name, so a name that is taken gets the ending _2.
func Titles(before, fixed, after []string) []string {
	names := slices.Concat(before, after)
	taken := slices.Clone(fixed) // as they are written
	for i, name := range names {
		for n := 2; slices.Contains(taken, disarmed(names[i])) || n > 2 && slices.Contains(names[i+1:], names[i]); n++ {
			names[i] = fmt.Sprintf("%s_%d", name, n)
		}
		taken = append(taken, disarmed(names[i]))
	}
	return slices.Insert(names, len(before), fixed...)
}

// ByteOrderMark tells a spreadsheet that a CSV file is in UTF-8.
const ByteOrderMark = "\ufeff"

// Dialect is a way to write a table as text.
type Dialect struct {
	Separator     rune
	DecimalCommas bool
	// ForSpreadsheet puts an apostrophe before what a spreadsheet would change: a
	// number with more digits than it keeps, or a name that looks like a number or a date.
	ForSpreadsheet bool
}

// The dialects that commands print.
var (
	Commas     = Dialect{Separator: ','}
	Semicolons = Dialect{Separator: ';', DecimalCommas: true}
)

// Write writes the table as its rows come.
func (t Table) Write(w io.Writer, d Dialect) error {
	out := csv.NewWriter(w)
	out.Comma = d.Separator
	var fields []string
	for _, column := range t.Columns {
		fields = append(fields, d.text(column.Title))
	}
	_ = out.Write(fields) // a failure stays, for the next row or the flush to return
	for row := range t.Rows {
		fields = fields[:0]
		for i, cell := range row {
			fields = append(fields, d.field(t.Columns[i], cell))
		}
		if err := out.Write(fields); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func (d Dialect) field(column Column, cell string) string {
	switch {
	case column.Words || !isNumber(cell):
		return d.text(cell)
	case d.ForSpreadsheet && isTooLong(cell):
		return "'" + cell
	case d.DecimalCommas:
		return strings.Replace(cell, ".", ",", 1)
	}
	return cell
}

// convertible is text that a spreadsheet takes for a number, a date, a time or a truth value.
var convertible = regexp.MustCompile(`(?i)^(\.?\d[\d.,:/e%-]*|true|false|(jan|feb|mar|march|apr|may|jun|jul|aug|sep|sept|oct|nov|dec)[ -]?\d+)$`)

func (d Dialect) text(cell string) string {
	if d.ForSpreadsheet && convertible.MatchString(cell) {
		return "'" + cell
	}
	return disarmed(cell)
}

// disarmed keeps a spreadsheet from running a field as a formula.
func disarmed(field string) string {
	if trimmed := strings.TrimLeft(field, " \t\r\n"); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + field
	}
	return field
}

// isNumber takes an exponent only as Go writes one, with its sign, because 3e12 may be somebody's ID.
func isNumber(cell string) bool {
	const digits = "0123456789"
	mantissa, exponent, hasExponent := strings.Cut(strings.TrimPrefix(cell, "-"), "e")
	if points := strings.Trim(mantissa, digits); points != "" && points != "." || mantissa == points {
		return false
	}
	_, err := strconv.Atoi(exponent)
	return !hasExponent || err == nil && strings.ContainsAny(exponent, "+-")
}

// isTooLong reports whether a spreadsheet would round a whole number, such as a seed.
func isTooLong(number string) bool {
	const digitsKept = 15
	return len(strings.TrimPrefix(number, "-")) > digitsKept && !strings.ContainsAny(number, ".e")
}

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
