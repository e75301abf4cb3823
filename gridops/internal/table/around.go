package table

import (
	"slices"
	"strings"
)

// Bracketed returns the source and separator for reading lines such as
// [4,1];[4,2], in which each list is one cell of a table. The literal that they
// resemble opens at start.
func (s Source) Bracketed(start int) (cells Source, separator byte, ok bool) {
	line := s.Text[start:s.lineEnd(start)]
	end := strings.IndexAny(line, closingBrackets)
	before := s.Text[strings.LastIndexByte(s.Text[:start], '\n')+1 : start]
	if end < 0 || strings.ContainsAny(line[1:end], openers) || strings.TrimSpace(before) != "" {
		return s, 0, false
	}
	switch rest := strings.TrimLeft(line[end+1:], " "); {
	case strings.Trim(rest, ";,|\t ") == "" || strings.HasPrefix(strings.TrimLeft(rest, ";,|\t "), "#"):
		return s, 0, false
	case strings.ContainsAny(rest[:1], ";,|\t"):
		separator = rest[0]
	case strings.ContainsAny(rest[:1], openers):
		separator = Spaces
	default:
		return s, 0, false
	}
	if separator == ',' && strings.HasSuffix(strings.TrimSpace(line), ",") && !strings.HasSuffix(strings.TrimSpace(s.Text), ",") {
		return s, 0, false // the comma carries the list on to the next line
	}
	s.bracketed = true
	rows := 0
	for _, line := range s.Sample() {
		if filled := slices.DeleteFunc(s.cut(line, separator), Cell.Blank); len(filled) > 1 && strings.ContainsAny(line, openers) {
			rows++
		}
	}
	return s, separator, rows > 1
}

// checkNoRowAround refuses a line outside a literal that could be one of its rows, which are so wide.
func (s Source) checkNoRowAround(from, to, width int) error {
	const searched = 1 << 20
	for line := range strings.Lines(s.Text[from:min(to, from+searched)]) {
		fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n,;|[](){}'\"", r) })
		isComment := strings.HasPrefix(strings.TrimSpace(line), "#")
		isNested := strings.HasPrefix(strings.TrimSpace(line), "[[")
		if len(fields) == width && !isComment && !isNested && !slices.ContainsFunc(fields, isWord) {
			return s.Errorf(int32(from), "this looks like a row, but it is outside the list that holds the others")
		}
		from += len(line)
	}
	return nil
}

func isWord(field string) bool {
	return strings.Trim(field, "0123456789+-.eEBb#") != "" && !slices.Contains([]string{"True", "False", "None"}, field)
}
