package table

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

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
	return s, true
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
