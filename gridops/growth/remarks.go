package growth

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"petrilab/gridops/internal/table"
)

// word is a vowel beside a consonant, or words in capitals. XXX or xox would be a row in the wrong alphabet.
var word = regexp.MustCompile(`[aeiouy][^\PLaeiouyx]|[^\PLaeiouyx][aeiuy]|[A-Z]{2} [A-Z\d]`)

func isMarked(line string) bool {
	start := strings.TrimLeft(line, " \t")
	return strings.HasPrefix(start, "# ") || strings.HasPrefix(start, "//")
}

// resemblesRemark tells a title or comment from a row with a slip in it, even
// when the row begins with a wall: a remark is mostly letters that no dish has.
func resemblesRemark(line string) bool {
	if start := strings.ToLower(strings.TrimLeft(line[:min(len(line), 20)], " \t\"|")); strings.HasPrefix(start, "true") || strings.HasPrefix(start, "false") {
		return false
	}
	foreign, own := 0, 0
	for _, r := range line[:min(len(line), 200)] {
		switch {
		case strings.ContainsRune(".Bb01", r):
			own++
		case unicode.IsLetter(r):
			foreign++
		}
	}
	return foreign >= 3 && (isMarked(line) || foreign > own && word.MatchString(line[:min(len(line), 200)]))
}

// byLooks says what a line is if it is no row, going by its looks alone.
func byLooks(line string, _ int) string {
	switch {
	case table.IsRuled(line):
		return table.RuledLine
	case !resemblesRemark(line):
		return ""
	case isMarked(line) || strings.HasPrefix(line, "#"):
		return table.Comment
	}
	return table.OtherText
}

// A rowShape is what the rows of a dish's text have in common. A line that looks
// like a remark, but has this shape, is read as a row, so that its slip is named.
type rowShape struct {
	source      table.Source
	separator   byte // 0 for a cell in each character
	width       int
	spelt       bool // cells are words, such as True
	first, last int  // the offsets of the first and last lines that are surely rows
}

func shapeOf(source table.Source, separator byte) *rowShape {
	s := &rowShape{source: source, separator: separator, first: -1}
	offset, typical := 0, ""
	for line := range strings.Lines(source.Text) {
		if strings.TrimSpace(line) != "" && byLooks(line, offset) == "" {
			if s.first < 0 {
				s.first = offset
			}
			s.last, typical = offset, strings.TrimSuffix(line, "\n")
		}
		offset += len(line)
	}
	if separator == 0 && strings.Contains(strings.TrimSpace(typical), " ") {
		s.separator = table.Spaces
	}
	cells := s.cut(typical)
	s.width = len(cells)
	for _, cell := range cells {
		s.spelt = s.spelt || len(cell) > 1
	}
	return s
}

func (s *rowShape) cut(line string) (cells []string) {
	if s.separator == 0 {
		return strings.SplitN(strings.TrimSpace(line), "", MaxSide+1)
	}
	for _, cell := range s.source.Cut(line, s.separator) {
		cells = append(cells, cell.Text)
	}
	return cells
}

// skip is a [table.Source.Skip].
func (s *rowShape) skip(line string, offset int) string {
	what := byLooks(line, offset)
	switch {
	case what == "" || s.first < 0:
		return what
	case what == table.RuledLine && s.separator == 0 && len(s.cut(line)) == s.width:
		return ""
	case what != table.RuledLine && s.fits(line, offset):
		return ""
	case what == table.OtherText && offset < s.first:
		return table.Title
	}
	return what
}

func (s *rowShape) fits(line string, offset int) bool {
	cells := s.cut(line)
	right, blank := 0, 0
	for _, cell := range cells {
		if cell == "" {
			blank++
		} else if cellOf(cell) != 0 {
			right++
		}
	}
	delimited := s.separator != 0 && s.separator != table.Spaces
	isMarkedTitle := isMarked(line) && offset < s.first && !delimited
	switch {
	case s.beginsWithRow(line):
		return true
	case len(cells) != s.width:
		return false
	case isMarkedTitle: // its # is no sign of a row
		return 2*(right-1) > len(cells)
	case 2*right > len(cells):
		return true
	case isMarked(line):
		return false
	case s.first < offset && offset < s.last:
		return true
	}
	return right > 0 && (delimited || s.spelt) || s.spelt && blank == 0 && offset > s.first
}

// beginsWithRow recognises a whole row with a remark after it. A row of walls alone may be how a comment begins.
func (s *rowShape) beginsWithRow(line string) bool {
	cells := s.cut(line)
	if len(cells) < s.width || s.width == 0 || s.separator == 0 && (len(cells) == s.width || cells[s.width] != " ") {
		return false
	}
	row := cells[:s.width]
	row[s.width-1], _, _ = strings.Cut(row[s.width-1], " ")
	return !slices.ContainsFunc(row, func(cell string) bool { return cell == "" || cellOf(cell) == 0 }) &&
		slices.ContainsFunc(row, func(cell string) bool { return cellOf(cell) != Wall })
}
