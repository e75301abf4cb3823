package grading

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"petrilab/gridops/internal/charset"
	"petrilab/gridops/util/spreadsheet"
)

const maxSheetBytes = 16 << 20

// A csvFile knows where each cell is in its text, so that some can be changed and the rest left to the byte.
type csvFile struct {
	text      string
	hasMark   bool // of byte order
	separator rune
	headings  []string
	rows      []csvRow // under the headings
}

type csvRow struct {
	line   int
	cells  []string
	starts []int // of the cells, in the text
}

func (r csvRow) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return cleanName(strings.TrimSpace(r.cells[column]))
}

var (
	// Excel's line that states the separator is left out, since neither site takes a sheet that has it.
	separatorLine = regexp.MustCompile(`(?i)^\s*"?sep=([,;\t|])[^\n]*\n`)
	errNotASheet  = errors.New("a grade sheet must be the CSV file from the course site, with its headings and a row for each student")
)

func readCSV(r io.Reader) (*csvFile, error) {
	data, err := charset.ReadAll(r, maxSheetBytes)
	if err != nil {
		return nil, err
	}
	text, _, err := charset.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("a grade sheet must be the CSV file from the course site: %w", err)
	}
	if !strings.Contains(text, "\n") || strings.Contains(text, "\r\r\n") {
		text = charset.PlainLineEnds(text)
	}
	f := &csvFile{text: text, hasMark: bytes.HasPrefix(data, []byte(spreadsheet.ByteOrderMark))}
	linesAbove := 0
	if found := separatorLine.FindStringSubmatch(text); found != nil {
		f.text, f.separator, linesAbove = text[len(found[0]):], rune(found[1][0]), strings.Count(found[0], "\n")
	} else {
		f.separator = separatorOf(text)
	}
	rows, err := parseRows(f.text, f.separator, linesAbove)
	if err != nil {
		return nil, err
	}
	top := headingRow(rows)
	if top < 0 || top == len(rows)-1 {
		return nil, errNotASheet
	}
	for column := range rows[top].cells {
		f.headings = append(f.headings, rows[top].cell(column))
	}
	f.rows = rows[top+1:]
	return f, nil
}

// separatorOf takes the one that sets a known heading apart, or else the one that gives the most headings.
func separatorOf(text string) rune {
	const sampleBytes = 64 << 10
	best, most := ',', 0
	for _, separator := range ",;\t|" {
		rows, _ := parseRows(text[:min(len(text), sampleBytes)], separator, 0) // the rows before a fault are enough
		if slices.ContainsFunc(rows, hasKnownHeading) {
			return separator
		}
		if top := headingRow(rows); top >= 0 && len(rows[top].cells) > most {
			best, most = separator, len(rows[top].cells)
		}
	}
	return best
}

func hasKnownHeading(row csvRow) bool {
	return len(row.cells) > 1 && slices.ContainsFunc(row.cells, func(cell string) bool {
		return strings.EqualFold(strings.TrimSpace(cell), canvasID) || strings.EqualFold(strings.TrimSpace(cell), moodleID)
	})
}

// headingRow passes over a title that someone has put above the table. It returns -1 if there is no table.
func headingRow(rows []csvRow) int {
	const mostAbove, fewestHeadings = 10, 3 // an identifier, a grade and a maximum
	if top := slices.IndexFunc(rows[:min(len(rows), mostAbove)], hasKnownHeading); top >= 0 {
		return top
	}
	return slices.IndexFunc(rows, func(row csvRow) bool {
		return len(slices.DeleteFunc(slices.Clone(row.cells), func(cell string) bool { return cell == "" })) >= fewestHeadings
	})
}

func parseRows(text string, separator rune, linesAbove int) (rows []csvRow, err error) {
	lineStarts := []int{0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	for {
		cells, err := reader.Read()
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return rows, fmt.Errorf("line %d has a quotation mark out of place; download the sheet again", linesAbove+fault.StartLine)
		}
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		first, _ := reader.FieldPos(0)
		row := csvRow{line: linesAbove + first, cells: cells}
		for i := range cells {
			line, column := reader.FieldPos(i)
			row.starts = append(row.starts, lineStarts[line-1]+column-1)
		}
		rows = append(rows, row)
	}
}

// column returns the place of a heading, or -1.
func (f *csvFile) column(heading string) int {
	return slices.IndexFunc(f.headings, func(each string) bool { return strings.EqualFold(each, heading) })
}

var quotedCell = regexp.MustCompile(`^"(?:[^"]|"")*"`)

// span returns where a cell is in the text, with its quotation marks.
func (f *csvFile) span(row csvRow, column int) (start, end int) {
	start = row.starts[column]
	if quoted := quotedCell.FindString(f.text[start:]); quoted != "" {
		return start, start + len(quoted)
	}
	return start, start + len(row.cells[column])
}

// A place is a cell of a file, by its row under the headings and its column.
type place struct{ row, column int }

// with returns the text, in UTF-8, with some cells changed.
func (f *csvFile) with(changed map[place]string) string {
	var out strings.Builder
	if f.hasMark {
		out.WriteString(spreadsheet.ByteOrderMark)
	}
	inOrder := func(a, b place) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column)) }
	copied, previous := 0, place{row: -1}
	for _, at := range slices.SortedFunc(maps.Keys(changed), inOrder) {
		row, text := f.rows[at.row], f.quoted(changed[at])
		last := min(at.column, len(row.cells)-1)
		start, end := f.span(row, last)
		if last < at.column { // the row is short, and is made longer
			if previous.row == at.row {
				last = max(last, previous.column)
			}
			start, text = end, strings.Repeat(string(f.separator), at.column-last)+text
		}
		out.WriteString(f.text[copied:start] + text)
		copied, previous = end, at
	}
	out.WriteString(f.text[copied:])
	return out.String()
}

// quoted also guards words, which a spreadsheet may split at another separator than the file's.
func (f *csvFile) quoted(cell string) string {
	if strings.ContainsAny(cell, string(f.separator)+"\" ;\t") || strings.Contains(cell, ",") && strings.ContainsFunc(cell, unicode.IsLetter) {
		return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}
