// Package workbook turns a sheet of an .xlsx file into CSV, so that the
// readers treat it as they do any other table.
package workbook

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// maxCells counts the blank cells too, from A1 to the last row and column with a value. The largest dish has so many.
const maxCells = 4096 * 4096

// LineBreak stands for a line break within a cell, so that each row is one line.
const LineBreak = "\r"

// Sheet is the first sheet of a workbook that has any values and is not hidden.
type Sheet struct {
	Name   string
	CSV    string   // with a line for each row, from the first
	Others []string // the names of the other sheets
}

const (
	zipStart      = "PK\x03\x04"
	compoundStart = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" // of an .xls file, and of an encrypted .xlsx
)

// Is reports whether a file is one for [Read] to read or to refuse by name.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte(zipStart)) || bytes.HasPrefix(data, []byte(compoundStart))
}

// Read takes each number as it is stored, not as it is rounded for show, and each formula's last result.
// It writes dates and times as ISO 8601 does.
func Read(data []byte) (sheet Sheet, err error) {
	found, err := inspect(data)
	if err != nil {
		return Sheet{}, err
	}
	defer func() {
		if failure := recover(); failure != nil { // excelize trusts some of a file's indices
			sheet, err = Sheet{}, damaged(fmt.Errorf("%v", failure))
		}
	}()
	// With both limits alike, excelize writes no temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return Sheet{}, damaged(err)
	}
	hasDates, err := showOnlyDates(book)
	if err != nil {
		return Sheet{}, damaged(err)
	}
	found.disguised = found.disguised || hasDates
	names := book.GetSheetList()
	if len(names) == 0 {
		return Sheet{}, damaged(errors.New("it has no sheet"))
	}
	for i, name := range names {
		if visible, _ := book.GetSheetVisible(name); !visible { // the name is the workbook's own
			continue
		}
		rows, err := readRows(book, name, found)
		if err != nil {
			return Sheet{}, err
		}
		if rows.last > 0 {
			return Sheet{Name: name, CSV: rows.csv(), Others: slices.Delete(names, i, i+1)}, nil
		}
	}
	return Sheet{}, errors.New("every sheet of the workbook is empty, hidden or a chart")
}

func damaged(cause error) error {
	return fmt.Errorf("it is a damaged workbook (%.200w); open it in a spreadsheet and save it again", cause)
}

// csvRows are rows whose blank cells at the end are still to be added.
type csvRows struct {
	lines  []string
	widths []int
	width  int
	last   int // how many rows there are up to the last with a value
	bytes  int
}

func readRows(book *excelize.File, name string, found findings) (*csvRows, error) {
	stored, err := book.Rows(name)
	if err != nil {
		return nil, damaged(err)
	}
	shown, _ := book.Rows(name) // it has just succeeded
	var rows csvRows
	for stored.Next() {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, damaged(err)
		}
		if found.disguised && shown.Next() {
			texts, _ := shown.Columns() // it has just succeeded
			restore(cells, texts)
		}
		if err := found.checkCalculated(len(rows.lines)+1, cells); err != nil {
			return nil, err
		}
		if err := rows.add(cells); err != nil {
			return nil, err
		}
	}
	if err := stored.Error(); err != nil {
		return nil, damaged(err)
	}
	return &rows, nil
}

// restore is needed because truth values, dates and times are stored as numbers.
func restore(stored, shown []string) {
	for i := range min(len(stored), len(shown)) {
		switch number, err := strconv.ParseFloat(stored[i], 64); {
		case err != nil:
		case strings.HasSuffix(shown[i], duration):
			stored[i] = formatDuration(number)
		case shown[i] == "TRUE" || shown[i] == "FALSE" || strings.Contains(shown[i], ":"):
			stored[i] = strings.TrimSuffix(shown[i], midnight)
		}
	}
}

var inQuotes = strings.NewReplacer(`"`, `""`, "\r\n", LineBreak, "\n", LineBreak)

func (r *csvRows) add(cells []string) error {
	for i, cell := range cells {
		if r.bytes += len(cell); r.bytes > maxUnpacked { // many cells may share one long text
			return errTooLarge
		}
		if strings.ContainsAny(cell, ",\"\r\n") {
			cells[i] = `"` + inQuotes.Replace(cell) + `"`
		}
	}
	r.lines = append(r.lines, strings.Join(cells, ","))
	r.widths = append(r.widths, max(len(cells), 1))
	if len(cells) > 0 {
		r.width, r.last = max(r.width, len(cells)), len(r.lines)
	}
	if r.width*r.last > maxCells {
		return errors.New("the workbook's sheet is over the size limit, with values as far apart as 4096×4096 cells")
	}
	return nil
}

func (r *csvRows) csv() string {
	var text strings.Builder
	for i, line := range r.lines[:r.last] {
		if line == "" && r.width == 1 {
			line = `""` // or it would be a blank line, and no row
		}
		text.WriteString(line + strings.Repeat(",", r.width-r.widths[i]) + "\n")
	}
	return text.String()
}
