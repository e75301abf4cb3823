package gridops

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"petrilab/gridops/internal/table"
)

// commentForms are the ways in which a comment begins. "# . #", "#.." and "#,Name" are none of them.
var commentForms = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`//`,
	`#[ \t]*$`,               // a bare #
	`#(?:[^,;\t].*)?\pL\pL`,  // a word
	`#+ .*\w\w`,              // a space, and then a name or number
	`#+ [-\pL\d ,;=]+$`,      // a space, and then single letters, as in "# x y"
	`#[\d.]+( +[-\d.]+)+ *$`, // a row of numbers that was commented out
}, "|") + `)`)

// hashValue is a colour or a spreadsheet's error, which only looks like a comment.
var hashValue = regexp.MustCompile(`^#([[:xdigit:]]{6}\b|[A-Z/0]+[!?]|N/A)`)

func resemblesComment(line string) bool {
	start := strings.TrimLeft(line[:min(len(line), 200)], " \t")
	return start != "" && (start[0] == '#' || start[0] == '/') && commentForms.MatchString(start) && !hashValue.MatchString(start)
}

// byLooks says what a line is if it is no row, going by its looks alone.
func byLooks(line string, _ int) string {
	switch {
	case resemblesComment(line):
		return table.Comment
	case table.IsRuled(line):
		return table.RuledLine
	}
	return ""
}

// withPlainRows returns a source whose sample has only lines that are surely rows.
// If there are none, such as when every row is numbered #1, #2, it has those that may be.
func withPlainRows(source table.Source) table.Source {
	source.Skip = byLooks
	if len(source.Sample()) == 0 {
		source.Skip = func(line string, _ int) string {
			if _, apart := cutMark(line); apart && resemblesComment(line) {
				return table.Comment
			}
			return ""
		}
	}
	return source
}

// cutMark removes the # or // before a comment, and reports whether a space follows it.
func cutMark(text string) (rest string, apart bool) {
	rest = strings.TrimLeft(strings.TrimSpace(text), "#/")
	return strings.TrimSpace(rest), rest == "" || rest[0] == ' '
}

// A texture orders what a cell may hold, from the least like prose to the most.
type texture int

const (
	numeric texture = iota
	lettered
	wordy
)

var twoLetters = regexp.MustCompile(`\pL\pL`)

func textureOf(text string) texture {
	switch {
	case parseCell(text, decimalCommas).kind != textKind || !strings.ContainsFunc(text, unicode.IsLetter):
		return numeric
	case twoLetters.MatchString(text):
		return wordy
	}
	return lettered
}

// A rowShape is what a text's plain rows have in common. A line that looks like
// a comment or a rule, but has this shape, is a row.
type rowShape struct {
	source    table.Source
	separator byte
	columns   []texture // the most that each holds
	last      string    // plain row
	commented bool      // some line is surely a comment
	rescued   bool      // some line that looks like a comment was taken as a row
}

func shapeOf(source table.Source, separator byte) *rowShape {
	s := &rowShape{source: source, separator: separator}
	sample := withPlainRows(source).Sample()
	for _, line := range slices.Backward(sample[len(sample)/2:]) { // titles are in the first half
		cells := s.cut(line)
		if s.columns == nil {
			s.columns, s.last = make([]texture, len(cells)), strings.TrimSpace(line)
		}
		for i := range min(len(cells), len(s.columns)) {
			s.columns[i] = max(s.columns[i], textureOf(cells[i].Text))
		}
	}
	source.Skip = nil
	s.commented = slices.ContainsFunc(source.Sample(), func(line string) bool { return resemblesComment(line) && !s.fits(line) })
	return s
}

func (s *rowShape) cut(line string) []table.Cell {
	cells, _ := withoutTrimmings(s.source.Cut(line, s.separator), s.separator)
	return cells
}

// skip is a [table.Source.Skip].
func (s *rowShape) skip(line string, offset int) string {
	switch what := byLooks(line, offset); {
	case what == table.RuledLine && (s.separator == '|' || len(s.cut(line)) != len(s.columns)):
		return what
	case what == table.Comment && !s.fits(line):
		return what
	case what == table.Comment:
		s.rescued = true
	}
	return ""
}

// fits reports whether a line that looks like a comment has the shape of a row.
func (s *rowShape) fits(line string) bool {
	cells := s.cut(line)
	if len(cells) == 0 || len(cells) != len(s.columns) {
		return false
	}
	first, apart := cutMark(cells[0].Text)
	cells[0].Text = first
	onlyNumbers := numbers(cells) == filled(cells)
	switch {
	case apart && (strings.Contains(line, "//") || filled(cells) <= 1 || onlyNumbers && s.separator != table.Spaces):
		return false
	case !apart && onlyNumbers: // it is commented out, if the file has comments
		return !s.commented
	case !apart && numbers(cells) > 0:
		return true
	case len(cells) == 1 && utf8.RuneCountInString(strings.TrimSpace(line)) == utf8.RuneCountInString(s.last): // a row of a map
		return !parseCell(s.last, decimalCommas).IsNumber()
	}
	for i, cell := range cells {
		if textureOf(cell.Text) > s.columns[i] {
			return false
		}
	}
	return true
}
