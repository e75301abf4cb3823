package table

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// plainStroke turns a box-drawing character into -, | or +.
func plainStroke(r rune) rune {
	switch {
	case r < '─' || r > '╰':
		return r
	case strings.ContainsRune("─━═", r):
		return '-'
	case strings.ContainsRune("│┃║", r):
		return '|'
	}
	return '+'
}

// isRuled reports whether a line is only a stroke across the page, such as -----, |---|:-:| or +===+.
func isRuled(line string) bool {
	line = strings.TrimSpace(line)
	if line == "" || line[0] < 0x80 && !strings.ContainsAny(line[:1], "-=+|:") { // the usual case
		return false
	}
	line = strings.ReplaceAll(strings.Map(plainStroke, line), "=", "-")
	return strings.Trim(line, "-+|: \t") == "" && (strings.Contains(line, "---") || isBorder(line))
}

func isBorder(line string) bool {
	return strings.HasPrefix(line, "+-") && strings.HasSuffix(line, "-+") && strings.Trim(line, "+-") == ""
}

// Drawn returns the source for reading a table that is drawn with borders and
// bars, if it is one. A maze is none, as its walls have gaps.
func (s Source) Drawn() (drawn Source, ok bool) {
	var borders, rows []string
	for _, line := range s.Sample() {
		switch line = strings.TrimSpace(strings.Map(plainStroke, line)); {
		case isBorder(strings.NewReplacer("=", "-", ":", "-").Replace(line)):
			borders = append(borders, line)
		case strings.HasPrefix(line, "+"):
			return s, false
		case strings.HasPrefix(line, "|") && !isRuled(line):
			rows = append(rows, line)
		}
	}
	if borders == nil || rows == nil || strings.Count(rows[0], "|") != strings.Count(borders[0], "+") {
		return s, false
	}
	isEmpty := func(row string) bool { return strings.Trim(row, "| ") == "" }
	isUnpadded := func(row string) bool { return !strings.HasPrefix(row, "| ") || !strings.HasSuffix(row, " |") }
	isRoom := strings.Count(rows[0], "|") == 2 && (slices.ContainsFunc(rows, isEmpty) || slices.ContainsFunc(rows, isUnpadded))
	if isRoom || !slices.ContainsFunc(rows, func(row string) bool { return !isEmpty(row) }) {
		return s, false
	}
	s.Text = strings.Map(plainStroke, s.Text)
	s.framed = true
	return s.Fork(), true
}

var (
	number        = regexp.MustCompile(`^-?\d+([.,]\d+)?$`)
	groupedNumber = regexp.MustCompile(`^\s*-?\d{1,3}( \d{3})+([.,]\d+)?\s*$`)
)

// Blocks returns the source for reading a grid that is ruled into blocks, as a sudoku is, if it is one.
// Spaces separate its cells, and the bars are blanked out.
func (s Source) Blocks() (blocks Source, ok bool) {
	var widths []int // of the blocks in the first row
	isCrossed := false
	for _, line := range s.Sample() {
		line = strings.TrimSpace(strings.Map(plainStroke, line))
		switch {
		case isRuled(line):
			isCrossed = isCrossed || strings.Contains(line, "+")
		case strings.Contains(line, "|"):
			row := blockWidths(line)
			if row == nil || widths != nil && !slices.Equal(row, widths) {
				return s, false
			}
			widths = row
		}
	}
	if !isCrossed || widths == nil || slices.Max(widths) < 2 {
		return s, false
	}
	s = s.Fork()
	s.Text = strings.Map(plainStroke, s.Text)
	start := 0
	for line := range strings.Lines(s.Text) {
		if isRuled(line) || strings.Contains(line, "|") {
			break
		}
		start += len(line)
	}
	s.LeaveOutLines(Title, 0, start)
	s.Text = strings.Repeat("\n", strings.Count(s.Text[:start], "\n")) + strings.ReplaceAll(s.Text[start:], "|", " ")
	return s.Fork(), true // which counts the lines of the new text afresh
}

// blockWidths counts the cells between each two bars. It returns nil unless all are numbers or single characters.
func blockWidths(line string) (widths []int) {
	for block := range strings.SplitSeq(strings.Trim(line, "|"), "|") {
		cells := strings.Fields(block)
		isWord := func(cell string) bool { return utf8.RuneCountInString(cell) > 1 && !number.MatchString(cell) }
		if len(cells) == 0 || slices.ContainsFunc(cells, isWord) || groupedNumber.MatchString(block) || isQuantity(cells) {
			return nil
		}
		widths = append(widths, len(cells))
	}
	return widths
}

// isQuantity recognises a number with its unit, such as 5 g or 20 %.
func isQuantity(cells []string) bool {
	isUnit := func(r rune) bool { return unicode.IsLower(r) || unicode.Is(unicode.Sc, r) || r == '%' || r == '°' }
	return len(cells) == 2 && number.MatchString(cells[0]) && strings.ContainsFunc(cells[1], isUnit)
}
