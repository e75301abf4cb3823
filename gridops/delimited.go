package gridops

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"petrilab/gridops/internal/table"
)

var (
	quotedText  = regexp.MustCompile(`"[^"]*"`)
	markdownRow = regexp.MustCompile(`^\|( [^|]*|:?-+:?)(\|( [^|]*|:?-+:?))*\|$`)
)

func likelySeparator(sample []string) byte {
	var lines []string
	for _, line := range sample {
		line, _, _ = strings.Cut(quotedText.ReplaceAllString(line, "q"), " # ")
		lines = append(lines, line)
	}
	for _, separator := range []byte(";\t|,") {
		if isInRows(lines, string(separator)) && !separatesNothing(lines, separator) {
			return separator
		}
	}
	return table.Spaces
}

// isInRows discounts a separator that is only in a title, or only in the odd decimal number.
func isInRows(lines []string, separator string) bool {
	count := 0
	for i, line := range lines {
		if !strings.Contains(line, separator) {
			continue
		}
		count++
		if 2*count > len(lines) || !isNumber(line) && (i == len(lines)-1 || !table.HasWord(line)) {
			return true
		}
	}
	return false
}

// separatesNothing recognises a character that is there for another reason: a
// bar in a map, or a tab, semicolon or decimal comma among numbers that spaces separate.
func separatesNothing(lines []string, separator byte) bool {
	if separator == '|' {
		return !slices.ContainsFunc(lines, func(line string) bool {
			return strings.Contains(line, "|") && strings.ContainsFunc(line, isLetterOrDigit)
		})
	}
	numbersApart := func(line string) bool {
		fields := strings.Fields(strings.TrimRight(line, ";"))
		return len(fields) > 1 && all(fields, isNumber) &&
			slices.ContainsFunc(strings.Split(line, string(separator)), func(part string) bool {
				part = strings.TrimSpace(part)
				return strings.Contains(part, " ") && !isNumber(part)
			})
	}
	return slices.ContainsFunc(lines, numbersApart)
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func readDelimited(source table.Source, separator byte) (Reading, error) {
	source, shape := source.ByShape(separator)
	reading, err := readUnskipped(source, separator)
	if err == nil && reading.Other == nil && shape.Rescued {
		if other, err := readUnskipped(source.ByLooks(), separator); err == nil {
			other.Other = nil
			reading.Other = &other
		}
	}
	return reading, err
}

func readUnskipped(source table.Source, separator byte) (Reading, error) {
	var c rowsOf
	source = source.Fork()
	err := source.Split(separator, func(row []table.Cell) error {
		row, commented := source.WithoutTrimmings(row, separator)
		if commented {
			source.LeaveOut(table.Comment, int(row[len(row)-1].Offset))
		}
		if table.Filled(row) == 0 {
			source.LeaveOut(table.EmptyRow, int(row[0].Offset))
			return nil
		}
		return c.add(row)
	})
	if err != nil {
		return Reading{}, err
	}
	titles, sure := source.CountTitles(c.rows, separator)
	reading, err := readRows(source, c.rows, titles, separator)
	if err == nil && reading.Other == nil && !sure {
		// The first row may be a heading or may be data: offer whichever was not taken.
		if other, err := readRows(source, c.rows, titles^1, separator); err == nil {
			reading.Other = &other
		}
	}
	return reading, err
}

func readRows(source table.Source, rows [][]table.Cell, titles int, separator byte) (Reading, error) {
	source = source.Fork()
	for _, title := range rows[:titles] {
		source.LeaveOut(table.Title, int(title[0].Offset))
	}
	rows = trimMargins(rows[titles:])
	likely := thousandsCommas
	if separator == ';' || separator == table.Spaces {
		likely = decimalCommas
	}
	uses := commaUsesOf(rows, likely)
	with := func(use commaUse) (Reading, error) {
		how := source.Describe("values" + source.SeparatedBy(separator))
		if len(uses) > 1 {
			how += ", with " + commaUses[use]
		}
		return readingOf(source, rows, how, func(cell table.Cell) Value { return parseCell(cell.Text, use) })
	}
	reading, err := with(uses[0])
	if err == nil && len(uses) > 1 {
		other, _ := with(uses[1])
		reading.Other = &other
	}
	return reading, err
}

// trimMargins drops the columns at either side that are blank in every row, such
// as a trailing separator leaves.
func trimMargins(rows [][]table.Cell) [][]table.Cell {
	left, right := MaxCells, 0
	for _, row := range rows {
		end := len(row)
		for row[end-1].Blank() {
			end--
		}
		left, right = min(left, table.FirstFilled(row)), max(right, end)
	}
	trimmed := make([][]table.Cell, len(rows))
	for r, row := range rows {
		trimmed[r] = row[left:min(right, len(row))]
	}
	return trimmed
}
