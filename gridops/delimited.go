package gridops

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"petrilab/gridops/internal/table"
)

var (
	quotedText  = regexp.MustCompile(`"[^"]*"`)
	markdownRow = regexp.MustCompile(`^\|( [^|]*|:?-+:?)(\|( [^|]*|:?-+:?))*\|$`)
)

// likelySeparators lists those to try, best first.
func likelySeparators(sample []string) []byte {
	var lines []string
	for _, line := range sample {
		line, _, _ = strings.Cut(quotedText.ReplaceAllString(line, "q"), " # ")
		lines = append(lines, line)
	}
	var separators []byte
	for _, separator := range []byte(";\t|,") {
		if isInRows(lines, string(separator)) && !separatesNothing(lines, separator) {
			separators = append(separators, separator)
		}
	}
	if len(separators) == 0 || separators[0] == '\t' { // tabs may only be lining things up
		separators = append(separators[:min(len(separators), 1)], table.Spaces)
		return separators
	}
	return separators[:1]
}

// isInRows discounts a separator that is only in a title, or only in the odd decimal number.
func isInRows(lines []string, separator string) bool {
	count := 0
	for i, line := range lines {
		if !strings.Contains(line, separator) {
			continue
		}
		isNumber := parseCell(strings.TrimSpace(line), decimalCommas).IsNumber()
		if count++; 2*count > len(lines) || !isNumber && (i == len(lines)-1 || !hasWord.MatchString(line)) {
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
		return len(fields) > 1 && all(fields, func(field string) bool { return parseCell(field, decimalCommas).IsNumber() }) &&
			slices.ContainsFunc(strings.Split(line, string(separator)), func(part string) bool {
				part = strings.TrimSpace(part)
				return strings.Contains(part, " ") && !parseCell(part, decimalCommas).IsNumber()
			})
	}
	return slices.ContainsFunc(lines, numbersApart)
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func readDelimited(source table.Source, separator byte) (Reading, error) {
	shape := shapeOf(source, separator)
	source.Skip = shape.skip
	reading, err := readUnskipped(source, separator)
	if err == nil && reading.Other == nil && shape.rescued {
		source.Skip = byLooks
		if other, err := readUnskipped(source, separator); err == nil {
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
		row, commented := withoutTrimmings(row, separator)
		if commented {
			source.LeaveOut(table.Comment, int(row[len(row)-1].Offset))
		}
		if filled(row) == 0 {
			source.LeaveOut(table.EmptyRow, int(row[0].Offset))
			return nil
		}
		return c.add(row)
	})
	if err != nil {
		return Reading{}, err
	}
	titles, sure := countTitles(c.rows, separator)
	reading, err := readRows(source, c.rows, titles, separator)
	if err != nil || reading.Other != nil {
		return reading, err
	}
	if !sure {
		// The first row may be a heading or may be data: offer whichever was not taken.
		if other, err := readRows(source, c.rows, titles^1, separator); err == nil {
			reading.Other = &other
		}
	}
	return reading, nil
}

// withoutTrimmings drops a comment that follows the values, and the punctuation
// that people put after numbers which spaces already separate.
func withoutTrimmings(row []table.Cell, separator byte) (trimmed []table.Cell, commented bool) {
	for i := range row {
		cell := &row[i]
		if cell.Quoted || cell.Blank() {
			continue
		}
		if separator == table.Spaces && cell.Text == "#" && i > 0 && i+1 < len(row) && hasWord.MatchString(row[i+1].Text) {
			return row[:i], true
		}
		end := strings.Index(cell.Text, " # ")
		if last := len(cell.Text) - 1; separator == table.Spaces && (cell.Text[last] == ',' || cell.Text[last] == ';') {
			end = last
		}
		if end < 0 {
			continue
		}
		if value := strings.TrimSpace(cell.Text[:end]); parseCell(value, decimalCommas).IsNumber() {
			if cell.Text = value; separator != table.Spaces {
				return row[:i+1], true
			}
		}
	}
	return row, false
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

func filled(row []table.Cell) (count int) {
	for _, cell := range row {
		if !cell.Blank() {
			count++
		}
	}
	return count
}

func firstFilled(row []table.Cell) int {
	return slices.IndexFunc(row, func(cell table.Cell) bool { return !cell.Blank() })
}

func numbers(row []table.Cell) (count int) {
	for _, cell := range row {
		if parseCell(cell.Text, decimalCommas).IsNumber() {
			count++
		}
	}
	return count
}

// countTitles counts the leading lines that are about the grid and not in it.
// It is not sure when the first row begins with text, over nothing but numbers.
func countTitles(rows [][]table.Cell, separator byte) (titles int, sure bool) {
	const mostTitles = 8
	if len(rows) < 2 {
		return 0, true
	}
	// The fullest of the last few rows stands for the grid.
	typical := slices.MaxFunc(rows[max(len(rows)/2, len(rows)-3):], func(a, b []table.Cell) int { return filled(a) - filled(b) })
	numeric := numbers(typical) == filled(typical)
	isTitle := func(row []table.Cell) bool {
		wordy := slices.ContainsFunc(row, func(cell table.Cell) bool {
			_, err := strconv.ParseFloat(cell.Text, 64) // numpy writes nan and inf
			return err != nil && (hasWord.MatchString(cell.Text) || !cell.Quoted && hasCapitals.MatchString(cell.Text))
		})
		first := row[firstFilled(row)].Text
		switch {
		case !wordy || parseCell(first, decimalCommas).kind != textKind:
			return false
		case len(row) == len(typical) && 2*numbers(row) > len(row): // a row with a slip or a label in it
			return false
		case separator == table.Spaces:
			return numeric || strings.HasSuffix(row[len(row)-1].Text, ":")
		case filled(row) == 1:
			return filled(typical) > 1 && (numeric || len(row) == 1 || strings.Contains(first, " "))
		}
		return numeric && filled(row) != filled(typical) && numbers(row) <= 1
	}
	for titles < min(len(rows)-1, mostTitles) && isTitle(rows[titles]) {
		titles++
	}
	headed := numeric && titles <= 1 && numbers(rows[0][:firstFilled(rows[0])+1]) == 0 && filled(rows[0]) == filled(typical) && numbers(rows[1]) == filled(rows[1])
	return titles, !headed
}

var hasCapitals = regexp.MustCompile(`\p{Lu}{3}`)

// trimMargins drops the columns at either side that are blank in every row, such
// as a trailing separator leaves.
func trimMargins(rows [][]table.Cell) [][]table.Cell {
	left, right := MaxCells, 0
	for _, row := range rows {
		end := len(row)
		for row[end-1].Blank() {
			end--
		}
		left, right = min(left, firstFilled(row)), max(right, end)
	}
	trimmed := make([][]table.Cell, len(rows))
	for r, row := range rows {
		trimmed[r] = row[left:min(right, len(row))]
	}
	return trimmed
}
